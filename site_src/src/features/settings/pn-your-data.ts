/** Settings > Your data: what this browser holds, and export, import and erase. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { asWork } from "../../core/work";
import {
  counts,
  eraseAll,
  exportAll,
  importAll,
  type Restored,
  SECTIONS,
  sectionOf,
} from "../../store/backup";
import { StorageBlocked } from "../../store/database";
import { emptyAppHint, installsApart, stepsUrl } from "../../store/moving";
import { asImport } from "../../store/unfinished";
import { download } from "../../ui/download";
import { LightElement } from "../../ui/element";
import { counted } from "../../ui/format";
import { onChange } from "../../ui/watch";
import { loadAnalysis } from "../hands/load-analysis";
import { reportPreparers } from "./prepared-reports";

const listed = (parts: string[]) => new Intl.ListFormat("en-GB").format(parts);

const amounts = (numbers: number[]) =>
  SECTIONS.flatMap(({ nouns }, index) => (numbers[index] ? [counted(numbers[index], ...nouns)] : []));

function summary({ added, known, local }: Restored): string {
  const parts = [...amounts(added), ...(local ? ["settings, saved spots or progress"] : [])];
  if (!parts.length) return "This browser already has everything in that backup.";
  return `Added ${listed(parts)}.${known ? ` ${counted(known, "record was", "records were")} here already.` : ""}`;
}

@customElement("pn-your-data")
export class YourData extends LightElement {
  /** Beside the steps for moving to an installed app: export and import alone. */
  @property({ type: Boolean }) moving = false;

  @state() private held?: string[];
  /** Undefined where the browser does not say. */
  @state() private persistent?: boolean;
  @state() private blocked = false;
  @state() private refused = false;
  @state() private busy = "";
  @state() private share?: number;
  @state() private outcome = "";
  @state() private problem = "";
  @state() private confirming = false;

  constructor() {
    super();
    const collections = SECTIONS.map(({ collection }) => collection);
    onChange(this, collections, () => this.busy || this.#look());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.#look();
  }

  override render() {
    if (this.blocked)
      return html`<p class="pn-hint">There is nothing to export while storage is blocked.</p>`;
    const busy = Boolean(this.busy);
    const held = this.held?.length ? listed(this.held) : "no hands or puzzles yet";
    const erase = html`<button class="pn-button" ?disabled=${busy} aria-expanded=${this.confirming}
      @click=${() => this.#confirm(!this.confirming)}>Erase everything</button>`;
    return html`<p class="pn-held">${this.held ? `This browser holds ${held}.` : "…"}</p>
      <div class="pn-row">
        <button class="pn-button primary" ?disabled=${busy} @click=${this.#export}>Export a backup</button>
        <button class="pn-button" ?disabled=${busy} @click=${() => this.querySelector("input")?.click()}>
          Import a backup</button>
        ${this.moving ? nothing : erase}
        <input type="file" hidden @change=${this.#import} />
      </div>
      ${this.confirming ? this.#question() : nothing}
      <div class="pn-status" role="status">
        ${busy ? html`<progress aria-label="Progress" value=${this.share ?? nothing}></progress>${this.busy}` : this.outcome}
      </div>
      ${this.problem ? html`<p class="pn-error" role="alert">${this.problem}</p>` : nothing}
      ${this.moving ? nothing : this.#advice()}`;
  }

  #question() {
    return html`<div class="pn-panel" role="group" aria-label="Erase everything">
      Erase ${listed([...(this.held ?? []), "your settings", "saved spots", "progress in the course"])} from this browser? Only a backup can
      bring them back.
      <div class="pn-row">
        <button class="pn-button pn-danger" @click=${this.#erase}>Yes, erase</button>
        <button class="pn-button" @click=${() => this.#confirm(false)}>Keep them</button>
      </div>
    </div>`;
  }

  #advice() {
    const steps = html`<p class="pn-hint">An app installed from Safari starts empty.
      <a href=${stepsUrl()}>Install it, and take your data along</a></p>`;
    return html`${installsApart ? steps : nothing} ${this.held?.length === 0 ? emptyAppHint() : nothing} ${this.#persistence()}`;
  }

  #persistence() {
    if (this.persistent === undefined) return nothing;
    if (this.persistent)
      return html`<p class="pn-hint">The browser has agreed not to clear this data by itself.</p>`;
    return html`<p class="pn-hint">
      ${
        this.refused
          ? "The browser declined to keep this data for good. Most agree once the site is installed as an app."
          : "The browser may clear this data if the device runs short of space."
      }
      <button class="pn-link" @click=${this.#persist}>Ask it to keep the data</button></p>`;
  }

  #confirm(confirming: boolean): void {
    this.confirming = confirming;
  }

  #persist = async () => {
    this.persistent = await navigator.storage.persist();
    this.refused = !this.persistent;
  };

  #export = () =>
    this.#run("Exporting…", async () => {
      const name = `pocketnash-${new Date().toLocaleDateString("sv")}.jsonl.gz`; // Swedish dates are ISO's.
      download(name, [await exportAll(this.#progress)]);
      return `The backup is ${name}, among your downloads.`;
    });

  #import = async (event: Event) => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) await this.#run("Importing…", () => asImport("backup", () => this.#restore(file)));
    input.value = ""; // So that the same file can be chosen again.
  };

  async #restore(file: Blob): Promise<string> {
    const restored = await importAll(file, this.#progress, await reportPreparers());
    // Some of the hands may have been exported before their analysis was over.
    if (restored.added[sectionOf("imported")]) (await loadAnalysis()).wake();
    return summary(restored);
  }

  #erase = () =>
    this.#run("Erasing…", async () => {
      await eraseAll();
      return "Everything was erased.";
    });

  #progress = (share: number) => {
    this.share = share;
  };

  async #run(label: string, work: () => Promise<string>): Promise<void> {
    Object.assign(this, { busy: label, share: undefined, outcome: "", problem: "", confirming: false });
    try {
      this.outcome = await asWork(work());
    } catch (error) {
      this.problem = (error as Error).message;
    }
    await this.#look();
    this.busy = "";
  }

  async #look(): Promise<void> {
    try {
      this.held = amounts(await counts());
      this.persistent = await navigator.storage?.persisted?.();
    } catch (error) {
      this.blocked = error instanceof StorageBlocked;
      this.problem ||= (error as Error).message;
    }
  }
}
