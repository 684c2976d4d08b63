/** One node of the tree, and the ways on from it. It emits `pn-walk` with the fields to change. */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { InChips, TreeNode } from "../../core/api";
import { STREET_NAMES } from "../../core/constants";
import { card, cardPicker, cards } from "../../ui/cards";
import { LightElement } from "../../ui/element";
import { type Choice, checkField, chips } from "../../ui/fields";
import { num, pct, short } from "../../ui/format";
import type { GridSelection } from "../../ui/grid";
import { CELL_NAMES } from "../../ui/grid-data";
import type { Fields } from "../../ui/tool";
import { changes } from "./in-chips";
import { combos, comparison, distribution, gridData, holdings, type Measure, potWorth } from "./ranges";

export const streetName = (cardsOnBoard: number) => STREET_NAMES[cardsOnBoard - 2];

@customElement("pn-solver-node")
export class NodeView extends LightElement {
  @property({ attribute: false }) node!: TreeNode;
  /** The holding that the grid is narrowed to. */
  @property() only = "";
  /** The same node solved for chips, to draw beside this one. */
  @property({ attribute: false }) chips?: InChips;
  /** What the page adds under the grid. `hand` is the cell that is selected, if one is. */
  @property({ attribute: false }) extras?: (node: TreeNode, hand: string) => unknown;

  @state() private seat = 0;
  @state() private measure: Measure = "strategy";
  @state() private cell = -1;
  @state() private full = false;

  #walked = false;

  protected override willUpdate(changed: PropertyValues<this>): void {
    const moved = changed.has("node") && changed.get("node")?.line !== this.node.line;
    if (moved && this.node.kind === "decision") this.seat = this.node.player;
  }

  /** The button that was pressed may be gone, and the keyboard must not lose its place. */
  protected override updated(changed: PropertyValues<this>): void {
    if (!changed.has("node")) return;
    // On a phone the trail is one row, of which the end matters.
    const trail = this.querySelector(".pn-solver-trail");
    trail?.scrollTo(trail.scrollWidth, 0);
    if (!this.#walked) return;
    this.#walked = false;
    if (!this.contains(document.activeElement) || document.activeElement?.matches(":disabled"))
      this.querySelector<HTMLElement>(".pn-solver-turn")?.focus({ preventScroll: true });
  }

  #walk(changes: Fields): void {
    this.#walked = true;
    this.emit("pn-walk", changes);
  }

  #take(word: string): void {
    this.#walk({ line: `${this.node.line} ${word}`.trim(), only: "" });
  }

  override render() {
    const { node } = this;
    const amount = (value: number) => short(value, node.pot < 1 ? 4 : 2);
    const facing = node.to_call ? `, ${amount(node.to_call)} to call` : "";
    return html`<div class="pn-solver-table">
        ${cards(node.board.join(""), "large")}
        <span>Pot <b>${amount(node.pot)}</b>${facing}<br />
          ${Math.min(...node.behind) > 0 ? `${amount(Math.min(...node.behind))} behind` : "All in"}</span>
      </div>
      ${this.#trail()} ${node.note ? html`<p class="pn-solver-note">${node.note}</p>` : nothing}
      <h2 class="pn-solver-turn" tabindex="-1" aria-live="polite">${headline(this.node)}</h2>
      ${node.kind === "deal" ? this.#nextCards() : this.#actions()} ${caution(node)}
      ${node.possible ? this.#ranges() : nothing}`;
  }

  #trail() {
    const { trail, seats } = this.node;
    const to = (line: string) => () => this.#walk({ line, only: "" });
    return html`<nav class="pn-chips pn-solver-trail" aria-label="The line so far; a step goes back to it">
      <button ?disabled=${!trail.length} @click=${to(trail.at(-1)?.line ?? "")}>← Back</button>
      ${trail.length ? nothing : html`<span class="pn-hint">Tap an action to follow it.</span>`}
      ${trail.map((step) =>
        "card" in step
          ? html`<button @click=${to(step.line)}>${card(step.card)}</button>`
          : html`<button style="--fill:var(--pn-${step.kind})" @click=${to(step.line)}>${seats[step.player]} ${step.label.toLowerCase()}</button>`,
      )}
    </nav>`;
  }

  #actions() {
    return html`<div class="pn-solver-actions">
      ${this.node.actions.toReversed().map(
        ({ word, label, kind, size, freq }) =>
          html`<button style="--fill:var(--pn-${kind})" data-action=${word} @click=${() => this.#take(word)}>
            <span>${label}${size === null ? nothing : html` <small>${pct(size, 0)} pot</small>`}</span>
            <b>${pct(freq)}</b>
          </button>`,
      )}
    </div>`;
  }

  #nextCards() {
    const { cards: after, board, players, seats } = this.node;
    const pot = potWorth(this.node, this.seat);
    const note = (name: string) => {
      const ev = after?.[name]?.[this.seat];
      if (ev === undefined) return "\u00a0";
      const points = Math.round((100 * (ev - (players[this.seat].ev ?? ev))) / pot);
      return html`<b class=${points > 1 ? "pn-good" : points < -1 ? "pn-bad" : ""}>${num((100 * ev) / pot)}</b>`;
    };
    const hint = `Under each card: the EV of ${seats[this.seat]} after it, in percent of the pot.`;
    return html`${cardPicker(headline(this.node), (name) => this.#take(name), { disabled: board, note })}
      <p class="pn-hint">${after ? hint : "\u00a0"}</p>`;
  }

  #ranges() {
    const { node, seat, only } = this;
    const range = node.players[seat];
    const valued = range.evs.classes.some((ev) => ev !== null);
    const measure = this.measure === "ev" && !valued ? "strategy" : this.measure;
    const measures: Choice[] = [
      ["strategy", range.actions.length ? "Strategy" : "Range"],
      ...(valued ? [["ev", "EV"] as const] : []),
      ["equity", "Equity"],
    ];
    const seats = node.seats.map((name, index): Choice => [String(index), name]);
    const narrow = (name: string) => {
      this.#walk({ line: node.line, only: name });
      // On a phone the kinds of hand are listed far below the grid that they change.
      this.querySelector(".pn-solver-grid")?.scrollIntoView({ block: "nearest" });
    };
    const mixing = measure === "strategy" && range.actions.length > 0;
    const partial = mixing && range.weight.classes.some((weight) => weight > 0 && weight < 1);
    const setFull = (full: boolean) => {
      this.full = full;
    };
    const onCell = ({ detail }: GridSelection) => {
      this.cell = detail.index;
    };
    const { node: twin, changed = [] } = this.chips ?? {};
    const select = (cell: number) => {
      this.cell = cell;
      this.seat = node.player;
    };
    const compared = twin?.possible && twin.line === node.line ? twin : undefined;
    const inChips =
      compared &&
      html`<div class="pn-solver-in-chips"><h3>${node.seats[seat]} for chips</h3>
        <pn-grid .data=${gridData(compared, seat, measure, this.full, " for chips")} .selected=${this.cell}
          @pn-select=${onCell}></pn-grid></div>`;
    return html`<div class="pn-solver-columns ${inChips ? "compared" : ""}">
      <div class="pn-solver-grid">
        <div class="pn-solver-views">
          ${chips("Whose range", String(seat), seats, (choice) => {
            this.seat = Number(choice);
          })}
          ${chips("What the grid shows", measure, measures, (choice) => {
            this.measure = choice as Measure;
          })}
        </div>
        ${node.only ? html`<p class="pn-solver-note">Only: ${node.only.toLowerCase()}. <button class="pn-link" @click=${() => narrow("")}>Show all</button></p>` : nothing}
        <pn-grid .data=${gridData(node, seat, measure, this.full)} .selected=${this.cell} @pn-select=${onCell}></pn-grid>
        ${partial ? checkField("Fill every cell to the top", this.full, setFull) : nothing}
      </div>
      <div class="pn-solver-tables">
        ${inChips} ${combos(node, seat, this.cell)} ${compared && changes(node, compared, changed, select)}
        ${comparison(node)} ${holdings(node, seat, only, narrow)}
      </div>
      <div>
        ${copies(node, seat)}
        ${this.extras?.(node, CELL_NAMES[this.cell] ?? "")}
        ${distribution(node)}
      </div>
    </div>`;
  }
}

export const headline = ({ kind, player, board, locked, seats }: TreeNode): string =>
  ({
    decision: `${seats[player]} to act${locked ? " (locked)" : ""}`,
    deal: `Pick the ${streetName(board.length + 1)}`,
    fold: `${seats[player]} folds`,
    showdown: "Showdown",
    "all-in": "All in and called",
  })[kind];

export function caution({ possible, rare }: TreeNode) {
  const text = possible
    ? "The solution hardly ever gets here, so this play is less exact than the rest."
    : "No two hands of these ranges can get here.";
  return possible && !rare ? nothing : html`<p class="pn-solver-note pn-warning">${text}</p>`;
}

export function copies(node: TreeNode, seat: number) {
  const range = node.players[seat];
  const copy = (label: string, text: string) =>
    html`<button class="pn-button" data-copy=${text} ?disabled=${!text} aria-label="Copy the hands: ${label}">${label}</button>`;
  return html`<div class="pn-row"><span class="pn-label">Copy</span> ${copy("Range", range.text)}
      ${range.actions.map(({ text }, index) => copy(node.actions[index].label, text)).reverse()}
    </div>`;
}
