/** The screen after the flop: a decision, a card to pick, or the end of the hand. */
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { Postflop, SolvedMoment, TreeNode } from "../../core/api";
import { call } from "../../core/python";
import { pageUrl } from "../../core/site";
import { cardPicker, cards, DECK } from "../../ui/cards";
import { type Choice, chips } from "../../ui/fields";
import { short } from "../../ui/format";
import type { GridSelection } from "../../ui/grid";
import { CELL_NAMES } from "../../ui/grid-data";
import { pick } from "../../ui/table-form/prize-tool";
import { trainLink } from "../../ui/train-link";
import { toggle } from "../preflop/decision";
import { endingLinks } from "../preflop/ending";
import "../preflop/other-move";
import { gameLink } from "../preflop/request";
import { type LockRequest, lockList } from "../solver/lock";
import { caution, copies, headline } from "../solver/node";
import { combos, comparison, distribution, gridData, holdings, type Measure } from "../solver/ranges";
import "./blockers";
import { handWhy } from "./hand-why";
import { handRequest } from "./link";
import "./own-hands";
import { columns, hint, type Pane, type Screen, showAll, shownCell, tiles, warning } from "./pane";
import { linkButton } from "./progress";
import "./runouts";

export interface PostflopParts {
  compare: () => unknown;
  /** The report across flops, where the library has this pot. */
  report: unknown;
  /** Fetches a spot's solved flops again. */
  refetch(spot: string): void;
}

export const goTo = (screen: Screen) => (line: readonly string[]) =>
  screen.go({ post: line.join(","), only: "", seat: "" });

/** Without an `answer`, the screen keeps its shape for one. */
export function postflopPane(screen: Screen, answer: Postflop | undefined, parts: PostflopParts): Pane {
  const blank = { story: `${screen.result.story}.`, grid: nothing, views: nothing, tabs: {} };
  if (!answer) return { ...blank, title: "Flop", choices: html`<div class="pn-solver-actions"></div>` };
  const { solved, unsolved, stopped, line, texture } = answer;
  if (!solved) {
    const { result } = screen;
    const links = result.ending ? endingLinks(result, result.ending) : nothing;
    const choices = html`<p class="pn-study-unsolved">${unsolved}</p><div class="pn-row">${links}</div>`;
    return { ...blank, title: "Not solved", choices };
  }
  const { node, source } = solved;
  const seat = node.seats.includes(screen.fields.seat) ? node.seats.indexOf(screen.fields.seat) : node.player;
  const take = (word: string) => goTo(screen)([...line, word]);
  const facing = node.to_call ? `, ${short(node.to_call)} to call` : "";
  const behind = Math.min(...node.behind) > 0 ? `, ${short(Math.min(...node.behind))} behind` : "";
  const again = source.unreachable
    ? html`<p class="pn-note pn-warning">This spot's solved flops are not on this device, so the engine answers.
      ${linkButton("Try again", () => parts.refetch(source.unreachable))}</p>`
    : nothing;
  const isDecision = node.kind === "decision";
  const place = {
    preflop: screen.result.sized_line.join(","),
    board: node.board.join(""),
    line: line.join(","),
  };
  return {
    title: html`${headline(node)} ${cards(node.board.join(""))}`,
    story: `Pot ${short(node.pot)} bb${facing}${behind}. ${screen.result.story}.${texture ? ` Board: ${texture}.` : ""}`,
    source: { ...source, label: source.label + (source.edited ? ", edited" : "") },
    summary: node.possible ? node.players.map((range, index) => ({ ...range, seat: node.seats[index] })) : [],
    choices: isDecision ? tiles(node.actions, take) : node.kind === "deal" ? nextCard(node, take) : nothing,
    ...(node.possible ? gridOf(screen, node, seat) : { grid: nothing, views: nothing }),
    report: answer.street === "flop" ? parts.report : nothing,
    notes: html`${again} ${warning(stopped)} ${warning(solved.warning)} ${caution(node)}`,
    train: isDecision && !source.edited ? trainLink(gameLink(screen.fields), place) : undefined,
    tabs: {
      ...(node.possible && rangeTabs(screen, answer, solved, seat)),
      ...(node.possible && isDecision && decisionTabs(screen, solved, parts)),
      lock: (current) => html`${locks(screen)} ${current(isDecision ? lockEditor(screen, node) : nothing)}`,
      sizes: (current) => sizes(screen, answer, solved, current),
    },
  };
}

function nextCard(node: TreeNode, take: (card: string) => void) {
  const left = DECK.filter((card) => !node.board.includes(card));
  return html`${cardPicker(headline(node), take, { disabled: node.board })}
    <button class="pn-button primary" @click=${() => take(left[Math.floor(Math.random() * left.length)])}>Random</button>`;
}

function gridOf(screen: Screen, node: TreeNode, seat: number): Pick<Pane, "grid" | "views"> {
  const { fields } = screen;
  const range = node.players[seat];
  const measures: [Measure, string][] = [
    ["strategy", range.actions.length ? "Strategy" : "Range"],
    ["equity", "Equity"],
  ];
  if (range.evs.classes.some((ev) => ev !== null)) measures.splice(1, 0, ["ev", "EV"]);
  const [measure] = measures.find(([key]) => key === fields.view) ?? measures[0];
  const seats = node.seats.map((name): Choice => [name, name]);
  const choose = ({ detail }: GridSelection) => screen.set({ hand: detail.name });
  return {
    grid: html`<pn-grid .data=${gridData(node, seat, measure, fields.full === "1")} .selected=${CELL_NAMES.indexOf(fields.hand)}
      @pn-select=${choose}></pn-grid>`,
    views: html`${chips("Whose range", node.seats[seat], seats, (name) => screen.set({ seat: name }))}
      ${chips("What the grid shows", measure, measures, (view) => screen.set({ view: view === "strategy" ? "" : view }))}
      ${measure === "strategy" && range.actions.length ? toggle(screen, "full", "Full cells") : nothing}
      ${showAll(screen, node.only)}`,
  };
}

function rangeTabs(
  screen: Screen,
  { line }: Postflop,
  { node, solver }: SolvedMoment,
  seat: number,
): Pane["tabs"] {
  const cell = shownCell(screen.cell, node.players[seat].weight.classes);
  const held = node.players[seat].cells.includes(cell);
  const hands = held ? combos(node, seat, cell) : hint(`${CELL_NAMES[cell]} is not among these hands.`);
  const kinds = holdings(node, seat, screen.fields.only ?? "", (only) => screen.go({ only }));
  const hand = handRequest({ ...screen.fields, post: line.join(",") });
  const why =
    held && node.kind === "decision" && seat === node.player
      ? handWhy(screen, { ...hand, only: screen.fields.only })
      : nothing;
  const go = ({ detail }: CustomEvent<string[]>) => goTo(screen)(detail);
  return {
    hands: (answer) =>
      answer(html`<div class="pn-study-columns kinds"><div>${hands} ${why}</div><div>${kinds}</div></div>`),
    ranges: (answer) =>
      answer(
        columns(
          html`${comparison(node)} ${copies(node, seat)}
            <div class="pn-row"><a class="pn-button" href=${pageUrl("tools/solver/", solver)}>Open in the solver</a></div>`,
          guard([node], () => distribution(node)),
        ),
      ),
    ...(["decision", "deal"].includes(node.kind) && {
      cards: (answer) =>
        answer(html`<pn-runouts .hand=${hand} .player=${node.player} @pn-line=${go}></pn-runouts>`),
    }),
  };
}

function decisionTabs(
  screen: Screen,
  { node, blockers, own }: SolvedMoment,
  { compare }: PostflopParts,
): Pane["tabs"] {
  const label = `${node.seats[node.player]} after the flop: ${screen.result.story}`;
  return {
    blockers: (answer) => answer(html`<pn-blockers .found=${blockers}></pn-blockers>`),
    compare,
    mine: (answer) => answer(html`<pn-own-hands .filters=${own} .label=${label}></pn-own-hands>`),
  };
}

const locks = (screen: Screen) =>
  lockList(
    screen.fields.locks ?? "",
    (post) => screen.go({ post }),
    (text) => screen.go({ locks: text }),
  );

function lockEditor(screen: Screen, node: TreeNode) {
  const lock = ({ detail: { rule, refuse } }: CustomEvent<LockRequest>) => {
    const { hands, having, mix, hold } = rule;
    const asked = screen.fields;
    call("study.lock", { ...handRequest(asked), hands, having, mix, hold }).then(({ locks }) => {
      if (screen.fields.post === asked.post) screen.go({ locks, tab: "compare", versus: "" });
    }, refuse);
  };
  const { only = "", hand = "" } = screen.fields;
  return keyed(
    node.line,
    html`<pn-solver-lock open .node=${node} .only=${only} .hand=${hand} @pn-lock=${lock}></pn-solver-lock>`,
  );
}

function sizes(
  screen: Screen,
  { street, line }: Postflop,
  solved: SolvedMoment,
  answer: (content: unknown) => unknown,
) {
  const { node, sizes: boxes, limits, source } = solved;
  const keys = boxes.map(({ key }) => key);
  const tryIt = ({ detail }: CustomEvent<string>) => {
    const post = [...line, detail].join(",");
    screen.go({ post, ahead: post, only: "" });
  };
  const other = html`<pn-other-move .seat=${node.seats[node.player]} .verb=${node.to_call ? "raise" : "bet"}
    .moves=${{ menu: [], others: [], raises: limits }} @pn-move=${tryIt}></pn-other-move>`;
  return html`<div class="pn-form">${boxes.map(({ key, label, usual }) => screen.box(key, label, { placeholder: usual }))}</div>
    ${hint(html`The ${street} is solved again with these. Write sizes like 25%, 125%, 3x or all-in.
      ${keys.some((key) => screen.fields[key]) ? linkButton("Back to the usual sizes", () => screen.go(pick({}, keys))) : nothing}`)}
    ${answer(source.edited ? nothing : other)}`;
}
