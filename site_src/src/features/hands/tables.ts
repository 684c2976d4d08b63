/**
 * The compact tables that the reports read. Each block's are made once and kept as digests, and Python holds
 * them all, so a report sends it only the blocks that have changed.
 */
import { fromBase64 } from "../../core/bytes";
import { QUICK_TABLES, TABLES, TABLES_VERSION } from "../../core/constants";
import { call } from "../../core/python";
import { takingTurns } from "../../core/turns";
import type { Digester } from "../../store/collection";
import { imported } from "../../store/collections";
import { database, problemOf, taken } from "../../store/database";
import { Digests, numbersOf, type Stamp } from "../../store/digests";
import type { SheetOptions } from "../../store/sheets";
import type { StoredHand } from "./store";
import { upgraded } from "./upgrade";

interface KeptTable {
  rows: Uint8Array<ArrayBuffer>;
  words: string[];
}

interface HeldBlock {
  stamp: string;
  tables: Record<string, KeptTable>;
}

/** So many neighbouring blocks are read and sent at once. */
const WINDOW = 16;
/** One block is read while Python works on another. */
const LANES = 2;

const digests = new Digests("imported");
const inTurn = takingTurns();
const digestName = (table: string) => `table ${table}-${TABLES_VERSION}`;
const nameOf = ({ block, stamp }: Stamp) => `${block} ${stamp}`;

const reading = <Result>(work: Promise<Result>): Promise<Result> =>
  work.catch((error) => Promise.reject(problemOf("Your imported hands could not be read", error)));

/** Runs `ask` while Python holds these tables of every stored hand. */
export function withTables<Answer>(
  tables: string[],
  options: SheetOptions,
  ask: () => Promise<Answer>,
): Promise<Answer> {
  return inTurn(async () => {
    const all = await imported.stamps();
    const hold = (blocks: HeldBlock[]) => {
      const parts = blocks.flatMap(({ stamp, tables: own }) =>
        Object.entries(own).map(([name, table]) => ({ stamp, name, ...table })),
      );
      const sent = parts.map(({ rows, ...rest }) => ({ ...rest, size: rows.length }));
      const request = { stamps: all.map(nameOf), tables, sent, files: [{ name: "tables" }] };
      const blobs = [new Blob(parts.map(({ rows }) => rows))];
      return call("reports.hold", request, { signal: options.signal, blobs });
    };
    const lacking = await hold([]);
    const missing = new Set(lacking.missing);
    let sending: Promise<unknown> = Promise.resolve();
    const send = async (blocks: HeldBlock[]) => {
      await sending;
      sending = hold(blocks);
      sending.catch(() => {}); // It fails when it is waited for.
    };
    const due = all.filter((stamp) => missing.has(nameOf(stamp)));
    await eachWindow(due, lacking.tables, options, send);
    await sending;
    return ask();
  });
}

/** Makes those that are out of date, and holds none. */
export const renewTables = async (options: SheetOptions): Promise<void> =>
  eachWindow(await imported.stamps(), TABLES, options, async () => {});

async function eachWindow(
  stamps: Stamp[],
  tables: string[],
  options: SheetOptions,
  visit: (blocks: HeldBlock[]) => Promise<void>,
): Promise<void> {
  for (let done = 0; done < stamps.length; ) {
    options.signal?.throwIfAborted();
    const some = stamps.slice(done).filter(({ block }) => block < stamps[done].block + WINDOW);
    const [found, queue] = [await keptTables(some, tables), some.entries()];
    const lane = async () => {
      for (const [index, stamp] of queue) {
        if (tables.every((table) => table in found[index].tables)) continue;
        options.onProgress?.((done + index) / stamps.length);
        found[index].tables = await make(stamp, tables, options);
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    await visit(found);
    done += some.length;
  }
}

/** Each block with those of its tables that are up to date. */
async function keptTables(stamps: Stamp[], tables: string[]): Promise<HeldBlock[]> {
  const found = new Map(stamps.map((stamp): [string, HeldBlock["tables"]] => [nameOf(stamp), {}]));
  const blocks = stamps.map(({ block }) => block);
  const read = async (table: string) => {
    for (const kept of await digests.between<KeptTable>(digestName(table), blocks)) {
      const own = found.get(nameOf(kept));
      if (own && "value" in kept) own[table] = kept.value;
    }
  };
  await reading(Promise.all(tables.map(read)));
  return [...found].map(([stamp, own]) => ({ stamp, tables: own }));
}

async function tablesOf(block: StoredHand[], tables: string[], { signal, background }: SheetOptions) {
  const isQuick = tables.every((table) => QUICK_TABLES.includes(table));
  // A hand without a hero is somebody else's play.
  const hands = block
    .filter(({ row }) => row?.hero)
    .map(upgraded)
    .map((hand) => (isQuick ? withoutPlay(hand) : withoutRemarks(hand)));
  const made = (await call("reports.tables", { hands, tables }, { signal, background })).tables;
  return Object.fromEntries(
    Object.entries(made).map(([name, { rows, words }]) => [name, { rows: fromBase64(rows), words }]),
  );
}

const asDigests = (made: HeldBlock["tables"]) =>
  Object.entries(made).map(([table, value]) => ({ name: digestName(table), value }));

export const tablesDigester: Digester<StoredHand> = async (block) =>
  asDigests(await tablesOf(block, TABLES, {}));

async function make(stamp: Stamp, tables: string[], options: SheetOptions) {
  const block = database().then((opened) =>
    taken<StoredHand>(opened.getAll("imported", numbersOf(stamp.block))),
  );
  const made = await tablesOf(await reading(block), tables, options);
  await digests.keep(stamp, asDigests(made));
  // The others point into `hands`, so it must be of the same reading of the block.
  return Object.fromEntries(["hands", ...tables].map((table) => [table, made[table]]));
}

// Python spends most of its time on reading the request, so these two leave out what it would not use.
const withoutPlay = ({ key, row, record }: StoredHand) => ({ key, row, record: { ...record, actions: [] } });

function withoutRemarks({ key, row, record, review }: StoredHand) {
  const decisions = (review?.decisions ?? []).map(({ at, source, mild, off_tree, options, chosen }) => ({
    at,
    source,
    mild,
    off_tree,
    options,
    chosen,
  }));
  return { key, row, record, review: { decisions } };
}
