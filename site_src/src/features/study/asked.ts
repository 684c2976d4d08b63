/** A question that an element has for Python beside its main one. It is asked again whenever it changes. */
import type { ReactiveController, ReactiveControllerHost } from "lit";
import { type AnswerOf, call, type Endpoint, Problem, python, type RequestOf } from "../../core/python";
import { remembered } from "../../store/remembered";

export class Asked<E extends Endpoint> implements ReactiveController {
  /** The latest, which may be for an earlier request. */
  answer?: AnswerOf<E>;
  /** The request that it is for. */
  answered?: RequestOf<E>;
  problem?: Problem;
  phase: "idle" | "working" | "done" | "stopped" | "failed" = "idle";
  shareDone?: number;

  #request?: RequestOf<E>;
  /** Whether the answer came on the way to a result that never did. */
  #isDraft = false;
  #job?: AbortController;
  #timer = 0;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly endpoint: E,
    private readonly background = false,
  ) {
    host.addController(this);
  }

  /** The answer, if it is for the request as it stands. */
  get current(): AnswerOf<E> | undefined {
    return this.#request && textOf(this.answered) === textOf(this.#request) ? this.answer : undefined;
  }

  /** Call it before rendering. Without a request, nothing is asked. */
  ask(request: RequestOf<E> | undefined, delay = 0): void {
    if (textOf(request) === textOf(this.#request)) return;
    this.#halt();
    [this.#request, this.problem, this.shareDone] = [request, undefined, undefined];
    this.phase = !request ? "idle" : this.current && !this.#isDraft ? "done" : "working";
    if (this.phase !== "working") return;
    this.#timer = setTimeout(this.run, delay);
    void this.#recall(request);
  }

  /** An answer that this device gave before takes the place of Python's. */
  async #recall(request?: RequestOf<E>): Promise<void> {
    const answer = await remembered.get<AnswerOf<E>>(`${this.endpoint} ${textOf(request)}`);
    if (!answer || request !== this.#request || this.phase !== "working") return;
    this.#halt();
    [this.answer, this.answered, this.phase, this.shareDone] = [answer, request, "done", undefined];
    this.#isDraft = false;
    this.host.requestUpdate();
  }

  run = async (): Promise<void> => {
    const request = this.#request;
    if (!request) return;
    this.#halt();
    const job = new AbortController();
    [this.#job, this.phase, this.problem] = [job, "working", undefined];
    this.host.requestUpdate();
    const onStep = (step: object) => {
      this.shareDone = "progress" in step ? Number(step.progress) : undefined;
      if (Object.keys(step).join() !== "progress")
        [this.answer, this.answered, this.#isDraft] = [step as AnswerOf<E>, request, true];
      this.host.requestUpdate();
    };
    try {
      await call(this.endpoint, request, { signal: job.signal, onStep, background: this.background });
      if (job.signal.aborted) return;
      [this.phase, this.#isDraft] = ["done", false];
      if (this.current && !python.lacksData)
        void remembered.set(`${this.endpoint} ${textOf(request)}`, this.current);
    } catch (error) {
      if (job.signal.aborted) return;
      [this.problem, this.phase] = [error instanceof Problem ? error : new Problem(String(error)), "failed"];
    }
    this.host.requestUpdate();
  };

  stop = (): void => {
    this.#halt();
    this.phase = "stopped";
    this.host.requestUpdate();
  };

  hostDisconnected(): void {
    this.ask(undefined);
  }

  #halt(): void {
    clearTimeout(this.#timer);
    this.#job?.abort();
  }
}

/** The same for two requests that differ only in blank fields, or in their order. */
export const textOf = (request?: object): string | undefined =>
  request &&
  JSON.stringify(
    Object.entries(request)
      .filter(([, value]) => value !== "" && value !== undefined)
      .sort(([a], [b]) => a.localeCompare(b)),
  );
