/**
 * Steps through a stored hand, imported or the trainer's: `<pn-replayer .record .decisions .at>`.
 *
 * It opens on the decision `at`, or else on the worst one. Each step fires `pn-step` with the index of the next action.
 */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Graded, HandRecord, Scene, ShownGrade, StoredDecision } from "../../core/api";
import { call } from "../../core/python";
import { settings } from "../../core/settings";
import { pageUrl } from "../../core/site";
import { LightElement } from "../../ui/element";
import { gradeUnder, lookOf } from "../../ui/grade";
import "../../ui/table";
import { redrawOnChange } from "../../ui/watch";
import { optionId, optionLabel } from "../grading/verdict";

const SWIPE_PX = 40;
/** These have their own use for the arrow keys. */
const TAKES_KEYS = "input, textarea, select, pn-grid, .pn-scroll";

@customElement("pn-replayer")
export class Replayer extends LightElement {
  @property({ attribute: false }) record?: HandRecord & { key: string };
  @property({ attribute: false }) decisions: StoredDecision[] = [];
  @property({ attribute: false }) at?: number;
  /** More buttons, beside the one that drills the spot. */
  @property({ attribute: false }) extra?: (at: number | null) => unknown;
  /** Said of a decision of the hero that is not in `decisions`. */
  @property() missing = "";
  /** Shown after the decisions, while more of them are to come. */
  @property({ attribute: false }) pending: unknown = nothing;
  @property({ type: Boolean }) names = false;
  /** The hand is not stored, so the trainer cannot find it. */
  @property({ type: Boolean }) unsaved = false;

  @state() private scenes: Scene[] = [];
  @state() private grades = new Map<StoredDecision, Graded>();
  @state() private step = 0;
  @state() private trouble = "";

  /** The record that `scenes` show, as text: a page may pass an equal one each time that it draws. */
  #shown = "";
  /** Whether the step is still the one that the hand opened on. */
  #isUntouched = false;
  #touch?: { x: number; y: number };

  constructor() {
    super();
    redrawOnChange(this, settings);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("keydown", this.#onKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("keydown", this.#onKey);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("record") && JSON.stringify(this.record) !== this.#shown) void this.#load();
    else if (changed.has("at") && this.at !== undefined) this.step = this.#stepOf(this.at) ?? this.step;
    if (changed.has("decisions")) void this.#grade(this.decisions);
  }

  override render() {
    const scene = this.scenes[this.step];
    if (this.trouble) return html`<p class="pn-error" role="alert">${this.trouble}</p>`;
    if (!scene) return html`<div class="pn-status"><progress aria-label="Opening the hand"></progress></div>`;
    return html`<div class="pn-split pn-replay">
      <pn-table .scene=${scene} ?names=${this.names} @pointerdown=${this.#onDown} @pointerup=${this.#onUp}>
        <div>${this.#controls()}</div>
      </pn-table>
      <div>${this.#timeline(scene)}<div aria-live="polite">${this.#verdict(scene)}</div></div>
    </div>`;
  }

  #controls() {
    const last = this.scenes.length - 1;
    // A disabled button would drop the keyboard's focus.
    const button = (label: string, sign: string, step: number) =>
      html`<button class="pn-button" aria-label=${label} title=${label} aria-disabled=${this.#within(step) === this.step}
        @click=${() => this.#go(step)}>${sign}</button>`;
    return html`<div class="pn-steps" role="group" aria-label="Replay">
      ${button("Start", "«", 0)} ${button("Previous step", "‹", this.step - 1)}
      <span class="pn-hint">${this.step + 1} of ${last + 1}</span>
      ${button("Next step", "›", this.step + 1)} ${button("End", "»", last)}
    </div>`;
  }

  #timeline(scene: Scene) {
    const chip = (decision: StoredDecision) => {
      const graded = this.grades.get(decision);
      const { mark = "", level = "none", name = "" } = graded ? lookOf(gradeUnder(graded)) : {};
      const played = decision.options.find((option) => optionId(option) === decision.chosen);
      const step = this.#stepOf(decision.at) ?? 0;
      const { hero, actor, seats } = this.scenes[step];
      return html`<button aria-pressed=${decision.at === scene.at} data-level=${level} @click=${() => this.#go(step)}>
        <small>${decision.street}${hero === null && actor !== null ? ` ${seats[actor].position}` : ""}</small>
        <span>${played ? optionLabel(played) : decision.chosen}
          ${mark ? html`<b role="img" aria-label=${name}>${mark}</b>` : nothing}</span>
      </button>`;
    };
    return html`<div class="pn-timeline" role="group" aria-label="Decisions">${this.decisions.map(chip)}${this.pending}</div>`;
  }

  #verdict({ at, actor, hero, seats, caption }: Scene) {
    const decision = this.decisions.find((one) => one.at === at);
    const more = this.extra?.(at) ?? nothing;
    if (!decision) {
      const waiting = actor === null ? caption : `${seats[actor].position} to act.`;
      const isOwn = actor !== null && (hero === null ? Boolean(seats[actor].cards) : actor === hero);
      return html`<p class="pn-hint">${waiting} ${isOwn ? this.missing : ""}</p><div class="pn-row">${more}</div>`;
    }
    const drill = pageUrl("train/", { drill: "spot", hand: this.record?.key ?? "", at: String(at) });
    return html`<pn-verdict .decision=${decision} .grade=${this.grades.get(decision)}></pn-verdict>
      <div class="pn-row">${decision.spot && !this.unsaved ? html`<a class="pn-button" href=${drill}>Drill this spot</a>` : nothing}${more}</div>`;
  }

  async #load(): Promise<void> {
    const record = this.record;
    const shown = JSON.stringify(record);
    [this.#shown, this.scenes, this.trouble] = [shown, [], ""];
    if (!record) return;
    try {
      const { scenes } = await call("replay.scenes", { record });
      if (this.#shown !== shown) return;
      this.scenes = scenes;
      const own = scenes.findIndex(({ actor, hero }) => actor !== null && actor === hero);
      this.#go(this.#stepOf(this.at ?? this.decisions[0]?.at) ?? own);
      this.#isUntouched = this.at === undefined;
      this.#showWorst();
    } catch (error) {
      if (this.#shown === shown) this.trouble = (error as Error).message;
    }
  }

  /** Without an answer the chips lack their marks, and the panel says what went wrong. */
  async #grade(decisions: StoredDecision[]): Promise<void> {
    if (decisions.every((decision) => this.grades.has(decision))) return;
    const answer = await call("review.grades", { decisions }).catch(() => {});
    if (!answer || this.decisions !== decisions) return;
    this.grades = new Map(decisions.map((decision, index) => [decision, answer.grades[index]]));
    this.#showWorst();
  }

  /** Only with the first grades: later ones must not move what the player is reading. */
  #showWorst(): void {
    if (!this.#isUntouched || !this.scenes.length || !this.grades.has(this.decisions[0])) return;
    const faults = this.decisions.map((decision) => {
      const graded = this.grades.get(decision);
      const {
        level,
        right,
        counts,
        ev_loss,
        flags = [],
      }: Partial<ShownGrade> = graded ? gradeUnder(graded) : {};
      const severity = counts && !right ? (level ?? 0) : 0;
      return { decision, severity, flags: flags.length, loss: ev_loss ?? 0 };
    });
    const [{ decision }] = faults.sort(
      (a, b) => b.severity - a.severity || b.flags - a.flags || b.loss - a.loss,
    );
    this.#go(this.#stepOf(decision.at) ?? this.step);
  }

  #stepOf(at: number | undefined): number | undefined {
    const step = this.scenes.findIndex((scene) => scene.at === at);
    return step < 0 ? undefined : step;
  }

  #within(step: number): number {
    return Math.max(0, Math.min(step, this.scenes.length - 1));
  }

  #go(step: number): void {
    this.step = this.#within(step);
    this.#isUntouched = false;
    this.emit("pn-step", this.scenes[this.step]?.at ?? null);
  }

  #onKey = (event: KeyboardEvent): void => {
    const { key, altKey, ctrlKey, metaKey, shiftKey, defaultPrevented } = event;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!direction || altKey || ctrlKey || metaKey || defaultPrevented || !this.scenes.length) return;
    if ((event.target as Element).closest?.(TAKES_KEYS)) return;
    event.preventDefault();
    const steps = this.decisions.flatMap(({ at }) => this.#stepOf(at) ?? []);
    const nearest =
      direction > 0 ? steps.find((step) => step > this.step) : steps.findLast((step) => step < this.step);
    this.#go(shiftKey ? (nearest ?? this.step) : this.step + direction);
  };

  #onDown = ({ clientX: x, clientY: y }: PointerEvent): void => {
    this.#touch = { x, y };
  };

  #onUp = ({ clientX, clientY }: PointerEvent): void => {
    const from = this.#touch;
    this.#touch = undefined;
    if (!from) return;
    const across = clientX - from.x;
    if (Math.abs(across) > Math.max(SWIPE_PX, Math.abs(clientY - from.y)))
      this.#go(this.step - Math.sign(across));
  };
}
