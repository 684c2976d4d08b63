/** Why the solution plays the chosen hand as it does. */
import { html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { PostflopFields } from "../../core/api";
import { cards } from "../../ui/cards";
import { LightElement } from "../../ui/element";
import { CELL_NAMES } from "../../ui/grid-data";
import { Asked } from "./asked";
import type { Screen } from "./pane";

@customElement("pn-hand-why")
export class HandWhy extends LightElement {
  @property({ attribute: false }) decision!: PostflopFields;
  @property() hand = "";

  #reasons = new Asked(this, "study.why", true);

  protected override willUpdate(): void {
    this.#reasons.ask({ ...this.decision, hand: this.hand });
  }

  override render() {
    const { combo, why } = this.#reasons.current ?? {};
    return why ? html`<p class="pn-reasons">${combo ? cards(combo) : nothing} ${why}</p>` : nothing;
  }
}

/** It stays asked, but out of sight, while the mouse shows another hand. */
export const handWhy = ({ fields: { hand }, cell }: Screen, decision: PostflopFields) =>
  CELL_NAMES.includes(hand)
    ? html`<pn-hand-why .decision=${decision} .hand=${hand} ?hidden=${CELL_NAMES[cell] !== hand}></pn-hand-why>`
    : nothing;
