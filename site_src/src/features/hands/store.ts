/** Imported hands as they are kept. Lists and reports read only each hand's row, from a digest of its block. */

import type { HandFields, HandRow, HandSummary, HandToStore, RoomRake, StoredDecision } from "../../core/api";
import { SUMMARY_RULES } from "../../core/constants";
import { takingTurns } from "../../core/turns";
import type { Block, Collection, Digester, DigestOptions } from "../../store/collection";
import { imported } from "../../store/collections";
import { rakeOf, rakes } from "./rakes";
import { type PackedRows, packRows, plainRow, unpackRows } from "./row-columns";
import { unanalysed, upgraded } from "./upgrade";

/** How far the analysis of a hand has got. */
export const Stage = { none: 0, preflop: 1, done: 2 } as const;

export type Row = HandRow & { stage?: number; summary?: HandSummary } & Pick<StoredHand, "onward">;

export interface StoredHand extends HandToStore {
  row: Row;
  payouts?: number[];
  /** "fixed" or "progressive", if the players' bounties count beside the payouts. */
  bounties?: string;
  /** On each player, where the history shows none. */
  bounty?: number;
  /** In the whole tournament, if some sit at other tables, and their average stack. */
  players_left?: string;
  average?: string;
  /** Once the player has given or removed its prizes: whether for the tournament's other hands too. */
  onward?: boolean;
  /** What the tournament's summary says that it is. */
  kind?: HandFields["kind"];
  /** Only a shared hand brings its own. */
  rake?: RoomRake;
  review?: { decisions: StoredDecision[]; error?: string };
}

export const hands = imported as unknown as Collection<StoredHand>;
const BATCH = 200;
/** Its rows are upgraded, so it is made again when the rules of grading change. */
const ROWS = `rows-5${SUMMARY_RULES}`;

/** With `onward`, so that an import need not open hands to find the tournaments that were given prizes. */
const rowOf = ({ row, onward }: StoredHand): Row => (row && onward ? { ...row, onward } : row);

const pack = (block: StoredHand[], before?: PackedRows): PackedRows =>
  packRows([
    ...(before ? unpackRows(before).map(plainRow) : []),
    ...block.flatMap((hand) => rowOf(upgraded(hand)) ?? []),
  ]);

export const rowsDigester: Digester<StoredHand> = async (block) => [{ name: ROWS, value: pack(block) }];

/** Saves the hands that are new, and returns how many those were. */
export const addHands = (found: StoredHand[]): Promise<number> => hands.add(found, ROWS, pack);

/** False if the block has changed since it was read. */
export const rewriteBlock = (read: Block<StoredHand>, block: StoredHand[]): Promise<boolean> =>
  hands.rewrite(read, block, { name: ROWS, value: pack(block) });

/** So that no digest is made twice. */
const inTurn = takingTurns();

/** Visits every row, a block at a time, in the order of import. Keep sums, or a `plainRow`. */
export const eachChunk = (visit: (rows: Row[]) => void, options?: DigestOptions): Promise<void> =>
  inTurn(() => hands.eachDigest<PackedRows>(ROWS, pack, (packed) => visit(unpackRows(packed)), options));

export async function keysWhere(test: (row: Row) => boolean): Promise<string[]> {
  const keys: string[] = [];
  await eachChunk((rows) => keys.push(...rows.filter(test).map(({ key }) => key)));
  return keys;
}

export function* batches<Item>(items: readonly Item[], size = BATCH): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Drops the grades of the hands that pass, and returns how many pass. */
export async function sendBack(test: (row: Row) => boolean): Promise<number> {
  const keys = await keysWhere(test);
  for (const batch of batches(keys)) await hands.update(batch, unanalysed);
  return keys.length;
}

/** Those of the keys that are still stored. */
export const getHands = async (keys: readonly string[]): Promise<StoredHand[]> =>
  (await hands.getMany(keys)).filter((hand) => hand !== undefined).map(upgraded);

export const getHand = async (key: string): Promise<StoredHand | undefined> => (await getHands([key]))[0];

/** What the grades depend on, as `review.hands` and `review.links` take it. */
export function toReview(hand: StoredHand, known = rakes()): HandFields {
  const { record, payouts, bounties, bounty, players_left, average, kind } = hand;
  const rake = hand.rake ?? rakeOf(record, known);
  return { record, payouts, bounties, bounty, players_left, average, kind, ...rake };
}
