/** The Train page: the menu of drills or, where the address names one, the table. */
import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { ROUTE } from "../../core/navigation";
import { call } from "../../core/python";
import { settings } from "../../core/settings";
import { readFragment } from "../../core/site";
import { menu } from "./play/menu";
import "./play/play";
import { played } from "../../store/collections";
import { LightElement } from "../../ui/element";
import { startOf } from "../../ui/start";
import type { Fields } from "../../ui/tool";
import { listen, redrawOnChange } from "../../ui/watch";
import { preferences } from "./play/preferences";
import { dueNow } from "./schedule";

const OF_ANY_GAME = ["full", "preflop", "postflop"];

/** Only for a link that names nothing but its drill: any seat or spot in one may be another game's. */
function inOwnGame(linked: Fields): Fields {
  const { game } = settings.value;
  const isBare = Object.keys(linked).length === 1 && OF_ANY_GAME.includes(linked.drill);
  return game && isBare ? { ...linked, stack: game } : linked;
}

@customElement("pn-trainer")
export class Trainer extends LightElement {
  @state() private fields?: Fields;
  @state() private due = 0;
  #path = "";

  constructor() {
    super();
    redrawOnChange(this, preferences);
    redrawOnChange(this, settings);
    listen(this, window, ROUTE, this.#followAddress);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#path = location.pathname;
    this.#followAddress();
  }

  override render() {
    if (this.fields)
      return keyed(JSON.stringify(this.fields), html`<pn-play .fields=${this.fields}></pn-play>`);
    return menu(startOf<"trainer.menu">(this).result, this.due);
  }

  #followAddress = (): void => {
    if (location.pathname !== this.#path) return;
    const { level, dice } = preferences.value;
    const linked = inOwnGame(readFragment() ?? {});
    this.fields = linked.drill ? { level, dice: dice ? "1" : "", ...linked } : undefined;
    if (!this.fields) this.#getReady().catch(() => {}); // Any trouble shows once a drill starts.
  };

  /** While the player chooses, a first deal loads the code and the charts that most drills need. */
  async #getReady(): Promise<void> {
    if (await played.count()) this.due = (await dueNow()).due;
    if (!this.fields) await call("trainer.play", { drill: "full", game: settings.value.game, seed: 0 });
  }
}
