/** A return visit: today's ten minutes. What was last worked out shows at once, and gives way to what is new. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { settings } from "../../core/settings";
import { pageUrl } from "../../core/site";
import { imported, played, reviews } from "../../store/collections";
import { nextStep, passedSteps, rounds } from "../../store/course";
import { lookForPlay } from "../../store/returning";
import { LightElement } from "../../ui/element";
import { num } from "../../ui/format";
import { listen, onChange, redrawOnChange } from "../../ui/watch";
import { training } from "../trainer/history/summary";
import { drawCard, dueCard, type Known, leakCard, scoreCard, sittingCard } from "./cards";
import { recentImports, recentTraining } from "./recent";

/** An import or its analysis writes often, so the plan rests for this many times as long as it took. */
const REST = 10;
const SHORTEST_REST_MS = 1000;
const LONGEST_REST_MS = 15_000;

@customElement("pn-today")
export class Today extends LightElement {
  /** The minutes of training that a day asks for. */
  @property({ type: Number }) minutes = 0;
  /** The course's steps in order, each with its name and its title. */
  @property({ type: Array }) steps: [string, string][] = [];

  /** A part is absent until it has been looked for, and undefined if nothing is stored. */
  @state() private known: Known = {};
  /** Shown as `data-phase`. */
  @state() private phase: "working" | "done" | "failed" = "working";
  @state() private problem = "";

  #job?: AbortController;
  #timer = 0;
  #took = 0;

  constructor() {
    super();
    onChange(this, [played, imported, reviews, settings], () => this.#later());
    for (const progress of [passedSteps, rounds]) redrawOnChange(this, progress);
    // An installed app is left open for days, while spots fall due.
    listen(this, document, "visibilitychange", () => document.hidden || this.#later());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void lookForPlay();
    void this.#refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
    this.#job?.abort();
  }

  protected override updated(): void {
    this.dataset.phase = this.phase;
  }

  override render() {
    const { known } = this;
    // The samples are invented, so they show only to a player who has nothing else.
    const own = known.summary && known.imported?.samples ? { ...known, imported: undefined } : known;
    const has = (...parts: (keyof Known)[]) => parts.every((part) => part in known);
    return html`${this.#progress()}
      <div class="pn-tasks">
        ${drawCard("due", "Spots that are due", has("summary") ? dueCard(own) : undefined)}
        ${drawCard("leak", "Your costliest leak", has("summary", "imported") ? leakCard(own) : undefined)}
        ${drawCard("sitting", "Your last sitting", has("summary", "trained", "imported") ? sittingCard(own) : undefined)}
        ${drawCard("score", "Your score", has("summary", "imported") ? scoreCard(own) : undefined)}
      </div>`;
  }

  #progress() {
    if (this.phase === "failed") {
      return html`<div class="pn-status"><span class="pn-error" role="alert">${this.problem}</span>
        <button class="pn-link" @click=${() => this.#refresh()}>Try again</button></div>`;
    }
    const midnight = new Date().setHours(0, 0, 0, 0);
    const spent = (this.known.trained?.minutes ?? []).reduce(
      (sum, [time, own]) => sum + (time >= midnight ? own : 0),
      0,
    );
    const words =
      spent >= this.minutes
        ? `✓ ${num(Math.floor(spent))} minutes trained`
        : `${Math.floor(spent)} of ${this.minutes} minutes`;
    return html`<div class="pn-status">
      <progress aria-label="Training today" max=${this.minutes} value=${this.phase === "working" ? nothing : spent}></progress>
      <span>${this.phase === "working" ? "Updating…" : words}</span> ${this.#course()}
    </div>`;
  }

  /** For a player who has begun the course, until it is done. */
  #course() {
    const next = nextStep(this.steps);
    if (!next) return nothing;
    return html`<a class="pn-button" href=${pageUrl(`start/${next[0]}/`)}>Course<span>: ${next[1]}</span></a>`;
  }

  async #refresh(): Promise<void> {
    this.#job?.abort();
    this.#job = new AbortController();
    const [{ signal }, started] = [this.#job, performance.now()];
    const learn = async <Part extends keyof Known>(
      part: Part,
      find: (meanwhile: (last: Known[Part]) => void, signal: AbortSignal) => Promise<Known[Part]>,
    ) => {
      const take = (value: Known[Part]) => {
        if (!signal.aborted) this.known = { ...this.known, [part]: value };
      };
      take(await find(take, signal));
    };
    try {
      await Promise.all([
        learn("summary", training),
        learn("trained", recentTraining),
        learn("imported", recentImports),
      ]);
      if (!signal.aborted) this.phase = "done";
    } catch (error) {
      if (!signal.aborted)
        [this.phase, this.problem] = ["failed", error instanceof Error ? error.message : String(error)];
    }
    if (!signal.aborted) [this.#job, this.#took] = [undefined, performance.now() - started];
  }

  /** Never interrupts: under a stream of writes no plan would be finished. */
  #later(): void {
    const follow = () => {
      this.#timer = 0;
      if (this.#job) this.#later();
      else void this.#refresh();
    };
    this.#timer ||= setTimeout(
      follow,
      Math.min(Math.max(SHORTEST_REST_MS, REST * this.#took), LONGEST_REST_MS),
    );
  }
}
