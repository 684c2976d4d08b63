/** The hand as a strip: a column for each turn, with its actions and their frequencies, and one for each deal. */
import { html, nothing } from "lit";
import type { DealtCard, Postflop, PreflopTurn } from "../../core/api";
import { STREET_NAMES } from "../../core/constants";
import { cards, DECK } from "../../ui/cards";
import { capitalized, pct, short } from "../../ui/format";
import { isHeadsUpFlop } from "../preflop/ending";
import { goTo } from "./after-flop";
import { flopActions, words } from "./link";
import type { Screen } from "./pane";

/** `answer` is the latest for this flop, and may lag behind the link. */
export function strip(screen: Screen, isOnFlop: boolean, answer?: Postflop) {
  const { fields, result } = screen;
  const toLine = (to: string[]) =>
    screen.go({ line: to.join(","), seat: "", ...(fields.view === "report" && { view: "" }) });
  const before = result.turns.map((turn) =>
    turnColumn(turn, turn.line.length === result.line.length, toLine),
  );
  const pickFlop = () => screen.go({ flop: "", view: "", post: flopActions(fields.post) });
  const flop = { card: isOnFlop ? (answer?.flop ?? fields.flop) : "", pot: result.pot };
  return html`<div class="pn-turns pn-result" role="group" aria-label="The betting" ?inert=${Boolean(fields.decision)}>
    ${before} ${isHeadsUpFlop(result.ending) ? dealColumn("flop", flop, pickFlop) : nothing}
    ${isOnFlop && answer ? afterFlop(screen, answer) : nothing}
  </div>`;
}

function afterFlop(screen: Screen, { turns, stopped }: Postflop) {
  const asked = stopped ? [] : words(screen.fields.post);
  let street = 1;
  return turns.map((turn) => {
    if (!("card" in turn)) return turnColumn(turn, turn.chosen === null, goTo(screen));
    // A card shows as soon as it is picked, while its street is solved.
    const card = turn.card || (DECK.find((name) => name === asked[turn.line.length]) ?? "");
    return dealColumn(STREET_NAMES[++street], { ...turn, card }, () => goTo(screen)(turn.line));
  });
}

/** Pressing a seat, or the move that it has made, goes to its decision. */
const turnColumn = (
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
const dealColumn = (street: string, { card, pot }: Omit<DealtCard, "line">, pick: () => void) =>
  html`<button class="pn-turn pn-deal" data-street=${street} aria-current=${card ? nothing : "step"} @click=${pick}>
    <span><b>${capitalized(street)}</b> <small>pot ${short(pot, 1)}</small></span>
    ${card ? cards(card, "large") : html`<span class="pn-deal-blank">Pick</span>`}
  </button>`;

/** Scrolls only the strip, so that the page stays where it is. */
export function centreTurn(screen: HTMLElement): void {
  const strip = screen.querySelector(".pn-turns");
  if (!strip) return;
  const turn = strip.querySelector<HTMLElement>("[aria-current]");
  strip.scrollLeft = turn ? turn.offsetLeft - (strip.clientWidth - turn.offsetWidth) / 2 : strip.scrollWidth;
}
