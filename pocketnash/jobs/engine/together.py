"""Solves several turns on one board in one walk of the solver's kernel.

A turn alone has five rivers to play, and leaves the other lanes of the kernel empty. Together they fill
the lanes, and share the tables of hands.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_COUNT
from pycore.postflop.engine.prospects import nets
from pycore.postflop.engine.showdowns import faced
from pycore.postflop.solver.classes import SOURCE
from pycore.postflop.solver.layout import Layout, Merging
from pycore.postflop.solver.plan import Plan
from pycore.postflop.solver.solver import FORESEEING_KEEP, FORESIGHT, Solver, discounts
from pycore.postflop.solver.walk import LEARN, RESPOND, VALUE
from pycore.postflop.solver.walker import Store, Walker
from pycore.postflop.spot import Spot
from pycore.postflop.stakes import LOSE, WIN
from pycore.postflop.tree import Node
from pycore.wide_lanes import LANES

_FIRST_LOOK, _MOST_MERGED, _MOST_ALONE = 50, 200, 1000  # Iterations.
_DECAY = 1.6  # Exploitability falls about as iterations to the minus this,
_STALLED = 0.5  # and merging has set a floor where it falls slower than by this power.


class Solved(NamedTuple):
    values: Floats  # (2, 1326) Best responses, times the reach faced, in the pots of `prospects` above half.
    exploitability: float  # In the real game, in percent of the pot.


def solve_together(spots: Sequence[Spot], target: float) -> list[Solved]:
    """The spots share their board, hands, betting and stakes. Each range's heaviest combo weighs 1."""
    parts = (spots[first : first + LANES] for first in range(0, len(spots), LANES))
    return [solved for part in parts for solved in _in_one_walk(part, target)]


def _in_one_walk(spots: Sequence[Spot], target: float) -> list[Solved]:
    games, done, before = _Games(spots), 0, np.inf
    wanted = _FIRST_LOOK
    while True:
        games.iterate(done, wanted)
        values, errors = games.measure()
        worst = float(errors.max())
        if (
            worst <= target
            or wanted >= _MOST_MERGED
            or (done and worst > before * (done / wanted) ** _STALLED)
        ):
            break
        growth = np.clip((worst / target) ** (1 / _DECAY) * 1.05, 1.2, 2.5)
        done, wanted, before = wanted, min(int(wanted * growth), _MOST_MERGED), worst
    return [
        Solved(own, float(error)) if error <= target else _alone(spot, target)
        for spot, own, error in zip(spots, values, errors, strict=True)
    ]


def _alone(spot: Spot, target: float) -> Solved:
    """The solver can go on without merging."""
    solver = Solver(spot)
    error = solver.solve(target, limit=_MOST_ALONE).exploitability
    chips = np.stack([solver.best_values(player) for player in (0, 1)]) * spot.pot
    return Solved(_in_pots([spot], chips[None])[0], error)


def _in_pots(spots: Sequence[Spot], chips: Floats) -> Floats:
    """(spots, 2, 1326) From the solver's values to those of `Solved`."""
    ends = nets(spots[0], np.array([spot.tree.spent[0] for spot in spots], dtype=np.float64))[:, :, :, None]
    win, lose = ends[:, :, WIN], ends[:, :, LOSE]
    left = faced(np.stack([spot.weights for spot in spots]))[:, ::-1]
    return (chips - left * (win + lose) / 2) / (win - lose)


class _Games:
    """Learns in the merged game, and measures in the real one."""

    def __init__(self, spots: Sequence[Spot]) -> None:
        self._spots = spots
        self._ranges = ranges = np.stack([spot.weights for spot in spots])
        # Unequal factors, so that the blend has no symmetry that one of the spots lacks.
        factors = 1 + np.arange(len(spots)) / 7.1
        blend = replace(spots[0], ranges=(ranges * factors[:, None, None]).sum(axis=0))
        real, merged = Layout(blend), Layout(blend, Merging(first_street=True, missed_draws=False))
        roots = [_copy(spot.tree) for spot in spots]
        plan = Plan(roots[0], blend.menu.pot, beside=roots[1:], stakes=blend.stakes)
        store = Store(merged, plan)
        for prepare in (real.fill, merged.fill, store.allocate):
            prepare()
        self._learner = Walker(merged, plan, store, threads=1)
        self._judge = Walker(real, plan, store, threads=1, sources=real.trace_to(merged))
        self._learner.foresight[:] = FORESIGHT

        self._combos, self._real_reach, self._merged_reach = [], [], []
        for player in (0, 1):
            classes = real.positions(blend.board, player)[1]
            combos = np.argsort(classes)[np.count_nonzero(classes < 0) :]
            sources, count = real.classes[real.classes_on(0, player), SOURCE], int(merged.counts[0, player])
            reach = ranges[:, player, combos]
            self._combos.append(combos)
            self._real_reach.append(reach.astype(np.float32))
            self._merged_reach.append(
                np.array([np.bincount(sources, row, count) for row in reach], np.float32)
            )

    def iterate(self, done: int, wanted: int) -> None:
        for iteration in range(done, wanted):
            self._learner.keep[:] = discounts(iteration, FORESEEING_KEEP)
            for player in (0, 1):
                self._learner.run(player, LEARN, reach=self._merged_reach[1 - player])

    def measure(self) -> tuple[Floats, Floats]:
        """`Solved.values` (spots, 2, 1326) and exploitabilities (spots,)."""
        ranges, best = self._ranges, self._values(RESPOND)
        gains = best - self._values(VALUE) if self._spots[0].stakes else best  # For chips, play sums to 0.
        deals = (ranges[:, 0] * faced(ranges[:, 1])).sum(axis=1)
        return best, np.maximum(50 * (gains * ranges).sum(axis=(1, 2)) / deals, 0)

    def _values(self, mode: int) -> Floats:
        spots, chips = self._spots, np.zeros((len(self._spots), 2, COMBO_COUNT))
        for player in (0, 1):
            rows = self._judge.run(player, mode, reach=self._real_reach[1 - player])
            chips[:, player, self._combos[player]] = rows[: len(spots)] * spots[0].pot
        return _in_pots(spots, chips)


def _copy(node: Node) -> Node:
    """A plan tells nodes apart by identity, and two spots may start at the same one."""
    return Node(
        node.kind, node.street, node.spent, node.player, node.actions, tuple(map(_copy, node.children))
    )
