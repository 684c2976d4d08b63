/** Locking a decision, and the list of a spot's locks. */
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { LockFields, TreeNode } from "../../core/api";
import { Problem } from "../../core/python";
import { LightElement } from "../../ui/element";
import { type Choice, checkField, selectField, textField } from "../../ui/fields";
import type { Fields } from "../../ui/tool";

/** The detail of `pn-lock`: what to lock, without the form. */
export interface LockRequest {
  rule: LockFields;
  refuse(error: unknown): void;
}

@customElement("pn-solver-lock")
export class LockEditor extends LightElement {
  @property({ attribute: false }) node!: TreeNode;
  /** The holding and the hand that are chosen on the grid. */
  @property() only = "";
  @property() hand = "";
  @property({ type: Boolean }) open = false;

  @state() private hands = "";
  @state() private having?: string;
  @state() private mix: Fields = {};
  @state() private hold = true;
  @state() private problem?: Problem;

  override render() {
    const { node, problem } = this;
    const held = node.players[node.player].holdings.map(({ name, label }): Choice => [name, label]);
    const having = held.find(([name]) => name === (this.having ?? this.only))?.[0] ?? "";
    const setHands = (text: string) => {
      this.hands = text;
    };
    const submit = () => {
      this.problem = undefined;
      this.emit<LockRequest>("pn-lock", {
        rule: { line: node.line, hands: this.hands, having, mix: this.mix, hold: this.hold },
        refuse: (error) => {
          this.problem = error instanceof Problem ? error : new Problem(String(error));
        },
      });
    };
    const addHand = () => setHands([this.hands.trim(), this.hand].filter(Boolean).join(", "));
    return html`<details class="pn-more" ?open=${this.open}><summary>Lock this decision</summary>
      <p class="pn-hint">Fix what ${node.seats[node.player]} does here, and see how the rest of the solution replies.</p>
      <div class="pn-form">
        ${textField("Hands", this.hands, setHands, { placeholder: "All", error: problem?.field === "hands" ? problem.message : undefined })}
        ${selectField("That have", having, [["", "Anything"], ...held], (name) => {
          this.having = name;
        })}
      </div>
      ${this.hand ? html`<button class="pn-link" @click=${addHand}>Add ${this.hand}</button>` : nothing}
      <div class="pn-form">${node.actions.toReversed().map(({ word, label }) => this.#share(word, label))}</div>
      ${checkField("Other hands keep playing as they do now", this.hold, (hold) => {
        this.hold = hold;
      })}
      ${problem && problem.field !== "hands" ? html`<p class="pn-error" role="alert">${problem.message}</p>` : nothing}
      <div class="pn-row"><button class="pn-button primary" @click=${submit}>Lock and solve</button></div>
    </details>`;
  }

  #share(word: string, label: string) {
    const type = (text: string) => {
      this.mix = { ...this.mix, [word]: text };
    };
    const always = () => {
      this.mix = { [word]: "100" };
    };
    return html`<div>
      ${textField(`${label}, %`, this.mix[word] ?? "", type, { numeric: true, placeholder: "0" })}
      <button class="pn-link" aria-label="Always ${label.toLowerCase()}" @click=${always}>Always</button>
    </div>`;
  }
}

/** `text` is the field `locks`. It is listed even where Python refuses it, so that it can be removed. */
export function lockList(text: string, show: (line: string) => void, change: (locks: string) => void) {
  if (!text) return nothing;
  const locks = parse(text);
  const item = (lock: { line?: unknown } | null, index: number) => {
    const line = [lock?.line ?? ""].flat().join(" ");
    const name = line ? `After ${line.replaceAll(" ", ", ").replaceAll(":", " ")}` : "The first decision";
    const others = locks.toSpliced(index, 1);
    return html`<li><button class="pn-link" @click=${() => show(line)}>${name}</button>
      <button class="pn-button" aria-label="Unlock: ${name}"
        @click=${() => change(others.length ? JSON.stringify(others) : "")}>Unlock</button></li>`;
  };
  return html`<div class="pn-panel pn-solver-locks"><span class="pn-label">Locked</span>
    <ul>${locks.map(item)}</ul>
    ${locks.length === 1 ? nothing : html`<button class="pn-button" @click=${() => change("")}>Unlock all</button>`}
  </div>`;
}

function parse(text: string): ({ line?: unknown } | null)[] {
  try {
    const locks = JSON.parse(text);
    return Array.isArray(locks) ? locks : [];
  } catch {
    return [];
  }
}
