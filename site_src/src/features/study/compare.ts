/** The same decision in another game, or without the player's locks and sizes. */
import { html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Postflop, TreeNode } from "../../core/api";
import { LightElement } from "../../ui/element";
import { type Choice, selectField } from "../../ui/fields";
import { pct } from "../../ui/format";
import { CELL_NAMES } from "../../ui/grid-data";
import { pick } from "../../ui/table-form/prize-tool";
import type { Fields } from "../../ui/tool";
import { changesTable, decisionGrid, sharesOf, toggle } from "../preflop/decision";
import type { Series } from "../preflop/games";
import { gameRequest } from "../preflop/request";
import { gridData } from "../solver/ranges";
import { Asked } from "./asked";
import { EDIT_KEYS, handRequest } from "./link";
import { columns, hint, type Screen, warning } from "./pane";
import { progress } from "./progress";

const LACKING = "That game does not get to this decision.";

const postflopShares = ({ actions }: TreeNode) =>
  actions.toReversed().map(({ kind, label, size, freq }) => ({
    key: kind,
    label: label.split(" ")[0] + (size && kind !== "all-in" ? ` ${pct(size, 0)}` : ""),
    share: freq,
  }));

@customElement("pn-compare")
export class Compare extends LightElement {
  /** It is the same object as its fields change. */
  @property({ attribute: false, hasChanged: () => true }) screen!: Screen;
  @property({ attribute: false }) series: readonly Series[] = [];
  /** The decision, if it is after the flop. */
  @property({ attribute: false }) postflop?: Postflop;

  #carried = new Asked(this, "preflop.carry");
  #before = new Asked(this, "preflop.explore");
  #after = new Asked(this, "study.postflop");

  protected override willUpdate(): void {
    const { fields } = this.screen;
    const { versus: game, line, simple, flop, only } = fields;
    this.#carried.ask(game ? { ...gameRequest(fields), line, to: game } : undefined);
    const carried = this.#carried.current?.line.join(",");
    const theirs = carried === undefined ? undefined : { game, line: carried };
    this.#before.ask(this.postflop || !theirs ? undefined : { ...theirs, simple });
    const unedited = !game && this.postflop?.solved?.source.edited;
    const hand = unedited ? handRequest({ ...fields, ...pick({}, ["ahead", ...EDIT_KEYS]) }) : theirs;
    this.#after.ask(this.postflop && hand && { ...hand, flop, only, post: this.postflop.portable.join(",") });
  }

  override render() {
    const { screen, postflop } = this;
    const { has_stakes, blind_worth } = screen.result;
    const games = this.series.flatMap(({ label, games }) =>
      games.map((game): Choice => [game.key, `${label}, ${game.label}`]),
    );
    const choose = (versus: string) => screen.go({ versus, compare: "" });
    const chipsOnly = {
      fields: screen.fields,
      set: (changes: Fields) => screen.go({ ...changes, versus: "" }),
    };
    const controls = html`${selectField("Beside", screen.fields.versus ?? "", [["", "Choose another game"], ...games], choose, { name: "versus" })}
      ${has_stakes && !postflop ? toggle(chipsOnly, "compare", blind_worth ? "Beside chip EV" : "Beside plain chips") : nothing}`;
    const [grid, figures] = postflop ? this.#postflop(postflop) : this.#preflop();
    return columns(
      html`${controls} <div class="pn-result">${figures}</div>`,
      html`<div class="pn-result pn-study-beside">${grid}</div>`,
    );
  }

  #preflop(): [grid: unknown, figures: unknown] {
    const { fields, result: place } = this.screen;
    const { decision, moves, beside, locks, blind_worth } = place;
    if (!decision || !moves) return [nothing, nothing];
    const own = sharesOf(decision, moves.menu);
    if (fields.versus) {
      const other = this.#before.current;
      if (this.#carried.problem) return [nothing, progress(this.#carried, "")];
      if (other?.stage !== "done") return [nothing, progress(this.#before, "Reading that game…")];
      if (!other.moves || other.decision?.seat !== decision.seat) return [nothing, hint(LACKING)];
      return [
        decisionGrid(this.screen, "The other game", other.decision, other.moves.menu, other.pot),
        html`${changesTable("There", "Here", sharesOf(other.decision, other.moves.menu), own)}
          ${hint(`There: ${other.story}.`)} ${warning(other.warning)}`,
      ];
    }
    if (!beside) return [nothing, hint("Its grid then stands beside this one.")];
    const [title, there, here] =
      beside.kind === "chips"
        ? ["The same spot in chips", "Chips", blind_worth ? "ICM" : "Here"]
        : locks.length
          ? ["The same spot with nobody locked", "Unlocked", "Now"]
          : ["The same spot if all play the solution", "Solution", "Now"];
    return [
      decisionGrid(this.screen, title, beside.decision, beside.menu, place.pot),
      html`${changesTable(there, here, sharesOf(beside.decision, beside.menu), own)}
        ${hint(`The small grid: ${title.toLowerCase()}.`)} ${warning(beside.decision.warning)}`,
    ];
  }

  #postflop({ solved, portable }: Postflop): [grid: unknown, figures: unknown] {
    const { versus, hand } = this.screen.fields;
    const other = this.#after.current;
    if (this.#carried.problem) return [nothing, progress(this.#carried, "")];
    if (this.#after.problem?.field === "line") return [nothing, hint(LACKING)];
    if (!versus && !solved?.source.edited) return [nothing, hint("Its grid then stands beside this one.")];
    if (!other || !solved) return [nothing, progress(this.#after, "Solving the comparison…")];
    const node = other.solved?.node;
    if (!node?.actions.length || other.line.length !== portable.length)
      return [nothing, hint(other.unsolved || LACKING)];
    const [there, here] = versus ? ["There", "Here"] : ["Usual", "Now"];
    const totals = ({ players, player, pot }: TreeNode) => [
      { key: "equity", label: "Equity", share: players[player].equity },
      { key: "ev", label: "EV, of the pot", share: (players[player].ev ?? 0) / pot },
    ];
    const figures = (each: TreeNode) => [...postflopShares(each), ...totals(each)];
    return [
      html`<pn-grid .data=${gridData(node, node.player, "strategy", false, `: ${there.toLowerCase()}`)} .selected=${CELL_NAMES.indexOf(hand)}></pn-grid>`,
      html`${changesTable(there, here, figures(node), figures(solved.node))}
        ${hint(`The small grid: ${versus ? "that game" : "the usual sizes, with nobody locked"} (${other.solved?.source.label}).`)}`,
    ];
  }
}
