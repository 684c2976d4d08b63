/** Reads single files out of packs, which stay on the disk. The format is that of pocketnash/site/packs.py. */
import { openPack, type Packs } from "../core/packs";

interface Opened {
  content: Blob;
  places: Map<string, [start: number, end: number]>;
}

/** On a network that swallows requests, each try costs a long wait. */
const RETRY_AFTER_MS = 20_000;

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
  #opened = new Map<string, Opened>();
  #opening = new Map<string, Promise<void>>();
  /** When each may be tried again. */
  #failed = new Map<string, number>();

  constructor(private readonly packs: Packs) {}

  /** A file by its path under data/, or a key of `_REASONS` in bridge.py. */
  find(name: string): Uint8Array | string {
    const folder = folderOf(name);
    const opened = this.#opened.get(folder);
    if (!opened) return this.#failed.has(folder) ? "unreachable" : this.packs[folder] ? "unloaded" : "absent";
    const place = opened.places.get(name.slice(folder.length + 1));
    try {
      return place ? new Uint8Array(read(opened.content, ...place)) : "absent";
    } catch {
      // The browser has cleared its storage under us.
      this.#opened.delete(folder);
      return "unloaded";
    }
  }

  /** Opens the pack that the file would be in, whether or not it is. */
  open(name: string): Promise<void> {
    const folder = folderOf(name);
    const began = performance.now();
    const opening =
      this.#opening.get(folder) ??
      openPack(this.packs[folder])
        .then((content) => void this.#opened.set(folder, index(content)))
        .catch(() => {
          const slow = performance.now() - began > RETRY_AFTER_MS / 20;
          this.#failed.set(folder, performance.now() + (slow ? RETRY_AFTER_MS : 0));
        })
        .finally(() => this.#opening.delete(folder));
    this.#opening.set(folder, opening);
    return opening;
  }

  retry(): void {
    for (const [folder, from] of this.#failed) if (from <= performance.now()) this.#failed.delete(folder);
  }
}
