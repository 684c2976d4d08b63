/** How the Python worker gets the site's files, online and offline. */
import { UNPACKED, WARM_SNAPSHOT } from "../core/warm";
import type { Bytes } from "./archives";
import { decompressed } from "./xz";

export const root = new URL("../../", import.meta.url);

const network = self.fetch.bind(self);
/** The packs of this start, with the contents of those that are not kept yet. */
const packs = new Map<string, Bytes | undefined>();

/** Firefox can refuse a worker's fetch when offline before the service worker sees it. */
export async function download(url: URL): Promise<Response> {
  const response = await network(url)
    .catch(() => caches.match(url))
    .catch(() => undefined);
  if (!response?.ok) throw new Error(`${url.pathname.split("/").pop()} could not be loaded`);
  return response;
}

/** The browser's own message does not tell a missing module from one that the host sent under a wrong type. */
export const imported = (address: string) =>
  import(address).catch(async (error) => {
    const type = (await download(new URL(address))).headers.get("Content-Type") ?? "no type";
    if (type.includes("javascript")) throw error;
    throw new Error(`the site's host sends .mjs files as ${type}, and must send them as text/javascript`);
  });

const unpackedKey = (path: string) => new URL(`${path}.unpacked`, root).href;

export async function unpacked(path: string): Promise<Bytes> {
  return decompressed(await download(new URL(path, root))).catch(() => {
    throw new Error(`${path.split("/").pop()} arrived damaged`);
  });
}

const keptAs = async (key: string): Promise<Bytes | undefined> =>
  self.caches
    ?.match(key, { cacheName: UNPACKED })
    .then(async (response) => response && new Uint8Array(await response.arrayBuffer()))
    .catch(() => undefined);

/** For the packs that every start needs. Unpacking takes longer than reading, so return visits find them unpacked. */
export async function unpackedOnce(path: string): Promise<Bytes> {
  const kept = await keptAs(unpackedKey(path));
  const content = kept ?? (await unpacked(path));
  packs.set(path, kept ? undefined : content);
  return content;
}

export const keptWarm = () => keptAs(WARM_SNAPSHOT);

/** The next visit then makes another. */
export const dropWarm = () => self.caches?.open(UNPACKED).then((cache) => cache.delete(WARM_SNAPSHOT));

export async function keepWarm(snapshot: Blob): Promise<void> {
  await (await caches.open(UNPACKED)).put(WARM_SNAPSHOT, new Response(snapshot));
}

/** Keeps this build's packs unpacked, and drops those of other builds. */
export async function keepUnpacked(): Promise<void> {
  try {
    const cache = await caches.open(UNPACKED);
    const wanted = [WARM_SNAPSHOT, ...[...packs.keys()].map(unpackedKey)];
    for (const key of await cache.keys()) if (!wanted.includes(key.url)) await cache.delete(key);
    for (const [path, content] of packs)
      if (content) await cache.put(unpackedKey(path), new Response(content));
  } catch {
    // Without storage, the next start only takes longer.
  }
  packs.clear();
}
