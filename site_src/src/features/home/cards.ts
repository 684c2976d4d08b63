/** The four cards of today's plan. Each has something to say, and somewhere to go, whatever is stored. */
import { html, nothing } from "lit";
import type { Leak } from "../../core/api";
import { ENOUGH_DECISIONS } from "../../core/constants";
import { pageUrl } from "../../core/site";
import { cards } from "../../ui/cards";
import { capitalized, counted, num, pct, signed } from "../../ui/format";
import { when as roomTime } from "../hands/rows";
import { lostBb, when } from "../trainer/history/hand-rows";
import { leakLink } from "../trainer/history/leak-link";
import type { Training } from "../trainer/history/summary";
import type { Imported, Sitting, Trained } from "./recent";

export interface Known {
  summary?: Training;
  trained?: Trained;
  imported?: Imported;
}

interface Card {
  headline: unknown;
  note: unknown;
  /** The label and the address of its button. */
  action?: [string, string];
  isPrimary?: boolean;
  more?: unknown;
}

/** Real play comes before the trainer's, until it is this much older. */
const STALE_AFTER_MS = 7 * 24 * 3_600_000;

const WHOLE_HANDS = pageUrl("train/", { drill: "full" });

export const drawCard = (name: string, title: string, card?: Card) =>
  html`<section class="pn-task" data-task=${name} aria-label=${title}>
    <h2>${title}</h2>
    <b>${card?.headline}</b>
    <small>${card?.note}</small>
    ${card?.action ? html`<a class="pn-button ${card.isPrimary ? "primary" : ""}" href=${card.action[1]}>${card.action[0]}</a>` : nothing}
    ${card?.more}
  </section>`;

export function dueCard({ summary }: Known): Card {
  if (summary?.due) {
    return {
      headline: counted(summary.due, "missed spot"),
      note: "Play them again until they stick.",
      action: ["Review", pageUrl("train/", { drill: "due" })],
      isPrimary: true,
    };
  }
  return {
    headline: summary ? "✓ Nothing is due" : "Nothing is due yet",
    note: "A spot that you miss comes back here.",
    action: ["Play", pageUrl("train/")],
  };
}

/** A leak in real hands costs money, so it comes first unless only the trainer's has enough data. */
export function leakCard({ summary, imported }: Known): Card {
  const [real, drilled] = [imported?.costliest, summary?.leak];
  const card = (leak: Leak, isImported: boolean, place: string): Card => ({
    headline: `${leak.spot}: ${leak.habit}`,
    note: leak.enough
      ? `−${num(leak.per_100, leak.per_100 < 1 ? 2 : 1)} bb/100 in ${place}.`
      : `−${lostBb(leak.lost)} in ${place}. Not yet a sure habit.`,
    action: ["Drill", leakLink(leak, isImported)],
    isPrimary: !summary?.due,
  });
  if (real && (real.leak.enough || !drilled?.enough))
    return card(real.leak, true, imported?.samples ? "the sample hands" : `your ${real.game} hands`);
  if (drilled) return card(drilled, false, "the trainer");
  return {
    headline: "No leak shows yet",
    note: "Your costliest habit appears here.",
    action: ["Play", WHOLE_HANDS],
  };
}

export function sittingCard({ trained, imported }: Known): Card {
  const [real, drilled] = [imported?.sitting, trained?.sitting];
  if (real && real.start > (drilled?.start ?? 0) - STALE_AFTER_MS) {
    const time = roomTime(new Date(real.start).toISOString().slice(0, -1));
    return worstOf(real, time, "hands/", pageUrl("hands/sittings/"));
  }
  if (drilled) {
    const all = pageUrl("train/history/", { sitting: String(drilled.start), order: "costliest" });
    return worstOf(drilled, `trainer, ${when(drilled.start)}`, "train/history/", all);
  }
  const why = imported?.samples
    ? "The sample hands are in no sitting."
    : "None of your imported hands has both a time and a grade.";
  return {
    headline: "No sitting yet",
    note: imported ? why : "",
    action: ["Import", pageUrl("hands/")],
    more: html`<p>Drop in the hand histories that your poker room saves, and the hands that cost you the most wait here.</p>`,
  };
}

function worstOf({ hands, waiting, worst }: Sitting, note: string, page: string, all: string): Card {
  const row = ({ hand, at, lost, glance }: Sitting["worst"][number]) =>
    html`<li><a href=${pageUrl(page, { hand, at: String(at) })}>
      <span>${cards(glance?.cards ?? "")} <span class="pn-past-board">${cards(glance?.board ?? "")}</span></span>
      <b class="pn-bad">−${lostBb(lost)}</b>
    </a></li>`;
  const clean = waiting ? "No mistake so far." : "✓ No mistake among its graded decisions.";
  return {
    headline: counted(hands, "hand") + (waiting ? `, ${num(waiting)} still to grade` : ""),
    note: capitalized(note),
    action: ["See all", all],
    more: worst.length ? html`<ol aria-label="Worst hands">${worst.map(row)}</ol>` : html`<p>${clean}</p>`,
  };
}

export function scoreCard({ summary, imported }: Known): Card {
  const history: Card["action"] = ["History", pageUrl("train/history/")];
  const score = summary?.score.score;
  if (summary?.trend) {
    const { scores } = summary.trend;
    const [first, last] = [scores[0], scores[scores.length - 1]].map(Math.round);
    return {
      headline: html`${num(last)} ${change(last - first)}`,
      note: `From ${num(first)}, at the ${summary.level} level.`,
      action: history,
      more: sparkline(scores),
    };
  }
  if (summary && typeof score === "number")
    return { headline: num(score), note: "Its trend shows after a few more hands.", action: history };
  if (imported?.good) {
    const { shares, window } = imported.good;
    const [first, last] = [shares[0], shares[shares.length - 1]];
    return {
      headline: html`${pct(last, 0)} good ${change(Math.round(100 * last) - Math.round(100 * first))}`,
      note: `From ${pct(first, 0)}, in ${num(window)} imported decisions.`,
      action: ["Results", pageUrl("hands/results/")],
      more: sparkline(shares),
    };
  }
  return {
    headline: "No score yet",
    note: `It needs ${ENOUGH_DECISIONS} graded decisions on one street of the trainer.`,
    action: ["Play", pageUrl("train/")],
  };
}

const change = (points: number) =>
  points ? html`<span class=${points > 0 ? "pn-good" : "pn-bad"}>${signed(points, 0)}</span>` : nothing;

/** The note beside it gives its two ends. */
function sparkline(values: number[]) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const points = values.map(
    (value, index) => `${index},${most > least ? (most - value) / (most - least) : 0.5}`,
  );
  return html`<svg aria-hidden="true" viewBox="0 -0.1 ${values.length - 1} 1.2" preserveAspectRatio="none">
    <polyline points=${points.join(" ")} />
  </svg>`;
}
