/** An imported or shared hand at the table, with the tools that open it and its copies: `<pn-hand-replay .hand .at>`. */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { HandCopies, LinksFields, StoredDecision, ToolLink } from "../../core/api";
import { call } from "../../core/python";
import { pageUrl } from "../../core/site";
import { cards } from "../../ui/cards";
import "../../ui/copy";
import { LightElement } from "../../ui/element";
import "./replayer";
import { origin, potOf, result } from "./rows";
import { Stage, type StoredHand, toReview } from "./store";

const NO_DECISIONS: StoredDecision[] = [];

const questionOf = (hand?: StoredHand) => JSON.stringify(hand && toReview(hand));

@customElement("pn-hand-replay")
export class HandReplay extends LightElement {
  @property({ attribute: false }) hand!: StoredHand;
  @property({ attribute: false }) at?: number;
  /** Why the hand's analysis stopped. */
  @property() trouble = "";
  /** The share of its analysis that is done, if that is known. */
  @property({ attribute: false }) progress?: number;
  /** The hand came in a link: it has no names, and is not stored. */
  @property({ type: Boolean }) shared = false;

  @state() private links: ToolLink[] = [];
  /** Whether `links` are still those of an earlier step. */
  @state() private relinking = false;
  @state() private copies?: HandCopies;

  #linking?: AbortController;
  #step?: number | null;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#linking?.abort();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("hand") || questionOf(changed.get("hand")) === questionOf(this.hand)) return;
    void this.#findCopies();
    if (this.#step !== undefined) void this.#findLinks(this.#step);
  }

  override render() {
    const { row, record, review } = this.hand;
    const isWorking = row.stage !== Stage.done && !this.trouble;
    const [, ...otherBoards] = record.boards;
    const open = this.links.map(
      ({ tool, label, fields }) =>
        html`<a class="pn-button" href=${this.relinking ? nothing : pageUrl(tool, fields)}>${label}</a>`,
    );
    // After the flop the links hold solved ranges, which can take seconds.
    if (this.relinking && !open.length)
      open.push(html`<span class="pn-hint">Preparing the calculators…</span>`);
    const solving = html`<div class="pn-solving"><small>Solving…</small>
      <progress aria-label="Analysis" value=${this.progress || nothing}></progress></div>`;
    return html`<p class="pn-hand-title">${cards(row.cards)} <b>${row.position}</b> ${potOf(row)} ${result(row)}
        <small>${origin(row)}${record.id ? ` · #${record.id}` : ""}</small></p>
      <pn-replayer ?names=${!this.shared} ?unsaved=${this.shared} .record=${record} .decisions=${review?.decisions ?? NO_DECISIONS}
        .at=${this.at} .extra=${() => open} .pending=${isWorking ? solving : nothing} missing=${isWorking ? "Its grade is being worked out." : ""}
        @pn-step=${(event: CustomEvent) => this.#findLinks(event.detail)}></pn-replayer>
      ${this.trouble ? html`<p class="pn-error" role="alert">${this.trouble}</p>` : nothing}
      ${review?.error ? html`<p class="pn-warning">This hand has no grades: ${review.error}</p>` : nothing}
      ${otherBoards.map((board) => html`<p class="pn-hint">Also run with ${cards(board)}</p>`)}
      ${this.#copyButtons()}`;
  }

  #copyButtons() {
    const { copies } = this;
    const button = (label: string, text?: string) =>
      html`<button class="pn-button" data-copy=${text ?? nothing} ?disabled=${!text}>${label}</button>`;
    return html`<div class="pn-row">
      ${button("Copy as text", copies?.text)}
      ${button("Copy link", copies && pageUrl("hands/", { shared: copies.link }))}
      ${this.shared ? nothing : html`<span class="pn-hint">Neither has names or your note.</span>`}
    </div>`;
  }

  /** Ahead of the tap, since Safari lets a page copy only at once. A damaged hand has none, and its replayer says why. */
  async #findCopies(): Promise<void> {
    const hand = this.hand;
    this.copies = undefined;
    const copies = await call("hands.share", toReview(hand)).catch(() => undefined);
    if (questionOf(hand) === questionOf(this.hand)) this.copies = copies;
  }

  async #findLinks(at: number | null): Promise<void> {
    [this.#step, this.relinking] = [at, true];
    this.#linking?.abort();
    this.#linking = new AbortController();
    const { signal } = this.#linking;
    const request: LinksFields = { ...toReview(this.hand), at };
    const answer = await call("review.links", request, { signal }).catch(() => {});
    if (!signal.aborted) [this.links, this.relinking] = [answer?.links ?? [], false];
  }
}
