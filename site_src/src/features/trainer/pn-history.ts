/** Train > History: the score for all play, a drill or a sitting, and the hands behind it. */
import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import type {
  GradeCount,
  HistoryHand,
  HistoryReport,
  HistorySitting,
  LevelScore,
  Penalty,
} from "../../core/api";
import { call } from "../../core/python";
import { settings, weakBelow } from "../../core/settings";
import { pageUrl } from "../../core/site";
import type { DigestOptions } from "../../store/collection";
import { played } from "../../store/collections";
import { playedSheets } from "../../store/sheets";
import { type Choice, chips, selectField } from "../../ui/fields";
import { bars, figures } from "../../ui/figures";
import { capitalized, counted, num, pct } from "../../ui/format";
import { handRows, lostBb, playedGlances, when } from "./history/hand-rows";
import { cost, penaltyTables, VIEWS } from "./history/penalties";
import { picked, ReportPage } from "./history/report-page";
import "../../ui/plot";
import type { PlotData } from "../../ui/plot";

const DRILLS: Record<string, string> = {
  pushfold: "Push/fold",
  solved: "Solved spots",
  full: "Full hands",
  line: "From the study screen",
};
const ORDERS: Choice[] = [
  ["", "Latest"],
  ["costliest", "Costliest"],
];
const GRADE_COLOURS = ["range", "range", "raise-1", "raise-3", "all-in"];

@customElement("pn-history")
export class History extends ReportPage<HistoryReport> {
  protected readonly watched = [played];
  protected source = () => played;
  protected glances = playedGlances;
  protected request = () => picked(this.fields, ["drill", "title", "sitting", "level", "order", "page"]);

  protected async ask(options: DigestOptions): Promise<HistoryReport> {
    const request = { ...this.request(), scale: settings.value.scale, weak_below: weakBelow() };
    return call("history.report", { ...request, sheets: await playedSheets(options) });
  }

  protected draw() {
    if (this.phase === "empty") return this.#empty();
    const report = this.report;
    if (!report) return this.status();
    return html`${this.#choices(report)}${this.status()}
      <div class="pn-result">
        ${this.#score(report)}
        ${report.levels[report.level].decisions ? this.#details(report) : nothing}
        ${this.#hands(report)}
      </div>`;
  }

  #empty() {
    return html`<div class="pn-panel">
      <p>No hands yet. Play a few in the trainer, and your score appears here with every hand to replay.</p>
      <div class="pn-row">
        <a class="pn-button primary" href=${pageUrl("train/")}>Start training</a>
        <a class="pn-button" href="${pageUrl("settings/")}#your-data">Import a backup</a>
      </div>
    </div>`;
  }

  #choices({ drills, titles, sittings }: HistoryReport) {
    const select = (key: string, label: string, all: string, choices: Choice[], cleared = {}) => {
      const chosen = this.fields[key] ?? "";
      const offered: Choice[] = [["", all], ...choices];
      if (!offered.some(([value]) => value === chosen)) offered.push([chosen, "One without hands"]);
      return selectField(label, chosen, offered, (value) =>
        this.set({ ...cleared, level: "", [key]: value }),
      );
    };
    const drill = (name: string): Choice => [name, DRILLS[name] ?? capitalized(name)];
    const title = (text: string): Choice => [text, text];
    const sitting = ({ start, hands }: HistorySitting): Choice => [
      String(start),
      `${when(start)} (${counted(hands, "hand")})`,
    ];
    return html`<div class="pn-form">
      ${select("drill", "Drill", "All play", drills.map(drill), { title: "", sitting: "" })}
      ${titles.length > 1 || this.fields.title ? select("title", "Spot", "All spots", titles.map(title), { sitting: "" }) : nothing}
      ${select("sitting", "Sitting", "All sittings", sittings.map(sitting))}
    </div>`;
  }

  #score({ levels, level, typical, penalties, floor }: HistoryReport) {
    const tab = ([name, { score, decisions }]: [string, LevelScore]) =>
      html`<button aria-pressed=${name === level} @click=${() => this.set({ level: name })}>
        <span>${capitalized(name)}</span>
        ${score === null ? html`<em>not enough data</em>` : html`<b>${num(score)}</b>`}
        <small>${counted(decisions, "decision")}</small>
      </button>`;
    const tabs = html`<div class="pn-scores" role="group" aria-label="Difficulty">${Object.entries(levels).map(tab)}</div>`;
    if (!typical) {
      const most = Math.max(0, ...penalties.action_mix.rows.map((row) => row.decisions));
      return html`${tabs}<p class="pn-typical">A score needs ${floor} graded decisions on one street, and you have ${most}.
        <a href=${pageUrl("train/")}>Keep playing</a></p>`;
    }
    const [low, median, high] = [typical.low, typical.median, typical.high].map((score) => num(score));
    const penalty = ([name, { points, cap }]: [string, Penalty]) => ({
      label: VIEWS[name].title,
      value: points === null ? "–" : cost(points),
      note: points === null ? cost(points) : `at most ${cap}`,
    });
    return html`${tabs}
      <p class="pn-typical">Following the solver exactly in these decisions would typically score <b>${median}</b>${
        low === high ? "" : ` (${low} to ${high}, nine times in ten)`
      }.</p>
      ${figures(Object.entries(penalties).map(penalty))}`;
  }

  #details(report: HistoryReport) {
    const total = report.levels[report.level].decisions;
    const grade = ({ name, count }: GradeCount, level: number) => ({
      label: name,
      share: count / total,
      value: `${num(count)} (${pct(count / total, 0)})`,
      kind: GRADE_COLOURS[level],
    });
    const grades = html`<section class="pn-penalty">
      <h3>Grades</h3>
      <p class="pn-hint">On <a href=${pageUrl("settings/")}>your scale</a>, which does not change the score.</p>
      ${bars(report.grades.map(grade))}
      <a class="pn-button" href=${pageUrl("train/leaks/")}>See your leaks</a>
    </section>`;
    // Until there is a score every row says "not enough data", and the hands matter more.
    if (!report.typical) {
      return html`${grades}<details class="pn-more"><summary>Street by street, so far</summary>
        <div class="pn-split">${penaltyTables(report)}</div></details>`;
    }
    return html`${this.#trend(report)}
      <h2>Where the points went</h2>
      <div class="pn-split">${penaltyTables(report)}${grades}</div>`;
  }

  #trend({ trend }: HistoryReport) {
    if (!trend) return nothing;
    const { played: x, scores, times, window, typical } = trend;
    const data: PlotData = {
      label: `Your score over time, from ${num(scores[0])} to ${num(scores[scores.length - 1])}`,
      xLabel: "Decisions played",
      yLabel: "Score",
      x,
      series: [
        { label: "You", y: scores },
        { label: "Following the solver", y: x.map(() => typical) },
      ],
      height: 200,
    };
    return html`<h2>Over time</h2>
      <p class="pn-hint">From ${when(times[0])} to ${when(times[times.length - 1])}. Each point scores up to
        ${num(window)} decisions before it.</p>
      <pn-plot .data=${data}></pn-plot>`;
  }

  #hands({ hands, unreadable }: HistoryReport) {
    const outcome = ({ graded, missed, lost }: HistoryHand) => {
      if (!graded) return html`<span class="pn-hint">Not scored</span>`;
      if (!missed) return html`<span class="pn-good">Well played</span>`;
      return html`<span class="pn-bad">${num(missed)} missed${lost >= 0.001 ? `, −${lostBb(lost)}` : ""}</span>`;
    };
    const href = (hand: string) => this.link({ hand, page: this.fields.page ?? "" });
    return html`<h2>${counted(hands.count, "hand")}</h2>
      ${hands.count > 1 ? chips("Order", this.fields.order ?? "", ORDERS, (order) => this.set({ order })) : nothing}
      ${handRows(
        hands,
        (row) => ({ href: href(row.hand), outcome: outcome(row) }),
        (page) => this.set({ page }),
      )}
      ${unreadable ? html`<p class="pn-warning">Stored hands that cannot be read, and are left out: ${num(unreadable)}.</p>` : nothing}`;
  }
}
