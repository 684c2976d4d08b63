/** The screen before the flop: a decision, or the end of the betting. */
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { PreflopChoice, PreflopDetails, PreflopEnding, PreflopMoves } from "../../core/api";
import { pageUrl } from "../../core/site";
import { table } from "../../ui/figures";
import { num, pct, short, signed } from "../../ui/format";
import { CELL_NAMES } from "../../ui/grid-data";
import { notesList, pick, section } from "../../ui/table-form/prize-tool";
import { TABLE_KEYS } from "../../ui/table-form/seated-tool";
import { trainLink } from "../../ui/train-link";
import { cells, decisionGrid, decisionViews, gainsView, rangesView } from "../preflop/decision";
import {
  endingFigures,
  endingGrid,
  endingLinks,
  endingRanges,
  endingSeats,
  endingTitle,
  isHeadsUpFlop,
} from "../preflop/ending";
import "../preflop/lock-editor";
import "../preflop/other-move";
import { barList, gameLink, gameRequest } from "../preflop/request";
import { opponentsForm, sizesForm } from "../preflop/rules";
import { kindButton, mixBar } from "../solver/ranges";
import type { Asked } from "./asked";
import "./blockers";
import "./flop-picker";
import { handWhy } from "./hand-why";
import { flopActions } from "./link";
import "./own-hands";
import { columns, hint, type Pane, type Screen, showAll, shownCell, tiles, warning } from "./pane";
import { linkButton, progress } from "./progress";

export interface PreflopParts {
  details: Asked<"study.preflop">;
  /** The names of the ready-made opponents, by their keys. */
  opponents: Record<string, string>;
  compare: () => unknown;
  /** Why the link's flop cannot be dealt. */
  flopError?: string;
  /** The report across flops, where the library has this pot. */
  report: unknown;
}

export function preflopPane(screen: Screen, parts: PreflopParts): Pane {
  const place = screen.result;
  const { decision, ending, moves, blind_worth, sketch } = place;
  const seat = place.turns.find(({ line }) => line.length === place.line.length)?.seat;
  const behind = ending?.kind === "flop" ? `, ${short(ending.behind)} behind` : "";
  const worth = blind_worth
    ? ` In an EV, 1 bb stands for ${num(blind_worth, blind_worth < 1 ? 3 : 2)} in prizes.`
    : "";
  const isShipped = place.shipped && !screen.fields.lock && !screen.fields.styles;
  const pane: Pane = {
    title: seat ?? "The betting is over",
    story: `${place.story}. Pot ${short(place.pot, 3)} bb${behind}.`,
    source: {
      kind: sketch ? "engine" : "chart",
      label: sketch ? "sketch" : isShipped ? "chart" : "solved here",
      note: `${place.summary}${place.approximate ? "; approximate" : ""}.${worth}`,
    },
    choices: html`<div class="pn-solver-actions"></div>`,
    grid: nothing,
    views: nothing,
    notes: html`${warning(place.warning)} ${strays(screen)} ${notesList(place.notes)}`,
    tabs: {
      lock: (answer) => html`${answer(html`${locks(screen)} ${lockEditor(screen)}`)}
        ${opponentsForm(
          screen,
          place.seats.map(({ name }) => name),
          parts.opponents,
        )}`,
      sizes: (answer) => html`${answer(otherMove(screen))} ${sizesForm(screen, screen.box, place)}`,
    },
  };
  const own =
    decision && moves
      ? atDecision(screen, decision, moves, parts)
      : ending
        ? atEnding(screen, ending, parts)
        : {};
  return { ...pane, ...own, tabs: { ...pane.tabs, ...own.tabs } };
}

function atDecision(
  screen: Screen,
  decision: PreflopChoice,
  moves: PreflopMoves,
  parts: PreflopParts,
): Partial<Pane> {
  const [place, details] = [screen.result, parts.details.current];
  const actions = decision.actions.map(({ name, percent }, index) => ({
    ...moves.menu[index],
    label: name,
    freq: percent / 100,
  }));
  const title = `${decision.seat} ${decision.situation}`;
  const why =
    place.simple || place.sketch
      ? nothing
      : handWhy(screen, { ...gameRequest(screen.fields), line: screen.fields.line });
  const waiting = progress(parts.details, "Working…");
  const only = details?.kinds.find(({ name }) => name === screen.fields.only);
  const range = Object.fromEntries(
    CELL_NAMES.map((name) => [name, !only || only.hands.includes(name) ? decision.range[name] : 0]),
  );
  const kinds = details?.kinds.map((kind) => [
    kindButton(kind, only?.name ?? "", (name) => screen.go({ only: name })),
    pct(kind.share),
    mixBar(actions, kind.freq),
  ]);
  return {
    title,
    summary: details?.ranges,
    choices: tiles(actions, (word) => screen.go({ line: [...place.line, word].join(",") })),
    grid: decisionGrid(screen, title, { ...decision, range }, moves.menu, place.pot),
    views: html`${decisionViews(screen, decision, moves.menu)} ${showAll(screen, only?.label)}`,
    train: trainLink(gameLink(screen.fields), { preflop: place.sized_line.join(",") }),
    tabs: {
      hands: (answer) =>
        answer(
          columns(
            html`${handTable(screen, decision, moves, details)} ${why} ${simpleCost(screen, decision)} ${drills(screen, decision)}`,
            html`<div class="pn-solver-holdings">${table("Kinds of hand", [`${decision.seat} has`, "Share", "Strategy, %"], kinds ?? [])}</div>`,
          ),
        ),
      ranges: (answer) =>
        answer(
          place.sketch
            ? hint("The ranges come with the answer.")
            : html`${totals(details)} ${rangesView(place, decision)} ${gains(screen)}`,
        ),
      blockers: (answer) =>
        answer(details ? html`<pn-blockers .found=${details.blockers}></pn-blockers>` : waiting),
      compare: parts.compare,
      mine: (answer) =>
        answer(
          details
            ? html`<pn-own-hands .filters=${details.own} .label=${`${title}: ${place.story}`}></pn-own-hands>`
            : waiting,
        ),
    },
  };
}

function atEnding(screen: Screen, ending: PreflopEnding, { flopError, report }: PreflopParts): Partial<Pane> {
  const [place, title] = [screen.result, endingTitle(ending)];
  if (ending.kind === "won")
    return {
      title,
      tabs: {
        hands: () =>
          hint(html`The hand is over. ${linkButton("Start again", () => screen.go({ line: "" }))}`),
      },
    };
  const deal = ({ detail }: CustomEvent<string>) =>
    screen.go({ flop: detail, post: flopActions(screen.fields.post) });
  const picker = html`<pn-flop-picker .value=${flopError ? screen.fields.flop : ""} .error=${flopError} @pn-flop=${deal}></pn-flop-picker>`;
  const unsolved = html`<p class="pn-study-unsolved">${ending.seats.length} players see this flop. Nothing is solved after the
    flop for more than two, so the hand stops here. Have one of them fold to go on.</p>`;
  const hasFlop = ending.kind === "flop";
  return {
    title,
    choices: !hasFlop ? nothing : isHeadsUpFlop(ending) ? picker : unsolved,
    report,
    grid: endingGrid(screen, ending),
    views: html`${endingSeats(screen, ending)} <span class="pn-hint">In each cell: its ${hasFlop ? "realization factor" : "equity"}.</span>`,
    tabs: {
      hands: (answer) =>
        answer(html`${endingFigures(ending)} <div class="pn-row">${endingLinks(place, ending)}</div>`),
      ranges: (answer) => answer(endingRanges(place)),
    },
  };
}

/** Before the flop, every combo of a hand plays alike. */
function handTable(
  screen: Screen,
  { range, actions }: PreflopChoice,
  { menu }: PreflopMoves,
  details?: PreflopDetails,
) {
  const name = CELL_NAMES[shownCell(screen.cell, cells(range))];
  const best = Math.max(...actions.map(({ ev }) => ev[name]));
  const rows = actions.map(({ name: label, freq, ev }, index) => [
    label,
    html`<span class="pn-solver-share" style="--share:${100 * freq[name]}%;--fill:var(--pn-${menu[index].kind})">${pct(freq[name], 0)}</span>`,
    ev[name] === best ? html`<b>${signed(ev[name])}</b>` : signed(ev[name]),
  ]);
  const share =
    range[name] < 0.005
      ? "Not in the range. "
      : range[name] < 0.995
        ? `${pct(range[name], 0)} of it gets here. `
        : "";
  return html`${table(`How ${name} plays`, [html`<b class="pn-study-hand">${name}</b>`, "Frequency", "EV, bb"], rows.reverse())}
    ${hint(html`${share}${details ? `Equity ${pct(details.equities[name], 0)} against ${details.against}.` : "\u00a0"}`)}`;
}

function totals(details?: PreflopDetails) {
  const rows = details?.ranges.map(({ seat, ev, equity, combos }) => [
    seat,
    ev === null ? "–" : html`<b>${signed(ev)}</b>`,
    html`<b>${pct(equity)}</b>`,
    num(combos),
  ]);
  return html`<div class="pn-study-totals">${table("The ranges", ["Range", "EV, bb", "Equity", "Combos"], rows ?? [])}</div>`;
}

function simpleCost({ result: { simple } }: Screen, { seat }: PreflopChoice) {
  if (!simple) return nothing;
  return html`<p class="pn-note pn-simple-cost">Rounding this chart costs ${seat}
    <b>${simple.cost < 0.01 ? "under 0.01" : num(simple.cost, 2)} bb/100</b>, against opponents who keep playing the
    solution. Lock it by hands to see how they would adapt.</p>`;
}

function drills({ fields, result }: Screen, { seat }: PreflopChoice) {
  // A seat whose play is fixed may have nothing to train.
  const isFixed = fields.lock || fields.styles;
  const train = pageUrl("train/", { drill: "preflop", ...gameLink(fields), seat: isFixed ? "" : seat });
  const game = pick({ ...fields, ...result.fields }, ["stacks", "names", "unit", ...TABLE_KEYS]);
  return html`<div class="pn-row">
    <a class="pn-button" href=${train}>Drill ${isFixed ? "this table" : `all of ${seat}'s spots`}</a>
    ${result.short ? html`<a class="pn-button" href=${pageUrl("tools/push-fold/", { ...game, seat })}>Push/fold here</a>` : nothing}
  </div>`;
}

function gains({ fields, result }: Screen) {
  if (!result.gain) return nothing;
  const most = num(Math.ceil(1e4 * Math.max(...result.gain)) / 100, 2);
  const title =
    fields.lock || fields.styles ? "What each seat wins and could gain" : `No seat gains over ${most} bb/100`;
  return section(title, gainsView(result));
}

function strays(screen: Screen) {
  const { strays, sized_line } = screen.result;
  if (!strays.length) return nothing;
  const line = sized_line.join(",");
  const add = () => screen.go({ line, add: [...barList(screen.fields.add), line].join("|") });
  return html`<p class="pn-note">Not on the menu: ${strays.join("; ")}. Such a move is taken to come from the
    hands that lose least by it. ${linkButton("Add it and solve again", add)}</p>`;
}

function otherMove(screen: Screen) {
  const { decision, moves, line } = screen.result;
  if (!decision || !moves) return nothing;
  const take = ({ detail }: CustomEvent<string>) => screen.go({ line: [...line, detail].join(",") });
  return html`<pn-other-move .seat=${decision.seat} .moves=${moves} @pn-move=${take}></pn-other-move>`;
}

const locksBut = ({ result }: Screen, text?: string) =>
  result.locks.map((lock) => lock.text).filter((own) => own !== text);

function locks(screen: Screen) {
  const items = screen.result.locks.map(
    ({ text, line, label }) =>
      html`<li><button class="pn-button" @click=${() => screen.go({ line: line.join(",") })}>${label}</button>
        <button class="pn-button" aria-label="Unlock ${label}" @click=${() => screen.go({ lock: locksBut(screen, text).join("|") })}>Unlock</button></li>`,
  );
  return items.length
    ? html`<span class="pn-label">Locked</span><ul class="pn-shelf">${items}</ul>`
    : nothing;
}

function lockEditor(screen: Screen) {
  const { decision, moves, line, locks, played = [] } = screen.result;
  if (!decision || !moves || moves.menu.length + moves.others.length < 2) return nothing;
  const words = line.join(" ");
  const lock = ({ detail }: CustomEvent<string>) => {
    const others = locksBut(screen, locks.find((own) => own.line.join(" ") === words)?.text);
    screen.go({ lock: [...others, `${words}=${detail}`].join("|"), tab: "compare", versus: "" });
  };
  const editor = html`<pn-preflop-lock .decision=${decision} .moves=${moves} .played=${played} @pn-lock=${lock}></pn-preflop-lock>`;
  return section(`Lock what ${decision.seat} does here`, keyed(words, editor), true);
}
