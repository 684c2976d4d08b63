/** The form of one tournament table: seats, blinds, and what it plays for. */
import { html, nothing } from "lit";
import { property } from "lit/decorators.js";
import { call } from "../core/python";
import { pageUrl } from "../core/site";
import { type Choice, chips, selectField, textField } from "../ui/fields";
import { short } from "../ui/format";
import { toast } from "../ui/toast";
import type { Fields } from "../ui/tool";
import { inUnit, paysMoney, type TableAnswer } from "./answers";
import { bountiesForm, bountyList } from "./bounties";
import { type FeltSeat, felt } from "./felt";
import { atFault, joinList, joinOptional, sizedList, splitList } from "./lists";
import "./paste";
import { PRIZE_KEYS, PrizeTool, pick, prizeList, section } from "./prize-tool";
import "./why";

const TABLE_KEYS = ["sb", "bb", "ante", "bb_ante", "bounties", "progressive", ...PRIZE_KEYS];
/** What the other table tool can use of a link, beside the table. */
const SPOT_KEYS = ["stacks", "names", "unit", "seat", "vs", "hand", "opener", "open"];
/** A gain under this is shown as this, never as zero. */
const LEAST_GAIN = 1e-6;
const UNITS: Choice[] = [
  ["bb", "bb"],
  ["chips", "Chips"],
];

/** The request's fields for the table. One seat's bounty may be left blank, for none. */
export function tableRequest(fields: Fields) {
  const bounties = fields.bounties ? splitList(fields.bounties).map((head) => head.trim() || "0") : "";
  return { ...pick(fields, TABLE_KEYS), stacks: splitList(fields.stacks), bounties };
}

export abstract class TableTool<Result extends TableAnswer> extends PrizeTool<Result> {
  /** The seats' names in order of action, by the number of seats. */
  @property({ type: Object }) positions: Record<string, string[]> = {};
  /** The big blind to go back to after a visit to big blinds. */
  #chipBlind = "1000";
  /** Remembered while the big blind's box is empty, halfway through retyping it. */
  #anteIsBlind = false;

  /** A link with too few or too many stacks is still drawn, beside its error. */
  protected get seatNames(): string[] {
    const sizes = Object.keys(this.positions).map(Number);
    const count = splitList(this.fields.stacks).length;
    return this.positions[Math.min(Math.max(count, Math.min(...sizes)), Math.max(...sizes))];
  }

  /** Whether the answer is for a table of this size. It lags behind an edit. */
  protected get answered(): boolean {
    return this.result.seats.length === this.seatNames.length;
  }

  /** Whether the answer is final, and for the fields as they stand. */
  protected get settled(): boolean {
    return this.phase === "done" || this.phase === "example";
  }

  get #inChips(): boolean {
    return this.fields.unit === "chips" || (this.fields.bb || "1") !== "1";
  }

  /** `look` gives each seat's caption and colour. `more` goes under the blinds. */
  protected tableForm(
    chosen: number,
    onChoose: (seat: number) => void,
    look: (seat: number) => Pick<FeltSeat, "caption" | "action">,
    more: unknown = nothing,
  ) {
    const names = this.seatNames;
    const stacks = sizedList(this.fields.stacks, names.length);
    const players = sizedList(this.fields.names, names.length);
    const heads = bountyList(this.fields, names.length);
    const current = this.answered && this.phase !== "failed";
    const seats = names.map((position, seat) => {
      const { caption, action } = look(seat);
      const depth = current && this.#inChips ? `${short(this.result.seats[seat].stack_bb, 1)} bb` : "";
      return {
        position,
        player: players[seat],
        stack: stacks[seat],
        invalid: atFault(stacks[seat], this.errorAt("stacks")),
        bounty: heads[seat],
        caption: current ? depth || caption : "",
        action,
      };
    });
    const onStack = (seat: number, text: string) => this.set({ stacks: joinList(stacks.with(seat, text)) });
    const nextHand = () =>
      this.#reseat(([first, ...rest]) => [...rest, first], { seat: names.at(chosen - 1) ?? "", vs: "" });
    const remove = () => this.#reseat((list) => list.toSpliced(chosen, 1));
    const level = () => this.set({ stacks: joinList(stacks.map(() => stacks[chosen])) });
    return html`${felt({ seats, chosen, middle: current ? this.#pot() : nothing, onChoose, onStack })}
      <div class="pn-row pn-table-edits">
        <button class="pn-button" @click=${nextHand}>Next hand</button>
        <button class="pn-button" @click=${level}>All like ${names[chosen]}</button>
        <button class="pn-button" ?disabled=${!this.positions[names.length - 1]} @click=${remove}>Remove ${names[chosen]}</button>
      </div>
      ${this.#blinds()} ${more} ${this.#stakes()}`;
  }

  #pot() {
    const { seats, game } = this.result;
    const pot = seats.reduce((sum, { posted }) => sum + posted, 0);
    return html`<b>Pot ${short(pot, 3)}${this.#inChips ? "" : " bb"}</b>
      <span>${game.payouts.length ? "ICM" : "Chip EV"}</span>`;
  }

  #blinds() {
    const count = this.seatNames.length;
    const sizes = Object.keys(this.positions).map((size): Choice => [size, size]);
    const amount = (key: string, label: string, placeholder: string) =>
      this.field(key, label, { numeric: true, placeholder });
    return html`<div class="pn-blinds ${this.#inChips ? "" : "one-row"}">
      ${selectField("Players", String(count), sizes, (size) => this.#resize(Number(size)))}
      ${selectField("Unit", this.#inChips ? "chips" : "bb", UNITS, (unit) => this.#convert(unit))}
      ${this.#inChips ? this.#bigBlind() : nothing}
      ${this.#inChips ? amount("sb", "Small blind", "Half") : amount("sb", "SB", "0.5")}
      ${amount("ante", "Ante", "0")} ${amount("bb_ante", "BB ante", "0")}
    </div>`;
  }

  /** A big-blind ante of one big blind goes up with the level. */
  #bigBlind() {
    const { bb = "", bb_ante } = this.fields;
    const change = (text: string) => {
      if (bb) this.#anteIsBlind = bb === bb_ante;
      this.set({ bb: text, unit: "chips", ...(this.#anteIsBlind && { bb_ante: text }) });
    };
    const options = { name: "bb", numeric: true, placeholder: "1", error: this.errorAt("bb") };
    return textField("Big blind", bb, change, options);
  }

  #stakes() {
    const { payouts, players_left } = this.result.game;
    const parts = [
      payouts.length ? prizeList(payouts.slice(0, players_left), 3) : "none, chip EV",
      players_left > this.result.seats.length && `${short(players_left)} left`,
      this.fields.bounties && "bounties",
    ];
    return section(
      `Payouts: ${parts.filter(Boolean).join(", ")}`,
      html`${this.payoutsForm(payouts, "None: play for chips")}
        ${section("Other tables", this.otherTablesForm())} ${section("Bounties", bountiesForm(this, this.seatNames, this.errorAt("bounties")))}`,
    );
  }

  /** Moves players with their stacks, names and bounties. */
  #reseat(change: (list: string[], key: string) => string[], more: Fields = {}): void {
    const count = this.seatNames.length;
    this.set({
      ...more,
      stacks: joinList(change(sizedList(this.fields.stacks, count), "stacks")),
      names: joinOptional(change(sizedList(this.fields.names, count), "names")),
      bounties: joinOptional(change(bountyList(this.fields, count), "bounties")),
    });
  }

  /** Early seats come and go, so that the blinds and the button keep their stacks. */
  #resize(count: number): void {
    this.#reseat((list, key) =>
      [...Array(count).fill(key === "names" ? "" : list[0]), ...list].slice(-count),
    );
  }

  /** Restates the same table in the other unit. */
  async #convert(unit: string): Promise<void> {
    const before = this.fields;
    if (unit === "bb") this.#chipBlind = before.bb || this.#chipBlind;
    const request = { ...tableRequest(before), to: unit === "bb" ? "1" : this.#chipBlind };
    try {
      const amounts = await call<Fields>("table.rescale", request);
      if (before === this.fields) this.set({ ...amounts, unit: unit === "bb" ? "" : unit });
    } catch (error) {
      toast(`The table cannot be converted. ${(error as Error).message}`);
    }
    this.requestUpdate();
  }

  protected pasteForm() {
    return html`<pn-paste .chips=${this.#inChips} .seat=${this.#seatPasted}></pn-paste>`;
  }

  #seatPasted = (changes: Fields): void => {
    this.set(changes);
    this.querySelector(".pn-felt")?.scrollIntoView({ block: "nearest" });
  };

  /** Chooses among the seats from `first` up to, but without, `end`. */
  protected seatChips(
    label: string,
    chosen: number | undefined,
    [first, end]: [number, number],
    onChoose: (name: string) => void,
    nobody = false,
  ) {
    const names = this.seatNames;
    const choices = names.slice(first, end).map((name): Choice => [name, name]);
    if (!choices.length) return nothing;
    if (nobody) choices.unshift(["", "Nobody"]);
    return html`<div class="pn-choice">
      <span class="pn-label">${label}</span>${chips(label, names[chosen ?? -1] ?? "", choices, onChoose)}
    </div>`;
  }

  /** On a phone, the grid is out of sight of the list of ranges. */
  protected showRange(): void {
    this.querySelector(".pn-verdict")?.scrollIntoView({ block: "nearest" });
  }

  /** The same table in the other table tool, and in the ICM calculator if it has prizes. */
  protected otherTools(label: string, path: string, more: unknown = nothing) {
    const { seats, game } = this.result;
    const players = sizedList(this.fields.names, seats.length);
    const icm = {
      ...pick(this.fields, PRIZE_KEYS),
      // The ICM calculator takes chips, where three decimals would read as thousands.
      stacks: joinList(seats.map(({ stack }) => String(stack).replace(/\.\d{3}$/, "$&0"))),
      names: joinList(seats.map(({ name }, seat) => players[seat] || name)),
    };
    const link = (text: string, url: string) => html`<a class="pn-button" href=${url}>${text}</a>`;
    const hasIcm = game.payouts.length > 0 && this.answered && this.phase !== "failed";
    return html`<div class="pn-row" role="group" aria-label="This table in other tools">
      ${link(label, pageUrl(path, pick(this.fields, [...SPOT_KEYS, ...TABLE_KEYS])))}
      ${hasIcm ? link("Bubble factors and deal", pageUrl("tools/icm/", icm)) : nothing} ${more}
    </div>`;
  }

  /** What a seat in `locked` could gain is the price of its lock, and no fault of the solver. */
  protected accuracy(locked: readonly number[] = []) {
    const { gain = [], unit } = this.result;
    const gains = gain.filter((_, seat) => !locked.includes(seat));
    if (!gains.length || !this.settled) return nothing;
    return html`<p class="pn-note pn-accuracy">Measured in this model, no ${locked.length ? "unlocked " : ""}seat can gain more than
      ${inUnit(Math.max(...gains, LEAST_GAIN / unit.scale), unit)} a hand by changing the ranges that were solved.</p>`;
  }

  protected minimumEdge() {
    const hint = `Shows only hands that beat folding by this much, in ${this.result.unit.name}.`;
    return this.field("min_edge", "Minimum edge", { numeric: true, wide: true, placeholder: "0", hint });
  }

  /** Explains the chosen hand at the decision that `request` names, by the endpoints of `area`. */
  protected whyPanel(area: string, request: object) {
    const { hand, plot = "" } = this.fields;
    if (!hand || this.phase === "failed" || this.phase === "stopped") return nothing;
    const question = this.phase === "working" ? "" : JSON.stringify({ ...request, hand });
    return html`<pn-why .area=${area} .question=${question} .vary=${plot} .money=${paysMoney(this.result)}
      @pn-plot-change=${({ detail }: CustomEvent<string>) => this.set({ plot: detail })}></pn-why>`;
  }
}
