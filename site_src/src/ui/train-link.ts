/** The address that opens the trainer at one decision of any game. */
import { pageUrl } from "../core/site";
import type { Fields } from "./tool";

/** Sizes are in big blinds, and commas part the actions. */
export interface Place {
  /** One action for each turn, from the first seat's: "fold,fold,fold,raise:2.5,fold,call". */
  preflop?: string;
  /** Such as "Ks9s4c2h". A card that the betting needs and the board lacks is dealt anew for each hand. */
  board?: string;
  /** The betting after the flop, with or without the later cards: "check,bet:1.8,call,2h,check". */
  line?: string;
}

/**
 * The player takes the seat that is to act there, with new cards for each hand, and plays on to the river.
 *
 * `game` is the preflop explorer's `gameLink`, such as `{ game: "mtt-9-20" }`. For a pot of the flop library it
 * is `{ spot: "100bb-btn-bb" }`, which needs no `preflop`.
 */
export const trainLink = (game: Fields, { preflop = "", board = "", line = "" }: Place = {}): string =>
  pageUrl("train/", { drill: "line", ...game, preflop, board, line });
