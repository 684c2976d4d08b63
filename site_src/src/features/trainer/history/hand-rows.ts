/** A page of stored hands, each a link to its replay. History and Leaks both list hands so. */
import { html, nothing } from "lit";
import type { HistoryHands } from "../../../core/api";
import { type PlayedHand, played } from "../../../store/collections";
import { cards } from "../../../ui/cards";
import { num } from "../../../ui/format";
import { hands as importedHands, type Row } from "../../hands/store";

/** Enough of a stored hand to know it again. */
export interface Glance {
  cards: string;
  board: string;
  title: string;
}

export interface HandPage<Row> extends Omit<HistoryHands, "rows"> {
  rows: (Row & { hand: string; glance?: Glance })[];
}

export async function playedGlances(keys: string[]): Promise<(Glance | undefined)[]> {
  const glance = ({ hero, players, boards, title, time }: PlayedHand) => ({
    cards: players?.[hero ?? -1]?.cards ?? "",
    board: boards?.[0] ?? "",
    title: `${title} · ${when(time)}`,
  });
  return (await played.getMany(keys)).map((hand) => hand && glance(hand));
}

export async function importedGlances(keys: string[]): Promise<(Glance | undefined)[]> {
  const glance = ({ cards, board, site, stake, time }: Row) => ({
    cards,
    board,
    title: [site, stake, when(Date.parse(time))].filter(Boolean).join(" · "),
  });
  return (await importedHands.getMany(keys)).map((hand) => hand && glance(hand.row));
}

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
export const when = (time: number) => (Number.isNaN(new Date(time).getTime()) ? "" : dates.format(time));

/** Big blinds, with enough places that a real loss does not read as none. */
export const lostBb = (lost: number) =>
  `${num(lost, lost >= 100 ? 0 : lost >= 10 ? 1 : lost >= 0.01 ? 2 : 3)} bb`;

export function handRows<Row>(
  { rows, page, pages }: HandPage<Row>,
  describe: (row: Row & { hand: string }) => { href: string; outcome: unknown },
  turn: (page: string) => void,
) {
  const item = (row: HandPage<Row>["rows"][number]) => {
    const { href, outcome } = describe(row);
    const { glance } = row;
    return html`<li><a href=${href}>
      <span>${cards(glance?.cards ?? "")} <span class="pn-past-board">${cards(glance?.board ?? "")}</span></span>
      <b>${outcome}</b>
      <small>${glance?.title}</small>
    </a></li>`;
  };
  const step = (label: string, to: number) =>
    html`<button class="pn-button" ?disabled=${to < 1 || to > pages} @click=${() => turn(String(to))}>${label}</button>`;
  const pager = html`<div class="pn-row">
    ${step("Previous", page - 1)}<span class="pn-hint">Page ${num(page)} of ${num(pages)}</span>${step("Next", page + 1)}
  </div>`;
  return html`<ul class="pn-past">${rows.map(item)}</ul>${pages > 1 ? pager : nothing}`;
}
