/** A page's last answer about stored hands. It stands in while a new one is worked out, and for good if nothing has changed. */
import type { Collection, Keyed } from "./collection";
import { remembered } from "./remembered";

interface Last<Value> {
  basis: string;
  value: Value;
}

interface Recall<Value> {
  hands: Pick<Collection<Keyed>, "revision">;
  question: unknown;
  /** All else that the answer depends on, besides the hands and the site's release. */
  given?: unknown;
  work(): Promise<Value>;
  /** Takes the last answer to this question, if it is out of date. */
  meanwhile(value: Value): void;
  signal: AbortSignal;
}

/** The last answer to each question is kept. It comes back as plain data, without its class. */
export async function recall<Value>(name: string, asked: Recall<Value>): Promise<Value> {
  const question = `${name} ${JSON.stringify(asked.question)}`;
  const [revision, last] = await Promise.all([asked.hands.revision(), remembered.get<Last<Value>>(question)]);
  asked.signal.throwIfAborted();
  const basis = JSON.stringify([revision, asked.given]);
  if (last) {
    if (last.basis === basis) return last.value;
    asked.meanwhile(last.value);
  }
  const value = await asked.work();
  // Nothing may be kept of hands that were deleted meanwhile.
  if (revision && revision === (await asked.hands.revision()))
    await remembered.set(question, { basis, value });
  return value;
}
