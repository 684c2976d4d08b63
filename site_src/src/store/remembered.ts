/** A page's last report, to show before Python has started. Losing one costs only that wait. */
import { database, write } from "./database";

export const remembered = {
  get: <Value>(name: string): Promise<Value | undefined> =>
    database()
      .then((opened) => opened.get("remembered", name))
      .catch(() => undefined),

  async set(name: string, value: unknown): Promise<void> {
    await write(
      ["remembered"],
      (saving) => saving.objectStore("remembered").put(value, name),
      "relaxed",
    ).catch(() => {});
  },
};
