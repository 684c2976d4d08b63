/**
 * Whether this browser holds any hands, as `data-returning` on the root. The database answers too late for the
 * first paint, so the last finding is kept where overrides/main.html reads it.
 */
import { Stored } from "../core/storage";
import { imported, played } from "./collections";

const returning = new Stored<boolean>("returning", {
  label: "The layout of the home page",
  version: 1,
  initial: false,
  read: (content) => content === true,
});

export async function lookForPlay(): Promise<void> {
  const held = await Promise.all(
    [played, imported].map((hands) => hands.some(() => true).catch(() => false)),
  );
  const hasPlay = held.includes(true);
  if (hasPlay !== returning.value && returning.condition === "fine") returning.set(hasPlay);
  document.documentElement.toggleAttribute("data-returning", hasPlay);
}

export function noticePlay(): void {
  for (const kept of [played, imported]) kept.watch(() => void lookForPlay());
}
