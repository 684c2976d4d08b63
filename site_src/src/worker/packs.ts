/** Reads single files out of packs, which stay on the disk. The format is that of pocketnash/site/packs.py. */
import { DOWNLOAD, keptPack, openPack, type Packs } from "../core/packs";

interface Opened {
  content: Blob;
  places: Map<string, [start: number, end: number]>;
}

/** On a network that swallows requests, each try costs a long wait. */
const RETRY_AFTER_MS = 20_000;

/** Each read from the disk is slow, and a report reads a whole pack in order. */
const READ_AHEAD = 1 << 20;

const folderOf = (name: string) => name.slice(0, name.lastIndexOf("/"));
const read = (content: Blob, start: number, end: number) =>
  new FileReaderSync().readAsArrayBuffer(content.slice(start, end));

function index(content: Blob): Opened {
  let start = 4 + new DataView(read(content, 0, 4)).getUint32(0, true);
  const files: [name: string, size: number][] = JSON.parse(new TextDecoder().decode(read(content, 4, start)));
  const places: Opened["places"] = new Map();
  for (const [name, size] of files) {
    places.set(name, [start, start + size]);
    start += size;
  }
  return { content, places };
}

export class OpenPacks {
  hasEverFailed = false;
  #opened = new Map<string, Opened>();
  #opening = new Map<string, Promise<void>>();
  #failed = new Set<string>();
  /** When the network may be asked for each again. */
  #resting = new Map<string, number>();
  #lastRead?: { content: Blob; start: number; bytes: Uint8Array };

  constructor(private readonly packs: Packs) {}

  /** A file by its path under data/, or a key of `_REASONS` in bridge.py. */
  find(name: string): Uint8Array | string {
    const folder = folderOf(name);
    const opened = this.#opened.get(folder);
    if (!opened) return this.#failed.has(folder) ? "unreachable" : this.packs[folder] ? "unloaded" : "absent";
    const place = opened.places.get(name.slice(folder.length + 1));
    try {
      return place ? this.#read(opened.content, ...place) : "absent";
    } catch {
      // The browser has cleared its storage under us.
      this.#opened.delete(folder);
      return "unloaded";
    }
  }

  /** Opens the pack that the file would be in, whether or not it is. */
  open(name: string): Promise<void> {
    const folder = folderOf(name);
    const opening =
      this.#opening.get(folder) ??
      this.#fetch(folder)
        .then((content) => void this.#opened.set(folder, index(content)))
        .catch(() => {
          this.#failed.add(folder);
          this.hasEverFailed = true;
        })
        .finally(() => this.#opening.delete(folder));
    this.#opening.set(folder, opening);
    return opening;
  }

  retry(): void {
    this.#failed.clear();
  }

  async #fetch(folder: string): Promise<Blob> {
    const [pack, began] = [this.packs[folder], performance.now()];
    if (began < (this.#resting.get(folder) ?? 0)) return (await keptPack(pack)) ?? Promise.reject();
    try {
      return await openPack(pack, (download) => postMessage({ [DOWNLOAD]: download }));
    } catch (error) {
      const now = performance.now();
      if (now - began > RETRY_AFTER_MS / 20) this.#resting.set(folder, now + RETRY_AFTER_MS);
      throw error;
    }
  }

  #read(content: Blob, start: number, end: number): Uint8Array {
    let last = this.#lastRead;
    if (last?.content !== content || start < last.start || end > last.start + last.bytes.length) {
      last = this.#lastRead = {
        content,
        start,
        bytes: new Uint8Array(read(content, start, end + READ_AHEAD)),
      };
    }
    return last.bytes.subarray(start - last.start, end - last.start);
  }
}
