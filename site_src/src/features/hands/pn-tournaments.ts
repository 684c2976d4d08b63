/** What tournaments cost and paid, from their summaries. */

import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import type {
  ChipsAGame,
  PlayedTournament,
  SpinChips,
  TournamentsReport,
  TournamentTotals,
} from "../../core/api";
import { call } from "../../core/python";
import { pageUrl } from "../../core/site";
import type { DigestOptions } from "../../store/collection";
import { imported, tournaments } from "../../store/collections";
import { type Choice, chips } from "../../ui/fields";
import { figures, table } from "../../ui/figures";
import { counted, num, pct, signed } from "../../ui/format";
import { intervalOf, marginOf, shareOf, tone } from "./amounts";
import { named } from "./filter-form";
import { ImportedReport } from "./hands-report";
import { when } from "./rows";
import { withTables } from "./tables";
import "../../ui/plot";
import type { PlotData } from "../../ui/plot";

const roiOf = ({ roi, sign }: TournamentTotals) =>
  roi === null ? "–" : html`<span class=${tone(sign)}>${signed(100 * roi, 1)}%</span>`;

function parts(title: string, rows: TournamentTotals[]) {
  const cells = rows.map((row) => [
    row.name,
    num(row.count),
    signed(row.profit),
    html`${roiOf(row)}${marginOf(row.margin === null ? null : 100 * row.margin)}`,
    shareOf(row.in_the_money, 0),
  ]);
  return html`<section class="pn-parts"><h2>By ${title.toLowerCase()}</h2>
    ${table(`Tournaments by ${title.toLowerCase()}`, [title, "Played", "Profit", "ROI", "In the money"], cells)}</section>`;
}

function spinChips({ games, won, adjusted }: SpinChips) {
  const figure = (label: string, { mean, margin, sign }: ChipsAGame) => ({
    label,
    value: html`<span class=${tone(sign)}>${signed(mean, 1)}</span>`,
    note: margin === null ? "too few for an interval" : `± ${num(margin, 1)}`,
  });
  return html`<section class="pn-parts pn-spins"><h2>Spins</h2>
    ${figures([figure("Chips a game", won), figure("All-in adjusted", adjusted)])}
    <p class="pn-hint">Over the ${counted(games, "Spin")} whose hands you have imported.</p></section>`;
}

function played({ site, id, name, time, place, players, cost, entries, won, profit }: PlayedTournament) {
  const facts = [
    when(time),
    site,
    place && `place ${num(place)}${players ? ` of ${num(players)}` : ""}`,
    `cost ${num(cost, 2)}${entries > 1 ? ` for ${entries} entries` : ""}`,
    `won ${num(won, 2)}`,
  ];
  return html`<li><div><a href=${pageUrl("hands/", { site, event: id })}>${name || `Tournament ${id}`}</a>
      <b class=${tone(profit)}>${signed(profit)}</b></div>
    <small>${facts.filter(Boolean).join(" · ")}</small></li>`;
}

@customElement("pn-tournaments")
export class Tournaments extends ImportedReport<TournamentsReport> {
  protected readonly watched = [tournaments];
  protected source = () => tournaments;

  /** The chips of Spins come from their hands. */
  protected override given(): Promise<unknown> {
    return imported.revision();
  }

  protected async work(options: DigestOptions): Promise<TournamentsReport> {
    const { site, kind, currency, page, from, to } = this.fields;
    const every: object[] = [];
    for await (const block of tournaments.blocks()) every.push(...block);
    const request = { tournaments: every, site, kind, currency, page, since: from, until: to };
    return withTables(["hands"], options, () =>
      call("reports.tournaments", request, { signal: options.signal }),
    );
  }

  override render() {
    const { report } = this;
    if (this.phase === "empty") {
      return html`<div class="pn-panel"><p>This report reads the tournament summaries that you import, and there are none yet.
          Rooms save them beside the hand histories.</p>
        <a class="pn-button primary" href=${pageUrl("hands/")}>Import summaries</a></div>`;
    }
    if (!report) return this.status(false);
    return html`${this.filterForm({ site: ["Site", named(report.sites)], kind: ["Kind", named(report.kinds)] })}
      ${this.status(true)}
      <div class="pn-result">${this.phase === "failed" ? nothing : this.#draw(report)}</div>`;
  }

  #draw(report: TournamentsReport) {
    const { total, currencies, ledger, unfinished, unvalued, graph, spins } = report;
    if (!currencies.length) return html`<p>No tournament passes these filters.</p>`;
    const choices = currencies.map(([name, count]): Choice => [name, `${name} (${num(count)})`]);
    const head = html`${chips("Currency", ledger, choices, (currency) => this.set({ currency }))}
      ${unfinished ? html`<p class="pn-hint">Left out, since the summary has no place yet: ${counted(unfinished, "tournament")}.</p>` : nothing}
      ${unvalued ? html`<p class="pn-hint">Not in the prizes, since the summary gives no value: ${counted(unvalued, "prize")}.</p>` : nothing}`;
    if (!total.count) return head;
    const plot: PlotData = {
      label: `Profit in ${ledger} over ${counted(total.count, "tournament")}`,
      xLabel: "Tournaments",
      yLabel: ledger,
      x: graph.tournaments,
      series: [{ label: "Profit", y: graph.profit }],
      withZero: true,
    };
    return html`${head}
      <div class="pn-results-figures">${figures([
        {
          label: `Buy-ins, ${ledger}`,
          value: num(total.cost, 2),
          note: `in ${counted(total.count, "tournament")}`,
        },
        { label: `Prizes, ${ledger}`, value: num(total.won, 2), note: `profit ${signed(total.profit)}` },
        {
          label: "ROI",
          value: roiOf(total),
          note: total.margin === null ? "too few for an interval" : `± ${num(100 * total.margin, 1)}`,
        },
        {
          label: "In the money",
          value: pct(total.in_the_money.share ?? 0),
          note: `${num(total.in_the_money.count)} of ${num(total.count)} · ${intervalOf(total.in_the_money)}`,
        },
      ])}</div>
      <pn-plot .data=${plot}></pn-plot>
      ${spins ? spinChips(spins) : nothing}
      <div class="pn-split">${parts("Kind", report.by_kind)} ${parts("Buy-in", report.by_buy_in)}</div>
      <section class="pn-parts"><h2>The latest</h2>
        <ol class="pn-report-list" aria-label="Tournaments">${report.latest.map(played)}</ol></section>
      ${this.pager(report)}`;
  }
}
