/** Where the betting ends: each range's equity and realization, and the tools that take it on from there. */
import { html, nothing } from "lit";
import type { Explored, PreflopEnding } from "../../core/api";
import { pageUrl } from "../../core/site";
import { chips } from "../../ui/fields";
import { figures } from "../../ui/figures";
import { pct } from "../../ui/format";
import { CELL_NAMES, type GridData } from "../../ui/grid-data";
import type { Form } from "../../ui/tool";
import { cells, equityUrl, namedRange } from "./decision";

/** Only such a pot is solved after the flop. */
export const isHeadsUpFlop = (ending?: PreflopEnding | null) =>
  ending?.kind === "flop" && ending.seats.length === 2;

export function endingTitle({ kind, seats }: PreflopEnding): string {
  return kind === "won"
    ? `${seats[0]} wins the pot`
    : `${kind === "flop" ? "Flop" : "All in"}: ${seats.join(" vs ")}`;
}

const shownPlayer = ({ fields }: Form, { players }: PreflopEnding) =>
  players.find(({ seat }) => seat === fields.seat) ?? players[0];

export function endingGrid(form: Form, ending: PreflopEnding) {
  const [flop, shown] = [ending.kind === "flop", shownPlayer(form, ending)];
  const data: GridData = {
    label: `The range of ${shown.seat}`,
    actions: [{ label: "In the range", kind: "range", freq: cells(shown.range) }],
    notes: flop ? cells(shown.factors).map((f) => f.toFixed(2)) : cells(shown.equities).map((e) => pct(e, 0)),
    details: CELL_NAMES.map(
      (name) =>
        `Equity ${pct(shown.equities[name], 0)}${flop ? `, factor ${shown.factors[name].toFixed(2)}` : ""}`,
    ),
  };
  return html`<pn-grid .data=${data}></pn-grid>`;
}

export const endingSeats = (form: Form, ending: PreflopEnding) =>
  chips(
    "Range of",
    shownPlayer(form, ending).seat,
    ending.seats.map((seat) => [seat, seat] as const),
    (seat) => form.set({ seat }),
  );

export const endingFigures = ({ kind, players }: PreflopEnding) =>
  figures(
    players.map(({ seat, equity, factor }) => ({
      label: `${seat} equity`,
      value: pct(equity, 1),
      note: kind === "flop" ? `Realization ${factor.toFixed(2)}` : "",
    })),
  );

export const endingRanges = ({ ranges }: Explored) =>
  ranges?.map(({ seat, percent, text }) => namedRange(`${seat}: ${percent.toFixed(1)}% of hands`, text));

export function endingLinks({ ranges = [], sketch }: Explored, { seats, solver }: PreflopEnding) {
  // A seat that was all in from posting has not acted, and holds any two cards.
  const texts = seats.map((seat) => ranges.find((own) => own.seat === seat)?.text ?? "random");
  if (sketch || !texts.every(Boolean)) return nothing;
  const solve = pageUrl("tools/solver/", { oop: texts[0], ip: texts[1], ...solver });
  return html`${solver.pot ? html`<a class="pn-button" href=${solve}>Open in the solver</a>` : nothing}
    <a class="pn-button" href=${equityUrl(texts)}>Open in the equity calculator</a>`;
}
