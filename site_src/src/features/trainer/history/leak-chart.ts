/** The solution for the whole range at one of a leak's decisions: `<pn-leak-chart .example>`. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { DecisionKey, StoredDecision, WholeRange } from "../../../core/api";
import { call } from "../../../core/python";
import { played } from "../../../store/collections";
import { cards } from "../../../ui/cards";
import { LightElement } from "../../../ui/element";
import { loadWhileShown } from "../../../ui/loading";
import { rangeGrid } from "../../grading/verdict";
import { getHand } from "../../hands/store";

async function decisionAt({ hand, at }: DecisionKey): Promise<StoredDecision> {
  const decisions = (await played.get(hand))?.decisions ?? (await getHand(hand))?.review?.decisions;
  const decision = decisions?.find((one) => one.at === at);
  if (!decision) throw new Error("That hand is no longer stored in this browser.");
  return decision;
}

@customElement("pn-leak-chart")
export class LeakChart extends LightElement {
  @property({ attribute: false }) example!: DecisionKey;

  @state() private decision?: StoredDecision;
  @state() private range?: WholeRange;

  constructor() {
    super();
    loadWhileShown(this, this.#load, (message) => {
      this.range = { grid: null, why: message };
    });
  }

  override render() {
    const { decision, range } = this;
    if (!range)
      return html`<div class="pn-status"><progress aria-label="Progress"></progress> Working out the range…</div>`;
    if (!decision) return rangeGrid(range);
    const { hand, board, notes = [] } = decision;
    return html`<p class="pn-hint">The solution where you held ${cards(hand)}${board ? html` on ${cards(board)}` : nothing},
        one of these mistakes. ${notes.join(" ")}</p>
      ${rangeGrid(range)}`;
  }

  async #load(signal: AbortSignal): Promise<void> {
    this.decision = await decisionAt(this.example);
    this.range = await call("replay.range", { decision: this.decision }, { signal });
  }
}
