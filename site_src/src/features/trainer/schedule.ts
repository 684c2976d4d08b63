/** Missed decisions of the trainer, which come back at growing intervals. */
import type { DecisionKey, DueSpots, SpotReview, SummaryFields } from "../../core/api";
import { call } from "../../core/python";
import { settings } from "../../core/settings";
import { reviews } from "../../store/collections";
import { playedSheets } from "../../store/sheets";

export async function scheduleRequest(): Promise<SummaryFields> {
  const answered: SpotReview[] = [];
  for await (const block of reviews.blocks()) answered.push(...block);
  return { sheets: await playedSheets({ background: true }), reviews: answered, scale: settings.value.scale };
}

export const dueNow = async (): Promise<DueSpots> =>
  call("history.due", { ...(await scheduleRequest()), now: Date.now() });

/** Moves a spot on in the schedule, or back to its start. `decision` is the record of the new answer. */
export async function reportReview({ hand, at }: DecisionKey, decision: object): Promise<void> {
  const key = `${hand} ${at}`;
  const request = { decision, streak: (await reviews.get(key))?.streak ?? 0, scale: settings.value.scale };
  const { streak } = await call("history.answered", request);
  await reviews.put([{ key, time: Date.now(), streak }]);
}
