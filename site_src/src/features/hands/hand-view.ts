/** One imported hand: its replay, its note and its payouts. `<pn-hand key at>` */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { toast } from "../../core/toast";
import { handNoteKey } from "../../store/notes";
import { LightElement } from "../../ui/element";
import "../../ui/note";
import { analyseNow } from "./analysis";
import "./hand-replay";
import { wanted } from "./prize-form";
import "./rake-form";
import { getHand, hands, Stage, type StoredHand } from "./store";

@customElement("pn-hand")
export class HandView extends LightElement {
  @property() key = "";
  @property({ attribute: false }) at?: number;

  /** Null if there is no such hand. */
  @state() private hand?: StoredHand | null;
  @state() private trouble = "";
  @state() private progress?: number;

  #analysing?: AbortController;
  #stopWatching = () => {};

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopWatching = hands.watch(() => void this.#load());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching();
    this.#analysing?.abort();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("key")) void this.#load();
  }

  override render() {
    const hand = this.hand;
    const trouble = this.trouble ? html`<p class="pn-error" role="alert">${this.trouble}</p>` : nothing;
    if (hand === null) return html`<p>This hand is not stored in this browser. It may have been deleted.</p>`;
    if (!hand) return trouble;
    const ask = () => this.querySelector<HTMLElement>("pn-prize-form input")?.focus();
    return html`${wanted(hand) ? html`<p class="pn-warning">No grade yet: <button class="pn-link" @click=${ask}>give ${wanted(hand)}</button></p>` : nothing}
      <pn-hand-replay .hand=${hand} .at=${this.at} .progress=${this.progress} trouble=${this.trouble}></pn-hand-replay>
      ${hand.row.tournament ? html`<pn-prize-form .hand=${hand}></pn-prize-form>` : html`<pn-rake-form .hand=${hand}></pn-rake-form>`}
      <pn-note tagged key=${handNoteKey(this.key)}></pn-note>
      <div class="pn-row"><button class="pn-button" @click=${this.#delete}>Delete this hand</button></div>`;
  }

  async #load(): Promise<void> {
    try {
      const hand = (await getHand(this.key)) ?? null;
      if (!this.isConnected || JSON.stringify(hand) === JSON.stringify(this.hand)) return;
      const isNew = !this.hand || !hand?.row.stage || this.hand.row.stage === Stage.done;
      this.hand = hand;
      if (hand && isNew && hand.row.stage !== Stage.done) await this.#analyse();
    } catch (error) {
      if ((error as Error).name !== "AbortError") this.trouble = (error as Error).message;
    }
  }

  #analyse(): Promise<void> {
    this.#analysing?.abort();
    this.#analysing = new AbortController();
    this.trouble = "";
    this.progress = undefined;
    return analyseNow(this.key, this.#analysing.signal, ({ progress }) => {
      this.progress = progress < 1 ? progress : undefined;
    });
  }

  #delete = async (): Promise<void> => {
    if (!confirm("Delete this hand from this browser?")) return;
    try {
      await hands.delete([this.key]);
    } catch {
      return; // The store has told the player.
    }
    toast("The hand was deleted.");
    this.emit("pn-deleted", this.key);
  };
}
