/** A concept page's practice questions. Python deals each with the grade of every answer. */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { PracticeAnswer, QuestionFields } from "../../core/api";
import { settings } from "../../core/settings";
import { pageUrl } from "../../core/site";
import { short } from "../../ui/format";
import { ignoreTapsBriefly } from "../../ui/taps";
import { type Fields, Tool } from "../../ui/tool";
import { redrawOnChange } from "../../ui/watch";
import { accepted, answerButtons } from "./answers";
import { withCards } from "./blocks";

/** Questions whose numbers differ by a multiple of this are of the same kind, on any page. */
const KINDS_CYCLE = 60;

@customElement("pn-practice")
export class Practice extends Tool<"concepts.question"> {
  @property() lesson = "";
  @state() private given: PracticeAnswer[] = [];

  protected override linked = false;
  /** The first question comes with the page. The rest differ from visit to visit. */
  #number = KINDS_CYCLE * Math.floor(Math.random() * 1e6);

  constructor() {
    super();
    redrawOnChange(this, settings);
  }

  protected override request(fields: Fields): QuestionFields {
    return { ...fields, lesson: this.lesson };
  }

  protected override updated(changed?: PropertyValues): void {
    super.updated();
    if (changed?.get("result")) ignoreTapsBriefly(this);
  }

  override render() {
    const { text, answers } = this.result;
    const chosen = answers.find((answer) => this.given.includes(answer));
    return html`<div class="pn-panel">
      <p class="pn-question" tabindex="-1">${withCards(text)}</p>
      ${answerButtons(answers, { chosen, waiting: this.phase === "working", worth: true, onChoose: this.#choose })}
      <div aria-live="polite">${chosen ? this.#feedback(chosen) : nothing}</div>
      <div class="pn-row">
        <button class="pn-button ${chosen ? "primary" : ""}" @click=${this.#next}>${chosen ? "Next question" : "Skip"}</button>
        ${chosen ? this.#further() : nothing}
        ${this.#tally()}
      </div>
      ${this.phase === "example" || this.phase === "done" ? nothing : this.status()}
    </div>`;
  }

  #choose = (answer: PracticeAnswer): void => {
    this.given = [...this.given, answer];
  };

  #feedback(chosen: PracticeAnswer) {
    return html`<pn-grade .grade=${chosen.grade}></pn-grade><p class="pn-why">${withCards(this.result.why)}</p>`;
  }

  #further() {
    const { setup, solver } = this.result;
    if (solver)
      return html`<a class="pn-button" href=${pageUrl("tools/solver/", solver)}>Open in the solver</a>`;
    return setup ? html`<button class="pn-button" @click=${this.#explore}>Open in Try it</button>` : nothing;
  }

  #tally() {
    if (!this.given.length) return nothing;
    const lost = this.given.reduce((sum, { grade }) => sum + (grade.ev_loss ?? 0), 0);
    const good = this.given.filter(accepted).length;
    return html`<span class="pn-hint pn-tally">${good} of ${this.given.length} right${lost ? `, ${short(lost)} bb lost` : ""}</span>`;
  }

  #next = async (): Promise<void> => {
    this.fields = { number: String(++this.#number) };
    await this.run();
    if (this.phase === "done") this.querySelector<HTMLElement>(".pn-question")?.focus();
  };

  #explore = (): void => {
    const lesson = document.querySelector<Tool<"concepts.show">>("pn-lesson");
    lesson?.set(this.result.setup ?? {});
    lesson?.querySelector<HTMLElement>("button")?.focus({ preventScroll: true });
    document.getElementById("try-it")?.scrollIntoView();
  };
}
