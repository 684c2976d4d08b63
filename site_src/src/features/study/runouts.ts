/** How each turn or river card changes the ranges' equity and their play. Emits `pn-line` with a line to go to. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { PostflopFields, RunoutPlay, RunoutReport } from "../../core/api";
import { cardPicker, DECK } from "../../ui/cards";
import { LightElement } from "../../ui/element";
import { type Choice, chips } from "../../ui/fields";
import { num } from "../../ui/format";
import { mixBar } from "../solver/ranges";
import { Asked, textOf } from "./asked";
import { hint } from "./pane";
import { progress } from "./progress";

const MEASURES: Choice[] = [
  ["play", "Strategy"],
  ["ev", "EV"],
  ["equity", "Equity"],
];

const wagered = ({ actions }: RunoutPlay) =>
  actions.reduce((sum, { size, freq }) => sum + (size ? freq : 0), 0);

@customElement("pn-runouts")
export class Runouts extends LightElement {
  @property({ attribute: false }) hand!: PostflopFields;
  /** The player to act, if the report is of this very decision. */
  @property({ type: Number }) player = 0;

  @state() private measure = "play";
  @state() private decision = 0;
  /** The hand whose turns the player has asked to solve. Rivers are quick, and need no asking. */
  @state() private wanted?: string;

  #equities = new Asked(this, "study.runouts");
  #plays = new Asked(this, "study.runouts", true);

  protected override willUpdate(): void {
    this.#equities.ask(this.hand);
    const solves = this.#equities.current?.street === "river" || this.wanted === textOf(this.hand);
    this.#plays.ask(solves ? { ...this.hand, solve: true } : undefined);
  }

  override render() {
    const report = this.#plays.current ?? this.#equities.current;
    if (!report) return progress(this.#equities, "Dealing every card…");
    const { street, seats, decisions, equities, plays, line, story } = report;
    const decision = Math.min(this.decision, decisions.length - 1);
    const known = Object.values(plays).find((each) => each[decision])?.[decision];
    const player = known?.player ?? (decisions.length > 1 ? decision : this.player);
    const measure = this.#plays.phase === "idle" ? "equity" : this.measure;
    const whose = decisions.map(
      (_, index): Choice => [String(index), index ? `${seats[1]} after a check` : seats[0]],
    );
    const legend = {
      play: `How often ${seats[player]} bets or raises`,
      ev: `The EV of ${seats[player]}, as a share of the pot,`,
      equity: `The equity of ${seats[player]}'s range as it arrives`,
    }[measure];
    const go = (card: string) => this.emit("pn-line", [...line, card, ...decisions[decision]]);
    const note = this.#note(report, measure, decision, player);
    return html`<div class="pn-study-line">
        ${whose.length > 1 ? chips("Whose decision", String(decision), whose, this.#choose) : nothing}
        ${this.#plays.phase === "idle" ? this.#solveButton(report) : chips("What each card shows", measure, MEASURES, this.#show)}
        ${progress(this.#plays, `Solving each ${street}…`)}
      </div>
      ${cardPicker(`Each ${street} card`, go, { disabled: DECK.filter((card) => !(card in equities)), note })}
      ${hint(`${legend} on each ${street}, in percent, after ${story}.`)}`;
  }

  #note({ equities, plays }: RunoutReport, measure: string, decision: number, player: number) {
    const value = (card: string) => {
      const play = plays[card]?.[decision];
      return measure === "equity"
        ? equities[card]?.[player]
        : measure === "ev"
          ? play?.ev
          : play && wagered(play);
    };
    const values = DECK.flatMap((card) => value(card) ?? []);
    const middle = values.reduce((sum, each) => sum + each, 0) / values.length;
    const widest = Math.max(...values.map((each) => Math.abs(each - middle))) || 1;
    return (card: string) => {
      const [own, play] = [value(card), plays[card]?.[decision]];
      if (typeof own !== "number") return "\u00a0";
      const shares = play?.actions.map(({ freq }) => freq) ?? [];
      return measure === "play" && play
        ? html`${mixBar(play.actions, shares)}<b>${num(100 * own)}</b>`
        : html`<b style="--heat:${(own - middle) / widest}">${num(100 * own)}</b>`;
    };
  }

  #solveButton({ street }: RunoutReport) {
    const solve = () => {
      this.wanted = textOf(this.hand);
    };
    return html`<button class="pn-button primary" @click=${solve}>Solve every ${street}</button>`;
  }

  #choose = (index: string): void => {
    this.decision = Number(index);
  };

  #show = (measure: string): void => {
    this.measure = measure;
  };
}
