/** How far a question has got, or why it has no answer. */
import { html, nothing } from "lit";
import { type Endpoint, python } from "../../core/python";
import type { Asked } from "./asked";

export const linkButton = (label: string, run: () => void) =>
  html`<button class="pn-link" @click=${run}>${label}</button>`;

export function progress<E extends Endpoint>(asked: Asked<E>, doing: string) {
  const { phase, problem, shareDone } = asked;
  let content: unknown = nothing;
  if (phase === "working") {
    content = html`<progress aria-label="Progress" value=${shareDone && shareDone < 1 ? shareDone : nothing}></progress>
      ${python.ready ? doing : "Starting up…"} ${linkButton("Stop", asked.stop)}`;
  } else if (problem) {
    content = html`<span class="pn-error" role="alert">${problem.message}</span>
      ${problem.field ? nothing : linkButton("Try again", asked.run)}`;
  } else if (phase === "stopped") content = html`Stopped. ${linkButton("Go on", asked.run)}`;
  return html`<div class="pn-status" data-phase=${phase}>${content}</div>`;
}
