/** `<pn-keep-offline>`: the choice to keep all of the library on this device, with its size. */
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import {
  announce,
  type Download,
  type Holding,
  holding,
  keepEverything,
  stopKeepingEverything,
} from "../core/packs";
import { asWork } from "../core/work";
import { LightElement } from "./element";
import { checkField } from "./fields";
import { num } from "./format";

const size = (bytes: number) => (bytes < 1e6 ? `${num(bytes / 1e3)} kB` : `${num(bytes / 1e6, 1)} MB`);

// Saving takes minutes on a slow network, and outlasts the element that began it.
let saving: Promise<void> | undefined;
let trouble = "";

const lookAgain = () =>
  Promise.all([...document.querySelectorAll<KeepOffline>("pn-keep-offline")].map((each) => each.look()));

@customElement("pn-keep-offline")
export class KeepOffline extends LightElement {
  @state() private held?: Holding | null;

  override connectedCallback(): void {
    super.connectedCallback();
    void this.look();
  }

  /** Reads again what is on the device. */
  async look(): Promise<void> {
    this.held = await holding().catch(() => null);
  }

  override render() {
    const { held } = this;
    const busy = Boolean(saving);
    if (held === undefined) return nothing;
    if (!held)
      return html`<p class="pn-hint">This browser cannot keep the solved flops for offline use here.</p>`;
    const whole = held.kept === held.spots;
    const standing = whole
      ? "Every solved flop is on this device."
      : `${busy ? "Saving… " : ""}This device has the solved flops of ${held.kept} of the ${held.spots} spots. A spot is saved when you first use it; offline without it, the engine answers.`;
    const retry = html`<button class="pn-link" @click=${() => this.#choose(true)}>Fetch the rest</button>`;
    return html`${checkField(`Keep everything offline (${size(held.bytes)})`, held.everything || busy, (on) => this.#choose(on))}
      <p class="pn-hint" role="status">${standing} ${held.everything && !whole && !busy ? retry : nothing}</p>
      ${trouble && !whole ? html`<p class="pn-error" role="alert">${trouble}</p>` : nothing}`;
  }

  async #choose(everything: boolean): Promise<void> {
    if (this.held) this.held = { ...this.held, everything };
    const follow = (download: Download) => {
      announce(download);
      if (!download.received) void lookAgain();
    };
    const work = everything ? keepEverything(follow) : stopKeepingEverything();
    [saving, trouble] = [everything ? work : undefined, ""];
    try {
      await asWork(work);
    } catch (error) {
      const full = (error as Error).name === "QuotaExceededError";
      trouble = `Not everything was saved: ${full ? "the device is full" : "the files could not be loaded"}.`;
    }
    if (saving === work) saving = undefined;
    await lookAgain();
  }
}
