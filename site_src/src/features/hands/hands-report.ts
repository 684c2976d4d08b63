/** What the reports on imported hands share: their filters, their tables, and what they say meanwhile. */
import { html, nothing, type TemplateResult } from "lit";
import type { FilterFields, HandGroup, ReportScope } from "../../core/api";
import { call, python } from "../../core/python";
import { pageUrl, writeFragment } from "../../core/site";
import type { DigestOptions } from "../../store/collection";
import { imported } from "../../store/collections";
import { type Choice, chips } from "../../ui/fields";
import { counted, num } from "../../ui/format";
import { Report } from "../../ui/report";
import type { Fields } from "../../ui/tool";
import { dateFilters, menuFilter } from "./filter-form";
import { samplesHint, showsSamples } from "./samples";
import { withTables } from "./tables";
import { usualGame } from "./usual-game";

interface Found<Answer> {
  /** Whether the report is of the sample hands. */
  samples: boolean;
  scope: ReportScope;
  /** The game or the ledger that the answer is of. */
  part: string;
  answer?: Answer;
}

const MENUS: Record<string, string> = {
  site: "Site",
  stake: "Stake",
  position: "Position",
  depth: "Depth",
  players: "Table size",
};
const DATES = ["from", "to"];
/** While hands are being analysed, a report waits this many times as long as it took, within a limit. */
const REST = 20;
const LONGEST_REST_MS = 15_000;

const gameOf = (part?: string) => (part === "tournament" ? "tournament" : "cash");

/** What every report on imported hands shows around its answer. */
export abstract class ImportedReport<Answer> extends Report<Answer> {
  protected request = () => ({ ...this.fields, usual: usualGame() });
  protected restMs = (took: number) => Math.min(REST * took, LONGEST_REST_MS);

  /** The filters in force go along to the other reports. */
  protected override updated(): void {
    super.updated();
    const fragment = writeFragment(
      Object.fromEntries([...Object.keys(MENUS), ...DATES].map((key) => [key, this.fields[key] ?? ""])),
    );
    for (const link of document.querySelectorAll<HTMLAnchorElement>(".pn-reports a:not([data-leaks])"))
      link.hash = fragment;
  }

  protected status(isAnswered: boolean): TemplateResult | typeof nothing {
    if (this.phase === "failed") {
      return html`<div class="pn-status"><span class="pn-error" role="alert">${this.problem}</span>
        ${location.hash ? html`<a href="#">Start again</a>` : html`<button class="pn-link" @click=${() => this.refresh()}>Try again</button>`}</div>`;
    }
    const isQuick = isAnswered && python.ready && !this.share && !this.outdated;
    if (this.phase !== "working" || isQuick) return nothing;
    return html`<div class="pn-status"><progress aria-label="Progress" value=${this.share ?? nothing}></progress>
      ${python.ready ? "Reading your hands…" : isAnswered ? "Updating…" : "Starting up…"}</div>`;
  }

  /** `menus` has the label and the choices of each filter besides the dates. */
  protected filterForm(menus: Record<string, [label: string, choices: Choice[]]>): TemplateResult {
    const { fields } = this;
    const form = { fields, set: (changes: Fields) => this.set(changes) };
    const words = [
      ...Object.entries(menus).map(
        ([key, [, choices]]) => choices.find(([value]) => value === fields[key])?.[1] ?? fields[key],
      ),
      ...DATES.map((key) => fields[key] && `${key} ${fields[key]}`),
    ].filter(Boolean);
    return html`<details class="pn-more">
      <summary>${words.length ? `Filters: ${words.join(", ")}` : "Filters"}</summary>
      <div class="pn-form pn-report-filters">
        ${Object.entries(menus).map(([key, [label, choices]]) => menuFilter(form, key, label, choices))}
        ${dateFilters(form)}
      </div>
    </details>`;
  }

  protected pager({ page, pages }: { page: number; pages: number }) {
    const link = (label: string, to: number) =>
      to < 1 || to > pages
        ? nothing
        : html`<button class="pn-button" @click=${() => this.set({ page: `${to}` })}>${label}</button>`;
    return pages > 1
      ? html`<p class="pn-row pn-report-pages">${link("Previous", page - 1)} <span class="pn-hint">Page ${page} of ${num(pages)}</span> ${link("Next", page + 1)}</p>`
      : nothing;
  }
}

export abstract class HandsReport<Answer> extends ImportedReport<Found<Answer>> {
  /** How far a hand's analysis must have got for this report to be final. */
  protected abstract readonly stage: number;
  /** Those of pycore/hands/stats/tables.py that it reads, besides `hands`. */
  protected abstract readonly tables: string[];
  /** Cash games and tournaments are never added up. A report of money keeps each currency apart too. */
  protected abstract readonly splitBy: "game" | "ledger";
  protected abstract ask(filters: FilterFields & { ledger?: string }, signal?: AbortSignal): Promise<Answer>;
  protected abstract draw(answer: Answer): unknown;

  protected readonly menus = Object.keys(MENUS);
  /** The fields that another game or ledger clears. */
  protected readonly cleared: Fields = {};

  protected readonly watched = [imported];
  protected source = () => imported;

  protected override updated(): void {
    super.updated();
    const [leaks, answer] = [document.querySelector<HTMLAnchorElement>("a[data-leaks]"), this.report?.answer];
    if (leaks && answer) leaks.href = pageUrl("train/leaks/", { from: this.game });
    // An answer for other filters must not come back while the next one is worked out.
    if (answer && this.report && this.phase === "failed") this.report = { ...this.report, answer: undefined };
  }

  /** "cash" or "tournament". */
  protected get game(): string {
    return gameOf(this.report?.part);
  }

  /** The filters in force, which the hand list takes under the same keys. */
  protected get filters(): Fields {
    return Object.fromEntries([...this.menus, ...DATES].map((key) => [key, this.fields[key] ?? ""]));
  }

  /** The list of the report's hands, narrowed by these fields. */
  protected handsUrl(fields: Fields): string {
    const currency = this.splitBy === "ledger" && this.game === "cash" ? (this.report?.part ?? "") : "";
    return pageUrl("hands/", { ...this.filters, game: this.game, currency, hero: "you", ...fields });
  }

  override render() {
    const importing = html`<a href=${pageUrl("hands/")}>Your hands</a>`;
    if (this.phase === "empty") {
      return html`<div class="pn-panel"><p>This report reads the hands that you import, and there are none yet.</p>
        <a class="pn-button primary" href=${pageUrl("hands/")}>Import hands, or try the samples</a></div>`;
    }
    if (!this.report) return this.status(false);
    const { samples, scope, part, answer } = this.report;
    if (!scope.own && !scope.unreadable && !this.fields.site) {
      return html`<p class="pn-panel">These histories do not say which player is you. Choose one in ${importing}.</p>`;
    }
    const waiting = scope.stages.slice(0, this.stage).reduce((sum, count) => sum + count, 0);
    const parts = this.#parts(scope).map(
      ({ name, label, hands }): Choice => [name, `${label} (${num(hands)})`],
    );
    const choose = (chosen: string) => this.set({ ...this.cleared, [this.splitBy]: chosen });
    return html`${this.filterForm(Object.fromEntries(this.menus.map((key) => [key, [MENUS[key], scope.choices[key]]])))}
      ${this.status(Boolean(answer))} ${samples ? samplesHint : nothing}
      <div class="pn-result">
        ${
          waiting
            ? html`<p class="pn-hint">Not final: the analysis of ${counted(waiting, "hand")} is still to come.
              ${importing} shows its progress.</p>`
            : nothing
        }
        ${scope.unreadable ? html`<p class="pn-hint">Left out as damaged: ${counted(scope.unreadable, "stored hand")}.</p>` : nothing}
        ${scope.matching ? chips("Game", part, parts, choose) : html`<p>No hand passes these filters.</p>`}
        ${answer ? this.draw(answer) : nothing}
      </div>`;
  }

  protected async work(options: DigestOptions): Promise<Found<Answer>> {
    const [{ from, to, ...menus }, { signal }] = [this.filters, options];
    const samples = await showsSamples(menus);
    const filters = { ...menus, samples, since: from, until: to };
    return withTables(["hands", ...this.tables], options, async () => {
      const scope = await call("reports.scope", filters, { signal });
      const parts = this.#parts(scope).map(({ name }) => name);
      const part =
        parts.find((name) => name === this.fields[this.splitBy]) ??
        parts.find((name) => gameOf(name) === usualGame()) ??
        parts[0] ??
        "";
      const answer = part ? await this.ask({ ...filters, [this.splitBy]: part }, signal) : undefined;
      return { samples, scope, part, answer };
    });
  }

  #parts({ games, ledgers }: ReportScope): HandGroup[] {
    return this.splitBy === "game" ? games : ledgers;
  }
}
