/** What a player can change in stored hands. Whatever changes a grade sends the hand back for analysis. */
import type { RoomRake } from "../../core/api";
import { call } from "../../core/python";
import { tournaments } from "../../store/collections";
import { counted } from "../../ui/format";
import { analysis } from "./analysis";
import { forBatches, type TaskOptions } from "./exports";
import type { RowTest } from "./filters";
import { givenRakes, isAtStake, stakeOf } from "./rakes";
import { getHands, hands, type Row, type StoredHand, sendBack } from "./store";
import { eventKey } from "./summaries";
import { unanalysed } from "./upgrade";

/** Offers to delete the results of the tournaments that have no hand left. */
export async function deleteHands(test: RowTest, options: TaskOptions): Promise<void> {
  const [emptied, left] = [new Set<string>(), new Set<string>()];
  const note = (row: Row) => {
    const isDeleted = test(row);
    if (row.event) (isDeleted ? emptied : left).add(eventKey(row));
    return isDeleted;
  };
  await forBatches(note, (keys) => hands.delete(keys), options);
  const stored = await tournaments.getMany([...emptied].filter((key) => !left.has(key)));
  const keys = stored.flatMap((summary) => summary?.key ?? []);
  const question = `No hand is left of ${counted(keys.length, "tournament")}. Delete the buy-ins and prizes too?`;
  if (keys.length && confirm(question)) await tournaments.delete(keys);
}

export const analyseAgain = (test: RowTest, options: TaskOptions) =>
  forBatches(test, (keys) => hands.update(keys, unanalysed), options).finally(() => analysis.wake());

/** Makes a player the hero wherever the history names none. The empty name undoes every choice. */
export function chooseHero(name: string, options: TaskOptions): Promise<void> {
  const test = ({ names, chosen }: Row) =>
    name ? Boolean(names?.includes(name)) && chosen !== name : Boolean(chosen);
  const seat = async (keys: string[]) => {
    const request = { hands: (await getHands(keys)).map(({ record }) => record), name };
    const answer = await call("hands.seat_hero", request);
    const seated = new Map(answer.hands.map((hand) => [hand.key, hand]));
    await hands.update(keys, (stored) => unanalysed({ ...stored, ...seated.get(stored.key) }));
  };
  return forBatches(test, seat, options).finally(() => analysis.wake());
}

/** For every hand of this one's room and stake. Without a rake, they tell it again. Returns their number. */
export async function setRake({ record }: StoredHand, rake?: RoomRake): Promise<number> {
  const stake = stakeOf(record);
  const { [stake]: _old, ...others } = givenRakes.value;
  givenRakes.set(rake ? { ...others, [stake]: rake } : others);
  const count = await sendBack((row) => isAtStake(row, stake));
  analysis.wake();
  return count;
}
