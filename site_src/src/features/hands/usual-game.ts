/** Which of their hands a player sees first, where cash games and tournaments are kept apart. */
import { CASH_GAMES } from "../../core/constants";
import { settings } from "../../core/settings";

/** "cash" or "tournament", or empty if the player has not said what they play. */
export function usualGame(): string {
  const { game } = settings.value;
  return game ? (CASH_GAMES.includes(game) ? "cash" : "tournament") : "";
}
