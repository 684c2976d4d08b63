/** The hand as a strip: a column for each turn, with its actions and their frequencies, and one for each deal. */
import { html, nothing } from "lit";
import type { DealtCard, PreflopTurn } from "../../core/api";
import { cards } from "../../ui/cards";
import { capitalized, pct, short } from "../../ui/format";

/** Pressing a seat, or the move that it has made, goes to its decision. */
export const turnColumn = (
  { seat, stack, line, chosen, locked, options }: PreflopTurn,
  isCurrent: boolean,
  go: (line: string[]) => void,
) =>
  html`<div class="pn-turn" role="group" aria-label=${seat} aria-current=${isCurrent ? "step" : nothing}>
    <button class="pn-turn-seat" @click=${() => go(line)}>
      <b>${seat}</b> <small>${locked ? "locked" : short(stack, 1)}</small>
    </button>
    ${options.map(
      ({ word, kind, name, percent }) =>
        html`<button aria-pressed=${word === chosen} style="--fill:var(--pn-${kind});--share:${percent ?? 0}%"
          @click=${() => go(word === chosen ? line : [...line, word])}>
          ${name.replace(" to ", " ")} <small>${percent === null ? "" : pct(percent / 100, 0)}</small>
        </button>`,
    )}
  </div>`;

/** Pressing it picks those cards again. Without a `card`, they are being picked. */
export const dealColumn = (street: string, { card, pot }: Omit<DealtCard, "line">, pick: () => void) =>
  html`<button class="pn-turn pn-deal" data-street=${street} aria-current=${card ? nothing : "step"} @click=${pick}>
    <span><b>${capitalized(street)}</b> <small>pot ${short(pot, 1)}</small></span>
    ${card ? cards(card, "large") : html`<span class="pn-deal-blank">Pick</span>`}
  </button>`;

/** Scrolls only the strip, so that the page stays where it is. */
export function centreTurn(strip: HTMLElement): void {
  const turn = strip.querySelector<HTMLElement>("[aria-current]");
  strip.scrollLeft = turn ? turn.offsetLeft - (strip.clientWidth - turn.offsetWidth) / 2 : strip.scrollWidth;
}
