import type { Leak } from "../../../core/api";
import { settings } from "../../../core/settings";
import { pageUrl } from "../../../core/site";

/**
 * The address of a leak's drill. Before the flop it deals the very spot, with its seats and stacks. After it, one
 * board would be too few, so it deals that situation: in the game of the leak's example or, for a leak of
 * imported hands, in the player's.
 */
export function leakLink({ street, situation, drill, example }: Leak, isImported = false): string {
  if (example && street === "preflop")
    return pageUrl("train/", { drill: "spot", hand: example.hand, at: String(example.at) });
  const seat = example ? (example.in_position ? "ip" : "oop") : "";
  const fields = { drill: "leak", street, situation, seat };
  if (isImported) return pageUrl("train/", { ...fields, game: settings.value.game ?? "" });
  return pageUrl("train/", { ...fields, from: drill, hand: example?.hand ?? "" });
}
