/** The player's settings, for the whole site. */
import { isRecord, Stored } from "./storage";

export interface Settings {
  /** A scale of pycore.grading, or "default". */
  scale: string;
  /** The equity, from 0 to 1, under which a hand is weak. Absent for the core's own figure. */
  weakBelow?: number;
  /** The key of the shipped game that the player mostly plays, if they have said. */
  game?: string;
}

const INITIAL: Settings = { scale: "default" };

export const settings = new Stored<Settings>("settings", {
  label: "Your settings",
  version: 1,
  initial: INITIAL,
  read(content) {
    // Keys that a later release adds pass through, so adding a setting needs no new version.
    const merged = isRecord(content) ? { ...INITIAL, ...content } : undefined;
    return typeof merged?.scale === "string" ? merged : undefined;
  },
});

export function weakBelow(): number | undefined {
  const share = settings.value.weakBelow;
  return typeof share === "number" && share >= 0 && share <= 1 ? share : undefined;
}

export const changeSettings = (changes: Partial<Settings>) => settings.set({ ...settings.value, ...changes });
