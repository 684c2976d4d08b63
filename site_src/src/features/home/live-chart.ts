/**
 * The home page's chart: the player's game, seat by seat. It takes each from that seat's own page, so it waits
 * for no Python and works offline. The page brings the first, from site_src/templates/chart_index.html.
 */
import { fetchPage, navigate, ROUTE } from "../../core/navigation";
import { settings } from "../../core/settings";
import { pageUrl } from "../../core/site";
import { toast } from "../../core/toast";
import { HandGrid } from "../../ui/grid";
import { gameOption } from "../../ui/your-game";

const SEATS = "nav[aria-label='Your seat']";
let latest = 0;

/** False if the page could not be had. */
async function show(chart: HTMLElement, game: string, address: string): Promise<boolean> {
  const turn = ++latest;
  const page = await fetchPage(new URL(address));
  if (turn !== latest) return true;
  const [seats, grid] = [page?.querySelector(SEATS), page?.querySelector("pn-grid")];
  const decision = grid?.closest<HTMLElement>(".pn-decision");
  if (!seats || !grid || !decision) return false;

  for (const link of seats.querySelectorAll("a"))
    link.href = new URL(link.getAttribute("href") ?? "", address).href;
  const seat = seats.querySelector("[aria-current]")?.textContent ?? "";
  const links: Record<string, string> = {
    chart: address,
    study: pageUrl("study/", { game, line: decision.dataset.line?.replaceAll(" ", ",") ?? "" }),
    train: pageUrl("train/", { drill: "preflop", game, seat }),
  };
  for (const link of chart.querySelectorAll<HTMLAnchorElement>("a[data-to]"))
    link.href = links[link.dataset.to ?? ""];
  const [hadFocus, before] = [chart.querySelector(`${SEATS} :focus`), chart.querySelector("pn-grid")];
  const selected = before instanceof HandGrid ? before.selected : -1;
  chart.querySelector(".pn-live-title b")?.replaceChildren(decision.querySelector("h2")?.textContent ?? "");
  chart.querySelector(".pn-live-title small")?.replaceChildren(gameOption(game)?.text ?? "");
  chart.querySelector(SEATS)?.replaceChildren(...seats.children);
  before?.replaceWith(grid);
  if (grid instanceof HandGrid) grid.selected = selected;
  if (hadFocus) chart.querySelector<HTMLElement>(`${SEATS} [aria-current]`)?.focus();
  chart.dataset.game = game;
  return true;
}

async function showOwnGame(): Promise<void> {
  const chart = document.querySelector<HTMLElement>(".pn-live");
  const own = gameOption(settings.value.game) ?? gameOption(chart?.dataset.usual);
  document.documentElement.toggleAttribute("data-own-game", Boolean(settings.value.game));
  if (!chart || !own) return;
  if (own.value === chart.dataset.game) latest++;
  else if (!(await show(chart, own.value, pageUrl(own.dataset.chart ?? ""))))
    toast("The chart for your game could not be loaded. Check your connection.");
  chart.dataset.ready = "";
}

// Before the site's own handler, which would open the seat's page.
document.addEventListener("click", async (event) => {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest<HTMLAnchorElement>(`.pn-live ${SEATS} a`);
  const chart = link?.closest<HTMLElement>(".pn-live");
  if (!link || !chart || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  if (!(await show(chart, chart.dataset.game ?? "", link.href))) await navigate(link.href);
});
addEventListener(ROUTE, showOwnGame);
settings.watch(showOwnGame);
void showOwnGame();
