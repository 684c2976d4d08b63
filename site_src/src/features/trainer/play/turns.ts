/** Asking Python for the state of a hand, and for the states that may follow while the player thinks. */
import type { HandView, PlayFields, Working } from "../../../core/api";
import { budget } from "../../../core/device";
import { call } from "../../../core/python";

interface Job {
  answer: Promise<HandView>;
  stop: AbortController;
  done: boolean;
}

type Request = PlayFields & { choices: string[] };

const KEPT = 12;

/** The request after each option, the most frequent first. */
const sequels = (request: Request, { question }: HandView): Request[] =>
  [...(question?.offers ?? [])]
    .sort((a, b) => b.freq - a.freq)
    .map(({ id }) => ({ ...request, choices: [...request.choices, id] }));

export class Turns {
  #jobs = new Map<string, Job>();
  #plan = 0;
  #needed = "";

  /** `onWork` follows the work on the turn that is needed. */
  constructor(private readonly onWork: (working: Working) => void) {}

  /** The turn that the player is waiting for. Work on any other stops. */
  need(request: Request): Promise<HandView> {
    this.#needed = JSON.stringify(request);
    this.stop(this.#needed);
    return this.#ask(request);
  }

  /**
   * Works out what may be needed after a turn, one request at a time, until one is needed: the likeliest
   * choice, the next hand, the other choices, the next hand's likeliest, and the later hands.
   */
  async expect(request: Request, turn: HandView, [nextHand, ...laterHands]: Request[]): Promise<void> {
    const plan = ++this.#plan;
    // A failure shows if the turn is needed.
    const ask = async (wanted?: Request) =>
      wanted && plan === this.#plan ? this.#ask(wanted).catch(() => undefined) : undefined;
    const [likeliest, ...others] = sequels(request, turn);
    await ask(likeliest);
    const dealt = await ask(nextHand);
    for (const other of others) await ask(other);
    if (nextHand && dealt) await ask(sequels(nextHand, dealt)[0]);
    for (const later of laterHands) await ask(later);
  }

  stop(except?: string): void {
    this.#plan++;
    for (const [key, job] of this.#jobs) {
      if (job.done || key === except) continue;
      job.stop.abort();
      this.#jobs.delete(key);
    }
  }

  #ask(request: Request): Promise<HandView> {
    const key = JSON.stringify(request);
    const job = this.#jobs.get(key) ?? this.#start(key, request);
    this.#jobs.delete(key);
    this.#jobs.set(key, job);
    for (const old of [...this.#jobs.keys()].slice(0, -KEPT)) this.#jobs.delete(old);
    return job.answer;
  }

  #start(key: string, request: Request): Job {
    const stop = new AbortController();
    const onStep = (step: Working | HandView) => {
      if ("doing" in step && key === this.#needed) this.onWork(step);
    };
    const answer = call("trainer.play", { ...request, ...budget }, { signal: stop.signal, onStep });
    const job = { answer, stop, done: false };
    job.answer.then(
      () => {
        job.done = true;
      },
      () => this.#jobs.get(key) === job && this.#jobs.delete(key),
    );
    return job;
  }
}
