/** Why one hand goes all in or folds, and its EV against stack size: `<pn-why .question>`. */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { EvByStack, PushFoldWhyFields, ReshoveWhyFields, WhyResult } from "../../core/api";
import { call } from "../../core/python";
import { LightElement } from "../../ui/element";
import { type Choice, chips } from "../../ui/fields";
import { table } from "../../ui/figures";
import { num, pct, signed } from "../../ui/format";
import "../../ui/plot";
import type { PlotData } from "../../ui/plot";
import { MONEY, placesFor } from "./answers";

export type TableArea = "pushfold" | "reshove";

const PLOTS: Choice[] = [
  ["", "No plot"],
  ["seat", "This stack"],
  ["all", "All stacks"],
];
/** Arrow keys pass over hands that nobody is asking about. */
const PAUSE_MS = 120;

@customElement("pn-why")
export class WhyThisHand extends LightElement {
  /** Whose `explain` and `by_stack` to ask. */
  @property() area: TableArea = "pushfold";
  /** Whether the table and the plot are in prize money. */
  @property({ type: Boolean }) money = false;
  /** The request as JSON, so that an unchanged one is not asked again. Blank while the table is unsolved. */
  @property() question = "";
  /** Which stacks the plot varies; blank for no plot. Changes are sent as `pn-plot-change`. */
  @property() vary = "";

  @state() private why?: WhyResult;
  @state() private line?: EvByStack;
  @state() private error = "";
  @state() private waiting = true;
  #job?: AbortController;
  #timer = 0;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#halt();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("question") && !changed.has("vary")) return;
    this.#halt();
    [this.line, this.error] = [undefined, ""];
    if (changed.has("question")) this.waiting = true;
    if (this.question) this.#timer = setTimeout(() => this.#ask(), PAUSE_MS);
  }

  override render() {
    if (this.error) return html`<p class="pn-error" role="alert">${this.error}</p>`;
    const { why, line } = this;
    if (!why) return html`<p class="pn-note" aria-busy="true">Working out why…</p>`;
    const unit = this.money && { unit: MONEY };
    const busy = this.waiting || Boolean(this.vary && !line?.done);
    return html`<section class="pn-panel" data-answer=${this.waiting ? "lagging" : "current"} aria-busy=${busy}>
      <div class="pn-result">
        <h2 class="pn-heading">Why ${why.hand}</h2>
        <p class="pn-reason">${why.summary.join(" ")}</p>
        ${cases({ ...why, ...unit })}
      </div>
      <span class="pn-label">Plot its EV against</span>
      ${chips("Plot its EV against", this.vary, PLOTS, (vary) => this.emit("pn-plot-change", vary))}
      ${this.vary && !line?.done ? html`<progress aria-label="Plot progress" value=${line?.progress ?? nothing}></progress>` : nothing}
      ${line?.ev.length ? html`<pn-plot .data=${plot({ ...line, ...unit }, this.vary)}></pn-plot>` : nothing}
      ${line?.ev.length && line.note ? html`<p class="pn-note">${line.note}</p>` : nothing}
    </section>`;
  }

  async #ask(): Promise<void> {
    this.#job = new AbortController();
    const { signal } = this.#job;
    const request: PushFoldWhyFields & ReshoveWhyFields = JSON.parse(this.question);
    const onStep = (line: EvByStack) => {
      this.line = line;
    };
    try {
      if (this.waiting) this.why = await call(`${this.area}.explain`, request, { signal });
      this.waiting = false;
      if (this.vary) await call(`${this.area}.by_stack`, { ...request, vary: this.vary }, { signal, onStep });
    } catch (error) {
      if (!signal.aborted) this.error = (error as Error).message;
    }
  }

  #halt(): void {
    clearTimeout(this.#timer);
    this.#job?.abort();
  }
}

function cases({ cases, callers, unit, ev, all_in_value, fold_value }: WhyResult) {
  const places = Math.min(placesFor(ev * unit.scale), placesFor(fold_value * unit.scale) + 2);
  const worth = (value: number) => [
    num(value * unit.scale, places),
    signed((value - fold_value) * unit.scale, places),
  ];
  const rows = [
    ...cases.map(({ label, chance, value }) => [label, pct(chance), ...worth(value)]),
    ["On average", "", ...worth(all_in_value).map((text) => html`<b>${text}</b>`)],
    ["Folding", "", worth(fold_value)[0], ""],
  ];
  const joining = callers.map(({ name, chance }) => `${name} ${pct(chance)}`).join(", ");
  return html`${table("What can happen", ["", "Chance", "Worth", "Against folding"], rows)}
    <p class="pn-note">Worth is after the hand, in ${unit.name.replace(/^in /, "")}. ${joining && `All in too: ${joining}.`}</p>`;
}

const plot = ({ hand, label, unit, stack_bb, ev, current_bb }: EvByStack, vary: string): PlotData => ({
  label: `${label} with ${hand}: EV against stack size`,
  xLabel: vary === "all" ? "Every stack, bb" : "This stack, bb",
  yLabel: `EV, ${unit.name}`,
  x: stack_bb,
  series: [{ label: hand, y: ev.map((value) => value * unit.scale) }],
  mark: current_bb,
  withZero: true,
  height: 200,
});
