/** How the player last set up each drill. */
import { isRecord, Stored } from "../../../core/storage";
import type { Fields } from "../../../ui/tool";

export interface Preferences {
  level: string;
  dice: boolean;
  /** Whether play also waits after a good decision. */
  pause: boolean;
  /** Whether a hand plays on after the player has folded. */
  watch: boolean;
  /** Only the fields that were chosen. With a game, `instead_of` is the player's own game at that time. */
  drills: Record<string, Fields>;
}

const INITIAL: Preferences = { level: "casual", dice: false, pause: false, watch: false, drills: {} };

export const preferences = new Stored<Preferences>("trainer", {
  label: "Your drill settings",
  version: 1,
  initial: INITIAL,
  read(content) {
    const merged = isRecord(content) ? { ...INITIAL, ...content } : undefined;
    return typeof merged?.level === "string" && isRecord(merged.drills) ? merged : undefined;
  },
});

export const prefer = (changes: Partial<Preferences>) =>
  preferences.set({ ...preferences.value, ...changes });
