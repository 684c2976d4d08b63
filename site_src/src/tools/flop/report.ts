/** A decision across a spot's solved flops. It emits `pn-walk` with the fields to change. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { mixBar } from "../../postflop/ranges";
import { cards, splitCards } from "../../ui/cards";
import { LightElement } from "../../ui/element";
import { type Choice, selectField } from "../../ui/fields";
import { table } from "../../ui/figures";
import { num, pct } from "../../ui/format";
import type { Fields } from "../../ui/tool";
import type { Figures, Mean, Report } from "./answer";

const SORT_KEYS = ["order", "bet", "ev", "equity"] as const;
type SortKey = (typeof SORT_KEYS)[number];

const FIRST_ROWS = 60;

@customElement("pn-flop-report")
export class FlopReport extends LightElement {
  @property({ attribute: false }) report!: Report;
  /** The textures that the list is narrowed to, with commas between. */
  @property() texture = "";
  /** A key of SORT_KEYS, with a minus before it for the lowest first. */
  @property() sort = "";

  @state() private whole = false;

  #change(changes: Fields): void {
    this.emit("pn-walk", changes);
  }

  get #chosen(): string[] {
    const known = this.report.groups.flatMap(({ rows }) => rows.map(({ kind }) => kind));
    return this.texture.split(",").filter((kind) => known.includes(kind));
  }

  get #wager(): string {
    return this.report.actions[0].kind === "fold" ? "Raise" : "Bet";
  }

  override render() {
    const { decisions, at, all, actions, groups, raiser } = this.report;
    const choices = decisions.map((decision): Choice => [decision.at, decision.label]);
    const few = groups.some(({ rows }) => rows.some((row) => row.few));
    return html`${selectField("Decision", at, choices, (chosen) => this.#change({ at: chosen }), { name: "at" })}
      <h2 class="pn-solver-turn">Over ${num(all.count)} solved ${all.count === 1 ? "flop" : "flops"}</h2>
      <div class="pn-solver-actions pn-flop-means">
        ${actions
          .map(
            ({ label, kind, size }, index) => html`<div style="--fill:var(--pn-${kind})">
              <span>${label}${size === null ? nothing : html` <small>${pct(size, 0)} pot</small>`}</span>
              <b>${pct(all.freq[index])}</b></div>`,
          )
          .reverse()}
      </div>
      <p class="pn-hint">Exact solves from the library. This decision comes up in ${pct(all.chance, all.chance < 0.1 ? 1 : 0)} of these pots.
        Before any betting, ${raiser} averages an EV of ${pct(all.ev)} of the pot with ${pct(all.equity)} equity; the tables give the same two figures.</p>
      <div class="pn-flop-report">
        <div>
          <h3>By texture, in percent</h3>
          ${groups.map((group) => this.#group(group))}
          <p class="pn-hint">Beside each texture: its number of solved flops${few ? "; * marks too few to lean on" : ""}.
            Tap one to list only those.</p>
        </div>
        <div class="pn-flop-listing">${this.#list()}</div>
      </div>`;
  }

  #cells({ freq, bet, ev, equity }: Figures) {
    return [
      mixBar(this.report.actions, freq),
      html`<b>${num(100 * bet)}</b>`,
      num(100 * ev, 1),
      num(100 * equity, 1),
    ];
  }

  /** One texture of each group can be chosen. */
  #group({ label, rows }: Report["groups"][number]) {
    const chosen = this.#chosen;
    const others = chosen.filter((kind) => !rows.some((row) => row.kind === kind));
    const name = ({ kind, label, count, few }: Mean) => {
      const pressed = chosen.includes(kind);
      const toggle = () => {
        this.#change({ texture: (pressed ? others : [...others, kind]).join(",") });
        // On a phone the list is below all the textures.
        if (!pressed) this.querySelector(".pn-flop-listing")?.scrollIntoView({ block: "nearest" });
      };
      return html`<button class="pn-link" aria-pressed=${pressed} @click=${toggle}>${label}</button>
        <small>${count}${few ? "*" : ""}</small>`;
    };
    return html`<div class="pn-solver-holdings">
      ${table(
        label,
        [label, "Strategy", this.#wager, "EV", "Equity"],
        rows.map((row) => [name(row), ...this.#cells(row)]),
      )}
    </div>`;
  }

  #list() {
    const { flops, line, groups } = this.report;
    const chosen = this.#chosen;
    const key = SORT_KEYS.find((name) => this.sort.replace("-", "") === name) ?? "order";
    const rising = this.sort.startsWith("-");
    const listed = flops
      .filter(({ kinds }) => chosen.every((kind) => kinds.includes(kind)))
      .sort((a, b) => (rising ? a[key] - b[key] : b[key] - a[key]));
    const head = (name: SortKey, label: string) => {
      const sort = () => this.#change({ sort: name === key && !rising ? `-${name}` : name });
      const order = name === key ? (rising ? ", lowest first" : ", highest first") : "";
      return html`<button class="pn-link" aria-label="Sort by ${label}${order}" @click=${sort}>${label}${name === key ? (rising ? "↑" : "↓") : ""}</button>`;
    };
    const open = (flop: string) => () =>
      this.#change({ view: "", flop: splitCards(flop).join(" "), line, only: "" });
    const shown = this.whole ? listed : listed.slice(0, FIRST_ROWS);
    const names = groups.flatMap(({ rows }) =>
      rows.filter(({ kind }) => chosen.includes(kind)).map(({ label }) => label),
    );
    const showAll = () => {
      this.whole = true;
    };
    return html`<h3>Solved flops</h3>
      ${
        chosen.length
          ? html`<p class="pn-solver-note">Only: ${names.join("; ").toLowerCase()}.${listed.length ? "" : " None is solved yet."}
              <button class="pn-link" @click=${() => this.#change({ texture: "" })}>Show all</button></p>`
          : nothing
      }
      <div class="pn-solver-holdings pn-flop-list">
        ${table(
          "Solved flops",
          [
            head("order", "Flop"),
            "Strategy",
            head("bet", this.#wager),
            head("ev", "EV"),
            head("equity", "Equity"),
          ],
          shown.map((row) => [
            html`<button data-flop=${row.flop} @click=${open(row.flop)}>${cards(row.flop)}</button>`,
            ...this.#cells(row),
          ]),
        )}
      </div>
      ${shown.length < listed.length ? html`<button class="pn-button" @click=${showAll}>List all ${listed.length}</button>` : nothing}`;
  }
}
