"""Solves the rest of a hand afresh from one decision: by the engine on the flop, and by the solver after it.

The player to act keeps their range. If the other has just acted, theirs responds to the reply.
"""

from dataclasses import replace

import numpy as np

from pycore.arrays import Floats, Floats32, Ints
from pycore.postflop.engine import corrections
from pycore.postflop.engine.estimate import Estimate
from pycore.postflop.engine.search import Search, plain_equity, value_network
from pycore.postflop.quantal import QuantalRange
from pycore.postflop.solver import solver as cfr
from pycore.postflop.solver.classes import SOURCE
from pycore.postflop.solver.walk import LEARN
from pycore.postflop.spot import Spot
from pycore.postflop.tree import street_decisions
from pycore.postflop.views import Solution, View
from pycore.steps import Steps

_MOST_PER_STEP = 25  # Iterations, however small the game.


def subgame(view: View, mover: QuantalRange | None) -> Spot:
    """From the view's decision on. Each range's likeliest hand counts 1."""
    ranges = view.reach / view.reach.max(axis=1, keepdims=True)
    spot = replace(view.solution.spot, board=view.board, ranges=ranges, extra=view.hands, start=view.node)
    return _with_range(spot, mover.player, mover.current) if mover else spot


def subgame_solver(spot: Spot, merge: bool = True) -> cfr.Solver:
    """Without isomorphism, under which a combo would share its class with those that mirror it."""
    return cfr.Solver(spot, merge=merge, isomorphism=False)


def solve_afresh(solver: cfr.Solver, mover: QuantalRange | None, iterations: int) -> Steps[Solution]:
    """`solver` is a new `subgame_solver`."""
    spot, learner = solver.spot, solver.learner
    per_step = min(max(1, cfr.CELLS_PER_STEP // learner.cells // 2), _MOST_PER_STEP)
    classes = [_learning_classes(solver, player) for player in (0, 1)]

    def by_class(player: int) -> Floats32:
        weights = mover.current if mover and player == mover.player else spot.weights[player]
        count = int(learner.layout.counts[0, player])
        return np.bincount(classes[player] + 1, weights, count + 1)[1:].astype(np.float32)

    for done in range(iterations):
        if done % per_step == 0:
            yield done / iterations
        learner.keep[:] = cfr.discounts(done)
        for player in (0, 1):
            values = learner.run(player, LEARN, reach=by_class(1 - player))[0]
            if mover and player == mover.player:
                mover.respond(np.append(values, 0)[classes[player]] * spot.pot, _kept(done, cfr.GAMMA))
    solution = Solution(solver)
    if mover:
        solution.spot = _with_range(spot, mover.player, mover.average)
    return solution


def _learning_classes(solver: cfr.Solver, player: int) -> Ints:
    """(1326,) Each combo's class on the first board of the game that is solved, merged or not, or -1."""
    real = solver.judge.layout
    board, own = real.positions(solver.spot.board, player)
    return np.append(real.classes[real.classes_on(board, player), SOURCE].astype(np.int32), -1)[own]


def search_afresh(spot: Spot, mover: QuantalRange | None, iterations: int) -> Steps[Estimate]:
    """`spot` is a `subgame` on the flop."""
    running = _RespondingSearch(spot, mover, iterations)
    if not mover:
        return (yield from running.settling())
    yield from running.steps()
    running.game.spot = _with_range(spot, mover.player, mover.average)
    return running.estimate()


class _RespondingSearch(Search):
    def __init__(self, spot: Spot, mover: QuantalRange | None, iterations: int) -> None:
        ends = [child for node in street_decisions(spot.tree) for child in node.children]
        plays_on = any(end.kind == "deal" and end.spent[0] < spot.menu.stack for end in ends)
        super().__init__(spot, value_network if plays_on else plain_equity, iterations)
        self._mover = mover

    def _learn(self, player: int) -> None:
        game, mover = self.game, self._mover
        if mover and player == mover.player:
            latest = self.corrections.latest[:, player]
            values = game.values(player, self._current, self._reach[1 - player], latest)
            mover.respond(values[0], _kept(self.iterations, corrections.GAMMA))
            game.spot = _with_range(game.spot, player, mover.current)
        super()._learn(player)


def _kept(done: int, gamma: int) -> float:
    """Of a mean in which each iteration counts by its number to this power, as in the strategy's average."""
    return done / (done + gamma + 1)


def _with_range(spot: Spot, player: int, weights: Floats) -> Spot:
    ranges = spot.ranges.copy()
    ranges[player] = weights
    return replace(spot, ranges=ranges)
