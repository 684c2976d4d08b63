"""How wrong a game is that stands in for a real table: `python -m benchmarks.stand_ins FOLDER [TABLES]`.

Tables are drawn from the hand histories under FOLDER. Each is solved as it is, and every decision that comes
up in that solution is then read as an imported hand's would be. The bounds were chosen on the first
tables, and the later ones check them. The solves take seconds each, and are kept in .cache/stand-ins, so
that a run goes on where the last one stopped. Delete that folder if the solver changes.
"""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.record import Rows, record
from benchmarks.rooms import read_rooms
from pocketnash.files import write_whole
from pycore import api
from pycore.arrays import Floats
from pycore.cards.combos import CLASS_COUNT, CLASS_SIZES
from pycore.grading.constants import EV_CORRECT
from pycore.hands.rakes import stake_key
from pycore.hands.review import follow, setup_of
from pycore.payoffs.payoff import Payoff
from pycore.payoffs.rake import Rake
from pycore.preflop.charts.games import GAMES, SHIPPED
from pycore.preflop.charts.shipped import load_solution
from pycore.preflop.charts.storage import pack_solution, unpack_solution
from pycore.preflop.game import MOST_SEATS, ChartGame, ChartMove, ChartSpot
from pycore.preflop.menu import Menu
from pycore.preflop.solution import ChartNode, ChartSolution
from pycore.preflop.solve import solve
from pycore.strategy.follower import Follower
from pycore.strategy.point import DecisionPoint, Foresight
from pycore.strategy.preflop import seating
from pycore.strategy.preflop.placing import counterpart
from pycore.strategy.preflop.reading import (
    ROUGH,
    SAME_SIZE,
    Reading,
    clear_folds,
    near_reading,
    read_in,
    rough_reading,
)
from pycore.strategy.setup import Setup
from pycore.strategy.sources import push_fold
from pycore.strategy.tables import ready
from pycore.table.actions import ALL_IN, RAISE, Action
from pycore.trainer.games import seat_game

TABLES = 200
CHOSEN_ON = 86
ROUNDED_EVERY = 40  # Of the tables, so many are solved a second time, as the review would solve them.
LEAST_CHANCE = 1e-3
OPENS = (2.27, 2.77)  # As far from 2.5 as a size may be.
# A shipped game that plays the real table, and one that is as far from it as a clear fold allows.
DEPTHS = (
    ("cash-6-40-rake-4", "cash-6-100-rake-4"),
    ("mtt-9-10", "mtt-9-30"),
    ("mtt-9-20", "mtt-9-60"),
    ("mtt-9-60", "mtt-9-20"),
)
FACED = ("no raise yet", "facing a raise", "facing a 3-bet or more")
KEPT = Path(".cache/stand-ins")


@dataclass
class Tally:
    """Decisions count by the chance that a deal gets to them."""

    tables: set[ChartGame] = field(default_factory=set)
    decisions: float = 0
    harsh: float = 0  # The table's own play, marked as an Inaccuracy or worse.
    lenient: float = 0  # The stand-in's play, which the table's own solve marks so.

    def add(self, node: ChartNode, hands: Floats, harsh: Floats, lenient: Floats) -> None:
        weights = hands * CLASS_SIZES * node.range * node.chance / (CLASS_SIZES @ node.range)
        self.tables.add(node.spot.game)
        self.decisions += weights.sum()
        self.harsh += float(harsh @ weights)
        self.lenient += float(lenient @ weights)


def solved(game: ChartGame) -> ChartSolution:
    name = hashlib.sha256(repr((game.table, game.payoff, game.menu)).encode()).hexdigest()[:20]
    file = KEPT / f"{name}.npz"
    if not file.exists():
        write_whole(file, pack_solution(solve(game)))
    return unpack_solution(game, file.read_bytes())


def real_tables(folder: Path) -> Iterator[tuple[Setup, list[int]]]:
    """Those that play for chips with the usual blinds, whatever their stacks, antes and rake. Each comes
    once, with the players who folded first."""
    hands = read_rooms(folder)["hands"]
    rakes = api.call("review.rakes", {"hands": hands})["rakes"]
    Random(0).shuffle(hands)
    seen = set[ChartGame]()
    for hand in hands:
        known = hand["tournament"] is None and rakes.get(stake_key(hand))
        rake = Rake(known["rake"], known["rake_cap"]) if known and known["rake"] else None
        setup = setup_of(hand, Payoff(rake=rake))
        is_plain = setup.plays_for_chips and setup.is_regular and not setup.missing
        if not is_plain or len(hand["players"]) > MOST_SEATS:
            continue
        points = [one.point for _, one, _ in follow(hand, setup, len(hand["actions"])) if not one.board]
        if points and (game := seating.own_table(setup).game) not in seen:
            seen.add(game)
            yield setup, seating.folded_first(points[-1])


def decisions(solution: ChartSolution, setup: Setup) -> Iterator[tuple[ChartNode, DecisionPoint]]:
    found = [(solution.game.start(), Follower.start(setup))]
    for spot, follower in found:
        if spot.is_over or not solution.has(spot) or (node := solution.node(spot)).chance < LEAST_CHANCE:
            continue
        yield node, follower.point
        found += [(spot.after(move), follower.after(real_move(follower.point, move))) for move in spot.moves]


def real_move(point: DecisionPoint, move: ChartMove) -> Action:
    is_raise = move.action in (RAISE, ALL_IN)
    return point.wager(move.to * point.setup.big_blind) if is_raise else Action(move.action)


def is_costly(node: ChartNode) -> Floats:
    """(moves, 169)"""
    return 1.0 * (node.ev.max(axis=0) - node.ev > EV_CORRECT * node.spot.effective_pot)


def compare(
    tallies: list[Tally], own: ChartNode, point: DecisionPoint, spot: ChartSpot, by: ChartSolution
) -> None:
    """Over the moves that both have. Any other gets a solve of its own."""
    if not by.has(spot):
        return
    other = by.node(spot)
    moves = [counterpart(spot, point, real_move(point, move), SAME_SIZE) for move in own.spot.moves]
    mine = [row for row, move in enumerate(moves) if move in spot.moves]
    theirs = [spot.moves.index(move) for move in moves if move and move in spot.moves]
    harsh = (own.freq[mine] * is_costly(other)[theirs]).sum(axis=0)
    lenient = (other.freq[theirs] * is_costly(own)[mine]).sum(axis=0)
    compared = own.freq[mine].sum(axis=0)
    for tally in tallies:
        tally.add(own, compared, harsh / np.maximum(compared, 1e-9), lenient)


def compare_shipped(
    tallies: list[Tally], own: ChartNode, point: DecisionPoint, reading: Reading | None
) -> None:
    if reading and (shipped := ready(reading.spot.game)):
        compare(tallies, own, point, reading.spot, shipped)


def compare_folds(tally: Tally, own: ChartNode, point: DecisionPoint, reading: Reading | None) -> None:
    if reading and (shipped := ready(reading.spot.game)) and shipped.has(reading.spot):
        clear = clear_folds(shipped.node(reading.spot), point)
        tally.add(own, clear.astype(np.float64), np.zeros(CLASS_COUNT), is_costly(own)[0])


def errors(folder: Path, count: int) -> Rows:
    tallies = defaultdict[str, Tally](Tally)
    for number, (setup, gone) in enumerate(islice(real_tables(folder), count)):
        print(f"Table {number + 1} of {count}", file=sys.stderr)
        kind = "heads-up" if len(setup.order) == 2 else "tournament" if setup.tournament else "cash"
        rounded = seating.rounded(seating.own_table(setup, gone), gone)
        shared = None if number % ROUNDED_EVERY else solved(rounded.game)
        part = "the tables that chose the bounds" if number < CHOSEN_ON else "the tables that check them"
        for own, point in decisions(solved(seating.own_table(setup).game), setup):
            if push_fold.applies(point, Foresight({})):
                continue
            near, faced = near_reading(point, None), FACED[min(len(own.spot.raisers), 2)]
            groups = "all tables", part, kind, faced
            compare_shipped([tallies[f"A shipped game: {group}"] for group in groups], own, point, near)
            if not near:
                nearest = seating.nearest_shipped(point)
                beyond = nearest and read_in("shipped", nearest, point, None)
                compare_shipped([tallies["Stacks beyond the bounds, which is not used"]], own, point, beyond)
                compare_folds(tallies["A clear fold"], own, point, rough_reading(point))
            is_that_table = shared and seating.folded_first(point) == gone
            if shared and is_that_table and (reading := read_in("rounded", rounded, point, None)):
                compare([tallies["The table, rounded"]], own, point, reading.spot, shared)
    for size in OPENS:
        game = replace(GAMES[100], menu=Menu(open=(size,)))
        for own, point in decisions(solved(game), seat_game(game).follower.setup):
            if own.spot.raisers:
                near = near_reading(point, None)
                compare_shipped([tallies[f"Facing opens to {size} for 2.5"]], own, point, near)
    for real, model in DEPTHS:
        setup = seat_game(SHIPPED[real].game).follower.setup
        for own, point in decisions(load_solution(real), setup):
            if point.to_call and len(own.spot.raisers) < 2 and not point.faces_all_in:
                reading = read_in(
                    "clear fold", seating.seated_at(SHIPPED[model].game, setup), point, None, ROUGH
                )
                compare_folds(tallies["A clear fold, from a far depth"], own, point, reading)
    for name, tally in sorted(tallies.items()):
        if tally.decisions:
            harsh, lenient = (100 * share / tally.decisions for share in (tally.harsh, tally.lenient))
            yield name, {"Tables": len(tally.tables), "Too harsh, %": harsh, "Too lenient, %": lenient}


if __name__ == "__main__":
    record("stand-ins", "Stand-in", errors(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else TABLES))
