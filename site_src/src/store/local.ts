/** The small values of core/storage.ts, for backups. They are found by their keys, whichever page wrote them. */
import { isRecord, PREFIX } from "../core/storage";

export interface LocalRecord {
  key: string;
  text: string;
}

/** These say what this browser is doing, and would mislead another. */
const OF_THIS_DEVICE = ["analysis", "imports", "returning", "welcomed"];

const localKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

export const localRecords = (): LocalRecord[] =>
  localKeys()
    .map((key) => ({ key: key.slice(PREFIX.length), text: localStorage.getItem(key) ?? "" }))
    .filter(({ key }) => !OF_THIS_DEVICE.includes(key));

/** Returns whether anything was added. */
export function restoreLocal({ key, text }: LocalRecord): boolean {
  const stored = localStorage.getItem(PREFIX + key);
  const merged = stored === null ? text : mergedText(stored, text);
  if (merged === stored) return false;
  localStorage.setItem(PREFIX + key, merged);
  announce();
  return true;
}

export function eraseLocal(): void {
  for (const key of localKeys()) localStorage.removeItem(key);
  announce();
}

/** The browser itself tells only the other tabs. */
const announce = () => dispatchEvent(new StorageEvent("storage", { key: null }));

/** What this browser has stays, and the backup fills the gaps. */
function mergedText(stored: string, text: string): string {
  try {
    const [own, other] = [JSON.parse(stored), JSON.parse(text)];
    if (own.version !== other.version) return stored;
    return JSON.stringify({ ...own, value: mergedValue(own.value, other.value) });
  } catch {
    return stored;
  }
}

function mergedValue(own: unknown, other: unknown): unknown {
  if (isRecord(own) && isRecord(other)) return { ...own, ...other, ...own };
  return Array.isArray(own) && Array.isArray(other) ? mergedList(own, other) : own;
}

/** Two different entries of one name are both kept, the backup's under a new name. */
function mergedList(own: unknown[], other: unknown[]): unknown[] {
  const list = [...own];
  const has = (item: unknown) => list.some((known) => JSON.stringify(known) === JSON.stringify(item));
  const clashes = (item: Record<string, unknown>) =>
    list.some((known) => isRecord(known) && known.name === item.name && known.kind === item.kind);
  for (let item of other) {
    while (!has(item) && isRecord(item) && typeof item.name === "string" && clashes(item))
      item = { ...item, name: `${item.name} (backup)` };
    if (!has(item)) list.push(item);
  }
  return list;
}
