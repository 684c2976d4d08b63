/** One decision: its grid of frequencies or EVs, its ranges, and what changes in another game. */
import { html, nothing } from "lit";
import type { Explored, PreflopChoice, PreflopOption } from "../../core/api";
import { pageUrl } from "../../core/site";
import { rangeText } from "../../ui/copy";
import { checkField, chips } from "../../ui/fields";
import { table } from "../../ui/figures";
import { num, pct, signed } from "../../ui/format";
import type { GridSelection } from "../../ui/grid";
import { CELL_NAMES, type GridData } from "../../ui/grid-data";
import type { Form } from "../../ui/tool";

export const cells = (values: Record<string, number>) => CELL_NAMES.map((name) => values[name]);

export const equityUrl = (ranges: string[]) =>
  pageUrl("tools/equity/", Object.fromEntries(ranges.map((text, index) => [`p${index + 1}`, text])));

export const namedRange = (name: string, text: string, equity?: string) =>
  html`<p class="pn-range-head"><b>${name}</b> ${equity ? html`<a href=${equity}>Equity</a>` : nothing}</p>
    ${rangeText(text)}`;

/** Each action with its word and colour, the boldest first. */
const movesOf = ({ actions }: PreflopChoice, menu: PreflopOption[]) =>
  actions.map((action, index) => ({ ...action, word: menu[index].word, kind: menu[index].kind })).reverse();

/** Every grid on the page shows the same hand, and the EV of the same move. */
export function decisionGrid(
  form: Form,
  label: string,
  decision: PreflopChoice,
  menu: PreflopOption[],
  pot: number,
) {
  const moves = movesOf(decision, menu);
  const data: GridData = {
    label,
    actions: moves.map(({ name, action, kind, freq, ev }) => ({
      label: name,
      kind,
      freq: cells(freq),
      ev: action === "fold" ? null : cells(ev),
    })),
    weight: cells(decision.range),
  };
  const valued = moves.find(({ word, action }) => word === form.fields.view && action !== "fold");
  if (valued) {
    const values = cells(valued.ev);
    data.heat = values.map((ev) => Math.tanh((2 * ev) / pot));
    data.notes = values.map((ev) =>
      ev.toFixed(Math.abs(ev) < 1 ? 2 : Math.abs(ev) < 10 ? 1 : 0).replace(/\b0\./, "."),
    );
  }
  return html`<pn-grid .data=${data} .selected=${CELL_NAMES.indexOf(form.fields.hand)}
    @pn-select=${({ detail }: GridSelection) => form.set({ hand: detail.name })}></pn-grid>`;
}

/** What the grid can show: the strategy, or one move's EV. */
export function decisionViews(form: Form, decision: PreflopChoice, menu: PreflopOption[]) {
  const played = movesOf(decision, menu).filter(({ action }) => action !== "fold");
  const isSized = played.filter(({ action }) => action === "raise").length > 1;
  const views = played.map(
    ({ word, name }) => [word, `EV: ${(isSized ? name : name.split(" ")[0]).toLowerCase()}`] as const,
  );
  const view = views.find(([word]) => word === form.fields.view)?.[0] ?? "";
  return html`${chips("Show", view, [["", "Strategy"], ...views], (word) => form.set({ view: word }))}
    ${toggle(form, "simple", "Always, half or never")}`;
}

export const toggle = (form: Form, key: string, label: string) =>
  checkField(label, form.fields[key] === "1", (on) => form.set({ [key]: on ? "1" : "" }));

export function rangesView({ ranges = [] }: Explored, { seat, actions }: PreflopChoice) {
  const others = ranges.filter((other) => other.seat !== seat && other.text);
  const against = others.length ? others.map(({ text }) => text) : ["random"];
  const played = actions.filter(({ action, text }) => action !== "fold" && text).reverse();
  return html`${played.map(({ name, text }) => namedRange(name, text, equityUrl([text, ...against])))}
    ${others.map((other) => namedRange(`${other.seat} arrives with ${pct(other.percent / 100)}`, other.text))}`;
}

/** A row of a comparison. Those of two games with the same `key` are set side by side. */
interface Share {
  key: string;
  label: string;
  share: number;
}

export const sharesOf = (decision: PreflopChoice, menu: PreflopOption[]): Share[] =>
  movesOf(decision, menu).map(({ word, name, percent }) => ({
    key: word,
    label: name,
    share: percent / 100,
  }));

export function changesTable(there: string, here: string, theirs: Share[], own: Share[]) {
  const fuller = theirs.length > own.length ? theirs : own;
  const rows = [...new Set([...fuller, ...own, ...theirs].map(({ key }) => key))].map((key) => {
    const [before, after] = [theirs, own].map((shares) => shares.find((each) => each.key === key));
    const label = [...new Set([before, after].flatMap((each) => each?.label ?? []))].join(" / ");
    const [was, is] = [before?.share ?? 0, after?.share ?? 0];
    return [label, pct(was), html`<b>${pct(is)}</b>`, signed(100 * (is - was), 1)];
  });
  return table("What changes", ["", there, here, "Points"], rows);
}

/** What a best response would win and, beside the unlocked game, what the locks win or lose. */
export function gainsView({ gain = [], seats, beside, decision }: Explored) {
  const changes = beside?.changes ?? [];
  const rows = gain.map((own, seat) => [
    seats[seat].name,
    num(100 * own, 2),
    ...(changes.length ? [signed(100 * changes[seat], 1)] : []),
  ]);
  const heads = ["Seat", "Could gain, bb/100", ...(changes.length ? ["Wins against unlocked"] : [])];
  return html`<p class="pn-note">What each seat could win in this model by changing its own strategy.
      ${decision ? `At this decision, which ${oneIn(decision.chance)}, ${decision.seat} could gain ${num(decision.node_gain, 3)} bb each time.` : ""}</p>
    ${table("Each seat's gain", heads, rows)}`;
}

function oneIn(chance: number): string {
  if (!chance) return "the solution never reaches";
  return chance >= 0.01 ? `${pct(chance, 0)} of deals reach` : `1 deal in ${num(1 / chance)} reaches`;
}
