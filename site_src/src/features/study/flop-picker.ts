/** Three cards, picked, typed or drawn. Emits `pn-flop` with them as text. */
import { html, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { cardPicker, DECK, randomCards } from "../../ui/cards";
import { LightElement } from "../../ui/element";
import { textField } from "../../ui/fields";

const inOrder = (chosen: readonly string[]) => DECK.filter((card) => chosen.includes(card)).join("");

@customElement("pn-flop-picker")
export class FlopPicker extends LightElement {
  /** Text that could not be read, and why. */
  @property() value = "";
  @property() error?: string;

  @state() private text = "";
  @state() private chosen: string[] = [];

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("value")) this.text = this.value;
  }

  override render() {
    const type = (text: string) => {
      [this.text, this.chosen] = [text, []];
    };
    const submit = (event: Event) => {
      event.preventDefault();
      this.emit("pn-flop", this.text.trim());
    };
    const error = this.text === this.value ? this.error : undefined;
    return html`${cardPicker("Cards for the flop", this.#pick, { chosen: this.chosen })}
      <form class="pn-study-entry" @submit=${submit}>
        ${textField("Flop", this.text, type, { name: "flop", placeholder: "Ks 9d 4c, or K94r", error })}
        <button class="pn-button" ?disabled=${!this.text.trim()}>Deal</button>
        <button class="pn-button primary" type="button" @click=${() => this.emit("pn-flop", inOrder(randomCards(3)))}>Random</button>
      </form>`;
  }

  #pick = (card: string): void => {
    const { chosen } = this;
    this.chosen = chosen.includes(card)
      ? chosen.filter((other) => other !== card)
      : [...chosen.slice(0, 2), card];
    this.text = this.chosen.join(" ");
    if (this.chosen.length === 3) this.emit("pn-flop", inOrder(this.chosen));
  };
}
