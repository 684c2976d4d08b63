/** The parts of the form that push/fold lacks: rake, sizes, limps and ready-made opponents. */
import { html, nothing, type TemplateResult } from "lit";
import type { Explored } from "../../core/api";
import { type Choice, type FieldOptions, selectField } from "../../ui/fields";
import { short } from "../../ui/format";
import { section } from "../../ui/table-form/prize-tool";
import type { Fields, Form } from "../../ui/tool";
import { barList, SIZE_KEYS, SIZE_LABELS } from "./request";

/** A text box that is bound to a field. */
export type Box = (key: string, label: string, options?: FieldOptions) => TemplateResult;

const OWN = "own";
const LIMPS: Choice[] = [
  ["nobody", "Nobody"],
  ["blinds", "Only the blinds"],
  ["anyone", "Anyone"],
];

/** A preset's rake is in percent, and its cap in big blinds. */
export function rakeForm(form: Form, box: Box, presets: Record<string, Fields>) {
  const { rake = "", rake_cap = "", straddle } = form.fields;
  const all = Object.entries(presets).map(([name, preset]) => ({
    name,
    fields: { rake: `${preset.rake}%`, rake_cap: `${preset.rake_cap} bb` },
  }));
  all.unshift({ name: "No rake", fields: { rake: "", rake_cap: "" } });
  const known = all.find(({ fields }) => fields.rake === rake && fields.rake_cap === rake_cap);
  const choices = all.map(({ name }): Choice => [name, name]);
  if (!known) choices.push([OWN, "Your own"]);
  const choose = (name: string) => form.set(all.find((preset) => preset.name === name)?.fields ?? {});
  const parts = [rake || "none", rake && rake_cap && `cap ${rake_cap}`, straddle && `straddle ${straddle}`];
  return section(
    `Rake and straddle: ${parts.filter(Boolean).join(", ")}`,
    html`<div class="pn-form">
      ${selectField("Usual rake", known?.name ?? OWN, choices, choose, { wide: true })}
      ${box("rake", "Rake", { placeholder: "5%" })}
      ${box("rake_cap", "Cap", { placeholder: "No cap" })}
      ${box("straddle", "Straddle", { placeholder: "None" })}
    </div>`,
  );
}

export function sizesForm(form: Form, box: Box, { usual, fields }: Explored) {
  const standard = (form.fields.stacks ? "" : fields.limps) || "blinds";
  const limps = form.fields.limps || standard;
  const boxes = SIZE_LABELS.map(([key, label]) =>
    box(key, label, { placeholder: usual[key] ? short(usual[key]) : "all-in" }),
  );
  const added = barList(form.fields.add);
  const remove = (line: string) => form.set({ add: added.filter((other) => other !== line).join("|") });
  const items = added.map(
    (line) =>
      html`<li><button class="pn-button" @click=${() => form.set({ line })}>${line.replaceAll(",", " ")}</button>
        <button class="pn-button" aria-label="Remove ${line}" @click=${() => remove(line)}>×</button></li>`,
  );
  const isChanged = added.length > 0 || SIZE_KEYS.some((key) => form.fields[key]);
  return section(
    `Sizes: ${isChanged ? "your own" : "usual"}`,
    html`<p class="pn-note">Multiples of the bet faced, plus one for each caller. Type <code>2, 3</code> for two
        sizes, or <code>all-in</code> for none. Blank suits each seat's depth.</p>
      <div class="pn-form">
        ${boxes} ${selectField("Who may limp first", limps, LIMPS, (who) => form.set({ limps: who }), { wide: true })}
      </div>
      ${items.length ? html`<span class="pn-label">Added to the menu</span><ul class="pn-shelf">${items}</ul>` : nothing}`,
    true,
  );
}

/** `names` has each style's name by its key. */
export function opponentsForm(form: Form, seats: readonly string[], names: Record<string, string>) {
  const pairs = (form.fields.styles ?? "")
    .split(",")
    .map((pair) => pair.split("=").map((part) => part.trim()));
  const styleOf = (seat: string) => pairs.find(([name]) => name.toUpperCase() === seat)?.[1] ?? "";
  const write = (style: (seat: string) => string) =>
    form.set({ styles: seats.flatMap((seat) => (style(seat) ? [`${seat}=${style(seat)}`] : [])).join(",") });
  const choices: Choice[] = [["", "Solver"], ...Object.entries(names)];
  const boxes = seats.map((seat) =>
    selectField(seat, styleOf(seat), choices, (style) =>
      write((own) => (own === seat ? style : styleOf(own))),
    ),
  );
  const chosen = seats.filter(styleOf).map((seat) => `${seat} ${(names[styleOf(seat)] ?? "").toLowerCase()}`);
  return section(
    `Opponents: ${chosen.join(", ") || "all play the solution"}`,
    html`<div class="pn-form pn-opponents">${boxes}</div>`,
  );
}
