/**
 * Answers that this release gave lately, to show before Python has started. Losing one costs only that wait.
 * They all go whenever a record is deleted, and so with the player's data.
 */
import { appFolder } from "../core/site";
import { database, write } from "./database";

const STORE = "remembered";
const MOST_ANSWERS = 300;
/** Measured as JSON. */
const MOST_CHARACTERS = 16_000_000;

/** The name and size of each answer, from the oldest. */
type Ledger = [name: string, size: number][];

/** The folder's name changes with the code and with the data. The ledger's key is that name alone. */
const keyOf = (name: string) => appFolder.pathname + name;

export const remembered = {
  get: <Value>(name: string): Promise<Value | undefined> =>
    database()
      .then((opened) => opened.get(STORE, keyOf(name)))
      .catch(() => undefined),

  async set(name: string, value: unknown): Promise<void> {
    const size = name.length + JSON.stringify(value ?? null).length;
    if (size > MOST_CHARACTERS / 4) return;
    await write(
      [STORE],
      async (saving) => {
        const store = saving.objectStore(STORE);
        const before: Ledger | undefined = await store.get(keyOf(""));
        if (!before) await store.clear();
        const ledger: Ledger = [...(before ?? []).filter(([own]) => own !== name), [name, size]];
        let total = ledger.reduce((sum, [, own]) => sum + own, 0);
        while (ledger.length > MOST_ANSWERS || total > MOST_CHARACTERS) {
          const [[oldest, freed]] = ledger.splice(0, 1);
          total -= freed;
          await store.delete(keyOf(oldest));
        }
        await Promise.all([store.put(value, keyOf(name)), store.put(ledger, keyOf(""))]);
      },
      "relaxed",
    ).catch(() => {});
  },
};
