/**
 * The library's packs, one for each spot: fetched on demand, checked, and kept in Cache Storage. Pages and the
 * Python worker both use this. A pack's address changes with its content, so builds never mix.
 */

interface Pack {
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
/** A download is given up after this long without a byte. */
const PATIENCE_MS = 8000;

/** The event on the window that follows a download. Its detail is a Download. */
export const DOWNLOAD = "pn-download";

export interface Download extends Pack {
  received: number;
  /** Whether it has ended, well or badly. */
  over: boolean;
}

type Listener = (download: Download) => void;

export const announce: Listener = (detail) => void dispatchEvent(new CustomEvent(DOWNLOAD, { detail }));

const urlOf = (pack: Pack) => new URL(pack.address, root).href;

/** `fetch` could check this itself, but would then hold back every byte until the last. */
async function isWhole(content: Blob, pack: Pack): Promise<boolean> {
  // Plain HTTP has no digests and keeps no packs. Python still checks each entry that it reads.
  if (!isSecureContext) return content.size === pack.bytes;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return pack.integrity === `sha256-${btoa(String.fromCharCode(...hash))}`;
}

async function receive(pack: Pack, listener: Listener): Promise<Blob> {
  if (!navigator.onLine) throw new Error("there is no network");
  const stop = new AbortController();
  const parts: BlobPart[] = [];
  let [received, timer] = [0, 0];
  const advance = (bytes: number) => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), PATIENCE_MS);
    received += bytes;
    listener({ ...pack, received, over: false });
  };
  try {
    advance(0);
    // The HTTP cache would answer a second attempt with the first one's damaged copy.
    const response = await network(urlOf(pack), { signal: stop.signal, cache: "no-store" });
    if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      advance(part.value.length);
    }
    const content = new Blob(parts);
    if (!(await isWhole(content, pack))) throw new Error("the file arrived damaged");
    return content;
  } finally {
    clearTimeout(timer);
    listener({ ...pack, received, over: true });
  }
}

const downloads = new Map<string, Promise<Blob>>();

/** A second tap joins the download that the first one began. */
function download(pack: Pack, listener: Listener): Promise<Blob> {
  const { address } = pack;
  const content = downloads.get(address) ?? receive(pack, listener).finally(() => downloads.delete(address));
  downloads.set(address, content);
  return content;
}

const stored = async (url: string) => (await caches.open(CACHE)).match(url);
const store = async (url: string, content: Blob | string) =>
  (await caches.open(CACHE)).put(url, new Response(content));

/** A Blob from the cache stays on the disk. */
export const keptPack = (pack: Pack): Promise<Blob | undefined> =>
  stored(urlOf(pack)).then(
    (kept) => kept?.blob(),
    () => undefined,
  );

/** Without storage, the pack serves for this visit. */
export async function openPack(pack: Pack, listener: Listener): Promise<Blob> {
  const kept = await keptPack(pack);
  if (kept) return kept;
  const content = await download(pack, listener);
  await store(urlOf(pack), content).catch(() => {});
  return (await keptPack(pack)) ?? content;
}

async function byFolder(): Promise<Packs> {
  const runtime = await network(new URL("runtime.json", import.meta.url));
  return ((await runtime.json()) as { packs: Packs }).packs;
}

const listed = async () => Object.values(await byFolder());

/** Fetches a spot's pack now, however recently the worker failed to. */
export async function fetchPack(spot: string): Promise<void> {
  await openPack((await byFolder())[`library/${spot}`], announce);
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

/** Fetches every pack that is not here. It stops if the wish is taken back. */
export async function keepEverything(listener: Listener = () => {}): Promise<void> {
  await store(EVERYTHING, "");
  for (const pack of await listed()) {
    if (!(await stored(EVERYTHING))) return;
    if (!(await stored(urlOf(pack)))) await store(urlOf(pack), await download(pack, listener));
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
