/** The way from a graded decision to the study screen. */
import type { StoredDecision } from "../core/api";
import { pageUrl } from "../core/site";

/** For a decision that has its `spot`. The screen has Python find the game and the line. */
export function studyLink({ spot, board, hand, game }: StoredDecision): string {
  return pageUrl("study/", { decision: JSON.stringify({ spot, board, hand, game }) });
}
