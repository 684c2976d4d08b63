"""Keeps a search's corrections close to those of its average ranges, with few runs of the network.

Regret matching jumps between nearly pure strategies. Corrections that jumped with it would keep it from
settling, so they follow a running average of the ranges.
"""

import numpy as np

from pycore.arrays import Floats
from pycore.lanes import LANES
from pycore.postflop.engine.game import FlopGame, Leaves
from pycore.postflop.engine.network import balanced

GAMMA = 5  # An iteration counts in an average by its number to this power.
# The average slows down, so the network runs again after this share more iterations, and two at least,
REFRESH = 1 / 20
# or as soon as a range has changed by this much, as it does when hands rush into a line that was rare.
DRIFT = 0.1
_RARE = 0.002  # Of a range. Changes among fewer hands count for less.


class Corrections:
    """Arrays are (leaves, 2, 1326)."""

    def __init__(self, game: FlopGame, leaves: Leaves, ranges: Floats) -> None:
        self._leaves, self._prospects = leaves, game.prospects
        self._wholes = game.spot.weights.sum(axis=1)
        self.ranges, self._valued = ranges, ranges.copy()  # The running average: now, and as last valued.
        self.latest = leaves(ranges, game.prospects)
        self._sum, self._weight = self.latest.copy(), np.ones((len(ranges), 2, 1))
        self._waited, self._refreshed = np.zeros(len(ranges)), 0

    def follow(self, current: Floats, iterations: int) -> None:
        """Take in the ranges of the iteration that has just ended."""
        keep, faced = ((iterations - 1) / iterations) ** GAMMA, current.sum(axis=2, keepdims=True)[:, ::-1]
        self._sum = self._sum * keep + self.latest * faced
        self._weight = self._weight * keep + faced
        self.ranges = self.ranges + (GAMMA + 1) / (iterations + GAMMA + 1) * (current - self.ranges)
        since = iterations - self._refreshed
        if since < 2:
            return
        if since >= int(self._refreshed * REFRESH):
            self._waited += self.ranges.sum(axis=2).prod(axis=1) ** 0.25
            self._refresh(self._waited, iterations)
        elif (drift := self._drift()).max(initial=0) > DRIFT:
            self._refresh(drift, iterations)

    def mean(self, ranges: Floats) -> Floats:
        """Over the iterations so far, which the average strategy has learned from. Balanced for `ranges`."""
        return balanced(self._sum / self._weight, ranges, self._prospects)

    def _drift(self) -> Floats:
        """(leaves,) It counts for less where the opponent seldom goes."""
        sizes = self.ranges.sum(axis=2) / self._wholes
        moved = np.abs(self.ranges - self._valued).sum(axis=2) / self._wholes
        return (moved / (sizes + _RARE) * np.sqrt(sizes[:, ::-1])).max(axis=1)

    def _refresh(self, urgency: Floats, iterations: int) -> None:
        """The network values eight leaves for the price of one. Any more wait their turn."""
        chosen = np.argsort(-urgency, kind="stable")[:LANES]
        self._valued[chosen] = self.ranges[chosen]
        self.latest[chosen] = self._leaves(self.ranges[chosen], self._prospects.take(chosen.tolist()))
        self._waited[chosen], self._refreshed = 0, iterations
