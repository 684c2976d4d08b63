/** The rake of each room and stake, as its hands show it or as the player has corrected it. */
import type { HandRow, ImportedHand, RoomRake, StakeRake } from "../../core/api";
import { type CallOptions, call } from "../../core/python";
import { isRecord, Stored } from "../../core/storage";

export interface Rakes {
  seen: Record<string, StakeRake>;
  given: Record<string, RoomRake>;
}

function byStake<Rake>(name: string): Stored<Record<string, Rake>> {
  const isByStake = (content: unknown): content is Record<string, Rake> => isRecord(content);
  const read = (content: unknown) => (isByStake(content) ? content : undefined);
  return new Stored(name, { label: "The rake of your rooms", version: 1, initial: {}, read });
}

export const seenRakes = byStake<StakeRake>("seen-rakes");
export const givenRakes = byStake<RoomRake>("given-rakes");

export const rakes = (): Rakes => ({ seen: seenRakes.value, given: givenRakes.value });

/** As `stake_key` writes it. */
const stakeKey = (site: string, bigBlind: number, currency: string) => `${site} ${bigBlind} ${currency}`;

export const stakeOf = ({ site, big_blind, currency }: ImportedHand) => stakeKey(site, big_blind, currency);

export const isAtStake = (row: HandRow, stake: string) =>
  !row.tournament && stakeKey(row.site, row.bb, row.currency) === stake;

export function rakeOf(record: ImportedHand, { seen, given }: Rakes = rakes()): RoomRake | undefined {
  const found = record.tournament === null && (given[stakeOf(record)] ?? seen[stakeOf(record)]);
  return found ? { rake: found.rake, rake_cap: found.rake_cap } : undefined;
}

/**
 * Works out the rake of those stakes of which too few pots have been seen. Returns the stakes whose earlier
 * grades that outdates: where it is known for the first time, and where it has now settled.
 */
export async function learnRakes(records: ImportedHand[], options: CallOptions<unknown>): Promise<string[]> {
  const known = seenRakes.value;
  const hands = records.filter(
    (one) => one.tournament === null && one.boards?.[0] && !known[stakeOf(one)]?.settled,
  );
  if (!hands.length) return [];
  const answer = await call("review.rakes", { hands, known }, options);
  const before = seenRakes.value;
  seenRakes.set({ ...before, ...answer.rakes });
  const isNews = ([stake, { rake, settled }]: [string, StakeRake]) =>
    rake > 0 && !givenRakes.value[stake] && (!before[stake]?.rake || (settled && !before[stake].settled));
  return Object.entries(answer.rakes)
    .filter(isNews)
    .map(([stake]) => stake);
}
