/** Hand after hand of one drill: what is on the table, what the player may do, and what is saved. */

import type {
  Graded,
  HandView,
  Offer,
  Scene,
  TrainerQuestion,
  TrainerRecord,
  WholeRange,
  Working,
} from "../../../core/api";
import { call, Problem } from "../../../core/python";
import { type MadeDecision, newKey, type PlayedHand, played } from "../../../store/collections";
import { gradeUnder } from "../../../ui/grade";
import type { Fields } from "../../../ui/tool";
import { reportReview } from "../schedule";
import { type Bookmark, leaveBookmark, takeBookmark } from "./bookmark";
import { type Course, changesSeat, courseOf, type Deal, nextSeat } from "./course";
import { preferences } from "./preferences";
import { Sitting } from "./sitting";
import { Turns } from "./turns";

/**
 * "waiting" is for Python, "moving" for the other players, and "paused" and "over" for the player.
 * "watching" is the rest of a hand that the player has folded.
 */
export type Phase =
  "waiting" | "moving" | "deciding" | "paused" | "watching" | "over" | "finished" | "failed";

export interface Answered {
  decision: MadeDecision;
  /** Absent after a reload, when the verdict asks for them. */
  grade?: Graded;
  why?: string;
  rolls?: TrainerQuestion["rolls"];
  range(): Promise<WholeRange>;
}

interface Hand {
  deal: Deal;
  key: string;
  time: number;
  sitting: number;
  decisions: MadeDecision[];
}

interface Folded {
  hand: Hand;
  turn: HandView;
}

const SCENE_MS = 320;
const ALL_SCENES_MS = 1100;
const WATCHED_SCENE_MS = 700;
const BETWEEN_HANDS_MS = 650;
const SEEDS = 2 ** 30;
/** A hidden tab paints nothing. */
const PAINT_MS = 100;

/** Where this tab last sat among ready-made opponents. It comes back to that seat, whose table is solved. */
let seated: { seed: number; place: number } | undefined;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const painted = () =>
  Promise.race([new Promise(requestAnimationFrame).then(() => sleep(0)), sleep(PAINT_MS)]);
const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const requestOf = ({ deal, decisions }: Hand, watchedStreets = 0) => ({
  ...deal.request,
  choices: [...decisions.map(({ chosen }) => chosen), ...Array<string>(watchedStreets).fill("watch")],
});

/** The hands that follow count on from it, and must stay within the numbers that JavaScript holds exactly. */
function readSeed({ seed }: Fields): number | undefined {
  if (!seed) return undefined;
  if (!/^\d{1,15}$/.test(seed.trim())) throw new Problem("Seed: must be a whole number of up to 15 digits.");
  return Number(seed);
}

function rangeAt(hand: Hand): Answered["range"] {
  const request = requestOf(hand);
  return () => call("trainer.range", request);
}

/** A new release, or a pack that has come or gone, may deal another hand from the same seed. */
function continues(record: TrainerRecord, stored: PlayedHand): boolean {
  const story = ({ players, hero, boards, actions }: TrainerRecord) =>
    JSON.stringify([
      players[hero ?? 0].cards,
      boards[0].slice(0, stored.boards[0].length),
      actions.slice(0, stored.actions.length),
    ]);
  return story(record) === story(stored);
}

export class Session {
  phase: Phase = "waiting";
  scene?: Scene;
  turn?: HandView;
  answered?: Answered;
  /** What Python is doing, while play waits for it. */
  working?: Working;
  /** Why play stopped. */
  problem = "";
  /** Why the last save failed. */
  unsaved = "";
  hands = 0;
  /** Play stops for the last decision's verdict, until the player goes on. */
  waitsOnVerdict = false;
  readonly sitting: Sitting;
  /** Resolves once Python has nothing left to work out ahead. */
  ahead = Promise.resolve();

  #course?: Course;
  #seed = 0;
  #hand!: Hand;
  /** Whether the hand has a decision to come. */
  #inPlay = false;
  #turns = new Turns((working) => this.#showWork(working));
  /** How many of the coming turn's scenes the table has already gone past. */
  #passed = 0;
  #closed = false;
  /** Set when the player looks into a verdict, which must then stay where it is. */
  #held = false;
  /** A hand that play went on from after a good fold. It can be watched until the next decision. */
  #folded?: Folded;
  /** The player asked to watch before the fold had been played. */
  #willWatch = false;

  constructor(
    private readonly fields: Fields,
    private readonly onChange: () => void,
  ) {
    this.sitting = new Sitting(onChange);
  }

  start(): Promise<void> {
    return this.#guarded(async () => {
      this.#enter("waiting");
      const seed = readSeed(this.fields);
      const mark = takeBookmark(this.fields);
      const left = changesSeat(this.fields) && seed === undefined && !mark ? seated : undefined;
      this.#seed = mark?.seed ?? seed ?? left?.seed ?? Math.floor(Math.random() * SEEDS);
      this.hands = left?.place ?? this.hands;
      this.#course = await courseOf(this.fields, this.#seed);
      // A database that cannot be read cannot be written either, and the first save says so.
      await this.sitting.resume(this.fields.level).catch(() => {});
      if (!(mark && (await this.#resume(mark).catch(() => false)))) await this.#deal();
    });
  }

  /** Call whenever the table goes out of sight or comes back. The spots that are due keep their own place. */
  setInSight(inSight: boolean): void {
    if (!this.#hand) return;
    const { key, time, deal } = this.#hand;
    const mark = { fields: this.fields, seed: this.#seed, place: this.hands - 1, key, time };
    leaveBookmark(!inSight && this.#inPlay && !deal.review ? mark : undefined);
  }

  close(): void {
    this.setInSight(false);
    this.#closed = true;
    this.#turns.stop();
  }

  hold(): void {
    this.#held = true;
  }

  choose(offer: Offer): void {
    const [turn, hand] = [this.turn, this.#hand];
    if (this.phase !== "deciding" || !turn?.question) return;
    [this.#folded, this.#willWatch] = [undefined, false];
    const isFirst = !hand.decisions.length;
    const decision = {
      ...offer.decision,
      at: turn.question.at,
      ...(isFirst && hand.deal.again && { again: true }),
    };
    const range = rangeAt(hand);
    hand.decisions.push(decision);
    this.answered = { decision, grade: offer.grade, why: offer.why, rolls: turn.question.rolls, range };
    this.scene = offer.scene;
    this.#save({ ...turn.record, actions: [...turn.record.actions, offer.row] });
    this.#held = preferences.value.pause || gradeUnder(offer.grade).right === false;
    this.waitsOnVerdict = this.#held;
    this.#enter("moving");
    // On a phone, Python's next job would compete with the painting of the grade.
    void this.#guarded(async () => {
      await painted();
      if (isFirst && hand.deal.review) reportReview(hand.deal.review, decision).catch(this.#notSaved);
      const playing = this.#playOn();
      this.sitting.add(decision, offer.grade);
      await playing;
    });
  }

  /** What the one button does while the player has no decision. */
  proceed(): void {
    this.#held = this.waitsOnVerdict = false;
    if (this.phase === "paused") void this.#guarded(() => this.#playOn());
    else if (this.phase === "over" || this.phase === "watching") void this.#guarded(() => this.#deal());
    else if (this.phase === "failed") void (this.#course ? this.#guarded(() => this.#deal()) : this.start());
  }

  /** Plays out the hand that the player has folded. It has no more decisions, so nothing is scored. */
  watch(): void {
    this.#willWatch = true;
    if (this.#folded && this.phase === "deciding") {
      // The hand on the table goes back, to be dealt again next.
      [this.#hand, this.turn, this.#inPlay] = [this.#folded.hand, this.#folded.turn, false];
      this.hands--;
    } else if (this.phase !== "over" || !this.turn?.can_watch) return;
    void this.#guarded(() => this.#watch());
  }

  get canWatchLast(): boolean {
    return Boolean(this.#folded) && this.phase === "deciding";
  }

  /** Returns whether the hand could go on where it was left. */
  async #resume({ place, key, time }: Bookmark): Promise<boolean> {
    const [deal, stored] = [this.#course?.(place), await played.get(key)];
    if (!deal) return false;
    const decisions = stored?.decisions ?? [];
    const sitting = this.sitting.join();
    this.hands = place + 1;
    this.#hand = { deal, key, time, sitting: stored?.sitting ?? sitting, decisions };
    const turn = await this.#fetch();
    if (stored && !continues(turn.record, stored)) return false;
    if (!turn.question) this.#save(turn.record);
    const decision = decisions.at(-1);
    if (decision)
      this.answered = { decision, range: rangeAt({ ...this.#hand, decisions: decisions.slice(0, -1) }) };
    this.scene = turn.scenes.at(-1);
    this.#present(turn);
    return true;
  }

  async #deal(folded?: Folded): Promise<void> {
    this.#folded = folded;
    const deal = this.#course?.(this.hands);
    if (!deal) return this.#enter("finished");
    this.hands++;
    this.#hand = { deal, key: newKey(), time: Date.now(), sitting: this.sitting.join(), decisions: [] };
    const turn = await this.#fetch();
    this.scene = turn.scenes.at(-1);
    this.#present(turn);
  }

  async #playOn(): Promise<void> {
    const turn = await this.#fetch();
    if (!turn.question) this.#save(turn.record);
    if (turn.question && this.#held) return this.#enter("paused");
    this.#enter("moving");
    const scenes = turn.scenes.slice(calm() ? -1 : this.#passed);
    for (const scene of scenes) {
      if (!calm()) await sleep(Math.min(SCENE_MS, ALL_SCENES_MS / scenes.length));
      this.scene = scene;
      this.onChange();
    }
    if (turn.question || turn.showdown || turn.skipped || this.#held) return this.#present(turn);
    this.turn = turn;
    if (turn.can_watch && preferences.value.watch) return this.#watch();
    this.onChange();
    await sleep(BETWEEN_HANDS_MS);
    if (turn.can_watch && this.#willWatch) return this.#watch();
    if (this.#held) return this.#present(turn);
    await this.#deal(turn.can_watch ? { hand: this.#hand, turn } : undefined);
  }

  /** Street by street, each solved while the one before is shown. Dealing the next hand ends it. */
  async #watch(): Promise<void> {
    const hand = this.#hand;
    const isLeft = () => this.#closed || this.#hand !== hand || this.phase === "finished";
    const ask = (streets: number) => this.#turns.need(requestOf(hand, streets));
    this.#held = this.waitsOnVerdict = false;
    this.#enter("watching");
    let coming: Promise<HandView> | undefined = ask(1);
    for (let streets = 2; coming; streets++) {
      const turn: HandView | undefined = await coming.catch((error) => {
        if (!isLeft()) throw error;
        return undefined;
      });
      if (!turn || isLeft()) return;
      coming = turn.can_watch ? ask(streets) : undefined;
      if (!coming) this.#save(turn.record);
      for (const scene of turn.scenes) {
        this.scene = scene;
        this.#enter("watching");
        await sleep(WATCHED_SCENE_MS);
        if (isLeft()) return;
      }
      if (coming) continue;
      this.#present(turn);
      this.#workAhead(requestOf(hand), turn);
    }
  }

  #showWork(working: Working): void {
    this.working = working;
    // A verdict that play waits on keeps its table.
    if (working.scene && this.phase === "waiting" && !this.#held) {
      this.scene = working.scene;
      this.#passed = working.passed ?? 0;
    }
    this.onChange();
  }

  /** The hand as it stands. Python then works ahead. */
  async #fetch(): Promise<HandView> {
    if (this.#closed) throw new Error("The drill was left.");
    this.#enter("waiting");
    this.#passed = 0;
    if (changesSeat(this.fields)) seated = { seed: this.#seed, place: this.hands };
    const request = requestOf(this.#hand);
    const turn = await this.#turns.need(request);
    this.#inPlay = Boolean(turn.question);
    this.#workAhead(request, turn);
    return turn;
  }

  #workAhead(request: ReturnType<typeof requestOf>, turn: HandView): void {
    const places = [this.hands, this.hands + 1, nextSeat(this.fields, this.hands - 1) ?? []].flat();
    const deals = places.flatMap((place) => this.#course?.(place) ?? []);
    const next = deals.map((deal) => ({ ...deal.request, choices: [] }));
    if (!this.#closed) this.ahead = this.#turns.expect(request, turn, next);
  }

  #present(turn: HandView): void {
    this.turn = turn;
    this.#enter(turn.question ? "deciding" : "over");
  }

  #enter(phase: Phase): void {
    this.phase = phase;
    this.working = undefined;
    this.onChange();
  }

  #save(record: TrainerRecord): void {
    const { key, time, sitting, decisions } = this.#hand;
    const hand: PlayedHand = { ...record, key, time, sitting, decisions: [...decisions] };
    played.put([hand]).catch(this.#notSaved);
  }

  #notSaved = ({ message }: Error): void => {
    this.unsaved = message;
    this.onChange();
  };

  async #guarded(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.problem = (error as Error).message;
      this.#enter("failed");
    }
  }
}
