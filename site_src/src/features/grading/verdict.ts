/**
 * What follows a decision: `<pn-verdict .decision=${record}>`. The grade, each option's frequency and EV,
 * the reasons, the whole range on request, and the lesson that applies.
 *
 * Python is asked for the grade, the reasons and the range, unless `grade`, `why` and `range` bring them.
 */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Graded, StoredDecision, StoredOption, WholeRange, Why } from "../../core/api";
import { call } from "../../core/python";
import { pageUrl } from "../../core/site";
import { LightElement } from "../../ui/element";
import { pct, short, signed } from "../../ui/format";
import "../../ui/grade";
import "../../ui/grid";
import type { ActionKind } from "../../ui/grid-data";
import { studyLink } from "../../ui/study-link";

type Offer = Pick<StoredOption, "action" | "id" | "size">;

export const optionId = ({ id, action }: Offer): string => id ?? action;

export function optionLabel({ action, id, size }: Offer): string {
  const name = action[0].toUpperCase() + action.slice(1);
  if (id === "all-in") return "All-in";
  return size && (action === "bet" || action === "raise")
    ? `${name} ${action === "raise" ? "to " : ""}${short(size)}`
    : name;
}

/** The colour of each option. Sizes darken as they grow. */
export function optionKinds(options: Offer[]): ActionKind[] {
  const sized = options.filter(({ action, id }) => ["bet", "raise"].includes(action) && id !== "all-in");
  const shades = [[], [2], [1, 3], [1, 2, 4]][sized.length] ?? [1, 2, 3, 4];
  return options.map((option) => {
    if (sized.includes(option)) return `raise-${shades[sized.indexOf(option)] ?? 4}` as ActionKind;
    return (option.id === "all-in" ? "all-in" : option.action) as ActionKind;
  });
}

/** A whole range's strategy, or why there is none. */
export function rangeGrid(shown: WholeRange) {
  if (!shown.grid) return html`<p class="pn-hint">${shown.why}</p>`;
  const options = shown.grid.actions;
  const kinds = optionKinds(options);
  const actions = options.map((option, n) => ({ ...option, label: optionLabel(option), kind: kinds[n] }));
  const data = { ...shown.grid, actions: actions.reverse() };
  return html`<pn-grid .data=${data} .selected=${shown.cell ?? -1}></pn-grid>`;
}

const lessonName = (concept: string) =>
  ({ ev: "EV", icm: "ICM", "push-fold": "push/fold", "three-bets": "3-bets" })[concept] ??
  concept.replaceAll("-", " ");

@customElement("pn-verdict")
export class Verdict extends LightElement {
  @property({ attribute: false }) decision?: StoredDecision;
  @property({ attribute: false }) grade?: Graded;
  @property({ attribute: false }) why?: string;
  @property({ attribute: false }) range?: () => Promise<WholeRange>;
  /** The rolls of the dice that pick each option, by its id. */
  @property({ attribute: false }) rolls?: Record<string, [number, number]>;

  @state() private asked?: Graded;
  @state() private shown?: WholeRange | "waiting";
  @state() private askedWhy?: string;
  @state() private isReasoning = false;
  #reasoning?: AbortController;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#reasoning?.abort();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("decision")) return;
    this.asked = this.shown = this.askedWhy = undefined;
    this.#reasoning?.abort();
    if (this.decision && !this.grade) void this.#askGrade(this.decision);
    if (this.decision && this.why === undefined) void this.#askWhy(this.decision);
  }

  override render() {
    if (!this.decision) return nothing;
    const decision = this.decision.mild ? { ...this.decision, source: "none" } : this.decision;
    const { concept, reason, notes = [], off_tree, leaves_tree, source } = decision;
    const isSolved = source !== "thumb" && source !== "none";
    const remarks = [off_tree ? "" : reason, ...notes].filter(Boolean).join(" ");
    const leaving = html`<p class="pn-warning">The solution never does this with this hand, so the rest of the hand is off-tree and gets no grade.</p>`;
    return html`<pn-grade .grade=${this.grade ?? this.asked}></pn-grade>
      ${this.#options(decision)} ${this.#reasons()} ${leaves_tree ? leaving : nothing}
      ${remarks ? html`<p class="pn-hint">${remarks}</p>` : nothing}
      <div class="pn-verdict-links">
        ${
          isSolved
            ? html`<button class="pn-link" aria-expanded=${Boolean(this.shown)} @click=${this.toggleRange}>Whole range</button>`
            : nothing
        }
        ${decision.spot ? html`<a href=${studyLink(decision)}>Study</a>` : nothing}
        ${concept ? html`<a href=${pageUrl(`learn/${concept}/`)}>Learn: ${lessonName(concept)}</a>` : nothing}
      </div>
      ${this.#grid()}`;
  }

  toggleRange = async (): Promise<void> => {
    const decision = this.decision;
    this.shown = this.shown ? undefined : "waiting";
    if (!this.shown) return;
    const ask = this.range ?? (() => call("replay.range", { decision }));
    const answer = await ask().catch((error: Error) => ({ grid: null, why: error.message }));
    if (this.decision !== decision || !this.shown) return;
    this.shown = answer;
    await this.updateComplete;
    this.querySelector("pn-grid")?.scrollIntoView({ block: "nearest" });
  };

  async #askGrade(decision: StoredDecision): Promise<void> {
    const answer = await call("review.grades", { decisions: [decision] }).catch(() => {});
    if (this.decision === decision) this.asked = answer?.grades[0];
  }

  /** A stored decision may have to be solved again. Until then, the reasons are those of its record. */
  async #askWhy(decision: StoredDecision): Promise<void> {
    this.#reasoning = new AbortController();
    const { signal } = this.#reasoning;
    const onStep = ({ why }: Why) => {
      this.askedWhy = why;
    };
    this.isReasoning = true;
    await call("reasons.verdict", { decision }, { onStep, signal, background: true }).catch(() => {});
    if (!signal.aborted) this.isReasoning = false;
  }

  #reasons() {
    const why = this.why ?? this.askedWhy;
    const isAsked = this.why === undefined;
    if (!why && !(isAsked && this.isReasoning)) return nothing;
    return html`<p class="pn-reasons ${isAsked ? "asked" : ""}" aria-busy=${isAsked && this.isReasoning}>${why}</p>`;
  }

  #options({ options, chosen, dice, source, off_tree }: StoredDecision) {
    const kinds = optionKinds(options);
    const valued = options.some(({ ev }) => typeof ev === "number");
    if (source === "none")
      return html`<p>Played: <b>${optionLabel(options.find((one) => optionId(one) === chosen) ?? options[0])}</b></p>`;
    // Off the tree a hand has no frequencies, but each action still has its worth.
    if (off_tree && !valued) return nothing;
    const row = (option: StoredOption, index: number) => {
      const id = optionId(option);
      const roll = this.rolls?.[id];
      const fill = kinds[index] === "fold" ? "line" : kinds[index];
      return html`<tr class=${id === chosen ? "chosen" : ""} style="--fill:var(--pn-${fill});--share:${off_tree ? 0 : 100 * option.freq}%">
        <th scope="row">${optionLabel(option)}${id === chosen ? html` <small>played</small>` : nothing}${
          id === dice ? html` <small>dice</small>` : nothing
        }</th>
        ${this.rolls ? html`<td>${roll ? `${roll[0]}–${roll[1]}` : ""}</td>` : nothing}
        ${off_tree ? nothing : html`<td>${pct(option.freq, 0)}</td>`}
        ${valued ? html`<td>${typeof option.ev === "number" || option.action === "fold" ? signed(option.ev ?? 0) : ""}</td>` : nothing}
      </tr>`;
    };
    return html`<table class="pn-table pn-options">
      <thead><tr>
        <th scope="col">Option</th>${this.rolls ? html`<th scope="col">Rolls</th>` : nothing}
        ${off_tree ? nothing : html`<th scope="col">Frequency</th>`}${valued ? html`<th scope="col">EV, bb</th>` : nothing}
      </tr></thead>
      <tbody>${options.map(row)}</tbody>
    </table>`;
  }

  #grid() {
    const shown = this.shown;
    if (!shown) return nothing;
    if (shown === "waiting") return html`<progress aria-label="Working out the range"></progress>`;
    return rangeGrid(shown);
  }
}
