/** The page's side of the one Python worker, which starts on first use and outlives page changes. */
import { proxy, type Remote, wrap } from "comlink";
import type { JobOptions, PythonWorker } from "../worker/protocol";
import type { Endpoints } from "./api";
import { exploreShipped } from "./charts/explore";
import { announce, DOWNLOAD } from "./packs";
import { appFolder } from "./site";
import { UNPACKED, WARM_SNAPSHOT } from "./warm";
import { setWorking, thisTabIdle } from "./work";

/** Why there is no answer, in words for the player. `field` names the input at fault, if one is. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly field: string | null = null,
  ) {
    super(message);
  }
}

export type Endpoint = keyof Endpoints;
export type RequestOf<E extends Endpoint> = Endpoints[E]["request"];
export type ResultOf<E extends Endpoint> = Endpoints[E]["result"];
/** Whatever may arrive on the way, the result included. */
export type StepOf<E extends Endpoint> = Endpoints[E]["step"];
/** The result, or a draft of it: any step but one that holds only progress. */
export type AnswerOf<E extends Endpoint> = Answers[E];
type Answers = { [E in Endpoint]: WithoutProgress<StepOf<E>> };
type WithoutProgress<Step> = Step extends unknown
  ? [keyof Step] extends ["progress"]
    ? never
    : Step
  : never;

export interface CallOptions<Step> extends JobOptions {
  /** Receives each answer as it sharpens. A job with `blobs` waits for the promise that this returns. */
  onStep?: (step: Step) => unknown;
  /** Stops the work after its current step. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
}

interface Connection {
  remote: Remote<PythonWorker>;
  /** Rejects once the worker is gone. */
  lost: Promise<never>;
  close(problem: Problem): void;
}

declare global {
  /** The worker that overrides/main.html has started, if any. */
  var earlyPython: Worker | undefined;
}

const DRAWING_MS = 300;

const listeners = new Map<number, (result: string) => unknown>();
let connection: Promise<Connection> | undefined;
let lastJob = 0;

/** While it `lacksData`, its answers may be rougher than they would be with a network. */
export const python = { ready: false, lacksData: false };

async function connect(): Promise<Connection> {
  let worker: Worker | undefined;
  let close: Connection["close"] = () => {};
  const lost = new Promise<never>((_, reject) => {
    close = (problem) => {
      worker?.terminate();
      connection = undefined;
      python.ready = false;
      reject(problem);
    };
  });
  try {
    await Promise.resolve(); // `connection` is set by now, so a failure below clears it.
    worker =
      self.earlyPython ?? new Worker(new URL("worker.js", appFolder), { type: "module", name: "python" });
    self.earlyPython = undefined;
    worker.addEventListener("message", ({ data }) => data[DOWNLOAD] && announce(data[DOWNLOAD]));
    const remote = wrap<PythonWorker>(worker);
    const broken = new Promise((_, reject) => {
      worker?.addEventListener("error", () => reject(new Error("its worker did not load")));
    });
    const listener = proxy(async (job: number, result: string) => {
      if (result) await listeners.get(job)?.(result);
    });
    await Promise.race([remote.start(listener), broken]);
    python.ready = true;
    return { remote, lost, close };
  } catch (error) {
    // A Python traceback ends with its cause.
    const reason = String((error as Error).message)
      .trim()
      .split("\n")
      .pop()
      ?.replace(/\.$/, "");
    close(new Problem(`Python could not start: ${reason}. The charts still work.`));
    return lost;
  }
}

/** Resolves once Python is ready. After a failure, the next call tries again. */
export function startPython(): Promise<Connection> {
  connection ??= connect();
  return connection;
}

/** For a page that may need Python later. An answer that needs none is drawn first. */
export async function startPythonSoon(): Promise<Connection> {
  if (!connection) await new Promise((later) => setTimeout(later, DRAWING_MS));
  return startPython();
}

/** Makes later starts quicker, unless that has been done for this release. The worker closes itself. */
export async function prepareWarmStart(): Promise<void> {
  await thisTabIdle();
  if (await caches.match(WARM_SNAPSHOT, { cacheName: UNPACKED })) return;
  new Worker(new URL("warm.js", appFolder), { type: "module", name: "warm" });
}

/** What the page can answer from the site's files alone. Each gives nothing for a request that needs Python. */
const LOOKUPS: {
  [E in Endpoint]?: (request: RequestOf<E>) => Promise<(ResultOf<E> & StepOf<E>) | undefined>;
} = {
  "preflop.explore": exploreShipped,
};

/** Asks an endpoint of pycore.api. Rejects with a Problem. */
export async function call<E extends Endpoint>(
  endpoint: E,
  request: RequestOf<E>,
  options: CallOptions<StepOf<E>> = {},
): Promise<ResultOf<E>> {
  const found = LOOKUPS[endpoint] && (await LOOKUPS[endpoint](request));
  if (!found) return callPython(endpoint, request, options);
  options.signal?.throwIfAborted();
  options.onStep?.(found);
  return found;
}

/** As `call`, but it is Python that answers. */
export async function callPython<E extends Endpoint>(
  endpoint: E,
  request: RequestOf<E>,
  { onStep, signal, ...options }: CallOptions<StepOf<E>> = {},
): Promise<ResultOf<E>> {
  const { remote, lost, close } = await startPython();
  signal?.throwIfAborted();
  const job = ++lastJob;
  const cancel = () => remote.cancel(job);
  let latest: unknown;
  listeners.set(job, (text) => {
    const step: StepOf<E> = JSON.parse(text);
    latest = step;
    return signal?.aborted ? undefined : onStep?.(step);
  });
  signal?.addEventListener("abort", cancel);
  setWorking(cancel, !options.background);
  try {
    const outcome = await Promise.race([remote.run(job, endpoint, JSON.stringify(request), options), lost]);
    if (outcome.kind === "failed") {
      const problem = new Problem(`The calculation failed (${outcome.message}).`);
      if (outcome.fatal) close(problem);
      throw problem;
    }
    signal?.throwIfAborted();
    if (outcome.kind === "refused") throw new Problem(outcome.message, outcome.field);
    python.lacksData = outcome.lacksData;
    return latest as ResultOf<E>;
  } finally {
    listeners.delete(job);
    setWorking(cancel, false);
    signal?.removeEventListener("abort", cancel);
  }
}
