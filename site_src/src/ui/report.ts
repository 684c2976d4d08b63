/**
 * What every report on stored hands shares: choices kept in the address, and an answer that follows what is stored.
 *
 * Python can take longer to start than a page may take to open, so each report is kept and shown at once.
 * Python is asked only if the hands or the settings have changed since.
 */
import { state } from "lit/decorators.js";
import { navigate, ROUTE } from "../core/navigation";
import { startPythonSoon } from "../core/python";
import { settings } from "../core/settings";
import { readFragment, writeFragment } from "../core/site";
import type { Collection, DigestOptions, Keyed } from "../store/collection";
import { recall } from "../store/recall";
import { LightElement } from "./element";
import type { Fields } from "./tool";

const SHORTEST_REST_MS = 1000;

export abstract class Report<Answer> extends LightElement {
  @state() fields: Fields = {};
  @state() report?: Answer;
  /** Shown as `data-phase`. */
  @state() phase: "working" | "done" | "empty" | "failed" = "working";
  @state() protected problem = "";
  /** How far the first reading of the hands has got. */
  @state() protected share?: number;
  /** Whether the report is one from before the hands or the settings changed. */
  @state() protected outdated = false;

  #job?: AbortController;
  #timer = 0;
  #took = 0;
  #asked?: string;
  #path = "";
  #stops: (() => void)[] = [];

  /** All that the page may report on. */
  protected abstract readonly watched: Collection<Keyed>[];
  /** The hands that the present fields choose. */
  protected abstract source(): Collection<Keyed>;
  /** The fields that the report depends on. */
  protected abstract request(): Fields;
  protected abstract work(options: DigestOptions): Promise<Answer>;
  /** An import or its analysis writes often, so a report that `took` so many milliseconds rests before it follows. */
  protected abstract restMs(took: number): number;

  /** What the answer depends on, besides its source and its fields. */
  protected async given(): Promise<unknown> {
    return settings.value;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#path = location.pathname;
    this.#stops = [
      settings.watch(this.#later),
      ...this.watched.map((hands) => hands.watch(() => hands === this.source() && this.#later())),
    ];
    addEventListener(ROUTE, this.#followAddress);
    this.#followAddress();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener(ROUTE, this.#followAddress);
    for (const stop of this.#stops) stop();
    this.#halt();
  }

  protected override updated(): void {
    this.dataset.phase = this.phase;
    this.toggleAttribute("data-unsized", this.phase === "working" && !this.report);
  }

  /** This page with some fields changed. A list starts from its first page again, unless one is named. */
  link(changes: Fields): string {
    const fragment = writeFragment({ ...this.fields, page: "", ...changes });
    return this.#path + (fragment && `#${fragment}`);
  }

  set(changes: Fields): void {
    void navigate(this.link(changes), { stay: true });
  }

  /** A `quiet` one leaves the page as it is until the new report is there. */
  async refresh(quiet = false): Promise<void> {
    this.#halt();
    this.#job = new AbortController();
    const [{ signal }, started] = [this.#job, performance.now()];
    if (!quiet) [this.phase, this.share] = ["working", undefined];
    try {
      const report = await this.#find(signal);
      if (!signal.aborted)
        [this.report, this.phase, this.outdated] = [report, report ? "done" : "empty", false];
    } catch (error) {
      if (!signal.aborted) [this.phase, this.problem] = ["failed", (error as Error).message];
    }
    if (!signal.aborted) [this.#job, this.#took] = [undefined, performance.now() - started];
  }

  /** Nothing if no hands are stored. */
  async #find(signal: AbortSignal): Promise<Answer | undefined> {
    const [hands, question] = [this.source(), this.request()];
    if (!(await hands.revision())) return undefined;
    signal.throwIfAborted();
    startPythonSoon().catch(() => {}); // A failure shows with the first question.
    const onProgress = (share: number) => {
      this.share = share;
    };
    const meanwhile = (last: Answer) => {
      if (!this.report) [this.report, this.outdated] = [last, true];
    };
    const work = () => this.work({ signal, onProgress });
    return recall(this.localName, { hands, question, given: await this.given(), work, meanwhile, signal });
  }

  #halt(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#job?.abort();
  }

  /** Never interrupts: under a stream of writes no report would be finished. */
  #later = (): void => {
    const follow = () => {
      this.#timer = 0;
      if (this.#job) this.#later();
      else void this.refresh(true);
    };
    this.#timer ||= setTimeout(follow, Math.max(SHORTEST_REST_MS, this.restMs(this.#took)));
  };

  #followAddress = (): void => {
    if (location.pathname !== this.#path) return;
    this.fields = readFragment() ?? {};
    const question = JSON.stringify(this.request());
    if (question === this.#asked) return;
    this.#asked = question;
    void this.refresh();
  };
}
