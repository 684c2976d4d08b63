/** The prizes that the player gives for a tournament, and how its other hands come by them. */
import type { HandField, ImportedHand } from "../../core/api";
import { call } from "../../core/python";
import { analysis } from "./analysis";
import { batches, getHands, hands, type StoredHand, toReview } from "./store";
import { eventKey, keysByEvent } from "./summaries";
import { unanalysed } from "./upgrade";

export type TypedPrizes = Record<"payouts" | "players_left" | "average" | "bounty" | "bounties", string>;
type Prizes = Pick<StoredHand, "payouts" | "bounties" | "bounty" | "onward">;

export const showsBounties = ({ players }: ImportedHand) => players.some(({ bounty }) => bounty);

/** The hands that `fields` name get these prizes in place of their own, and wait to be graded again. */
async function store(fields: HandField[], { payouts, bounties, bounty, onward }: Prizes): Promise<void> {
  const byKey = new Map(fields.map(({ key, ...field }) => [key, field]));
  const change = (stored: StoredHand) => {
    const { payouts: _p, bounties: _k, bounty: _b, players_left: _l, average: _a, ...bare } = stored;
    const prizes = { payouts, ...(bounties && { bounties }), ...(bounty && { bounty }) };
    return unanalysed({ ...bare, onward, ...(payouts?.length && { ...prizes, ...byKey.get(stored.key) }) });
  };
  for (const batch of batches([...byKey.keys()])) await hands.update(batch, change);
}

/**
 * For one hand or, with `onward`, for all of its tournament that they tell of. Without payouts, the hands have none again.
 * Returns how many hands that is, and what was made of the fields.
 */
export async function setPrizes({ row, record, kind }: StoredHand, typed: TypedPrizes, onward: boolean) {
  const event = eventKey(row);
  const keys = (onward && (await keysByEvent([event])).get(event)) || [row.key];
  const request = { ...typed, record, kind, hands: (await getHands(keys)).map((hand) => hand.record) };
  const { payouts, bounty, notes, fields } = await call("hands.payouts", request);
  const bounties = bounty > 0 || showsBounties(record) ? typed.bounties : undefined;
  await store(fields, { payouts, bounties, bounty, onward });
  analysis.wake();
  return { count: fields.length, isPaid: payouts.length > 0, notes };
}

/** Hands of these tournaments that were imported after the player gave the prizes get them too. Returns their number. */
export async function passOnPrizes(events: Set<string>): Promise<number> {
  const priced = await keysByEvent(events, ({ onward }) => Boolean(onward));
  let count = 0;
  for (const keys of (await keysByEvent(priced.keys())).values()) {
    const played = await getHands(keys);
    const given = played.filter(({ onward }) => onward);
    const others = played.filter(({ onward }) => !onward);
    const open = new Set(
      others.filter((hand) => hand.onward !== false && !hand.payouts).map(({ key }) => key),
    );
    if (!open.size) continue;
    const request = { given: given.map((hand) => toReview(hand)), hands: others.map(({ record }) => record) };
    const { heirs } = await call("hands.inherit", request);
    for (const source of given.filter(({ key, payouts }) => payouts && heirs[key])) {
      const fields = heirs[source.key].filter(({ key }) => open.has(key));
      await store(fields, source);
      count += fields.length;
    }
  }
  return count;
}
