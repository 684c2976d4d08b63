/** The answers to a practice question, as buttons. Python has graded each one. */
import { html, nothing } from "lit";
import type { PracticeAnswer } from "../../core/api";
import { gradeUnder } from "../../ui/grade";
import { withCards } from "./blocks";

export const accepted = ({ grade }: PracticeAnswer) => gradeUnder(grade).right === true;

interface Answering {
  chosen?: PracticeAnswer;
  /** Whether the question is about to be replaced. */
  waiting: boolean;
  /** Whether each answer shows what it is worth, once one is chosen. */
  worth: boolean;
  onChoose(answer: PracticeAnswer): void;
}

/** The buttons keep the focus once the question is answered, so they are not truly disabled. */
export function answerButtons(answers: PracticeAnswer[], { chosen, waiting, worth, onChoose }: Answering) {
  const closed = Boolean(chosen) || waiting;
  const button = (answer: PracticeAnswer) => {
    const good = chosen && accepted(answer);
    return html`<button class="pn-button ${good ? "good" : ""}" aria-pressed=${answer === chosen}
      aria-disabled=${closed} @click=${() => closed || onChoose(answer)}>
      <span>${good ? "✓ " : nothing}${withCards(answer.label)}</span>
      ${chosen && worth && answer.worth ? html`<small>${answer.worth}</small>` : nothing}
    </button>`;
  };
  return html`<div class="pn-answers" role="group" aria-label="Answers">${answers.map(button)}</div>`;
}
