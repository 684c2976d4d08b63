/**
 * "What do you play?", and the lists of charts that follow the answer. Both come drawn with their page, from
 * site_src/templates/chart_index.html.
 */
import { ROUTE } from "../core/navigation";
import { changeSettings, settings } from "../core/settings";

const QUESTION = ".pn-your-game";

/** The question's entry for a game: its title, its family and the address of its charts. */
export const gameOption = (key?: string) =>
  [...document.querySelectorAll<HTMLOptionElement>(`${QUESTION} optgroup option`)].find(
    ({ value }) => value === key,
  );

function showAnswer(): void {
  const own = gameOption(settings.value.game);
  for (const menu of document.querySelectorAll<HTMLSelectElement>(`${QUESTION} select`))
    menu.value = own?.value ?? "";
  for (const button of document.querySelectorAll<HTMLElement>(`${QUESTION} button`))
    button.setAttribute("aria-pressed", String(button.dataset.family === own?.dataset.family));
}

/** Opens the list on the game's family, and marks the game there. */
function showInList(): void {
  for (const link of document.querySelectorAll<HTMLElement>(".pn-games a[data-game]")) {
    link.removeAttribute("aria-current");
    if (link.dataset.game !== settings.value.game) continue;
    link.setAttribute("aria-current", "true");
    const family = link.closest("section")?.dataset.family;
    const tab = document.querySelector<HTMLInputElement>(`.pn-games input[value="${family}"]`);
    if (tab) tab.checked = true;
  }
}

function show(): void {
  showAnswer();
  showInList();
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest<HTMLButtonElement>(`${QUESTION} button`);
  // A second tap keeps the very game that was chosen in that family.
  if (button && button.getAttribute("aria-pressed") !== "true") changeSettings({ game: button.value });
});
addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.closest(QUESTION))
    changeSettings({ game: target.value || undefined });
});
addEventListener(ROUTE, show);
settings.watch(show);
show();
