/**
 * The postflop solver. Its link has the keys board, oop, ip, pot and stack; sizes, max_raises, all_in_at and
 * such as turn_ip_bets; chip, lines, locks and target; payoff, with the keys of a rake or a tournament's
 * table (`StakeForm`); and line, only, compare, file, oop_seat and ip_seat, which choose what is shown.
 */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { RangeReading } from "../../core/api";
import { budget } from "../../core/device";
import { call, python } from "../../core/python";
import { pageUrl } from "../../core/site";
import type { CardField } from "../../ui/card-field";
import { type Choice, checkField, selectField } from "../../ui/fields";
import { num } from "../../ui/format";
import { type Fields, Tool } from "../../ui/tool";
import "./node";
import type { SolverAnswer, SolverFields, TreeNode } from "../../core/api";
import { openFile, saveSolve } from "./files";
import { PLAYERS, spotForm } from "./form";
import { box, type Form, type Preset, type StakePresets } from "./form-parts";
import { waiting } from "./in-chips";
import { type LockRequest, lockList } from "./lock";
import { nodeTools, plain } from "./node-tools";
import { MORE_PRIZE_KEYS } from "./stakes";
import { standing } from "./status";

const BESIDE_THE_ANSWER = "(min-width: 60em)";
const FINE_KEYS = ["target", "chip", "lines"];
const LOCK_LOST =
  "A lock belongs to the board and sizes that it was made with. Go back to those, or unlock it.";
const EXAMPLE_CARDS = "The ranges are an example. Set them, the board and the pot to fit your hand.";

/** Equal for two forms that describe one spot, whatever part of it they show. */
function spotKey({ line, only, compare, target, oop_seat, ip_seat, ...spot }: Fields): string {
  return JSON.stringify(
    Object.entries(spot)
      .filter(([, value]) => value)
      .sort(),
  );
}

@customElement("pn-solver")
export class SolverTool extends Tool<"explorer.show"> {
  @property({ type: Object }) presets: Record<string, Preset> = {};
  @property({ type: Array }) spots: Preset[] = [];
  @property({ type: Object }) stakes: StakePresets = { rakes: {}, payouts: {} };
  /** Of the example's ranges, by their text. */
  @property({ type: Object }) readings: Record<string, RangeReading> = {};
  /** The limits on memory to choose from, in megabytes. */
  @property({ type: Array }) budgets: number[] = [];
  @property({ type: Number }) finest = 0;
  /** What each press of Sharpen leaves of the exploitability. */
  @property({ type: Number }) sharper = 1;

  @state() private apart = false;
  @state() private plotted = false;
  /** What is being done with a file, or what went wrong with one. */
  @state() private filing: { busy?: string; error?: string } = {};

  /** The last press of Solve or Stop, which holds until the spot changes. */
  #order = { spot: "", action: "" };
  /** The spots that the latest answer and the latest node are for. */
  #answered = "";
  #drawn: { spot: string; line: string; node: TreeNode | null } = { spot: "", line: "", node: null };

  protected override request(fields: Fields): SolverFields {
    const action = this.#order.spot === spotKey(fields) ? this.#order.action : "";
    return { ...fields, action, ...budget };
  }

  /** A table from the ICM calculator comes without cards, so it starts with the example's. */
  protected override fromLink(fields: Fields): Fields {
    const { board, oop, ip } = this.example;
    const bare = fields.payoff === "icm" && !fields.board && !fields.oop && !fields.ip;
    return bare ? { ...fields, board, oop, ip } : fields;
  }

  /** A step without a node leaves the last one standing, which must then be of this line. */
  protected override holdsAnswer({ node }: SolverAnswer): boolean {
    return node !== undefined || this.#drawn.line === (this.fields.line ?? "");
  }

  /** Any other state tells of what Python holds at the moment, and so does a file that is not open. */
  protected override lasts({ state, file_lost }: SolverAnswer): boolean {
    return state === "solved" && !file_lost && !this.request(this.fields).action;
  }

  /** The example itself, so that the first step into its tree is quick. */
  protected override warmUp(): SolverFields {
    return this.request(this.fields);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("fields") && this.filing.error) this.filing = {};
    if (!changed.has("result")) return;
    const fields = this.hasUpdated ? this.fields : this.example;
    const { node } = this.result;
    this.#answered = spotKey(fields);
    if (node !== undefined) this.#drawn = { spot: this.#answered, line: fields.line ?? "", node };
  }

  protected override firstUpdated(): void {
    if (matchMedia(BESIDE_THE_ANSWER).matches) this.#reveal(".pn-solver-spot");
  }

  protected override updated(changed?: PropertyValues): void {
    super.updated();
    this.dataset.state = this.result.state;
    const field = changed?.has("problem") && this.problem?.field;
    if (field && field !== "locks") this.#reveal(".pn-solver-spot");
    if (field && FINE_KEYS.includes(field)) this.#reveal(".pn-solver-fine");
    if (field && MORE_PRIZE_KEYS.includes(field)) this.#reveal(".pn-solver-field");
    if (changed?.has("result") && this.result.state === "boardless") {
      this.#reveal(".pn-solver-spot");
      if (!this.fields.board) this.#reveal("pn-card-field");
    }
  }

  #reveal(selector: string): void {
    const panel = this.querySelector<HTMLDetailsElement | CardField>(selector);
    if (panel) panel.open = true;
  }

  /** Stopping keeps the solve, and draws it as it stands. */
  override stop(): void {
    if (python.ready && !this.fields.file) this.#give("look");
    else super.stop();
  }

  #give(action: string, changes?: Fields): void {
    this.#order = { spot: spotKey({ ...this.fields, ...changes }), action };
    if (changes) this.set(changes);
    void this.run();
  }

  /** A tap needs no pause for more typing. */
  #go(changes: Fields): void {
    this.step(changes);
    if (this.phase === "working") void this.run();
  }

  /** An open file describes only its own spot. */
  #edit = (changes: Fields): void => this.set({ ...changes, file: "" });

  override render() {
    const { node, spot } = this.#drawn;
    const stale = spot !== spotKey(this.fields);
    const form = this.#form();
    const walk = ({ detail }: CustomEvent<Fields>) => this.#go(detail);
    return html`<div class="pn-solver">
      <details class="pn-more pn-solver-spot"><summary>Board, ranges and sizes</summary>
        ${spotForm(form)} ${this.#fine(form)}
      </details>
      <div class="pn-solver-answer">
        ${this.#standing()} ${this.#stakes()}
        ${this.problem?.field === "locks" ? html`<p class="pn-solver-note">${LOCK_LOST}</p>` : nothing}
        ${lockList(
          this.fields.locks,
          (line) => this.#go({ line, only: "" }),
          (locks) => this.#edit({ locks }),
        )}
        ${
          node
            ? html`<pn-solver-node class="pn-result" ?inert=${stale} .node=${node} .only=${this.fields.only ?? ""}
                .chips=${this.fields.compare && this.current ? this.result.chips : undefined} @pn-walk=${walk} @pn-lock=${this.#lock}
                .extras=${nodeTools(this.fields.only ?? "", this.#edit)}></pn-solver-node>`
            : nothing
        }
        ${this.#files(node && !stale ? node : null)}
      </div>
    </div>`;
  }

  #form(): Form {
    const { fields, presets, spots, readings, apart } = this;
    const spot = this.#answered === spotKey(fields) ? this.result.spot : undefined;
    return {
      stakePresets: this.stakes,
      solved: spot ? { pot: plain(spot.pot ?? 0), stack: plain(spot.stack ?? 0) } : {},
      ...{ fields, presets, spots, readings, apart },
      boardless: this.result.state === "boardless",
      errorAt: (key) => this.errorAt(key),
      edit: this.#edit,
      close: () => {
        const summary = this.querySelector<HTMLElement>(".pn-solver-spot > summary");
        summary?.click();
        summary?.focus();
      },
      setApart: (value) => {
        this.apart = value;
      },
    };
  }

  #fine(form: Form) {
    const budgets = this.budgets.map((size): Choice => [String(size), `${num(size)} MB`]);
    return html`<details class="pn-more pn-solver-fine"><summary>Accuracy and memory</summary>
      <div class="pn-form">
        ${this.field("target", "Target, % of the pot", { numeric: true, placeholder: "0.5" })}
        ${selectField("Memory limit", budget.memory_mb, [["", "Automatic"], ...budgets], (size) => this.#allow(size))}
        ${box(form, "chip", "Round sizes to", { numeric: true, placeholder: "Automatic", wide: true })}
        ${box(form, "lines", "Extra lines", {
          wide: true,
          placeholder: "check bet:4.1 raise:13",
          hint: "A real hand's actions, added to the tree whatever the sizes. Separate lines with ;",
        })}
      </div>
    </details>`;
  }

  #allow(megabytes: number | string): void {
    budget.memory_mb = String(megabytes);
    if (this.phase === "example") this.requestUpdate();
    else void this.run();
  }

  /** While walking one solve, its line of facts stays put. */
  #standing() {
    const current = this.#answered === spotKey(this.fields);
    const waiting = this.phase === "working" && !(current && python.ready);
    if (waiting || this.problem || this.phase === "stopped") return this.status();
    const sharper = Math.max(this.finest, this.sharper * (this.result.exploitability_pct ?? 0));
    return standing(this.result, {
      plotted: this.plotted,
      budgets: this.budgets,
      seats: this.#drawn.node?.seats ?? PLAYERS,
      togglePlot: () => {
        this.plotted = !this.plotted;
      },
      solve: () => {
        this.plotted ||= this.result.state === "ready";
        this.#give(this.fields.file ? "" : "solve", this.fields.file ? { file: "" } : undefined);
      },
      stop: () => this.stop(),
      sharpen: () => this.#give("solve", { target: sharper.toPrecision(1) }),
      edit: this.#edit,
      allow: (megabytes) => this.#allow(megabytes),
    });
  }

  /** What the answer is played for, and the switch for the same spot in chips. */
  #stakes() {
    const { payoff, rake, rake_cap: cap, compare } = this.fields;
    const { notes = [], chips, comparable } = this.result;
    if ((payoff !== "rake" && payoff !== "icm") || this.problem) return nothing;
    const raked = `After a rake of ${rake?.replace(/\s*%/, "")}%, ${cap ? `capped at ${cap}` : "with no cap"}.`;
    const toggle = (on: boolean) => this.#go({ compare: on ? "1" : "" });
    const offered = comparable && this.#drawn.node;
    return html`<div class="pn-solver-stakes pn-solver-note">
        <span>${payoff === "rake" ? raked : "EVs are prize money, beyond what folding keeps."}</span>
        ${offered ? checkField("Compare with chips", Boolean(compare), toggle) : nothing}
        ${compare && chips ? waiting(chips, this.budgets, (megabytes) => this.#allow(megabytes)) : nothing}
      </div>
      ${this.fields.before && this.fields.oop === this.example.oop ? html`<p class="pn-hint">${EXAMPLE_CARDS}</p>` : nothing}
      ${notes.map((note) => html`<p class="pn-hint">${note}</p>`)}`;
  }

  #lock = async ({ detail: { rule, refuse } }: CustomEvent<LockRequest>): Promise<void> => {
    const { fields } = this;
    try {
      const { locks } = await call("explorer.lock", { ...this.request(fields), ...rule });
      if (spotKey(fields) === spotKey(this.fields) && this.isConnected) {
        this.#give("solve", { locks, file: "" });
        this.querySelector(".pn-solver-answer")?.scrollIntoView();
      }
    } catch (error) {
      refuse(error);
    }
  };

  #files(node: TreeNode | null) {
    const { busy, error } = this.filing;
    const savable = node && !busy && !this.problem && !["file", "solving"].includes(this.result.state);
    const name = `${this.result.spot?.board}.solve`;
    const save = () => this.#file("Saving…", "Not saved.", () => saveSolve(name, this.request(this.fields)));
    const choose = () => this.querySelector<HTMLInputElement>("input[type=file]")?.click();
    const trainable = savable || (node && this.result.state === "file");
    const spot = { ...this.fields, line: "", only: "", compare: "", memory_mb: "" };
    return html`<div class="pn-row pn-solver-files">
        ${trainable ? html`<a class="pn-button" href=${pageUrl("train/", { drill: "solved", ...spot })}>Train this</a>` : nothing}
        <button class="pn-button" ?disabled=${!savable} @click=${save}>Save solve</button>
        <button class="pn-button" ?disabled=${Boolean(busy)} @click=${choose}>Open a file</button>
        <input type="file" hidden @change=${this.#open} />
        ${this.linkButtons()} <span class="pn-hint" role="status">${busy}</span>
      </div>
      ${error ? html`<p class="pn-error" role="alert">${error}</p>` : nothing}`;
  }

  #open = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    void this.#file("Opening…", `${file.name} was not opened.`, async () => {
      const fields = await openFile(file);
      const blank = Object.fromEntries(Object.keys(this.fields).map((key) => [key, ""]));
      if (this.isConnected) this.#give("", { ...blank, ...fields });
    });
  };

  async #file(busy: string, failure: string, work: () => Promise<void>): Promise<void> {
    this.filing = { busy };
    try {
      await work();
      this.filing = {};
    } catch (error) {
      this.filing = { error: `${failure} ${(error as Error).message}` };
    }
  }
}
