/** What the screen shows at one moment of a hand, and what the code that draws it may use. */
import { html, nothing } from "lit";
import type { Explored } from "../../core/api";
import { pct } from "../../ui/format";
import type { Fields, Form } from "../../ui/tool";
import type { Box } from "../preflop/rules";

export const TABS = {
  hands: "Hands",
  ranges: "Ranges",
  cards: "Next card",
  blockers: "Blockers",
  compare: "Compare",
  lock: "Lock",
  sizes: "Sizes",
  mine: "My hands",
  save: "Save",
};
export type Tab = keyof typeof TABS | "table";

export interface Screen extends Form {
  /** The answer before the flop. */
  result: Explored;
  /** The cell whose details are shown: the one under the mouse, or else the chosen one, or else -1. */
  cell: number;
  box: Box;
  /** A step of the back button. */
  go(changes: Fields): void;
}

export interface Pane {
  title: unknown;
  story: unknown;
  /** Who answers. `kind` colours its label. */
  source?: { kind: string; label: string; note: unknown };
  /** What each range is worth. */
  summary?: { seat: string; equity: number; ev: number | null }[];
  /** The ways on: actions, or cards. */
  choices: unknown;
  grid: unknown;
  /** What the grid can show. */
  views: unknown;
  /** Above the details, on every tab. */
  notes?: unknown;
  /** The way to the report across flops. */
  report?: unknown;
  /** The address that trains this decision. */
  train?: string;
  /** What may be out of date belongs inside `answer`, and the rest of a form outside it. */
  tabs: Partial<Record<Tab, (answer: (content: unknown) => unknown) => unknown>>;
}

interface Tile {
  word: string;
  label: string;
  kind: string;
  freq: number;
  size?: number | null;
}

/** A phone has room for the share of the pot, and leaves the amount to the strip. */
function sized(label: string, share: string) {
  const [verb, ...rest] = label.split(" ");
  return html`${verb} <span class="pn-study-amount">${rest.at(-1)}</span> <small>${share}</small>`;
}

/** The actions with their shares of the range, the boldest first, as in a cell. They are the grid's key. */
export const tiles = (actions: readonly Tile[], take: (word: string) => void) =>
  html`<div class="pn-solver-actions" role="group" aria-label="Actions">
    ${actions.toReversed().map(
      ({ word, label, kind, size, freq }) =>
        html`<button style="--fill:var(--pn-${kind})" data-action=${word} @click=${() => take(word)}>
          <span>${size ? sized(label, kind === "all-in" ? "" : pct(size, 0)) : label.replace(" to ", " ")}</span>
          <b>${pct(freq)}</b>
        </button>`,
    )}
  </div>`;

/** Names the kind of hand that the grid is narrowed to, if there is one. */
export const showAll = (screen: Screen, kind = "") =>
  kind
    ? html`<button class="pn-button" aria-label="Show all, not only ${kind}" @click=${() => screen.go({ only: "" })}>${kind} ×</button>`
    : nothing;

export const columns = (left: unknown, right: unknown) =>
  html`<div class="pn-study-columns"><div>${left}</div><div>${right}</div></div>`;

export const hint = (text: unknown) => html`<p class="pn-hint">${text}</p>`;

export const warning = (text: unknown) => (text ? html`<p class="pn-note pn-warning">${text}</p>` : nothing);

/** The chosen cell or, until there is one, the first that the range holds the most of. */
export function shownCell(cell: number, weights: readonly number[]): number {
  return cell >= 0 ? cell : weights.indexOf(Math.max(...weights));
}
