/** The hand that a link holds: `<pn-shared-hand link>`. It is graded here, and never stored. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { call } from "../../core/python";
import { LightElement } from "../../ui/element";
import { short } from "../../ui/format";
import { loadWhileShown } from "../../ui/loading";
import "./hand-replay";
import { Stage, type StoredHand, toReview } from "./store";

@customElement("pn-shared-hand")
export class SharedHandView extends LightElement {
  @property() link = "";

  @state() private hand?: StoredHand;
  @state() private progress?: number;
  @state() private trouble = "";

  constructor() {
    super();
    loadWhileShown(this, this.#load, (message) => {
      this.trouble = message;
    });
  }

  override render() {
    const { hand, trouble } = this;
    if (!hand && trouble) return html`<p class="pn-error" role="alert">${trouble}</p>`;
    if (!hand)
      return html`<div class="pn-status"><progress aria-label="Progress"></progress> Opening the hand…</div>`;
    const payouts = hand.payouts?.map((prize) => short(prize)).join(" / ");
    return html`<pn-hand-replay shared .hand=${hand} .progress=${this.progress} trouble=${trouble}></pn-hand-replay>
      <p class="pn-hint">This hand was shared with you. It is not saved, and counts in none of your results.
        ${payouts ? `Payouts: ${payouts}.` : nothing}</p>`;
  }

  async #load(signal: AbortSignal): Promise<void> {
    const hand: StoredHand = await call("hands.shared", { link: this.link }, { signal });
    this.hand = hand;
    const onStep = ({ progress }: { progress: number }) => {
      this.progress = progress < 1 ? progress : undefined;
    };
    for (const until of ["preflop", "river"] as const) {
      const answer = await call("review.hands", { hands: [toReview(hand)], until }, { signal, onStep });
      const [{ complete, decisions, error }] = answer.hands;
      const stage = complete ? Stage.done : Stage.preflop;
      this.hand = { ...hand, row: { ...hand.row, stage }, review: { decisions, error } };
      if (complete) return;
    }
  }
}
