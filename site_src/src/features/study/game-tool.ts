/** The study screen's game: choosing one, editing its table, and keeping it. */
import { html } from "lit";
import { property, state } from "lit/decorators.js";
import type { ExploreFields } from "../../core/api";
import { call } from "../../core/python";
import { settings } from "../../core/settings";
import "../../ui/keep-offline";
import { splitList } from "../../ui/table-form/lists";
import { pick } from "../../ui/table-form/prize-tool";
import { SeatedTool } from "../../ui/table-form/seated-tool";
import type { Fields } from "../../ui/tool";
import { gamePicker, type Series } from "../preflop/games";
import { GAME_KEYS, gameRequest, PLAY_KEYS } from "../preflop/request";
import { type Box, rakeForm } from "../preflop/rules";
import { POT_KEYS } from "./link";
import { linkButton } from "./progress";

export abstract class GameTool extends SeatedTool<"preflop.explore"> {
  @property({ type: Array }) series: Series[] = [];
  @property({ type: Object }) rakes: Record<string, Fields> = {};

  /** The shipped game that was just chosen, while Python finds the line there. */
  @state() private coming = "";

  readonly box: Box = (key, label, options) => this.field(key, label, options);

  /** A step of the back button. */
  abstract go(changes: Fields): void;

  /** The line after the flop, in words that mean the same in another game. */
  protected abstract get portablePost(): string;

  protected get isReport(): boolean {
    return this.fields.view === "report";
  }

  get #isEditing(): boolean {
    return this.fields.tab === "table";
  }

  protected override request(fields: Fields): ExploreFields {
    return { ...gameRequest(fields), ...pick(fields, ["line", "simple", "compare"]) };
  }

  /** Without a link, it opens on the player's own game. */
  protected override fromLink(link: Fields): Fields {
    const game = settings.value.game;
    const isKnown = this.series.some(({ games }) => games.some(({ key }) => key === game));
    return link === this.example && game && isKnown && game !== link.game ? { game } : link;
  }

  /** Whatever belongs to a table, a pot or a flop is left behind with it. */
  override set(changes: Fields): void {
    const { fields } = this;
    const differs = (key: string) => key in changes && changes[key] !== (fields[key] ?? "");
    const [before, after] = [fields.stacks, changes.stacks];
    const isResized = before && after && splitList(before).length !== splitList(after).length;
    const isTurned = "straddle" in changes && !changes.straddle !== !fields.straddle;
    const isPasted = after && "line" in changes;
    const left = [
      ...(isResized || isTurned || isPasted ? ["line", "flop", ...PLAY_KEYS] : []),
      ...(["line", ...GAME_KEYS].some(differs) ? POT_KEYS : []),
      ...(differs("flop") ? ["ahead", "locks", "only"] : []),
    ];
    super.set({ ...pick({}, left), decision: "", ...changes });
  }

  protected gameControls() {
    const { stacks, game } = this.fields;
    const { shipped, seats } = this.result;
    const depth = Math.min(...seats.map(({ stack_bb }) => stack_bb));
    const key = this.coming || (stacks ? "" : game || shipped);
    return html`${gamePicker(this.series, key, depth, (to) => this.#choose(to), this.#edit)}
      <button class="pn-button" aria-label="Edit table" aria-pressed=${this.#isEditing} @click=${this.#edit}>Edit<span> table</span></button>`;
  }

  /** The line comes along, as far as the other game has it. One that was at fault is left behind. */
  async #choose(game: string): Promise<void> {
    const post = this.portablePost;
    this.coming = game;
    const { line } = !this.fields.line
      ? { line: [] }
      : await call("preflop.carry", { ...this.request(this.fields), to: game }).catch(() => ({ line: [] }));
    if (this.coming !== game || !this.isConnected) return;
    this.coming = "";
    const tab = this.#isEditing ? "" : this.fields.tab;
    this.go({ ...pick({}, GAME_KEYS), game, line: line.join(","), post, tab: tab ?? "" });
  }

  /** The same game, written out. */
  #edit = async (): Promise<void> => {
    const { fields } = this;
    const view: Fields = this.isReport ? { view: "" } : {};
    if (fields.stacks) this.set({ tab: this.#isEditing ? "" : "table", ...view });
    else if (this.current)
      this.go({
        game: "",
        stack: "",
        ...this.result.fields,
        ...pick(fields, ["flop", ...POT_KEYS]),
        tab: "table",
        ...view,
      });
    // The first edit then finds the solver loaded. A failure shows with that question.
    call("preflop.explore", { stacks: [9, 9] }, { background: true }).catch(() => {});
    this.requestUpdate();
    await this.updateComplete;
    this.querySelector("[data-tab=table]")?.scrollIntoView({ block: "nearest" });
  };

  protected tableEditor() {
    if (!this.fields.stacks) return html`<p class="pn-note">${linkButton("Edit this table", this.#edit)}</p>`;
    const names = this.seatNames;
    const chosen = Math.max(names.indexOf(this.fields.seat), 0);
    const choose = (seat: number) => this.set({ seat: names[seat] });
    return html`<div class="pn-study-table">
      ${this.tableForm(chosen, choose, () => ({ caption: "" }), rakeForm(this, this.box, this.rakes))}
      ${this.pasteForm("preflop.paste")}
    </div>`;
  }

  protected saving() {
    return html`<div class="pn-row">${this.linkButtons()}</div>
      ${this.savedSpots("preflop", () => scrollTo(0, 0))}
      <div class="pn-form">${this.field("line", "The line before the flop, as text", { placeholder: "fold fold raise:3 call", wide: true })}</div>
      <pn-keep-offline></pn-keep-offline>`;
  }
}
