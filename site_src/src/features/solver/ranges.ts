/** The ranges at a node: the grid, one class's combos, what a range has made, and the two side by side. */
import { html, nothing } from "lit";
import { cards } from "../../ui/cards";
import { table } from "../../ui/figures";
import { num, pct, short } from "../../ui/format";
import { CELL_NAMES, type GridData } from "../../ui/grid-data";
import "../../ui/plot";
import type { TreeNode } from "../../core/api";
import type { PlotData } from "../../ui/plot";

export type Measure = "strategy" | "ev" | "equity";

/** An amount with about four digits of the pot, so that a column lines up at any stakes. */
const amount = (value: number | null, pot: number) =>
  value === null ? "–" : num(value, pot < 1 ? 4 : pot < 100 ? 2 : pot < 1000 ? 1 : 0);
const share = (value: number | null, digits = 1) => (value === null ? "–" : pct(value, digits));

/** The whole pot, in the unit of a player's EVs. */
export const potWorth = (node: TreeNode, seat: number) => node.prizes?.pot[seat] ?? node.pot;

/** With `full`, a hand that seldom gets here fills its cell too, so that its strategy can be read. */
export function gridData(
  node: TreeNode,
  seat: number,
  measure: Measure,
  full: boolean,
  suffix = "",
): GridData {
  const [pot, who] = [potWorth(node, seat), node.seats[seat] + suffix];
  const range = node.players[seat];
  const weight = range.weight.classes;
  const [evs, equities] = [range.evs.classes, range.equities.classes];
  const details = evs.map((ev, cell) =>
    equities[cell] === null
      ? ""
      : `Overall: ${ev === null ? "" : `EV ${amount(ev, pot)}, `}equity ${share(equities[cell])}`,
  );
  // The largest bet fills a cell first, and folding last.
  const actions = range.actions
    .map(({ freq, ev }, index) => ({
      ...node.actions[index],
      freq: freq.classes.map((value) => value ?? 0),
      ev: ev.classes,
    }))
    .reverse();
  const data = { weight, details, unit: "", actions };
  if (measure === "strategy") {
    const held = [{ label: "In the range", kind: "range" as const, freq: weight }];
    return actions.length
      ? { ...data, weight: full ? weight.map(Math.sign) : weight, label: `Strategy of ${who}` }
      : { details, label: `Range of ${who}`, actions: held };
  }
  const [values, whole] = measure === "ev" ? [evs, pot] : [equities, 1];
  const shown = values.map((value, cell) => (weight[cell] ? value : null));
  const note = (value: number) =>
    measure === "ev" ? num(value, pot < 2 ? 2 : Math.abs(value) < 100 ? 1 : 0) : num(100 * value);
  return {
    ...data,
    label: `${measure === "ev" ? "EV" : "Equity"} of each hand of ${who}`,
    heat: shown.map((value) => (value === null ? null : Math.max(-1, Math.min(1, (2 * value) / whole - 1)))),
    notes: shown.map((value) => (value === null ? "" : note(value))),
  };
}

export function combos(node: TreeNode, seat: number, cell: number) {
  const range = node.players[seat];
  const listed = range.cells.flatMap((own, index) => (own === cell ? [index] : []));
  if (!listed.length) return nothing;
  const actions = range.actions.map((action, index) => ({ ...node.actions[index], ...action })).reverse();
  const pot = potWorth(node, seat);
  const rows = listed.map((index) => [
    html`${cards(range.names[index])}<small>${range.made[index]}</small>`,
    html`${share(range.equities.combos[index])}<small>${pct(range.weight.combos[index], 0)}</small>`,
    amount(range.evs.combos[index], pot),
    ...actions.map(({ kind, freq, ev }) => {
      const played = freq.combos[index] ?? 0;
      return html`<span class="pn-solver-share" style="--share:${100 * played}%;--fill:var(--pn-${kind})">${pct(played, 0)}</span>
        <small>${amount(ev.combos[index], pot)}</small>`;
    }),
  ]);
  const heads = ["Combo", html`Equity<small>weight</small>`, "EV"];
  return html`<div class="pn-solver-combos">
    ${table(`Combos of ${CELL_NAMES[cell]}`, [...heads, ...actions.map(({ label }) => html`${label}<small>EV</small>`)], rows)}
  </div>`;
}

export function comparison(node: TreeNode) {
  const { players, seats, prizes } = node;
  const rows = players.map((range, seat) => [
    seats[seat],
    html`<b>${amount(range.ev, potWorth(node, seat))}</b>`,
    share(range.ev === null ? null : range.ev / potWorth(node, seat)),
    html`<b>${pct(range.equity)}</b>`,
    share(range.realized, 0),
    short(range.count, 1),
  ]);
  const both = (values: number[]) =>
    values.map((value, seat) => `${amount(value, potWorth(node, seat))} to ${seats[seat]}`).join(" and ");
  return html`<div class="pn-solver-ranges">
    ${table("The two ranges", ["", "EV", "Of the pot", "Equity", "Realized", "Combos"], rows)}
    ${prizes ? html`<p class="pn-hint">In prize money, the pot is worth ${both(prizes.pot)}. Their whole tournaments are worth ${both(prizes.expected)}.</p>` : nothing}
  </div>`;
}

/** How often each action is taken, as one bar, the largest bet first. */
export function mixBar(actions: readonly { label: string; kind: string }[], freq: readonly number[]) {
  const parts = freq.map((played, index) => ({ ...actions[index], played })).reverse();
  const words = parts.map(({ label, played }) => `${label} ${pct(played, 0)}`).join(", ");
  return html`<span class="pn-solver-mix" role="img" aria-label=${words} title=${words}>
    ${parts.map(({ kind, played }) => html`<i style="width:${100 * played}%;--fill:var(--pn-${kind})">${played >= 0.2 ? num(100 * played) : ""}</i>`)}
  </span>`;
}

/** A kind of hand, which narrows the grid to itself until it is pressed again. */
export const kindButton = (
  { name, label }: { name: string; label: string },
  only: string,
  onChoose: (name: string) => void,
) =>
  html`<button class="pn-link" aria-pressed=${name === only} @click=${() => onChoose(name === only ? "" : name)}>${label}</button>`;

export function holdings(node: TreeNode, seat: number, only: string, onChoose: (name: string) => void) {
  const acting = node.players[seat].actions.length > 0;
  const list = (label: string, draws: boolean) => {
    const rows = node.players[seat].holdings
      .filter(({ draw }) => draw === draws)
      .map((row) => [
        kindButton(row, only, onChoose),
        pct(row.share),
        acting ? mixBar(node.actions, row.freq) : pct(row.equity),
      ]);
    return rows.length ? table(label, [label, "Share", acting ? "Strategy, %" : "Equity"], rows) : nothing;
  };
  return html`<div class="pn-solver-holdings">
    ${list(`${node.seats[seat]} has made`, false)} ${list("Draws", true)}
  </div>`;
}

export function distribution({ players, seats }: TreeNode) {
  const data: PlotData = {
    label: "Equity distribution: each range's equity from its weakest hand to its strongest",
    xLabel: "Percentile of the range",
    yLabel: "Equity, %",
    x: players[0].distribution.map((_, percentile) => percentile),
    series: players.map((range, seat) => ({
      label: seats[seat],
      y: range.distribution.map((y) => 100 * y),
    })),
    height: 220,
  };
  return html`<h3>Equity distribution</h3><pn-plot class="pn-solver-distribution" .data=${data}></pn-plot>`;
}
