/**
 * The study screen's link. The game has the keys of `preflop/request.ts`; the hand `line`, `flop` and `post`;
 * the edits after the flop `locks`, `ahead` and SIZE_KEYS; and the view `tab`, `view`, `hand`, `seat`, `only`,
 * `full`, `simple`, `compare` and `versus`. With view=report it has `at`, `texture`, `group`, `columns`, `sort`
 * and `rows`.
 */
import type { PostflopFields, SolvedFlopSpot } from "../../core/api";
import { STREET_NAMES } from "../../core/constants";
import { pick } from "../../ui/table-form/prize-tool";
import type { Fields } from "../../ui/tool";
import { gameRequest } from "../preflop/request";
import { textOf } from "./asked";

const SIZE_KEYS = STREET_NAMES.slice(1).flatMap((street) =>
  ["oop_bets", "ip_bets", "oop_raises", "ip_raises"].map((list) => `${street}_${list}`),
);
/** The player's own sizes and locks after the flop. */
export const EDIT_KEYS = ["locks", ...SIZE_KEYS];
/** These belong to one pot, and mean nothing after another line before the flop. */
export const POT_KEYS = ["post", "ahead", "locks", "only", "at"];

/** By a six-max chart's depth: its game, and the first of its lines that sees a flop. */
export type Depths = Record<string, { game: string; line: string }>;

export const words = (line = ""): string[] => line.split(/[\s,]+/).filter(Boolean);

/** Another flop has the same betting, but not the same cards to come. */
export const flopActions = (post = "") => post.replace(/[\s,]*\b[2-9TJQKA][shdc]\b.*/, "");

export const handRequest = (fields: Fields): PostflopFields => ({
  ...gameRequest(fields),
  ...pick(fields, ["line", "flop", "post", "ahead", ...EDIT_KEYS]),
});

/** The same for all requests about one flop of one pot. */
export const flopOf = (request?: PostflopFields) =>
  textOf({ ...request, ...pick({}, [...POT_KEYS, ...EDIT_KEYS]) });

export const spotFields = ({ depth, preflop }: SolvedFlopSpot, depths: Depths): Fields => ({
  game: depths[depth].game,
  line: preflop,
});

/** A link to tools/flop/ names a `spot`, or a `stack` and a `preflop` line, and its `line` starts on the flop. */
export function fromFlopLink(link: Fields, spots: readonly SolvedFlopSpot[], depths: Depths): Fields {
  if (link.game || link.stacks) return link;
  const { spot, stack, preflop, line = "", ...rest } = link;
  if (!spot && (stack || preflop)) {
    const chart = depths[stack || spots[0].depth];
    return { ...rest, game: chart?.game ?? `${stack} bb`, line: preflop || (chart?.line ?? ""), post: line };
  }
  const known = spot ? spots.find(({ name }) => name === spot) : spots[0];
  return { ...rest, ...(known ? spotFields(known, depths) : { game: spot }), post: line };
}
