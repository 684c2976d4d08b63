/** Answers `preflop.explore` for the common lines of a shipped game, from two files and without Python. */
import type { ChartWalk, Explored, ExploreFields, WalkDecision, WalkTurn } from "../api";
import { appFolder, siteRoot } from "../site";
import { type Place, type StoredSolution, storedFigures } from "./stored";
import { asText, byHand } from "./written";

/** Written by pocketnash/site/walks.py. `places` is by the line of each decision. */
type WalkFile = ChartWalk & { places: Record<string, Place>; highBytes: number };
type Game = WalkFile & StoredSolution & { byLine: Map<string, WalkTurn> };
/** The addresses of each game's walk and solution. */
type Index = Record<string, [walk: string, solution: string]>;

const MOST_LOADED = 4;
const loaded = new Map<string, Promise<Game | undefined>>();
let index: Index | undefined;

async function download(address: URL): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded`);
  return response;
}

async function load(key: string): Promise<Game | undefined> {
  const [{ decompressed }, games]: [typeof import("../../worker/xz"), Index] = await Promise.all([
    import("../../worker/xz"),
    index ?? download(new URL("walks.json", appFolder)).then((response) => response.json()),
  ]);
  index = games;
  if (!Object.hasOwn(index, key)) return undefined;
  const [text, bytes] = await Promise.all(
    index[key].map((address) => download(new URL(address, siteRoot)).then(decompressed)),
  );
  const walk: WalkFile = JSON.parse(new TextDecoder().decode(text));
  return { ...walk, bytes, byLine: new Map(walk.turns.map((own) => [own.turn.line.join(), own])) };
}

/** If the files cannot be had, Python is asked, and says why. */
function gameOf(key: string): Promise<Game | undefined> {
  const game = loaded.get(key) ?? load(key).catch(() => void loaded.delete(key));
  loaded.delete(key);
  loaded.set(key, game);
  if (loaded.size > MOST_LOADED) loaded.delete([...loaded.keys()][0]);
  return game;
}

function figuresOf(game: Game, { spot, actions, unfolded }: WalkDecision) {
  const { freq, ev } = storedFigures(game, game.places[spot.line.join()], actions.length);
  for (const [move, hands] of unfolded.entries())
    for (const hand of hands) [freq[move][hand], freq[0][hand]] = [freq[move][hand] + freq[0][hand], 0];
  return { freq, ev };
}

function explored(game: Game, decision: WalkDecision): Explored | undefined {
  const { spot, choice } = decision;
  const whole = game.hands.map(() => 1);
  const held = new Map<string, number[]>();
  const times = (seat: string, freq: Float32Array) =>
    (held.get(seat) ?? whole).map((share, hand) => share * freq[hand]);

  const turns = [];
  for (const [count, chosen] of spot.line.entries()) {
    const before = game.byLine.get(spot.line.slice(0, count).join());
    if (!before?.decision) return undefined;
    const move = before.decision.moves.menu.findIndex(({ word }) => word === chosen);
    held.set(before.turn.seat, times(before.turn.seat, figuresOf(game, before.decision).freq[move]));
    turns.push({ ...before.turn, chosen });
  }
  // In the list, each turn is followed by the one after its first move.
  const at = game.turns.findIndex((own) => own.decision === decision);
  turns.push(...game.turns.slice(at, at + decision.ahead).map(({ turn }) => turn));

  const { freq, ev } = figuresOf(game, decision);
  const actions = decision.actions.map((facts, move) => ({
    ...facts,
    freq: byHand(game, freq[move], 4),
    ev: byHand(game, ev[move], 3),
    text: asText(game, times(choice.seat, freq[move])),
  }));
  return structuredClone({
    ...game.table,
    ...spot,
    moves: decision.moves,
    sketch: false,
    gain: game.gain,
    ranges: decision.ranges.map((facts) => ({ ...facts, text: asText(game, held.get(facts.seat) ?? whole) })),
    decision: { ...choice, actions, range: byHand(game, held.get(choice.seat) ?? whole, 4) },
    played: freq.map((row) => asText(game, row)),
    warning: choice.warning,
    stage: "done",
    progress: 1,
    locks: [],
    turns,
    sized_line: decision.sized_line,
    strays: [],
  });
}

/** Nothing unless the request is only a game's key and a line as results spell it. */
export async function exploreShipped(request: ExploreFields): Promise<Explored | undefined> {
  const { game: key, line, ...rest } = request;
  if (!key || Object.values(rest).some((value) => (value ?? "") !== "" && value !== false)) return undefined;
  const game = await gameOf(key);
  const decision = game?.byLine.get(String(line ?? ""))?.decision;
  return game && decision ? explored(game, decision) : undefined;
}
