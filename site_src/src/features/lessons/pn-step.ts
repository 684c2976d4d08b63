/** The graded hands that end a step of the course. Its words are a beginner's, so a grade is shown by name alone. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { CourseQuestion, PracticeAnswer, RoundFields } from "../../core/api";
import { pageUrl } from "../../core/site";
import { passedSteps, type Round, rounds } from "../../store/course";
import { cards } from "../../ui/cards";
import { gradeUnder, lookOf } from "../../ui/grade";
import "../../ui/table";
import { ignoreTapsBriefly } from "../../ui/taps";
import { type Fields, Tool } from "../../ui/tool";
import { onChange } from "../../ui/watch";
import { accepted, answerButtons } from "./answers";
import { drawBlock, withCards } from "./blocks";

const countOf = (right: boolean[]) => right.filter(Boolean).length;

@customElement("pn-step")
export class CourseStep extends Tool<"concepts.round"> {
  @property({ attribute: "step" }) name = "";
  /** The address and the label of what comes after this step. */
  @property({ type: Array }) next = ["", ""];
  /** The answer whose verdict is showing. */
  @state() private chosen?: PracticeAnswer;

  protected override linked = false;

  constructor() {
    super();
    onChange(this, [rounds], () => this.#resume());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resume();
  }

  protected override request({ number }: Fields): RoundFields {
    return { step: this.name, number };
  }

  get #round(): Round {
    return rounds.value[this.name] ?? { number: 0, right: [] };
  }

  /** Shows the first hand that has no answer yet, here or in another tab. */
  #resume(): void {
    this.chosen = undefined;
    this.set({ number: String(this.#round.number) });
  }

  override render() {
    const { right } = this.#round;
    const at = right.length - (this.chosen ? 1 : 0);
    const hand = this.result.hands[at];
    const mark = (_: CourseQuestion, index: number) =>
      html`<i class=${index < right.length ? (right[index] ? "right" : "wrong") : index === at ? "here" : ""}></i>`;
    return html`<div class="pn-panel">
      <div class="pn-result">
        <p class="pn-round" tabindex="-1">
          <b>${hand ? `Hand ${at + 1} of ${this.result.hands.length}` : `${countOf(right)} of ${right.length} right`}</b>
          <span aria-hidden="true">${this.result.hands.map(mark)}</span>
        </p>
        ${hand ? this.#hand(hand) : this.#ending(countOf(right))}
      </div>
      ${this.phase === "example" || this.phase === "done" ? nothing : this.status()}
    </div>`;
  }

  #hand({ scene, cards: held, text, answers, why, blocks }: CourseQuestion) {
    const { chosen } = this;
    const laidOut = held.map(
      ([name, own]) => html`<div><dt>${name}</dt><dd>${cards(own, "large")}</dd></div>`,
    );
    const isLast = this.#round.right.length === this.result.hands.length;
    const onward = html`<div class="pn-row pn-onward">
      <button class="pn-button primary" @click=${this.#advance}>${isLast ? "See how you did" : "Next hand"}</button>
    </div>`;
    return html`${scene ? html`<pn-table .scene=${scene}></pn-table>` : html`<dl class="pn-laid-out">${laidOut}</dl>`}
      <p class="pn-question">${withCards(text)}</p>
      ${answerButtons(answers, { chosen, waiting: !this.current, worth: false, onChoose: this.#choose })}
      <div aria-live="polite">${chosen ? this.#verdict(chosen, why) : nothing}</div>
      ${chosen ? [onward, blocks.map(drawBlock)] : nothing}`;
  }

  #verdict({ grade }: PracticeAnswer, why: string) {
    const { mark, level, name } = lookOf(gradeUnder(grade));
    return html`<div class="pn-grade" data-level=${level}>
      <strong class="pn-grade-name"><i aria-hidden="true" data-mark=${mark}></i>${name}</strong>
      <p class="pn-why">${withCards(why)}</p>
    </div>`;
  }

  #ending(right: number) {
    const isPassed = passedSteps.value.includes(this.name);
    const [address, label] = this.next;
    const words =
      right >= this.result.to_pass
        ? "Well played. This step is done."
        : isPassed
          ? "You have finished this step before, and that stands."
          : `It takes ${this.result.to_pass} to finish the step. Read it once more if you like, then try new hands.`;
    return html`<p>${words}</p>
      <div class="pn-row">
        ${isPassed ? html`<a class="pn-button primary" href=${pageUrl(address)}>${label}</a>` : nothing}
        <button class="pn-button ${isPassed ? "" : "primary"}" @click=${this.#dealAgain}>Deal new hands</button>
      </div>`;
  }

  #choose = async (answer: PracticeAnswer): Promise<void> => {
    const round = { ...this.#round, right: [...this.#round.right, accepted(answer)] };
    this.#save(round);
    this.chosen = answer;
    const isPassed =
      round.right.length === this.result.hands.length && countOf(round.right) >= this.result.to_pass;
    if (isPassed) passedSteps.set([...new Set([...passedSteps.value, this.name])]);
    await this.updateComplete;
    ignoreTapsBriefly(this);
    this.querySelector(".pn-onward")?.scrollIntoView({ block: "nearest" });
  };

  #advance = async (): Promise<void> => {
    this.chosen = undefined;
    await this.updateComplete;
    ignoreTapsBriefly(this);
    this.querySelector<HTMLElement>(".pn-round")?.focus({ preventScroll: true });
    this.scrollIntoView({ block: "nearest" });
  };

  #dealAgain = (): void => {
    this.#save({ number: this.#round.number + 1, right: [] });
    void this.#advance();
  };

  #save(round: Round): void {
    rounds.set({ ...rounds.value, [this.name]: round });
  }
}
