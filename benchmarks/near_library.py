"""How wrong a library spot is that stands in for a real pot: `python -m benchmarks.near_library`.

The pots are those of the shipped games that the library would answer, after their own open and after other
sizes. Each is solved to the river on one flop, with the ranges that its game hands over.
"""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.record import Rows, record
from pycore.arrays import Bools, Floats
from pycore.cards.combos import COMBO_CLASS
from pycore.grading.constants import EV_CORRECT
from pycore.payoffs.payoff import CHIPS
from pycore.postflop.library.betting import flop_menu
from pycore.postflop.library.flops import Flop
from pycore.postflop.library.solving import MOST_GAIN, warmed_up
from pycore.postflop.spot import Spot
from pycore.postflop.views import Solution, View
from pycore.preflop.charts.games import GAMES, SHIPPED
from pycore.preflop.charts.shipped import load_solution
from pycore.preflop.game import ChartGame, ChartMove, ChartSpot
from pycore.strategy.postflop.near_library import near_spot
from pycore.strategy.postflop.pots import FlopPot, library, library_pots
from pycore.table.actions import CALLS, FOLDS, RAISE

OPENS = (2, 2.2, 2.5, 3)
EACH = 13  # Pots of each group.


class Case(NamedTuple):
    game: str
    end: ChartSpot
    name: str  # Of the library's spot.


def played(game: ChartGame, like: FlopPot, size: float) -> ChartSpot | None:
    """The spot's seats raise and call, after an open of this size: 0 for the game's own."""
    spot = game.start()
    while not spot.is_over:
        raises = [move for move in spot.moves if move.action == RAISE]
        if game.seats[spot.seat] not in like.seats:
            move = spot.move(FOLDS)
        elif len(spot.raisers) == like.raises:
            move = spot.move(CALLS)
        elif not raises:
            return None
        else:
            move = raises[0] if spot.raisers or not size else ChartMove(spot.seat, RAISE, size)
        spot = spot.after(move)
    return spot if len(spot.live) == 2 else None


def pot_at(end: ChartSpot, ranges: Floats) -> FlopPot:
    oop, ip = (end.game.seats[seat] for seat in end.live)
    aggressor, raises = end.live.index(end.raisers[-1]), len(end.raisers)
    return FlopPot(
        ranges, end.pot, end.behind, (oop, ip), aggressor, raises=raises, table_seats=end.game.players
    )


def cases() -> Iterator[tuple[str, Case]]:
    for key, shipped in SHIPPED.items():
        game = shipped.game
        antes = sum(game.table.antes) + sum(game.table.dead)
        for name, like in library_pots().items() if game.payoff == CHIPS else ():
            if not set(like.seats) <= set(game.seats) or not (usual := played(game, like, 0)):
                continue
            others = (played(game, like, size) for size in OPENS if size != usual.raises[0].to)
            for end in filter(None, (usual, *others)):
                near = near_spot(pot_at(end, like.ranges), antes)
                if near and near.name == name:
                    is_own = game == GAMES[library.spot(name).depth]
                    group = "The spot's own game" if is_own else "Another table or depth"
                    yield group if end is usual else "Another size of open", Case(key, end, name)


def side_by_side(own: View, stored: View, words: tuple[list[str], list[str]]) -> Iterator[tuple[View, View]]:
    """The flop's decisions, as far as both trees have as many actions."""
    if own.node.kind == stored.node.kind == "decision" and len(own.node.actions) == len(stored.node.actions):
        yield own, stored
        for mine, theirs in zip(own.node.actions, stored.node.actions, strict=True):
            after = [*words[0], str(mine)], [*words[1], str(theirs)]
            yield from side_by_side(own.solution.at(after[0]), stored.solution.at(after[1]), after)


def misjudged(case: Case, flop: Flop) -> tuple[float, float]:
    """The shares of moves that are too harshly and too leniently marked, of the hands that both have."""
    ranges = load_solution(case.game).ranges(case.end)[list(case.end.live)]
    pot = pot_at(case.end, (ranges / ranges.max(axis=1, keepdims=True)).round(2)[:, COMBO_CLASS])
    solver = warmed_up(Spot(flop, pot.ranges, flop_menu(pot.pot, pot.stack, pot.aggressor)))
    solver.solve(MOST_GAIN)
    entry, totals = library.lookup(case.name, flop), np.zeros(3)
    assert entry
    for own, stored in side_by_side(Solution(solver).at(), entry.at(), ([], [])):
        player = own.node.player
        chances = (own.reach * own.faced * stored.hands)[player]
        harsh, lenient = (
            (doing.strategy * is_costly(judging)).sum(axis=0)
            for doing, judging in ((own, stored), (stored, own))
        )
        totals += chances.sum(), harsh @ chances, lenient @ chances
    return totals[1] / totals[0], totals[2] / totals[0]


def is_costly(view: View) -> Bools:
    return view.action_ev.max(axis=0) - view.action_ev > EV_CORRECT * view.pot


def errors() -> Rows:
    groups, random = defaultdict[str, list[Case]](list), Random(0)
    for group, case in cases():
        groups[group].append(case)
    for group, every in sorted(groups.items(), reverse=True):
        drawn = random.sample(every, min(EACH, len(every)))
        harsh, lenient = zip(*map(misjudged, drawn, library.flops), strict=False)
        figures = {"Too harsh, %": 100 * fmean(harsh), "Too lenient, %": 100 * fmean(lenient)}
        yield group, {"Pots": len(drawn), **figures}


if __name__ == "__main__":
    record("near-library", "Pot", errors())
