/** What every calculator shares: its state in the address, results that follow edits, progress and errors. */
import { html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { ROUTE } from "../core/navigation";
import {
  type AnswerOf,
  call,
  callPython,
  type Endpoint,
  Problem,
  python,
  type RequestOf,
  startPythonSoon,
} from "../core/python";
import { readFragment, writeFragment } from "../core/site";
import { toast } from "../core/toast";
import { remembered } from "../store/remembered";
import { copyText } from "./copy";
import { LightElement } from "./element";
import { type FieldOptions, textField } from "./fields";
import { startOf } from "./start";

/** What the user has typed and chosen, as text. A key that is absent is blank. */
export type Fields = Record<string, string>;

/** What a part of a tool needs to show and change its fields. */
export interface Form {
  fields: Fields;
  set(changes: Fields): void;
}

const TYPING_PAUSE_MS = 150;
/** Edits closer together than this are one step of the back button. */
const ONE_EDIT_MS = 1500;

/** `E` names the endpoint, as the tool's page does: `class RangeReader extends Tool<"ranges.read">`. */
export abstract class Tool<E extends Endpoint> extends LightElement {
  @state() fields: Fields = {};
  /** The latest answer. Draw it inside `.pn-result`, which keeps its place but is blanked unless `current`. */
  @state() result!: AnswerOf<E>;
  @state() problem: Problem | null = null;
  /** Shown as `data-phase`. "example" is the answer that came with the page. */
  @state() phase: "example" | "working" | "done" | "stopped" | "failed" = "example";
  /**
   * Shown as `data-answer`. A "lagging" answer is for the fields before the latest edit, and stays for a blink,
   * so that quick answers do not flicker. An "old" one is blanked at once.
   */
  @state() private freshness: "current" | "lagging" | "old" = "current";
  /** The share done, if the latest step said. */
  @state() private shareDone?: number;

  /** Whether the state is kept in the address. Only one tool on a page can do that. */
  protected linked = true;
  protected endpoint!: E;
  protected example: Fields = {};

  #exampleResult!: AnswerOf<E>;
  #answeredFields: Fields = {};
  #asked = "";
  #job?: AbortController;
  #timer = 0;
  #lastEdit = Number.NEGATIVE_INFINITY;
  #isTap = false;
  #path = "";

  /** Whether the answer, final or not, is for the fields as they stand. */
  protected get current(): boolean {
    return this.freshness === "current";
  }

  /** The fields that the answer is for. Label it with these. */
  protected get answeredFields(): Fields {
    return this.current ? this.fields : this.#answeredFields;
  }

  /** Whether a draft can be drawn yet. A step that holds only `progress` never becomes the `result`. */
  protected holdsAnswer(_draft: AnswerOf<E>): boolean {
    return true;
  }

  /** The request for some fields. Leave out those that only choose a view: changing them asks nothing. */
  protected request(fields: Fields): RequestOf<E> {
    return fields as RequestOf<E>;
  }

  /** The fields that a link means, where it may spell them in another way. */
  protected fromLink(fields: Fields): Fields {
    return fields;
  }

  /** A request to run unseen while the player reads an answer that took no work, so that the first real one finds its code loaded. */
  protected warmUp(): RequestOf<E> | undefined {
    return undefined;
  }

  /** Whether the same request would get this answer on another day, so that its link can show it at once. */
  protected lasts(_answer: AnswerOf<E>): boolean {
    return true;
  }

  /** What the wait is for. */
  protected doing(): string {
    return "Working…";
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const start = startOf<E>(this);
    this.endpoint = start.endpoint;
    this.example = Object.fromEntries(
      Object.entries(start.state).map(([key, value]) => [key, String(value)]),
    );
    this.fields = this.example;
    this.result = this.#exampleResult = start.result;
    this.#asked = this.#question(this.example);
    this.#path = location.pathname;
    this.addEventListener("click", this.#guardCopy);
    if (this.linked) {
      addEventListener(ROUTE, this.#followAddress);
      this.#followAddress();
    }
    startPythonSoon().catch((problem) => {
      this.problem = problem;
    });
    if (this.phase === "example") this.#rehearse();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener(ROUTE, this.#followAddress);
    this.#halt();
  }

  protected override updated(): void {
    this.dataset.phase = this.phase;
    this.dataset.answer = this.freshness;
  }

  /** Changes some fields. The address and the result follow. */
  set(changes: Fields): void {
    this.#answeredFields = this.answeredFields;
    this.fields = { ...this.fields, ...changes };
    if (this.linked && location.pathname === this.#path) {
      const method = performance.now() - this.#lastEdit > ONE_EDIT_MS ? "pushState" : "replaceState";
      this.#lastEdit = performance.now();
      try {
        history[method](null, "", `#${writeFragment(this.fields) || "blank=1"}`);
      } catch {
        // Safari limits how often the address may change. The next edit catches up.
      }
    }
    this.#refresh(this.#isTap ? 0 : TYPING_PAUSE_MS);
  }

  /** As `set`, for a tap that is a step of the back button, however soon it follows the last. It asks at once. */
  step(changes: Fields): void {
    this.#lastEdit = Number.NEGATIVE_INFINITY;
    this.#isTap = true;
    this.set(changes);
    this.#isTap = false;
    this.#lastEdit = Number.NEGATIVE_INFINITY;
  }

  /** Asks again, whether or not anything changed. */
  async run(): Promise<void> {
    this.#halt();
    const job = new AbortController();
    this.#job = job;
    this.phase = "working";
    const onStep = (step: object) => {
      if (job.signal.aborted) return;
      this.shareDone = "progress" in step ? Number(step.progress) : undefined;
      this.problem = null;
      if (Object.keys(step).join() === "progress") return;
      this.result = step as AnswerOf<E>;
      if (this.holdsAnswer(this.result)) this.freshness = "current";
    };
    try {
      const name = this.#answerName();
      await call(this.endpoint, this.request(this.fields), { signal: job.signal, onStep });
      if (job.signal.aborted) return;
      this.phase = "done";
      if (this.linked && this.current && !python.lacksData && this.lasts(this.result))
        void remembered.set(name, this.result);
    } catch (error) {
      if (job.signal.aborted) return;
      this.problem = error instanceof Problem ? error : new Problem(String(error));
      this.phase = "failed";
      this.#answeredFields = this.answeredFields;
      this.freshness = "old";
    }
  }

  stop(): void {
    this.#halt();
    [this.problem, this.phase] = [null, "stopped"];
    if (!this.current) this.freshness = "old";
  }

  /** The message for a field, if it is the one at fault. */
  protected errorAt(key: string): string | undefined {
    return this.problem?.field === key ? this.problem.message : undefined;
  }

  /** A text box bound to a field. */
  protected field(key: string, label: string, options: FieldOptions = {}): TemplateResult {
    const onInput = (value: string) => this.set({ [key]: value });
    return textField(label, this.fields[key] ?? "", onInput, {
      name: key,
      error: this.errorAt(key),
      ...options,
    });
  }

  /** Progress with its Stop button, or why there is no answer. Put it right above the result. */
  protected status(): TemplateResult {
    const button = (label: string, run: () => void) =>
      html`<button class="pn-link" @click=${run}>${label}</button>`;
    let content: unknown = nothing;
    if (this.phase === "working") {
      const share = python.ready ? this.shareDone : undefined;
      content = html`<progress aria-label="Progress" value=${share !== undefined && share < 1 ? share : nothing}></progress>
        ${python.ready ? this.doing() : "Starting up…"} ${button("Stop", () => this.stop())}`;
    } else if (this.problem) {
      content = html`<span class="pn-error" role="alert">${this.problem.message}</span>
        ${this.problem.field ? nothing : button("Try again", () => this.run())}`;
    } else if (this.phase === "stopped") {
      content = html`${this.current ? "Stopped: this answer is not final." : "Stopped before there was an answer."}
        ${button("Run again", () => this.run())}`;
    }
    return html`<div class="pn-status">${content}</div>`;
  }

  /** Buttons that copy a link to this state, and go back to the example. */
  protected linkButtons(): TemplateResult {
    const link = () => copyText(new URL(`#${writeFragment(this.fields)}`, location.href).href);
    const blank = Object.fromEntries(Object.keys(this.fields).map((key) => [key, ""]));
    return html`<button class="pn-button" @click=${link}>Copy link</button>
      <button class="pn-button" @click=${() => this.set({ ...blank, ...this.example })}>Reset</button>`;
  }

  /** A link means the same whatever the page's example: the fields that it leaves out are blank. */
  #followAddress = (): void => {
    if (location.hash && !readFragment()) return;
    this.#answeredFields = this.answeredFields;
    this.fields = this.fromLink(readFragment() ?? this.example);
    this.#lastEdit = Number.NEGATIVE_INFINITY;
    this.#refresh(0);
    if (this.phase === "working") void this.#recall();
  };

  #answerName(): string {
    return `${this.endpoint} ${this.#question(this.fields)}`;
  }

  /** Python has been asked too, so that slow storage delays nothing. */
  async #recall(): Promise<void> {
    const name = this.#answerName();
    const answer = await remembered.get<AnswerOf<E>>(name);
    if (!answer || !this.isConnected || this.phase !== "working" || name !== this.#answerName()) return;
    this.#halt();
    [this.result, this.problem, this.phase] = [answer, null, "done"];
    [this.freshness, this.shareDone] = ["current", undefined];
    this.#job = new AbortController();
    this.#rehearse(this.#job.signal);
  }

  /** A failure shows with the first real question. */
  #rehearse(signal?: AbortSignal): void {
    const request = this.warmUp();
    if (!request) return;
    startPythonSoon()
      .then(() => callPython(this.endpoint, request, { signal }))
      .catch(() => {});
  }

  #guardCopy = (event: Event): void => {
    if (this.current || !(event.target as Element).closest("[data-copy]")) return;
    event.stopPropagation();
    toast("Nothing was copied: this input has no answer yet.");
  };

  #question(fields: Fields): string {
    const entries = Object.entries(this.request(fields)).filter(
      ([, value]) => value !== "" && value !== undefined,
    );
    return JSON.stringify(entries.sort(([a], [b]) => a.localeCompare(b)));
  }

  #refresh(delay: number): void {
    const question = this.#question(this.fields);
    if (question === this.#asked) return;
    this.#asked = question;
    this.#halt();
    if (question === this.#question(this.example)) {
      [this.result, this.problem, this.phase] = [this.#exampleResult, null, "example"];
      [this.freshness, this.shareDone] = ["current", undefined];
    } else {
      if (this.current) this.freshness = this.hasUpdated ? "lagging" : "old";
      this.phase = "working";
      this.#timer = setTimeout(() => this.run(), delay);
    }
  }

  #halt(): void {
    clearTimeout(this.#timer);
    this.#job?.abort();
  }
}
