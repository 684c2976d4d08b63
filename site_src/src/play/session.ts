/** Hand after hand of one drill: what is on the table, what the player may do, and what is saved. */
import { call } from "../core/python";
import { newKey, type PlayedHand, played } from "../store/collections";
import { reportReview } from "../store/schedule";
import { type Graded, gradeUnder } from "../ui/grade";
import type { Scene } from "../ui/table";
import type { Fields } from "../ui/tool";
import type { RangeAnswer } from "../ui/verdict";
import { type Course, courseOf, type Deal } from "./course";
import { preferences } from "./preferences";
import { type MadeDecision, Sitting } from "./sitting";
import { type Offer, type Question, type Turn, Turns } from "./turns";

/** "waiting" is for Python, "moving" for the other players, and "paused" and "over" for the player. */
export type Phase = "waiting" | "moving" | "deciding" | "paused" | "over" | "finished" | "failed";

export interface Answered {
  decision: MadeDecision;
  grade: Graded;
  rolls: Question["rolls"];
  range(): Promise<RangeAnswer>;
}

interface Hand {
  deal: Deal;
  key: string;
  time: number;
  sitting: number;
  decisions: MadeDecision[];
}

/** The last level that is no mistake. */
const GOOD = 1;
const SCENE_MS = 320;
const ALL_SCENES_MS = 1100;
const BETWEEN_HANDS_MS = 650;
const SEEDS = 2 ** 30;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const requestOf = ({ deal, decisions }: Hand) => ({
  ...deal.request,
  choices: decisions.map(({ chosen }) => chosen),
});

export class Session {
  phase: Phase = "waiting";
  scene?: Scene;
  turn?: Turn;
  answered?: Answered;
  /** Why play stopped. */
  problem = "";
  /** Why the last save failed. */
  unsaved = "";
  hands = 0;
  readonly sitting: Sitting;
  /** Resolves once Python has nothing left to work out ahead. */
  ahead = Promise.resolve();

  #course?: Course;
  #hand!: Hand;
  #turns = new Turns();
  #closed = false;
  /** Set when the player looks into a verdict, which must then stay where it is. */
  #held = false;

  constructor(
    private readonly fields: Fields,
    private readonly onChange: () => void,
  ) {
    this.sitting = new Sitting(onChange);
  }

  start(): Promise<void> {
    return this.#guarded(async () => {
      this.#enter("waiting");
      const seed = /^\d{1,9}$/.test(this.fields.seed ?? "") ? Number(this.fields.seed) : undefined;
      this.#course = await courseOf(this.fields, seed ?? Math.floor(Math.random() * SEEDS));
      // A database that cannot be read cannot be written either, and the first save says so.
      await this.sitting.resume(this.fields.level).catch(() => {});
      await this.#deal();
    });
  }

  close(): void {
    this.#closed = true;
    this.#turns.stop();
  }

  hold(): void {
    this.#held = true;
  }

  choose(offer: Offer): void {
    const [turn, hand] = [this.turn, this.#hand];
    if (this.phase !== "deciding" || !turn?.question) return;
    const request = requestOf(hand);
    const isFirst = !hand.decisions.length;
    const decision = {
      ...offer.decision,
      at: turn.question.at,
      ...(isFirst && hand.deal.again && { again: true }),
    };
    const range = () => call<RangeAnswer>("trainer.range", request);
    hand.decisions.push(decision);
    this.answered = { decision, grade: offer.grade, rolls: turn.question.rolls, range };
    this.scene = offer.scene;
    this.#save({ ...turn.record, actions: [...turn.record.actions, offer.row] });
    if (isFirst && hand.deal.review) reportReview(hand.deal.review, decision).catch(this.#notSaved);
    const { level } = gradeUnder(offer.grade);
    this.#held = preferences.value.pause || (level ?? 0) > GOOD;
    void this.#guarded(() => this.#playOn());
    this.sitting.add(decision, offer.grade);
  }

  /** What the one button does while the player has no decision. */
  proceed(): void {
    this.#held = false;
    if (this.phase === "paused") void this.#guarded(() => this.#playOn());
    else if (this.phase === "over") void this.#guarded(() => this.#deal());
    else if (this.phase === "failed") void (this.#course ? this.#guarded(() => this.#deal()) : this.start());
  }

  async #deal(): Promise<void> {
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
    for (const scene of calm() ? turn.scenes.slice(-1) : turn.scenes) {
      if (!calm()) await sleep(Math.min(SCENE_MS, ALL_SCENES_MS / turn.scenes.length));
      this.scene = scene;
      this.onChange();
    }
    if (turn.question || turn.showdown || this.#held) return this.#present(turn);
    this.turn = turn;
    this.onChange();
    await sleep(BETWEEN_HANDS_MS);
    if (this.#held) this.#present(turn);
    else await this.#deal();
  }

  /** The hand as it stands. Python then works ahead. */
  async #fetch(): Promise<Turn> {
    if (this.#closed) throw new Error("The drill was left.");
    this.#enter("waiting");
    const request = requestOf(this.#hand);
    const turn = await this.#turns.need(request);
    const next = this.#course?.(this.hands);
    if (!this.#closed)
      this.ahead = this.#turns.expect(request, turn, next && { ...next.request, choices: [] });
    return turn;
  }

  #present(turn: Turn): void {
    this.turn = turn;
    this.#enter(turn.question ? "deciding" : "over");
  }

  #enter(phase: Phase): void {
    this.phase = phase;
    this.onChange();
  }

  #save(record: Turn["record"]): void {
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
