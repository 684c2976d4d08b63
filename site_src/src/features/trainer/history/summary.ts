/** The player's training in a few figures. Python starts only if hands, reviews or settings have changed. */
import type { TrainingSummary } from "../../../core/api";
import { call } from "../../../core/python";
import { settings, weakBelow } from "../../../core/settings";
import { played, reviews } from "../../../store/collections";
import { recall } from "../../../store/recall";
import { scheduleRequest } from "../schedule";

/** `due` counts the missed spots that are due now. `leakLink` gives the address of the leak's drill. */
export type Training = Omit<TrainingSummary, "due_at"> & { due: number };

const asOfNow = ({ due_at, ...rest }: TrainingSummary): Training => ({
  ...rest,
  due: due_at.filter((time) => time <= Date.now()).length,
});

/** Nothing if no hand has been played. `meanwhile` takes the last summary, if that is out of date. */
export async function training(
  meanwhile: (last: Training) => void = () => {},
  signal = new AbortController().signal,
): Promise<Training | undefined> {
  if (!(await played.revision())) return undefined;
  const work = async () =>
    call("history.summary", { ...(await scheduleRequest()), weak_below: weakBelow() }, { signal });
  const summary = await recall<TrainingSummary>("training", {
    hands: played,
    question: null,
    given: [settings.value, await reviews.revision()],
    work,
    meanwhile: (last) => meanwhile(asOfNow(last)),
    signal,
  });
  return asOfNow(summary);
}
