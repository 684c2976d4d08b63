/** The parts of the screen that stay in place from the first seat to the river. */
import { html, nothing } from "lit";
import { pageUrl } from "../../core/site";
import { num, pct } from "../../ui/format";
import { type Pane, TABS, type Tab } from "./pane";

const popup = (kind: string, button: unknown, label: string | undefined, content: unknown) =>
  html`<div class="pn-popup ${kind}"><details>
    <summary aria-label=${label ?? nothing}>${button}</summary><div>${content}</div>
  </details></div>`;

/** A tap elsewhere, or Escape, closes an explanation. */
export function closePopups(screen: HTMLElement, event: Event): void {
  for (const open of screen.querySelectorAll<HTMLDetailsElement>(".pn-popup > [open]")) {
    if (event instanceof KeyboardEvent ? event.key === "Escape" : !event.composedPath().includes(open))
      open.open = false;
  }
}

export const help = () =>
  popup(
    "pn-study-help",
    "?",
    "How to use this screen",
    html`<ul>
        <li><b>The strip</b> is the hand. Tap an action to take it, a seat to go back to it, and cards to deal others.</li>
        <li><b>The grid</b> is the range of whoever is to act. A cell's colours are its actions, and its height is how often that hand gets here.</li>
        <li><b>A percentage</b> is of the hands that get to the decision. <b>An EV</b> is what a move wins beyond folding now, in big blinds.</li>
        <li><b>The label</b> beside the title names the source. Tap it to see how exact that is.</li>
        <li class="pn-keys"><b>← and →</b> walk the line. In the strip, <b>↑ and ↓</b> change the last action.</li>
      </ul>
      <a href=${pageUrl("manual/study/")}>All about this screen</a>`,
  );

export const summary = ({ summary = [] }: Pane, isOld: boolean) =>
  html`<div class="pn-study-summary pn-result" ?inert=${isOld}>${summary.map(
    ({ seat, equity, ev }) =>
      html`<span><b>${seat}</b> equity <b>${pct(equity)}</b>${ev === null ? nothing : html`, EV <b>${num(ev, 2)}</b>`}</span>`,
  )}</div>`;

/** The status lies over the heading, so that nothing moves while Python works. */
export const heading = ({ title, story, source }: Pane, status: unknown, isOld: boolean) =>
  html`<div class="pn-study-head">
    <div class="pn-result" ?inert=${isOld}>
      <h2 tabindex="-1" aria-live="polite">${title}</h2>
      <p>${story}</p>
      ${source ? popup(`pn-study-source ${source.kind}`, source.label, undefined, source.note) : nothing}
    </div>
    <div class="pn-study-status">${status}</div>
  </div>`;

export function details(pane: Pane, tab: Tab, choose: (tab: string) => void, isOld: boolean) {
  const answer = (content: unknown) => html`<div class="pn-result" ?inert=${isOld}>${content}</div>`;
  const shown = tab in pane.tabs ? tab : "hands";
  const buttons = Object.entries(TABS).map(
    ([key, label]) =>
      html`<button aria-pressed=${key === shown} ?disabled=${!(key in pane.tabs)} @click=${() => choose(key)}>${label}</button>`,
  );
  return html`<div class="pn-study-tabs" role="group" aria-label="Details">${buttons}</div>
    <div class="pn-study-details pn-solver" tabindex="0" role="region" aria-label="Details" data-tab=${shown}>
      ${answer(pane.notes)} ${pane.tabs[shown]?.(answer)}
    </div>`;
}
