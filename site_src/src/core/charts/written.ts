/** Writes a figure for each hand as Python's results have it. */
import type { ChartWalk } from "../api";

type Hands = Pick<ChartWalk, "hands" | "ladders">;

/** Like NumPy, it takes a half to the even side. */
function rounded(value: number, digits: number): number {
  const scaled = value * 10 ** digits;
  const whole = Math.abs(scaled % 1) === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled);
  return whole / 10 ** digits + 0;
}

export const byHand = ({ hands }: Hands, values: ArrayLike<number>, digits: number) =>
  Object.fromEntries(hands.map((hand, index) => [hand, rounded(values[index], digits)]));

/** Such as "TT+,A5s-A2s:0.5". */
export function asText(names: Hands, values: ArrayLike<number>): string {
  const shares = byHand(names, values, 2);
  const words = [];
  for (const ladder of names.ladders) {
    for (let from = 0, to = 0; from < ladder.length; from = ++to) {
      const share = shares[ladder[from]];
      while (shares[ladder[to + 1]] === share) to++;
      const run = from === to ? ladder[to] : from ? `${ladder[from]}-${ladder[to]}` : `${ladder[to]}+`;
      if (share > 0) words.push(share === 1 ? run : `${run}:${share}`);
    }
  }
  return words.join();
}
