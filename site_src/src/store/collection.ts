/**
 * Records that a player keeps, of one kind.
 *
 * Reports cannot read 100,000 records each time that they open. So records fall into blocks by their number,
 * every write stamps the blocks that it touches, and a report keeps a digest of each block until its stamp changes.
 */
import { toast } from "../ui/toast";
import {
  CACHES,
  type CollectionName,
  DATABASE,
  database,
  newKey,
  problemOf,
  type Writing,
  write,
} from "./database";

const BLOCK = 250;
/** A run of failures is one message. */
const QUIET_MS = 4000;

export interface Keyed {
  key: string;
}

export interface DigestOptions {
  /** Called only while digests have to be made, with the share of those that is done. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

interface Digest<Value> {
  name: string;
  stamp: string;
  value: Value;
}

interface Stamp {
  block: number;
  stamp: string;
}

/** A block's records as they were read, under their numbers. */
export interface Block<Item> extends Stamp {
  numbers: IDBValidKey[];
  items: Item[];
}

const otherTabs = new BroadcastChannel(DATABASE);
let lastWarning = Number.NEGATIVE_INFINITY;

const blockOf = (number: number) => Math.floor(number / BLOCK);
const numbersOf = (block: number) => IDBKeyRange.bound(block * BLOCK, (block + 1) * BLOCK, false, true);
/** Every array key that starts so. An array sorts after any number or string. */
const startingWith = (...start: string[]) => IDBKeyRange.bound(start, [...start, []]);
/** A digest is kept under its name without the version, so that a new form takes the old one's place. */
const placeOf = (name: string) => name.replace(/-\d+$/, "");

export class Collection<Item extends Keyed> {
  #listeners = new Set<() => void>();

  /** `label` is what the player calls the records, as in "Your hands could not be saved". */
  constructor(
    readonly name: CollectionName,
    readonly label: string,
  ) {
    otherTabs.addEventListener("message", ({ data }) => {
      if (data === name) this.#announce();
    });
  }

  /** Saves records over those with the same keys. */
  async put(items: readonly Item[]): Promise<void> {
    await this.merge(items, () => true);
  }

  /** Saves the records whose keys are new, and returns how many those were. */
  add(items: readonly Item[]): Promise<number> {
    return this.merge(items);
  }

  /** Saves new records, and those that `replaces` prefers to the stored one. Returns how many were saved. */
  merge(items: readonly Item[], replaces?: (item: Item, stored: Item) => boolean): Promise<number> {
    const distinct = [...new Map(items.map((item) => [item.key, item])).values()];
    return this.#change(async (transaction) => {
      const store = transaction.objectStore(this.name);
      const found = await Promise.all(distinct.map(({ key }) => store.index("key").getKey(key)));
      const stored = await Promise.all(found.map((number) => number && replaces && store.get(number)));
      const saving = distinct.map(async (item, index) =>
        !found[index] || replaces?.(item, stored[index]) ? store.put(item, found[index]) : undefined,
      );
      return Promise.all(saving);
    });
  }

  /** Changes stored records, and returns how many. Absent keys, and an answer of undefined, change nothing. */
  update(keys: readonly string[], change: (stored: Item) => Item | undefined): Promise<number> {
    return this.#change((transaction) => {
      const store = transaction.objectStore(this.name);
      return Promise.all(
        keys.map(async (key) => {
          const number = await store.index("key").getKey(key);
          const changed = number && change(await store.get(number));
          return changed ? store.put(changed, number) : undefined;
        }),
      );
    });
  }

  /** The block that holds a record, for `rewrite`. */
  blockWith(key: string): Promise<Block<Item> | undefined> {
    return this.#reading(async () => {
      const transaction = (await database()).transaction([this.name, "stamps"]);
      const store = transaction.objectStore(this.name);
      const number = await store.index("key").getKey(key);
      if (!number) return undefined;
      const block = blockOf(Number(number));
      const [stamp, numbers, items] = await Promise.all([
        transaction.objectStore("stamps").get([this.name, block]),
        store.getAllKeys(numbersOf(block)),
        store.getAll(numbersOf(block)),
      ]);
      return { ...stamp, numbers, items };
    });
  }

  /**
   * Saves a new form of a block's records, and a digest of them, without reading any again.
   * Saves nothing and returns false if the block has changed since it was read.
   */
  async rewrite(
    read: Block<Item>,
    items: Item[],
    digest: { name: string; value: unknown },
  ): Promise<boolean> {
    const { block, numbers } = read;
    const isSaved = await this.#saving("saved", async (transaction) => {
      const [store, stamps] = [transaction.objectStore(this.name), transaction.objectStore("stamps")];
      if ((await stamps.get([this.name, block]))?.stamp !== read.stamp) return false;
      const stamp = { block, stamp: newKey() };
      await Promise.all([
        ...items.map((item, index) => item !== read.items[index] && store.put(item, numbers[index])),
        stamps.put(stamp, [this.name, block]),
        transaction
          .objectStore("digests")
          .put({ ...digest, ...stamp }, [this.name, placeOf(digest.name), block]),
      ]);
      return true;
    });
    if (isSaved) this.#tell();
    return isSaved;
  }

  async delete(keys: readonly string[]): Promise<void> {
    await this.#change(async (transaction) => {
      const store = transaction.objectStore(this.name);
      const found = await Promise.all(keys.map((key) => store.index("key").getKey(key)));
      await Promise.all(found.map((number) => number && store.delete(number)));
      // Nothing of a deleted record may linger in a digest that is never asked for again.
      const blocks = new Set(found.map((number) => blockOf(Number(number))));
      const digests = transaction.objectStore("digests");
      const places = (await digests.getAllKeys(startingWith(this.name))) as [string, string, number][];
      await Promise.all(places.map((place) => blocks.has(place[2]) && digests.delete(place)));
      await transaction.objectStore("remembered").clear();
      return found;
    });
  }

  /** Also drops all that was worked out from the records. */
  async clear(): Promise<void> {
    await this.#saving("erased", (transaction) =>
      Promise.all([
        transaction.objectStore(this.name).clear(),
        transaction.objectStore("stamps").delete(startingWith(this.name)),
        transaction.objectStore("digests").delete(startingWith(this.name)),
        transaction.objectStore("remembered").clear(),
      ]),
    );
    this.#tell();
  }

  async get(key: string): Promise<Item | undefined> {
    return (await this.getMany([key]))[0];
  }

  getMany(keys: readonly string[]): Promise<(Item | undefined)[]> {
    return this.#reading(async () => {
      const index = (await database()).transaction(this.name).store.index("key");
      return Promise.all(keys.map((key) => index.get(key)));
    });
  }

  count(): Promise<number> {
    return this.#reading(async () => (await database()).count(this.name));
  }

  /** The records that were first saved last, the latest first. */
  newest(most: number): Promise<Item[]> {
    return this.#reading(async () => {
      const items: Item[] = [];
      let cursor = await (await database()).transaction(this.name).store.openCursor(null, "prev");
      for (; cursor && items.length < most; cursor = await cursor.continue()) items.push(cursor.value);
      return items;
    });
  }

  /** All the records, a block at a time, so that memory stays flat. */
  async *blocks(): AsyncGenerator<Item[]> {
    for (const { block } of await this.#stamps()) {
      const items = await this.#block(block);
      if (items.length) yield items;
    }
  }

  /** A text that changes with every write, and is empty for an empty collection. */
  async revision(): Promise<string> {
    const stamps = (await this.#stamps()).map(({ stamp }) => stamp);
    let hash = 0;
    for (const letter of stamps.join("")) hash = (hash * 131 + letter.charCodeAt(0)) % 2 ** 45;
    return stamps.length ? hash.toString(36) : "";
  }

  /** What `make` gives for each block, in order. A name ends in the version of its digest, as in "leaks-1". */
  async digests<Value>(
    name: string,
    make: (items: Item[]) => Value | Promise<Value>,
    { onProgress, signal }: DigestOptions = {},
  ): Promise<Value[]> {
    const place = placeOf(name);
    const stamps = await this.#stamps();
    const kept: (Digest<Value> & Stamp)[] = await this.#reading(async () =>
      (await database()).getAll("digests", startingWith(this.name, place)),
    );
    const digests = new Map(kept.filter((one) => one.name === name).map((one) => [one.block, one]));
    const stale = stamps.filter(({ block, stamp }) => digests.get(block)?.stamp !== stamp);
    for (const [done, { block, stamp }] of stale.entries()) {
      signal?.throwIfAborted();
      onProgress?.(done / stale.length);
      const items = await this.#block(block);
      digests.delete(block);
      if (!items.length) continue;
      const digest = { name, block, stamp, value: await make(items) };
      digests.set(block, digest);
      await this.#keep(place, digest);
    }
    return stamps.flatMap(({ block }) => (digests.has(block) ? [digests.get(block)?.value as Value] : []));
  }

  /** Calls `listener` after each change, in this tab or another. Returns a function that ends that. */
  watch(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A digest is dropped if its block has changed meanwhile, or if there is no room: it can be made again. */
  async #keep(place: string, digest: Stamp): Promise<void> {
    const keep = async (transaction: Writing) => {
      const now: Stamp | undefined = await transaction.objectStore("stamps").get([this.name, digest.block]);
      if (now?.stamp === digest.stamp)
        await transaction.objectStore("digests").put(digest, [this.name, place, digest.block]);
    };
    await write(["stamps", "digests"], keep, "relaxed").catch(() => {});
  }

  #stamps(): Promise<Stamp[]> {
    return this.#reading(async () => (await database()).getAll("stamps", startingWith(this.name)));
  }

  #block(block: number): Promise<Item[]> {
    return this.#reading(async () => (await database()).getAll(this.name, numbersOf(block)));
  }

  /** `work` returns the numbers of the records that it changed. Returns how many those were. */
  async #change(work: (transaction: Writing) => Promise<(IDBValidKey | undefined)[]>): Promise<number> {
    const changed = await this.#saving("saved", async (transaction) => {
      const numbers = (await work(transaction)).filter((number) => typeof number === "number");
      const blocks = new Set(numbers.map(blockOf));
      const stamps = transaction.objectStore("stamps");
      await Promise.all(
        [...blocks].map((block) => stamps.put({ block, stamp: newKey() }, [this.name, block])),
      );
      return numbers;
    });
    // Some browsers put the question to the player, so it waits until there is something to keep.
    if (changed.includes(1)) navigator.storage?.persist?.().catch(() => {});
    if (changed.length) this.#tell();
    return changed.length;
  }

  async #saving<Result>(verb: string, work: (transaction: Writing) => Promise<Result>): Promise<Result> {
    try {
      return await write([this.name, ...CACHES], work);
    } catch (error) {
      const problem = problemOf(`${this.label} could not be ${verb}`, error);
      if (performance.now() - lastWarning > QUIET_MS) {
        lastWarning = performance.now();
        toast(problem.message);
      }
      throw problem;
    }
  }

  async #reading<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      throw problemOf(`${this.label} could not be read`, error);
    }
  }

  #tell(): void {
    otherTabs.postMessage(this.name);
    this.#announce();
  }

  #announce(): void {
    for (const listener of [...this.#listeners]) listener();
  }
}
