/** A decision across a spot's solved flops. It emits `pn-walk` with the fields to change. */
import { html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { FlopGroup, FlopMean, FlopReport, FlopRow } from "../../core/api";
import { splitCards } from "../../ui/cards";
import { csvLines, UTF8_MARK } from "../../ui/csv";
import { download } from "../../ui/download";
import { LightElement } from "../../ui/element";
import { type Choice, chips, selectField } from "../../ui/fields";
import { counted, pct } from "../../ui/format";
import type { Fields } from "../../ui/tool";
import { flopButton, reportTable, sorted, type TableView } from "./report-table";

const FIRST_ROWS = 60;

@customElement("pn-flop-report")
export class ReportView extends LightElement {
  @property({ attribute: false }) report!: FlopReport;
  /** The page's. This reads `texture`, `group`, `columns`, `sort` and `rows`. */
  @property({ attribute: false }) fields: Fields = {};
  /** The spot's name. */
  @property() spot = "";

  #change = (changes: Fields): void => this.emit("pn-walk", changes);

  get #view(): TableView {
    const { sections } = this.report;
    const shown = sections.find(({ key }) => key === this.fields.columns) ?? sections[0];
    return { sections, shown, sort: this.fields.sort ?? "", onSort: (sort) => this.#change({ sort }) };
  }

  get #group(): FlopGroup {
    const { groups } = this.report;
    return groups.find(({ name }) => name === this.fields.group) ?? groups[0];
  }

  /** A second tap can come before the answer to the first, so this starts from the link where it can. */
  #toggle(kind: string): void {
    const { only, texture } = this.report;
    const asked = this.fields.texture ?? "";
    const kinds = asked === texture ? Object.keys(only) : asked.split(",").filter(Boolean);
    const next = kinds.includes(kind) ? kinds.filter((each) => each !== kind) : [...kinds, kind];
    this.#change({ texture: next.join(",") });
  }

  override render() {
    const { decisions, at, all, raiser } = this.report;
    const choices = decisions.map((decision): Choice => [decision.at, decision.label]);
    return html`${selectField("Decision", at, choices, (chosen) => this.#change({ at: chosen }), { name: "at" })}
      ${this.#summary(all)}
      <h3>By texture</h3>
      ${this.#textures()} ${all ? this.#list() : nothing}
      <p class="pn-hint">All figures are in percent. EV is ${raiser}'s share of the pot before any betting on the flop.
        Weight is the share of all flops that a row stands for. A dash stands for play after an action that is hardly ever taken.</p>`;
  }

  #summary(all: FlopMean | null) {
    const { actions, only, sections } = this.report;
    const filters = Object.entries(only).map(
      ([kind, label]) =>
        html`<button aria-label="Remove the filter ${label}" @click=${() => this.#toggle(kind)}>${label} ×</button>`,
    );
    const count = counted(all?.count ?? 0, "solved flop");
    const replies = (word: string) =>
      sections
        .find(({ key }) => key === word)
        ?.columns.map(({ key, label }) => {
          const share = all?.values[key] ?? null;
          return share === null ? nothing : html`<small>${label} ${pct(share, 0)}</small> `;
        });
    const freq = all?.freq.map((share) => (share === null ? "–" : pct(share)));
    const tiles = actions.map(
      ({ word, label, kind, size }, index) => html`<div style="--fill:var(--pn-${kind})">
        <span>${label}${size === null ? nothing : html` <small>${pct(size, 0)} pot</small>`}</span>
        <b>${freq?.[index]}</b>
        <span class="pn-flop-replies">${replies(word)}</span></div>`,
    );
    const chance = all?.values.chance ?? 0;
    return html`<h2 class="pn-solver-turn">${all ? `Over ${count}` : "No solved flop is of these textures"}</h2>
      ${
        all
          ? html`<div class="pn-solver-actions pn-flop-means">${tiles.reverse()}</div>
            <p class="pn-hint">Under each bet is the reply to it. This decision comes up in ${pct(chance, chance < 0.1 ? 1 : 0)} of these pots.</p>`
          : nothing
      }
      <div class="pn-chips pn-flop-filters" role="group" aria-label="Filters">
        ${filters.length ? html`${filters}<button @click=${() => this.#change({ texture: "" })}>Show all</button>` : html`<span class="pn-hint">Tap textures below to keep only those flops.</span>`}
      </div>`;
  }

  /** A phone has room for one section of columns at a time. */
  #sectionChips(label: string) {
    const { sections, shown } = this.#view;
    const choices = sections.map(({ key, label }): Choice => [key, label]);
    return html`<div class="pn-flop-sections"><span class="pn-hint">Show</span>${chips(label, shown.key, choices, (columns) => this.#change({ columns }))}</div>`;
  }

  #textures() {
    const { groups, only } = this.report;
    const { name, label, rows } = this.#group;
    const choices = groups.map((group): Choice => [group.name, group.label]);
    const head = (row: FlopMean) =>
      html`<button class="pn-link" aria-pressed=${row.name in only} @click=${() => this.#toggle(row.name)}>${row.label}</button>
        <small>${row.count}${row.few ? "*" : ""}</small>`;
    return html`${chips("Group by", name, choices, (group) => this.#change({ group }))}
      ${this.#sectionChips("Columns of the textures")}
      ${reportTable("Textures", label, sorted(rows, this.#view), head, this.#view)}
      <p class="pn-hint">Beside each texture is its number of solved flops${rows.some(({ few }) => few) ? "; * marks too few to lean on" : ""}.</p>`;
  }

  #list() {
    const { flops, line } = this.report;
    const listed = sorted(flops, this.#view);
    const shown = this.fields.rows === "all" ? listed : listed.slice(0, FIRST_ROWS);
    const open = ({ name }: FlopRow) =>
      this.#change({ view: "", flop: splitCards(name).join(" "), line, only: "" });
    const showAll = () => this.#change({ rows: "all" });
    return html`<div class="pn-flop-heading">
        <h3>By flop</h3>
        <button class="pn-button" @click=${() => this.#export(listed)}>Export CSV</button>
      </div>
      ${this.#sectionChips("Columns of the flops")}
      ${reportTable("Solved flops", "Flop", shown, flopButton, this.#view, open)}
      ${shown.length < listed.length ? html`<button class="pn-button" @click=${showAll}>List all ${listed.length}</button>` : nothing}`;
  }

  #export(rows: FlopRow[]): void {
    const { sections, groups, at } = this.report;
    const columns = sections.flatMap((section) => section.columns);
    const percent = (share: number | null) => (share === null ? null : Number((100 * share).toFixed(4)));
    const table = [
      ["Flop", ...groups.map(({ label }) => label), ...columns.map(({ title }) => `${title} (%)`)],
      ...rows.map(({ name, kinds, values }) => [
        name,
        ...kinds,
        ...columns.map(({ key }) => percent(values[key])),
      ]),
    ];
    download(`pocket-nash-${this.spot}-${at.replace(/[^\w.]+/g, "-")}.csv`, [UTF8_MARK, csvLines(table)]);
  }
}
