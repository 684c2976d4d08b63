/** The Web Worker that holds Python. Jobs take turns a step at a time, so a long solve blocks nothing. */
import { expose } from "comlink";
import { boot, type Core } from "./boot";
import type { JobOptions, Outcome, PythonWorker, StepListener } from "./protocol";

/** A job that reads files may get so many steps ahead of the page, which stores them at an uneven pace. */
const STEPS_AHEAD = 3;

// The page may be too busy to ask yet. It hears of a failure when it does.
const booting = boot();
booting.catch(() => {});

let core: Core;
let report: StepListener;
const running = new Set<number>();
/** The jobs that someone is waiting for, each until it ends. */
const urgent = new Map<number, Promise<unknown>>();

/** Lets waiting messages in. A timer would be slowed to once a second in a background tab. */
function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

async function work(job: number, endpoint: string, request: string, options: JobOptions): Promise<Outcome> {
  const { blobs = [], background } = options;
  const turn = async () => {
    await breathe();
    while (background && urgent.size) await Promise.allSettled(urgent.values()).then(breathe);
  };
  const untaken: Promise<void>[] = [];
  core.start(job, endpoint, request, blobs);
  for (await turn(); running.has(job); await turn()) {
    const reply = core.advance(job);
    const word = reply.slice(0, reply.indexOf(" "));
    const payload = reply.slice(word.length + 1);
    if (word === "done") break;
    if (word === "refused") return { kind: "refused", ...JSON.parse(payload) };
    if (word === "step") {
      const taken = report(job, payload);
      if (blobs.length && untaken.push(taken) > STEPS_AHEAD) await untaken.shift();
    }
    if (word === "missing") {
      await core.load(payload);
      core.start(job, endpoint, request, blobs);
    }
  }
  return { kind: "done", lacksData: core.lacksData() };
}

const worker: PythonWorker = {
  async start(listener) {
    report = listener;
    core = await booting;
  },

  async run(job, endpoint, request, options) {
    // Not under a running job, which would start again and might change its source midway.
    if (!running.size) core.retry();
    running.add(job);
    try {
      const working = work(job, endpoint, request, options);
      if (!options.background) urgent.set(job, working);
      const outcome = await working;
      core.finish(job);
      // Steps travel on their own channel; this waits until the page has them all.
      await report(job, "");
      return outcome;
    } catch (error) {
      console.error(error);
      const message = String((error as Error).message ?? error).trim();
      const fatal = Boolean((error as { pyodide_fatal_error?: boolean }).pyodide_fatal_error);
      if (!fatal) core.finish(job);
      return { kind: "failed", message: message.slice(message.lastIndexOf("\n") + 1), fatal };
    } finally {
      running.delete(job);
      urgent.delete(job);
    }
  },

  cancel(job) {
    running.delete(job);
  },
};

expose(worker);
