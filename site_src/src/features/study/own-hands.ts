/** The player's imported hands that reached a decision, the costliest first. */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { pageUrl } from "../../core/site";
import { cards } from "../../ui/cards";
import { LightElement } from "../../ui/element";
import { counted, num } from "../../ui/format";
import type { Fields } from "../../ui/tool";
import type { Row } from "../hands/store";
import { textOf } from "./asked";
import { hint } from "./pane";

interface Found {
  imported: number;
  count: number;
  costliest: Row[];
}

const SHOWN = 6;
const lost = ({ summary }: Row) => summary?.lost ?? 0;

/** The code that reads hands loads only for a player who looks here. */
async function find(filters: Fields): Promise<Found> {
  const [{ rowTest }, { eachChunk, hands }] = await Promise.all([
    import("../hands/filters"),
    import("../hands/store"),
  ]);
  const found: Found = { imported: await hands.count(), count: 0, costliest: [] };
  if (!found.imported) return found;
  const passes = await rowTest(filters);
  await eachChunk((rows) => {
    const own = rows.filter(passes);
    found.count += own.length;
    found.costliest = [...found.costliest, ...own].sort((a, b) => lost(b) - lost(a)).slice(0, SHOWN);
  });
  return found;
}

@customElement("pn-own-hands")
export class OwnHands extends LightElement {
  /** Of the hand list. */
  @property({ attribute: false, hasChanged: (a: Fields, b: Fields) => textOf(a) !== textOf(b) })
  filters: Fields = {};
  /** Names the decision in that list. */
  @property() label = "";

  @state() private found?: Found;
  @state() private trouble = "";

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("filters")) void this.#load(this.filters);
  }

  override render() {
    const { found, filters } = this;
    if (this.trouble) return html`<p class="pn-error">${this.trouble}</p>`;
    if (!found) return hint("Looking through your hands…");
    if (!found.imported)
      return html`<p class="pn-note"><a href=${pageUrl("hands/")}>Import your hands</a> to see how you play this decision. They stay on this device.</p>`;
    if (!found.count) return html`<p class="pn-note">None of your analysed hands gets to this decision.</p>`;
    const item = (row: Row) =>
      html`<li><a href=${pageUrl("hands/", { hand: row.key })}>
        <span>${cards(row.cards)} <b>${row.position}</b> ${cards(row.board)}</span>
        <span>${num(lost(row), 2)} bb lost in the hand</span></a></li>`;
    return html`<div class="pn-study-line">
        <span><b>${counted(found.count, "hand")}</b> of yours got here, ${filters.line ? "on any board and " : ""}at any depth.</span>
        <a class="pn-button" href=${pageUrl("hands/", { ...filters, title: this.label, sort: "lost" })}>Open them</a>
        ${filters.line ? nothing : html`<a class="pn-button" href=${pageUrl("hands/spots/", filters)}>Your play beside the chart</a>`}
      </div>
      <ul class="pn-own-hands">${found.costliest.map(item)}</ul>`;
  }

  async #load(filters: Fields): Promise<void> {
    [this.found, this.trouble] = [undefined, ""];
    const found = await find(filters).catch((error: Error) => error.message);
    if (textOf(filters) !== textOf(this.filters)) return;
    if (typeof found === "string") this.trouble = found;
    else this.found = found;
  }
}
