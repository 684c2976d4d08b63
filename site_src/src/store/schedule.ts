/** Missed decisions of the trainer, which come back at growing intervals. */
import { call } from "../core/python";
import { settings } from "../core/settings";
import { type Review, reviews } from "./collections";
import { playedSheets } from "./sheets";

export interface Spot {
  /** The key of a trainer hand. */
  hand: string;
  /** The decision's index in that hand's actions. */
  at: number;
}

export interface Due {
  due: number;
  waiting: number;
  learnt: number;
  /** When the first of those that wait is due. */
  next: number | null;
  /** The first to play. */
  spots: Spot[];
}

export async function dueNow(): Promise<Due> {
  const answered: Review[] = [];
  for await (const block of reviews.blocks()) answered.push(...block);
  const request = { sheets: await playedSheets({ background: true }), reviews: answered, now: Date.now() };
  return call<Due>("history.due", { ...request, scale: settings.value.scale });
}

/** Moves a spot on in the schedule, or back to its start. `decision` is the record of the new answer. */
export async function reportReview({ hand, at }: Spot, decision: object): Promise<void> {
  const key = `${hand} ${at}`;
  const request = { decision, streak: (await reviews.get(key))?.streak ?? 0, scale: settings.value.scale };
  const { streak } = await call<{ streak: number }>("history.answered", request);
  await reviews.put([{ key, time: Date.now(), streak }]);
}
