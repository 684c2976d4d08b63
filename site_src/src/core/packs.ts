/**
 * The library's packs, one for each spot: fetched on demand, checked, and kept in Cache Storage. Pages and the
 * Python worker both use this. A pack's address changes with its content, so builds never mix.
 */

export interface Pack {
  address: string;
  bytes: number;
  integrity: string;
}

/** By the folder under data/ that each stands for. */
export type Packs = Record<string, Pack>;

const root = new URL("../../", import.meta.url);
const CACHE = `pocketnash-library-${root.pathname}`;
/** Its presence in the cache is the player's wish to keep every pack, also those of later versions. */
const EVERYTHING = new URL("assets/library/everything", root).href;
/** The worker replaces `fetch` while Python starts. */
const network = self.fetch.bind(self);
/** A request is given up after this long, and a millisecond more for every so many bytes. */
const PATIENCE_MS = 8000;
const SLOWEST_BYTES_PER_MS = 50;

const urlOf = (pack: Pack) => new URL(pack.address, root).href;

async function download(pack: Pack): Promise<Blob> {
  if (!navigator.onLine) throw new Error("there is no network");
  const signal = AbortSignal.timeout(PATIENCE_MS + Math.ceil(pack.bytes / SLOWEST_BYTES_PER_MS));
  // The HTTP cache would answer a second attempt with the first one's damaged copy.
  const response = await network(urlOf(pack), { integrity: pack.integrity, signal, cache: "no-store" });
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response.blob();
}

const stored = async (url: string) => (await caches.open(CACHE)).match(url);
const store = async (url: string, content: Blob | string) =>
  (await caches.open(CACHE)).put(url, new Response(content));

/** A Blob from the cache stays on the disk. Without storage, the pack serves for this visit. */
export async function openPack(pack: Pack): Promise<Blob> {
  const kept = await stored(urlOf(pack)).catch(() => undefined);
  if (kept) return kept.blob();
  const content = await download(pack);
  const saved = await store(urlOf(pack), content)
    .then(() => stored(urlOf(pack)))
    .catch(() => undefined);
  return saved ? saved.blob() : content;
}

async function listed(): Promise<Pack[]> {
  const runtime = await network(new URL("runtime.json", import.meta.url));
  return Object.values(((await runtime.json()) as { packs: Packs }).packs);
}

export interface Holding {
  /** Of all packs. */
  bytes: number;
  /** How many packs there are, and how many are on this device. */
  spots: number;
  kept: number;
  everything: boolean;
}

export async function holding(): Promise<Holding> {
  const keys = (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
  const packs = await listed();
  return {
    bytes: packs.reduce((sum, { bytes }) => sum + bytes, 0),
    spots: packs.length,
    kept: packs.filter((pack) => keys.includes(urlOf(pack))).length,
    everything: keys.includes(EVERYTHING),
  };
}

/** Fetches every pack that is not here. `onPack` follows each. It stops if the wish is taken back. */
export async function keepEverything(onPack?: () => void): Promise<void> {
  await store(EVERYTHING, "");
  for (const pack of await listed()) {
    if (!(await stored(EVERYTHING))) return;
    if (!(await stored(urlOf(pack)))) await store(urlOf(pack), await download(pack));
    onPack?.();
  }
}

/** The packs that are here stay, since the Python worker may be reading them. */
export async function stopKeepingEverything(): Promise<void> {
  await (await caches.open(CACHE)).delete(EVERYTHING);
}

/** After an update: drops the packs of other versions, and fetches the new ones if all were wanted. */
export async function refreshPacks(): Promise<void> {
  try {
    if (!(await caches.has(CACHE))) return;
    const cache = await caches.open(CACHE);
    const wanted = [EVERYTHING, ...(await listed()).map(urlOf)];
    for (const key of await cache.keys()) if (!wanted.includes(key.url)) await cache.delete(key);
    if (await stored(EVERYTHING)) await keepEverything();
  } catch {
    // The next visit tries again, and until then the engine answers.
  }
}
