/** What holding each card does to the opponents' folds, calls and bluffs. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Blocking } from "../../core/api";
import { card, cards, DECK } from "../../ui/cards";
import { LightElement } from "../../ui/element";
import { type Choice, chips } from "../../ui/fields";
import { pct, signed } from "../../ui/format";
import { hint } from "./pane";

const NAMED = 5;
/** A shift that rounds to nothing names no card. */
const LEAST_SHOWN = 0.0005;
const BY_SUIT = [..."shdc"].flatMap((suit) => DECK.filter((name) => name[1] === suit));

@customElement("pn-blockers")
export class Blockers extends LightElement {
  @property({ attribute: false }) found: Blocking[] = [];

  @state() private label = "";

  override render() {
    const shown = this.found.find(({ label }) => label === this.label) ?? this.found[0];
    if (!shown) return hint("No raise here can make everyone fold, so there is nothing to block.");
    const shifts = Object.entries(shown.cards).map(([name, share]) => ({ name, by: share - shown.overall }));
    const widest = Math.max(...shifts.map(({ by }) => Math.abs(by)), LEAST_SHOWN);
    const named = (what: string, sign: number) => {
      const best = shifts.filter(({ by }) => sign * by > LEAST_SHOWN).sort((a, b) => sign * (b.by - a.by));
      const names = best.slice(0, NAMED).map(({ name }) => name);
      return best.length ? html`<li>Block ${what} most: ${cards(names.join(""))}</li>` : nothing;
    };
    const cell = (name: string) => {
      if (!(name in shown.cards)) return html`<span></span>`;
      const by = shown.cards[name] - shown.overall;
      return html`<span style="--heat:${by / widest}">${card(name)}<small>${signed(100 * by, 1)}</small></span>`;
    };
    const choose = (label: string) => {
      this.label = label;
    };
    const choices = this.found.map(({ label }): Choice => [label, label]);
    return html`<div class="pn-study-line">
        ${chips("Blockers for", shown.label, choices, choose)}
        <span>${shown.what} <b>${pct(shown.overall)}</b>. Holding a card adds these points:</span>
      </div>
      <div class="pn-picker pn-card-map">${BY_SUIT.map(cell)}</div>
      <ul class="pn-study-named">${named(shown.raising, 1)} ${named(shown.lowering, -1)}</ul>`;
  }
}
