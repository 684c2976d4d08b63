"""Whether the trainer's grades agree with its frequencies, and what solving a decision afresh costs.

Arguments: the decisions to play, and the library spots in which to measure exploitability.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random
from typing import NamedTuple

import numpy as np

import pocketnash  # noqa: F401  It gives the core its data and its compiler.
from benchmarks.record import Row, Rows, record
from pycore.arrays import Floats
from pycore.grading.constants import NEVER
from pycore.grading.records import grade_of, is_graded
from pycore.postflop.afresh import solve_afresh, subgame, subgame_solver
from pycore.postflop.quantal import QuantalRange
from pycore.postflop.views import Solution, View
from pycore.steps import finish
from pycore.strategy.constants import UNANSWERED_FREQUENCY
from pycore.strategy.postflop.line import solve_line
from pycore.strategy.postflop.pots import library, library_pots
from pycore.strategy.postflop.sound import ATTEMPTS
from pycore.table.actions import CHECKS
from pycore.table.streets import BOARD_SIZES, FLOP, POSTFLOP, RIVER, STREET_NAMES, TURN
from pycore.trainer import pots
from pycore.trainer.dealing import complete_board
from pycore.trainer.drills import Postflop
from pycore.trainer.play import Play


class Met(NamedTuple):
    street: int
    shown: int  # Actions that are played often enough to count.
    marked_down: int
    is_graded: bool
    is_afresh: bool
    wait: float  # CPU seconds since the decision before, or since the deal began.


def decisions() -> Iterator[Met]:
    """Of a player who always takes the commonest action. Hands start on each street in turn."""
    for seed in count():
        game = Play(Postflop(pots.library_pots(), POSTFLOP[seed % len(POSTFLOP)]), seed)
        began = time.process_time()
        hand = finish(game.deal())
        while hand.state.actor == hand.hero:
            advice, wait = game.advice(hand), time.process_time() - began
            shown = [game.decision(hand, o.id) for o in advice.options if o.freq >= UNANSWERED_FREQUENCY]
            down = sum(grade_of(one)["grade"] not in ("Best", "Correct", None) for one in shown)
            is_afresh = any("afresh" in note for note in advice.notes)
            yield Met(hand.street, len(shown), down, all(map(is_graded, shown)), is_afresh, wait)
            began = time.process_time()
            hand = finish(game.choose(hand, max(advice.options, key=lambda option: option.freq).id))


def summary(label: str, met: list[Met]) -> Row:
    waits, afresh = [one.wait for one in met], [one.wait for one in met if one.is_afresh]
    return label, {
        "Decisions": len(met),
        "Actions marked down, %": 100 * sum(one.marked_down for one in met) / sum(one.shown for one in met),
        "No grade, %": 100 * sum(not one.is_graded for one in met) / len(met),
        "Solved afresh, %": 100 * len(afresh) / len(met),
        "Wait: median, s": float(np.median(waits)),
        "95th percentile, s": float(np.percentile(waits, 95)),
        "Longest if afresh, s": max(afresh, default=0),
    }


def grades(total: int) -> Rows:
    met = list(islice(decisions(), total))
    for street in POSTFLOP:
        yield summary(STREET_NAMES[street].capitalize(), [one for one in met if one.street == street])
    yield summary("All", met)


def best_values(view: View) -> Floats:
    """(2, 1326) What a best response wins from the street's start, times the reach that it faces."""
    return (view.best_ev - np.array(view.node.spent)[:, None]) * view.faced


def exploitability(root: View, replies: list[View]) -> float:
    """In percent of the pot, if each of the street's first actions is followed by that reply's strategy."""
    values = np.stack([best_values(reply) for reply in replies])
    best = np.stack([values[:, 0].max(axis=0), values[:, 1].sum(axis=0)])
    return float(50 * ((root.reach * best).sum() / (root.reach[0] @ root.faced[0]) / root.pot - 1))


def afresh(root: View, choice: int, reply: View) -> View:
    """The new strategy, facing the ranges that really arrive."""
    mover = QuantalRange(root, choice)
    solver = subgame_solver(subgame(reply, mover))
    finish(solve_afresh(solver, mover, ATTEMPTS[0]))
    solution = Solution(solver)
    solution.spot = replace(solver.spot, ranges=reply.reach)
    return solution.at()


def costs(spots: int) -> Rows:
    """One reply at a time is solved afresh, after each first action of a street that was checked to."""
    found = defaultdict(list)
    for index, pot in enumerate(islice(library_pots().values(), spots)):
        board = complete_board(Random(index), library.flops[index])
        for street in (TURN, RIVER):
            line = finish(solve_line(pot, board[: BOARD_SIZES[street]], [CHECKS] * 2 * (street - FLOP)))
            root = line.streets[-1].view
            replies = [root.solution.at([str(action)]) for action in root.node.actions]
            before = exploitability(root, replies)
            for choice, reply in enumerate(replies):
                mixed = [afresh(root, choice, reply) if own is reply else own for own in replies]
                kind = "rare" if root.frequencies[choice] < NEVER else "usual"
                label = f"{STREET_NAMES[street].capitalize()}, after a {kind} move"
                found[label].append((before, exploitability(root, mixed)))
    for label, pairs in sorted(found.items()):
        old, new = np.array(pairs).T
        cells = {"Before, % of the pot": old.mean(), "After": new.mean(), "Largest rise": (new - old).max()}
        yield label, {"Replies": len(pairs), **cells}


def main(total: int = 3000, spots: int = len(library.spots)) -> None:
    record("soundness-exploitability", "Reply", costs(spots))
    record("soundness", "Street", grades(total))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
