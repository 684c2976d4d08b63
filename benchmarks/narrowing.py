"""How far the model that narrows ranges is from a solver, where one can tell: on the library's flops.

Each turn is solved for the library's ranges, for the model's, and for the flop's ranges left as they were.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

import pocketnash  # noqa: F401  It gives the core its data and its compiler.
from benchmarks.record import Rows, record
from pycore.arrays import Floats
from pycore.cards.deck import Card
from pycore.grading.constants import EV_CORRECT, EV_INACCURACY
from pycore.postflop.library.spots import LibrarySpot
from pycore.postflop.views import Solution, View
from pycore.preflop.charts.games import GAMES
from pycore.preflop.lines import follow
from pycore.steps import finish
from pycore.strategy.follower import Follower
from pycore.strategy.postflop.handover import Handover
from pycore.strategy.postflop.later_streets import solve_street
from pycore.strategy.postflop.narrowing import narrowed
from pycore.strategy.postflop.pots import library
from pycore.strategy.setup import Setup
from pycore.table.actions import RAISE, Action
from pycore.trainer.dealing import complete_board

TURNS_A_SPOT = 2


def played_flop(spot: LibrarySpot, flop: tuple[Card, ...], random: Random) -> tuple[View, Floats]:
    """Where a line of the library's reaches the turn with chips left, and the model's ranges there."""
    entry, end = library.lookup(spot.name, flop), follow(GAMES[spot.depth], spot.line)
    assert entry
    while True:
        follower, view, words = Follower.start(Setup(end.game.table)), entry.at(), list[str]()
        for _, kind, to in end.history:
            follower = follower.after(Action(kind, to * (kind == RAISE)))
        follower = follower.next_street(flop)
        while view.node.kind == "decision":
            (action,) = random.choices(view.node.actions, view.frequencies.tolist())
            follower, words = follower.after(action), [*words, str(action)]
            view = entry.at(words)
        if not follower.state.is_over:
            return view, finish(narrowed(entry.spot.ranges, end.live, follower.steps[len(end.history) :]))


def decisions(
    exact: Solution, words: tuple[str, ...] = (), chance: float = 1
) -> Iterator[tuple[View, float]]:
    view = exact.at(words)
    if view.node.kind == "decision":
        yield view, chance
        for action, share in zip(view.node.actions, view.frequencies, strict=True):
            yield from decisions(exact, (*words, str(action)), chance * share)


def errors(exact: Solution, other: Solution) -> Floats:
    """Summed over the turn's decisions by their chance: 1, then the columns of `rows`."""
    total = np.zeros(4)
    for view, chance in decisions(exact):
        own = other.at([str(node.actions[choice]) for node, _, choice in view.position.taken])
        played = view.strategy * view.weights[view.node.player]
        charged = (own.action_ev.max(axis=0) - own.action_ev) / view.pot
        shares = [
            (played * figure).sum() for figure in (charged, charged > EV_CORRECT, charged > EV_INACCURACY)
        ]
        total += chance * np.array([1, *shares])
    return total


def rows() -> Rows:
    random, totals = Random(0), dict[str, Floats]()
    for spot in library.spots.values():
        for flop in random.sample(
            [own for own in library.flops if library.holds(spot.name, own)], TURNS_A_SPOT
        ):
            view, modelled = played_flop(spot, flop, random)
            board, stack = complete_board(random, flop)[:4], spot.stack - view.node.spent[0]
            given = {
                "The library's": view.reach,
                "The model's": modelled,
                "Not narrowed": view.solution.spot.ranges,
            }
            solved = {
                name: finish(solve_street(Handover(ranges, view.pot, stack), board, (), view.hands))
                for name, ranges in given.items()
            }
            for name, solution in solved.items():
                totals[name] = totals.get(name, 0) + errors(solved["The library's"], solution)
    columns = ("Loss charged, % of the pot", "Inaccuracy or worse, %", "Wrong or worse, %")
    for name, total in totals.items():
        yield name, dict(zip(columns, (100 * total[1:] / total[0]).tolist(), strict=True))


if __name__ == "__main__":
    record("narrowing", "Ranges", rows())
