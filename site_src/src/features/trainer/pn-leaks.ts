/** Train > Leaks: mistakes ranked by what they cost in 100 hands, and the missed spots that are due again. */
import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Leak, LeakHands, LeaksReport } from "../../core/api";
import { call } from "../../core/python";
import { settings } from "../../core/settings";
import { pageUrl } from "../../core/site";
import { samplesHint, showsSamples } from "../hands/samples";
import "./history/due-spots";
import "./history/leak-chart";
import type { DigestOptions } from "../../store/collection";
import { imported, played } from "../../store/collections";
import { playedSheets } from "../../store/sheets";
import { type Choice, chips } from "../../ui/fields";
import { capitalized, counted, num } from "../../ui/format";
import { importedSheets } from "../hands/leak-sheets";
import { handRows, importedGlances, lostBb, playedGlances } from "./history/hand-rows";
import { leakLink } from "./history/leak-link";
import { picked, ReportPage } from "./history/report-page";

/** With whether it is of the sample hands. */
type Report = LeaksReport & { samples: boolean };

const SOURCES: Choice[] = [
  ["", "Trainer"],
  ["cash", "Cash games"],
  ["tournament", "Tournaments"],
];
const AT_FIRST = 10;
const TRENDS = {
  shrinking: ["↓ Shrinking", "pn-good"],
  growing: ["↑ Growing", "pn-bad"],
  steady: ["No clear change", ""],
};

const rate = (per100: number) => num(per100, per100 >= 100 ? 0 : per100 >= 1 ? 1 : per100 >= 0.01 ? 2 : 3);

function trendLine({ trend }: Leak, floor: number) {
  if (!trend) return html`<span class="pn-leak-trend">A trend needs ${2 * floor} decisions there.</span>`;
  const [words, tone] = TRENDS[trend.verdict];
  const cost = (lost: number) => (lost ? lostBb(lost) : "nothing");
  return html`<span class="pn-leak-trend"><strong class=${tone}>${words}:</strong> ${cost(trend.earlier)} in the first
    ${num(trend.decisions)} decisions, ${cost(trend.later)} in the last ${num(trend.decisions)}.</span>`;
}

function kindsLine({ kinds }: Leak) {
  const each = kinds.map(({ name, count, lost }) => `${name}: ${num(count)} (−${lostBb(lost)})`);
  return each.length ? html`<p class="pn-hint">${capitalized(each.join("; "))}.</p>` : nothing;
}

@customElement("pn-leaks")
export class Leaks extends ReportPage<Report> {
  protected readonly watched = [played, imported];
  protected source = () => (this.#from ? imported : played);
  protected glances = (keys: string[]) => (this.#from ? importedGlances : playedGlances)(keys);
  protected request = () => picked(this.fields, ["from", "leak", "page"]);

  /** The kind of imported hands that is chosen; empty for the trainer's. */
  get #from(): string {
    return SOURCES.find(([key]) => key === this.fields.from)?.[0] ?? "";
  }

  protected async ask(options: DigestOptions): Promise<Report> {
    const [drill, request] = [this.#from, this.request()];
    const sheets = await (drill ? importedSheets : playedSheets)(options);
    const report = await call("history.leaks", {
      ...request,
      drill,
      sheets,
      scale: settings.value.scale,
    });
    return { ...report, samples: Boolean(drill) && (await showsSamples()) };
  }

  protected override updated(): void {
    super.updated();
    this.toggleAttribute("data-imported", Boolean(this.#from));
  }

  protected draw() {
    const choose = (from: string) => {
      if (from !== this.#from) this.report = undefined;
      this.set({ from, leak: "", chart: "", all: "" });
    };
    const report = this.report;
    const none = this.phase === "empty" || report?.decisions === 0;
    return html`${chips("Hands from", this.#from, SOURCES, choose)}
      ${report && !none && !this.#from ? html`<pn-due-spots></pn-due-spots>` : nothing}
      ${this.status()} ${report?.samples && !none ? samplesHint : nothing}
      ${none ? this.#empty() : report ? html`<div class="pn-result">${this.#ranking(report)}</div>` : nothing}`;
  }

  #empty() {
    const [text, path, label] = this.#from
      ? [
          `No graded ${this.#from} hands yet. Import your hand histories to see what they cost.`,
          "hands/",
          "Import hands",
        ]
      : [
          "No graded decisions yet. Play in the trainer, and your costliest habits appear here.",
          "train/",
          "Start training",
        ];
    return html`<div class="pn-panel"><p>${text}</p>
      <div class="pn-row"><a class="pn-button primary" href=${pageUrl(path)}>${label}</a></div></div>`;
  }

  #ranking(report: Report) {
    const { leaks, played, waiting, decisions, lost, opened } = report;
    const sample = counted(decisions, "graded decision");
    const [path, label] = this.#from ? ["hands/", "Import more hands"] : ["train/", "Keep playing"];
    if (!leaks.length) return html`<p>No leak shows in ${sample}. <a href=${pageUrl(path)}>${label}</a></p>`;
    const isOpen = (id: string) => id === opened || id === this.fields.chart;
    const shown = leaks.filter(({ id }, rank) => this.fields.all || rank < AT_FIRST || isOpen(id));
    const more = html`<button class="pn-button" @click=${() => this.set({ all: "1" })}>Show all ${leaks.length}</button>`;
    const most = Math.max(...shown.map(({ high }) => high));
    const unsolved = html`<p class="pn-hint">${counted(waiting, "hand is", "hands are")} still to be solved.
      Until then, rates after the flop and for short stacks are estimated from the solved ones.</p>`;
    return html`<p>Mistakes cost <b>${lostBb(lost)}</b> in ${sample}, over ${counted(played, "hand")}.</p>
      ${waiting ? unsolved : nothing}
      <ol class="pn-leaks">${repeat(
        shown,
        ({ id }) => id,
        (leak) => this.#leak(leak, report, most),
      )}</ol>
      ${shown.length < leaks.length ? more : nothing}`;
  }

  /** The bar's full width stands for `most` bb/100. */
  #leak(leak: Leak, { opened, hands, floor }: Report, most: number) {
    const { id, per_100, low, high, count, chances, enough, concept, example } = leak;
    const [listed, charted] = [id === opened && hands, id === this.fields.chart && example];
    const lack = chances < floor ? `under ${floor} decisions` : "too few times to be a habit";
    const bar = Object.entries({ share: per_100, low, high }).map(
      ([name, at]) => `--${name}:${(100 * at) / most}%`,
    );
    const chart = html`<button class="pn-button" aria-expanded=${Boolean(charted)}
      @click=${() => this.set({ chart: charted ? "" : id, page: this.fields.page ?? "" })}>Chart</button>`;
    return html`<li class=${enough ? "" : "pn-faded"} style=${bar.join(";")}>
      <b>${leak.spot}: ${leak.habit}</b>
      <b class="pn-leak-lost">−${rate(per_100)} <span>bb/100</span></b>
      <small>Likely ${rate(low)} to ${rate(high)} bb/100. ${num(count)} of ${counted(chances, "decision")} there lost
        ${lostBb(leak.lost)}.${enough ? "" : ` Not enough data: ${lack}.`}</small>
      ${enough ? trendLine(leak, floor) : nothing}
      <div class="pn-row">
        <a class="pn-button" href=${leakLink(leak, Boolean(this.#from))}>Drill this</a>
        <button class="pn-button" aria-expanded=${Boolean(listed)} @click=${() => this.set({ leak: listed ? "" : id })}>
          ${listed ? "Hide" : "Show"} ${count === 1 ? "the hand" : "hands"}</button>
        ${example ? chart : nothing}
        ${concept ? html`<a class="pn-button" href=${pageUrl(`learn/${concept}/`)}>Learn</a>` : nothing}
      </div>
      ${charted ? html`<pn-leak-chart .example=${charted}></pn-leak-chart>` : nothing}
      ${listed ? html`<div>${kindsLine(leak)} ${this.#hands(listed)}</div>` : nothing}
    </li>`;
  }

  #hands(hands: LeakHands) {
    const href = (spot: { hand: string; at: string }) =>
      this.#from ? pageUrl("hands/", spot) : this.link({ ...spot, page: this.fields.page ?? "" });
    return handRows(
      hands,
      ({ hand, at, lost }) => ({ href: href({ hand, at: String(at) }), outcome: `−${lostBb(lost)}` }),
      (page) => this.set({ page }),
    );
  }
}
