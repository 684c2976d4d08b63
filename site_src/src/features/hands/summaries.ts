/** Stores tournaments' summaries and joins them to their hands, whichever of the two is imported first. */
import type { HandRow, Tournament } from "../../core/api";
import { call } from "../../core/python";
import type { Collection } from "../../store/collection";
import { tournaments } from "../../store/collections";
import { batches, eachChunk, getHands, hands, type Row } from "./store";
import { unanalysed } from "./upgrade";

const kept = tournaments as unknown as Collection<Tournament>;
const HANDS_A_CALL = 1000;

/** The key of a hand's tournament, as `tournament_key` writes it. */
export const eventKey = ({ site, event }: HandRow): string => `${site} #${event}`;

/** The keys of the stored hands that pass, for each of these tournaments that has any. */
export async function keysByEvent(events: Iterable<string>, test = (_: Row) => true) {
  const [wanted, found] = [new Set(events), new Map<string, string[]>()];
  if (!wanted.size) return found;
  await eachChunk((rows) => {
    for (const row of rows) {
      const event = row.event && test(row) && eventKey(row);
      if (!event || !wanted.has(event)) continue;
      if (!found.has(event)) found.set(event, []);
      found.get(event)?.push(row.key);
    }
  });
  return found;
}

export interface Joined {
  /** The summaries that were new, or told more than the stored one. */
  added: number;
  /** The hands whose payoff is now better known, and wait to be graded again. */
  priced: number;
}

/** `events` are the keys of the tournaments that hands were imported for. */
export async function joinSummaries(found: Tournament[], events: Iterable<string>): Promise<Joined> {
  const keys = [...new Set([...found.map(({ key }) => key), ...events])];
  const stored = (await kept.getMany(keys)).filter((one) => one !== undefined);
  if (!found.length && !stored.length) return { added: 0, priced: 0 };
  const merged = await call("hands.join", { tournaments: [...stored, ...found] });
  const added = await save(merged.tournaments);
  const played = await keysByEvent(merged.wanting);
  let priced = 0;
  let [group, handKeys]: [Tournament[], string[]] = [[], []];
  for (const tournament of merged.tournaments) {
    const own = played.get(tournament.key);
    if (!own) continue;
    group.push(tournament);
    handKeys.push(...own);
    if (handKeys.length < HANDS_A_CALL) continue;
    priced += await join(group, handKeys);
    [group, handKeys] = [[], []];
  }
  return { added, priced: priced + (group.length && (await join(group, handKeys))) };
}

const save = (found: Tournament[]): Promise<number> =>
  kept.merge(found, (one, stored) => JSON.stringify(one) !== JSON.stringify(stored));

/** Payouts that the player has given stay as they are. */
async function join(group: Tournament[], keys: string[]): Promise<number> {
  const records = (await getHands(keys)).map(({ record }) => record);
  const answer = await call("hands.join", { tournaments: group, hands: records });
  await save(answer.tournaments);
  const prizes = new Map(answer.prizes.map(({ key, ...stated }) => [key, stated]));
  let priced = 0;
  for (const batch of batches([...new Set([...prizes.keys(), ...Object.keys(answer.kinds)])])) {
    priced += await hands.update(batch, (stored) => {
      const [stated, kind] = [stored.payouts ? undefined : prizes.get(stored.key), answer.kinds[stored.key]];
      const isNews = stated || kind !== stored.kind;
      return isNews ? unanalysed({ ...stored, ...stated, kind }) : undefined;
    });
  }
  return priced;
}
