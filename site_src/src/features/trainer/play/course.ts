/** Which hands a link asks for: a drill without end, one stored spot again and again, or the spots that are due. */
import type { DecisionKey, PlayFields } from "../../../core/api";
import { HANDS_IN_A_SEAT } from "../../../core/constants";
import { Problem } from "../../../core/python";
import { imported, played } from "../../../store/collections";
import type { Fields } from "../../../ui/tool";
import { dueNow } from "../schedule";

export interface Deal {
  /** Without the choices. */
  request: PlayFields;
  /** The player has already seen its first decision graded. */
  again?: boolean;
  /** The missed spot that it reviews. */
  review?: DecisionKey;
}

/** The deal at each place from 0, or undefined past the last. */
export type Course = (place: number) => Deal | undefined;

/** The first release stored an imported decision's `at` as `action`. */
type Decisions = { at?: number; action?: number }[];
/** The trainer's, or an imported one. */
type AnyHand = { key: string; record?: object; decisions?: Decisions; review?: { decisions?: Decisions } };

async function storedSpot({ hand, at }: DecisionKey): Promise<PlayFields | undefined> {
  const stored: AnyHand | undefined = (await played.get(hand)) ?? (await imported.get(hand));
  const decisions = stored?.decisions ?? stored?.review?.decisions;
  const decision = decisions?.find((one) => (one.at ?? one.action) === at);
  return decision && { drill: "again", record: stored?.record ?? { ...stored, decisions: [] }, decision, at };
}

/** The request that the link's own page would make. */
async function tableOf(fields: Fields): Promise<object> {
  const page =
    fields.drill === "pushfold" ? import("../../tournament/pn-push-fold") : import("../../preflop/request");
  return (await page).gameRequest(fields);
}

/** A leak's drill is in the game of its example, against sound players. */
async function inGameOf(leak: Fields): Promise<Fields> {
  const [example, { GAME_KEYS }] = await Promise.all([
    played.get(leak.hand),
    import("../../preflop/request"),
  ]);
  // A solved spot has no game, and its `stack` is the chips behind.
  const link = example?.drill?.drill === "solved" ? undefined : example?.drill;
  const game = Object.entries(link ?? {}).filter(([key]) => GAME_KEYS.includes(key));
  return { ...Object.fromEntries(game), ...leak };
}

/** Among ready-made opponents each seat is a table of its own, which takes a while to solve. */
export const changesSeat = ({ opponents, seat }: Fields): boolean => Boolean(opponents && !seat);

/** The place of the first deal in the next seat, from halfway through this one. */
export function nextSeat(fields: Fields, place: number): number | undefined {
  const left = HANDS_IN_A_SEAT - (place % HANDS_IN_A_SEAT);
  return changesSeat(fields) && left <= HANDS_IN_A_SEAT / 2 ? place + left : undefined;
}

export async function courseOf(fields: Fields, firstSeed: number): Promise<Course> {
  const common = (place: number) => ({ level: fields.level, dice: fields.dice, seed: firstSeed + place });
  if (fields.drill === "spot") {
    const spot = await storedSpot({ hand: fields.hand ?? "", at: Number(fields.at) });
    if (!spot) throw new Problem("That decision is not stored on this device, or has not been analysed yet.");
    return (place) => ({ request: { ...spot, ...common(place), same: !place }, again: !place });
  }
  if (fields.drill === "due") {
    const found = await Promise.all(
      (await dueNow()).spots.map(async (review) => ({ review, spot: await storedSpot(review) })),
    );
    const due = found.filter(({ spot }) => spot);
    return (place) =>
      due[place] && {
        request: { ...due[place].spot, ...common(place), same: true, once: true },
        again: true,
        review: due[place].review,
      };
  }
  const whole = fields.drill === "leak" && fields.hand ? await inGameOf(fields) : fields;
  const table = whole.stacks ? await tableOf(whole) : undefined;
  return (place) => ({ request: { ...whole, table, place, ...common(place) } });
}
