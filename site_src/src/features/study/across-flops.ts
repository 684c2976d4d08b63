/** One decision over every flop that the library has for a pot. */
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { SolvedFlopSpot } from "../../core/api";
import { type Choice, selectField } from "../../ui/fields";
import "../../ui/keep-offline";
import type { Fields } from "../../ui/tool";
import "../flops/report";
import type { Asked } from "./asked";
import { type Screen, warning } from "./pane";
import { linkButton, progress } from "./progress";

interface Library {
  spots: readonly SolvedFlopSpot[];
  /** The one that the screen's game and line lead to. */
  spot?: SolvedFlopSpot;
  choose(spot: SolvedFlopSpot): void;
  refetch(name: string): void;
}

export function acrossFlops(
  screen: Screen,
  asked: Asked<"flop.show">,
  { spots, spot, choose, refetch }: Library,
) {
  const choices = spots.map(({ name, depth, title }): Choice => [name, `${depth} bb: ${title}`]);
  if (!spot) choices.unshift(["", "Choose a spot"]);
  // The report stays while it is narrowed, but never under another spot.
  const report = asked.answered?.spot === spot?.name ? asked.answer?.report : undefined;
  const walk = ({ detail: { line, ...changes } }: CustomEvent<Fields>) => {
    screen.go(changes.flop ? { ...changes, post: line } : changes);
    if (changes.flop) scrollTo(0, 0);
  };
  const shown = !spot
    ? warning("Only the library's spots have flops solved in advance. Pick one of those.")
    : !report
      ? nothing
      : "absent" in report
        ? warning(html`${report.absent} ${linkButton("Try again", () => refetch(spot.name))}`)
        : html`<pn-flop-report .report=${report} .fields=${screen.fields} .spot=${spot.name} @pn-walk=${walk}></pn-flop-report>`;
  const toSpot = (name: string) => choose(spots.find((each) => each.name === name) ?? spots[0]);
  return html`<div class="pn-study-report pn-solver">
    <div class="pn-study-entry">
      ${selectField("Spot", spot?.name ?? "", choices, toSpot, { name: "spot" })}
      <button class="pn-button" @click=${() => screen.go({ view: "" })}>${screen.fields.flop ? "This flop" : "Pick a flop"}</button>
    </div>
    ${progress(asked, "Loading the solved flops…")} ${shown} ${keyed(asked.phase === "done", html`<pn-keep-offline></pn-keep-offline>`)}
  </div>`;
}
