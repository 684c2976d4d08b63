/** The legal moves that the menu lacks. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { PreflopMoves } from "../../core/api";
import { LightElement } from "../../ui/element";
import { textField } from "../../ui/fields";
import { capitalized, short } from "../../ui/format";
import { section } from "../../ui/table-form/prize-tool";

/** Emits `pn-move` with the move's word. */
@customElement("pn-other-move")
export class OtherMove extends LightElement {
  @property() seat = "";
  @property() verb = "raise";
  @property({ attribute: false }) moves!: PreflopMoves;

  @state() private size = "";

  override render() {
    const { others, raises } = this.moves;
    if (!others.length && !raises.length) return nothing;
    const buttons = others.map(
      ({ word, name }) =>
        html`<button class="pn-button" @click=${() => this.emit("pn-move", word)}>${name}</button>`,
    );
    return section(
      `Another move for ${this.seat}`,
      html`<div class="pn-row">${buttons}</div>${raises.length ? this.#raise(raises) : nothing}`,
      true,
    );
  }

  #raise([least, most]: number[]) {
    const submit = (event: Event) => {
      event.preventDefault();
      // A line's commas and spaces separate its words.
      this.emit("pn-move", `${this.verb}:${this.size.replace(",", ".").replaceAll(" ", "")}`);
    };
    const type = (text: string) => {
      this.size = text;
    };
    return html`<form class="pn-save" @submit=${submit}>
      ${textField(`${this.verb === "bet" ? "Bet" : "Raise to"}, in bb`, this.size, type, { numeric: true, placeholder: `${short(least)} to ${short(most)}` })}
      <button class="pn-button" ?disabled=${!this.size.trim()}>${capitalized(this.verb)}</button>
    </form>`;
  }
}
