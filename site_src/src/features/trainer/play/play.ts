/** The trainer's table: `<pn-play .fields=${link's fields}>`. */
import { html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { HandView, Offer, TrainerQuestion } from "../../../core/api";
import { navigate } from "../../../core/navigation";
import { python } from "../../../core/python";
import { pageUrl } from "../../../core/site";
import { setWorking } from "../../../core/work";
import { cards } from "../../../ui/cards";
import { LightElement } from "../../../ui/element";
import { num, pct, short } from "../../../ui/format";
import "../../../ui/table";
import { ignoreTapsBriefly } from "../../../ui/taps";
import type { Fields } from "../../../ui/tool";
import "../../grading/verdict";
import { optionKinds, optionLabel, type Verdict } from "../../grading/verdict";
import { Session } from "./session";

const LETTERS: Record<string, (offer: Offer) => boolean> = {
  f: ({ action }) => action === "fold",
  c: ({ action }) => action === "check" || action === "call",
  r: ({ action }) => action === "bet" || action === "raise",
  a: ({ id }) => id === "all-in",
};
const ONWARD: Record<string, string> = {
  paused: "Continue",
  watching: "Next hand",
  over: "Next hand",
  failed: "Try another hand",
};

@customElement("pn-play")
export class Play extends LightElement {
  @property({ attribute: false }) fields: Fields = {};
  session!: Session;
  #drawn?: HandView;

  override connectedCallback(): void {
    super.connectedCallback();
    document.body.classList.add("pn-playing");
    this.session = new Session(this.fields, () => this.requestUpdate());
    void this.session.start();
    // Ahead of the theme, which takes F for its search.
    addEventListener("keydown", this.#onKey, true);
    document.addEventListener("visibilitychange", this.#onSight);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.body.classList.toggle("pn-playing", Boolean(document.querySelector("pn-play")));
    removeEventListener("keydown", this.#onKey, true);
    document.removeEventListener("visibilitychange", this.#onSight);
    this.session.close();
    setWorking(this, false);
  }

  protected override updated(): void {
    const { phase, hands, turn } = this.session;
    setWorking(this, this.isConnected && Boolean(turn?.question) && phase !== "failed");
    const isNew = this.dataset.phase !== phase || this.#drawn !== turn;
    if (isNew) ignoreTapsBriefly(this.querySelector(".pn-play-controls"));
    this.#drawn = turn;
    Object.assign(this.dataset, { phase, hands });
    this.toggleAttribute("data-verdict", this.session.waitsOnVerdict);
    if (isNew) void this.#bringIntoView();
  }

  /** A small phone has no room for both: the verdict comes first while play waits on it, and else the table. */
  async #bringIntoView(): Promise<void> {
    const { phase, waitsOnVerdict } = this.session;
    if (phase === "deciding" || phase === "watching")
      this.querySelector(".pn-play-strip")?.scrollIntoView({ block: "nearest" });
    if (!waitsOnVerdict) return;
    const verdict = this.querySelector<Verdict>("pn-verdict");
    await verdict?.updateComplete;
    verdict?.scrollIntoView({ block: "nearest" });
  }

  override render() {
    const { scene, turn, unsaved, phase } = this.session;
    return html`${this.#strip()}
      <div class="pn-play-table">
        ${scene ? keyed(turn?.record.seed, html`<pn-table .scene=${scene}></pn-table>`) : this.#emptyTable()}
        ${turn?.stakes ? html`<p class="pn-stakes">${turn.stakes}</p>` : nothing}
        ${turn?.skipped && phase !== "waiting" && phase !== "moving" ? html`<p class="pn-skipped">${turn.skipped}</p>` : nothing}
      </div>
      <div class="pn-play-verdict" @pointerdown=${() => this.session.hold()}>
        ${unsaved ? html`<p class="pn-error" role="alert">${unsaved}</p>` : nothing}
        <div aria-live="polite">${this.#verdict()}</div>
        ${turn?.notes.map((note) => html`<p class="pn-hint">${note}</p>`)}
        <p class="pn-hint pn-keys">
          Keys: 1 to 9 pick an option, as do F (fold), C (check, call), R (bet, raise) and A (all-in).
          Space goes on, V watches the rest of a folded hand, W shows the whole range, Esc leaves.
        </p>
      </div>
      <div class="pn-play-controls">${this.#controls()}</div>`;
  }

  #emptyTable() {
    const { why, progress = 0 } = this.session.working ?? {};
    return html`<div class="pn-scene"><div class="pn-cloth"></div>
      ${why ? html`<p class="pn-middle pn-long-wait"><b>${pct(progress, 0)}</b>${why}</p>` : nothing}
    </div>`;
  }

  #strip() {
    const { turn, sitting } = this.session;
    const { tally, right, graded, lost, score, began } = sitting;
    return html`<header class="pn-play-strip">
      <a class="pn-button" href=${pageUrl("train/")} aria-label="Back to the drills">‹</a>
      <div>
        <h2>${turn?.record.title ?? "Train"}</h2>
        <span class="pn-tally">${
          graded ? `${right} of ${graded} right · ${short(lost)} bb lost` : "No graded decision yet"
        }</span>
        <span class="pn-tally-bar" aria-hidden="true">${tally.map((count) => html`<i style="flex:${count}"></i>`)}</span>
      </div>
      <a class="pn-score" href=${pageUrl("train/history/", { sitting: String(began) })}>
        ${score === undefined ? html`Score<small>not enough data</small>` : html`<b>${num(score)}</b><small>score</small>`}
      </a>
    </header>`;
  }

  #verdict() {
    const { answered, canWatchLast } = this.session;
    if (!answered) return html`<p class="pn-last">Each decision is graded here.</p>`;
    const watch = html` <button class="pn-link" @click=${() => this.session.watch()}>Watch the rest</button>`;
    const { decision, grade, why, rolls, range } = answered;
    return html`<p class="pn-last">Last decision: ${cards(decision.hand)} ${decision.street}, ${decision.situation}${canWatchLast ? watch : nothing}</p>
      <pn-verdict .decision=${decision} .grade=${grade} .why=${why} .rolls=${rolls} .range=${range}></pn-verdict>`;
  }

  #controls() {
    const { phase, turn, problem, hands } = this.session;
    const line = (text: unknown) => html`<p class="pn-prompt" role="status">${text}</p>`;
    if (phase === "deciding" && turn?.question) return this.#question(turn.question);
    if (phase === "finished") {
      return html`${line(hands ? "That was the last spot of this review." : "No missed spot is due.")}
        <div class="pn-offers"><a class="pn-button primary" href=${pageUrl("train/")}>Back to the drills</a></div>`;
    }
    const ending = turn?.question ? "" : turn?.ending;
    if (phase === "moving") return html`${line(ending)}<div class="pn-offers"></div>`;
    if (phase === "waiting") return html`${line("")}<div class="pn-offers">${this.#progress()}</div>`;
    const watching = this.session.working ? this.#progress() : "The rest of the hand is not scored.";
    const watch = html`<button class="pn-button" @click=${() => this.session.watch()}>Watch the rest</button>`;
    return html`${
      phase === "failed"
        ? html`<p class="pn-prompt pn-error" role="alert">${problem}</p>`
        : line(phase === "watching" ? watching : ending)
    }
      <div class="pn-offers">
        ${phase === "over" && turn?.can_watch ? watch : nothing}
        <button class="pn-button primary" @click=${() => this.session.proceed()}>${ONWARD[phase]}</button>
      </div>`;
  }

  #progress() {
    const { working } = this.session;
    return html`<span class="pn-solving"><progress aria-label="Working" value=${working?.progress || nothing}></progress>${
      python.ready ? (working?.doing ?? "Solving") : "Starting up"
    }…</span>`;
  }

  #question({ offers, holding, caveat, roll }: TrainerQuestion) {
    const kinds = optionKinds(offers);
    const button = (offer: Offer, index: number) =>
      html`<button data-option=${offer.id} style="--fill:var(--pn-${kinds[index]})" aria-keyshortcuts=${index + 1}
        @click=${() => this.session.choose(offer)}>
        <b>${optionLabel(offer).replace(" to ", " ")}</b> ${offer.detail ? html`<small>${offer.detail}</small>` : nothing}
        <kbd aria-hidden="true">${index + 1}</kbd>
      </button>`;
    return html`<p class="pn-prompt" role="status">
        ${roll ? html`<b class="pn-roll">Dice ${roll}</b>` : nothing} ${holding}
        ${caveat ? html`<span class="pn-warning">${caveat}</span>` : nothing}
      </p>
      <div class="pn-offers" role="group" aria-label="Your options">${offers.map(button)}</div>`;
  }

  #onSight = (): void => this.session.setInSight(!document.hidden);

  #onKey = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches?.("input, select, textarea")) return;
    const act = this.#action(event.key.toLowerCase(), target);
    if (!act) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) act();
  };

  #action(key: string, target: Element): (() => void) | undefined {
    const session = this.session;
    if (key === "escape") return () => void navigate(pageUrl("train/"));
    if (key === " " || key === "enter")
      return target.closest?.("a, button") ? undefined : () => session.proceed();
    if (key === "v") return () => session.watch();
    if (key === "w") {
      return () => {
        session.hold();
        void this.querySelector<Verdict>("pn-verdict")?.toggleRange();
      };
    }
    if (!/^[1-9]$/.test(key) && !Object.hasOwn(LETTERS, key)) return undefined;
    const offers = session.turn?.question?.offers ?? [];
    const offer = LETTERS[key] ? offers.find(LETTERS[key]) : offers[Number(key) - 1];
    return () => offer && session.choose(offer);
  }
}
