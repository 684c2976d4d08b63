/** What a tournament hand is graded for, and the form that gives it: `<pn-prize-form .hand>`. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { Problem } from "../../core/python";
import { LightElement } from "../../ui/element";
import { type Choice, checkField, type FieldOptions, selectField, textField } from "../../ui/fields";
import { counted, short } from "../../ui/format";
import { setPrizes, showsBounties, type TypedPrizes } from "./prizes";
import type { StoredHand } from "./store";

const MOST_SHOWN = 5;
const BOUNTY_KINDS: Choice[] = [
  ["progressive", "Progressive: a knockout pays half"],
  ["fixed", "Fixed: a knockout pays all of it"],
];

/** What must be given before the hand has any grade, if anything. */
export function wanted({ record, payouts, bounties, kind }: StoredHand): string {
  if (showsBounties(record) && !(payouts && bounties))
    return `${payouts ? "" : "the payouts and "}the kind of bounty`;
  if (payouts && kind === "knockout" && !bounties) return "the bounty on each player";
  return !payouts && kind ? `this ${kind}'s payouts` : "";
}

function inWords(hand: StoredHand): string {
  if (wanted(hand)) return `No grade yet: give ${wanted(hand)}`;
  if (!hand.payouts) return "Graded in chips: give the payouts";
  const [shown, more] = [hand.payouts.slice(0, MOST_SHOWN), hand.payouts.length - MOST_SHOWN];
  return [
    `Payouts: ${shown.map((prize) => short(prize)).join(" / ")}${more > 0 ? ` and ${more} more` : ""}`,
    hand.bounties && `with ${hand.bounties} bounties`,
    hand.players_left && `${hand.players_left} left`,
  ]
    .filter(Boolean)
    .join(", ");
}

const stored = ({ payouts, players_left, average, bounty, bounties }: StoredHand): TypedPrizes => ({
  payouts: payouts?.join(", ") ?? "",
  players_left: players_left ?? "",
  average: average ?? "",
  bounty: bounty ? String(bounty) : "",
  bounties: bounties || BOUNTY_KINDS[0][0],
});

@customElement("pn-prize-form")
export class PrizeForm extends LightElement {
  @property({ attribute: false }) hand!: StoredHand;

  @state() private typed: Partial<TypedPrizes> = {};
  @state() private onward = true;
  @state() private done = "";
  @state() private problem?: Problem;

  /** The form opens by itself where the hand waits for it, and stays open once that is given. */
  #isAsking = false;

  override render() {
    const { hand, problem } = this;
    const fields = { ...stored(hand), ...this.typed };
    const type = (name: keyof TypedPrizes) => (text: string) => {
      this.typed = { ...this.typed, [name]: text };
    };
    const blamed = problem && (problem.field && problem.field in fields ? problem.field : "payouts");
    const box = (label: string, name: keyof TypedPrizes, options: FieldOptions) =>
      textField(label, fields[name], type(name), {
        name,
        error: blamed === name ? problem?.message : undefined,
        ...options,
      });
    const isShown = showsBounties(hand.record);
    const isKnockout = isShown || hand.kind === "knockout" || Boolean(fields.bounty.trim());
    const money = isKnockout ? " Give them in money, as the bounties are, not in percent." : "";
    const hint = `Every prize, first place first.${money}`;
    const spread = (onward: boolean) => {
      this.onward = onward;
    };
    const save = (event: Event) => {
      event.preventDefault();
      void this.#save(fields);
    };
    this.#isAsking ||= Boolean(wanted(hand));
    return html`<details class="pn-more" ?open=${this.#isAsking}>
      <summary>${inWords(hand)}</summary>
      <form @submit=${save}>
        <div class="pn-form">
          ${box("Payouts", "payouts", { placeholder: "50, 30, 20", wide: true, hint })}
          ${box("Players left", "players_left", { placeholder: "Those here" })}
          ${box("Average stack", "average", { placeholder: "As here" })}
          ${isShown ? nothing : box("Bounty on each", "bounty", { placeholder: "None" })}
          ${isKnockout ? selectField("Bounties", fields.bounties, BOUNTY_KINDS, type("bounties"), { name: "bounties", wide: true }) : nothing}
        </div>
        <div class="pn-row">
          ${hand.row.event ? checkField("The tournament's other hands too", this.onward, spread) : nothing}
          <button class="pn-button">Grade again</button>
        </div>
        <p class="pn-hint" role="status">${this.done}</p>
      </form>
    </details>`;
  }

  async #save(fields: TypedPrizes): Promise<void> {
    [this.done, this.problem] = ["Saving…", undefined];
    try {
      const { count, isPaid, notes } = await setPrizes(this.hand, fields, this.onward);
      this.problem = undefined; // That of an earlier try may have come meanwhile.
      const how = isPaid ? "with these payouts" : "without payouts";
      this.done = [`${counted(count, "hand")} will be graded ${how}.`, ...notes].join(" ");
    } catch (error) {
      this.done = "";
      this.problem = error instanceof Problem ? error : new Problem((error as Error).message);
    }
  }
}
