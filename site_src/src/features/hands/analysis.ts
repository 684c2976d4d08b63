/**
 * Grades stored hands in the background: all that needs no solve, then the rest, the largest pots first.
 *
 * Each hand's stage is stored with it, so a reload loses one batch at most. One tab at a time holds the lock.
 */

import { call } from "../../core/python";
import { takingTurns } from "../../core/turns";
import { newKey } from "../../store/database";
import { analysisState } from "./analysis-state";
import { renewImportedSheets } from "./leak-sheets";
import { isAtStake, learnRakes, type Rakes, rakes } from "./rakes";
import { eachChunk, getHand, hands, rewriteBlock, Stage, type StoredHand, sendBack, toReview } from "./store";
import { renewTables } from "./tables";
import { upgraded } from "./upgrade";

interface Options {
  signal: AbortSignal;
  onStep?: (step: { progress: number }) => void;
  background?: boolean;
}

const LOCK = "pocketnash-analysis";
/** Two batches at once keep Python busy while one is being read or saved. */
const PREFLOP_LANES = 2;
const MOST_FAILURES = 3;
/** The hands to solve are listed so many at a time. */
const SOLVES_AHEAD = 500;

/** Batches that shared Python would end together, and leave it idle while both are saved. */
const inTurn = takingTurns();

const stageOf = (hand: StoredHand) => hand.row.stage ?? Stage.none;
/** What the player can change of a hand's grades. */
const question = (hand: StoredHand, { given }: Rakes) =>
  JSON.stringify({ ...toReview(hand, { seen: {}, given }), record: hand.record.hero });

/** Returns what brings a stored hand to `stage`. It gives undefined for a hand that has changed meanwhile. */
async function review(due: StoredHand[], stage: number, options: Options) {
  const until = stage === Stage.preflop ? "preflop" : "river";
  const known = rakes();
  const request = due.map((hand) => toReview(hand, known));
  const answer = await call("review.hands", { hands: request, until }, options);
  const now = rakes();
  const answers = new Map(due.map((hand, index) => [hand.key, { asked: hand, ...answer.hands[index] }]));
  return (kept: StoredHand): StoredHand | undefined => {
    const stored = upgraded(kept);
    const found = answers.get(stored.key);
    if (!found || question(found.asked, known) !== question(stored, now) || stageOf(stored) >= stage)
      return undefined;
    const { summary, complete, decisions, error } = found;
    const row = { ...stored.row, summary, stage: complete || error ? Stage.done : stage };
    return { ...stored, row, review: { decisions, ...(error && { error }) } };
  };
}

async function learnFrom(block: StoredHand[], { signal, background }: Options): Promise<void> {
  const records = block.flatMap(({ record }) => record ?? []);
  // A damaged hand tells nothing of the rake, and its review says what is wrong with it.
  const stakes = await learnRakes(records, { signal, background }).catch(() => signal.throwIfAborted());
  if (stakes?.length)
    await sendBack((row) => Boolean(row.stage) && stakes.some((one) => isAtStake(row, one)));
}

/** Finishes a hand's grades, unless it has them, or is deleted or changed meanwhile. */
async function solve(key: string, options: Options): Promise<void> {
  const hand = await getHand(key);
  if (hand && stageOf(hand) < Stage.done)
    await hands.update([key], await review([hand], Stage.done, options));
}

/** Grades the fresh hands in this one's block, which is read once: storage would otherwise outlast grading. */
async function advanceBlock(key: string, options: Options): Promise<void> {
  const read = await hands.blockWith(key);
  const due = read?.items.map(upgraded).filter((hand) => hand.row && stageOf(hand) < Stage.preflop) ?? [];
  if (!read || !due.length) return;
  await learnFrom(due, options);
  const advanced = await inTurn(() => review(due, Stage.preflop, options));
  const block = read.items.map((hand) => advanced(hand) ?? hand);
  if (await rewriteBlock(read, block)) return;
  const keys = due.map((hand) => hand.key);
  await hands.update(keys, advanced);
}

/** For the hand that the player is looking at: ahead of all others, paused or not. */
export async function analyseNow(
  key: string,
  signal: AbortSignal,
  onStep?: Options["onStep"],
): Promise<void> {
  const read = await hands.blockWith(key);
  const isFresh = read?.items.some((hand) => hand.key === key && !stageOf(upgraded(hand)));
  if (read && isFresh) await learnFrom(read.items, { signal });
  // An answer is dropped if the hand's payoff has changed meanwhile.
  for (let hand = await getHand(key); hand && stageOf(hand) < Stage.done; hand = await getHand(key))
    await hands.update([key], await review([hand], stageOf(hand) + 1, { signal, onStep }));
}

class Analysis extends EventTarget {
  /** Why some hands are not being analysed. A change fires "change". */
  trouble = "";

  #job?: AbortController;
  #failed = new Set<string>();
  #failures = 0;

  constructor() {
    super();
    analysisState.watch(() => {
      if (analysisState.value.paused) this.#job?.abort();
    });
  }

  /** Says that there may be hands to analyse. */
  wake(): void {
    this.#failed.clear();
    this.#failures = 0;
    this.#report("");
    analysisState.set({ ...analysisState.value, request: newKey() });
    this.start();
  }

  pause(paused: boolean): void {
    analysisState.set({ ...analysisState.value, paused });
    if (!paused) this.wake();
  }

  start(): void {
    const { paused, request } = analysisState.value;
    if (paused || !request || this.trouble || (this.#job && !this.#job.signal.aborted)) return;
    const job = new AbortController();
    this.#job = job;
    const { signal } = job;
    const work = () => this.#work(signal);
    // Browsers have no locks on a plain-HTTP site. Two tabs then repeat work, and store the same.
    (navigator.locks ? navigator.locks.request(LOCK, { signal }, work) : work())
      .catch((error: Error) => signal.aborted || this.#report(error.message))
      .finally(() => {
        job.abort();
        this.start();
      });
  }

  async #work(signal: AbortSignal): Promise<void> {
    let before = "";
    for (let request = analysisState.value.request; request; request = analysisState.value.request) {
      const isCurrent = () => analysisState.value.request === request;
      const { fresh, begun, count } = await this.#waiting();
      const now = [request, count, fresh.length, fresh[0], begun[0]].join();
      if (now === before) throw new Error("Some stored hands are damaged, and cannot be analysed.");
      before = now;
      // The reports then open at once. If this fails, each tries again itself.
      for (const renew of fresh.length ? [] : [renewImportedSheets, renewTables])
        await renew({ background: true, signal }).catch(() => {});
      signal.throwIfAborted();
      if (fresh.length) await this.#take(fresh.values(), Stage.preflop, isCurrent, signal);
      else if (begun.length) await this.#take(begun.values(), Stage.done, isCurrent, signal);
      else if (this.#failed.size) return;
      else if (isCurrent()) analysisState.set({ ...analysisState.value, request: "" });
    }
  }

  /** Of `count` unfinished hands, the key of a fresh one in each block, and the keys of the others with the largest pots. */
  async #waiting(): Promise<{ fresh: string[]; begun: string[]; count: number }> {
    const fresh: string[] = [];
    let begun: { pot: number; key: string }[] = [];
    let count = 0;
    await eachChunk((rows) => {
      const first = rows.find(({ stage }) => !stage);
      if (first && !this.#failed.has(first.key)) fresh.push(first.key);
      for (const row of rows) {
        if (row.stage === Stage.done || this.#failed.has(row.key)) continue;
        count++;
        if (row.stage) begun.push({ pot: row.summary?.pot ?? 0, key: row.key });
      }
      begun = begun.sort((a, b) => a.pot - b.pot).slice(-SOLVES_AHEAD);
    });
    return { fresh: fresh.reverse(), begun: begun.map(({ key }) => key).reverse(), count };
  }

  async #take(queue: Iterable<string>, stage: number, isCurrent: () => boolean, signal: AbortSignal) {
    const lane = async () => {
      for (const key of queue) {
        await this.#attempt(key, stage, signal);
        if (!isCurrent()) return;
      }
    };
    await Promise.all(Array.from({ length: stage === Stage.preflop ? PREFLOP_LANES : 1 }, lane));
  }

  /** A failure costs its own hands until the next try. A run of them stops the analysis. */
  async #attempt(key: string, stage: number, signal: AbortSignal): Promise<void> {
    try {
      signal.throwIfAborted();
      const options = { signal, background: true };
      await (stage === Stage.preflop ? advanceBlock(key, options) : solve(key, options));
      this.#failures = 0;
    } catch (error) {
      if (signal.aborted || ++this.#failures >= MOST_FAILURES) throw error;
      this.#failed.add(key);
      this.#report((error as Error).message);
    }
  }

  #report(trouble: string): void {
    this.trouble = trouble;
    this.dispatchEvent(new Event("change"));
  }
}

export const analysis = new Analysis();
