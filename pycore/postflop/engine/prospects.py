"""What is still to be played for where the turn is dealt: the stack, and how rake or prizes bend its worth.

There each player counts in *pots*: the difference, to that player, between winning and losing what is in the
middle. A *slope* is what further chips add to a win or to a loss, against the same share of the pot. For
plain chips every slope is 1. Rake and ICM flatten wins and steepen losses. A bounty steepens an all-in's win.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.postflop.spot import Spot
from pycore.postflop.stakes import LOSE, WIN

DEPTHS = (
    0.75,
    3,
    12,
)  # Pots that each player adds, or else the stack: one bet, two, and all that the tree has.
BENDS = 4 * len(DEPTHS)  # For each depth and player, a win's and a loss's.
_DECIMALS = 6  # So that chips, and a single prize, have slopes of exactly 1.


class Prospects(NamedTuple):
    """Each has a first axis of situations."""

    ratios: Floats  # Stack to pot.
    bends: Floats  # (BENDS,) The slopes, squeezed between -4 and 4. For plain chips they are 0.

    @classmethod
    def for_chips(cls, ratios: Floats) -> "Prospects":
        return cls(ratios, np.zeros((len(ratios), BENDS)))

    def take(self, which: slice | Sequence[int]) -> "Prospects":
        return Prospects(self.ratios[which], self.bends[which])


def prospects(spot: Spot, called: Floats) -> Prospects:
    """Once both players have put in each of these amounts, which leave them chips."""
    ratios, steep = (spot.menu.stack - called) / (spot.menu.pot + 2 * called), slopes(spot, called)
    return Prospects(ratios, (4 * (steep - 1) / (steep + 1)).reshape(-1, BENDS))


def slopes(spot: Spot, called: Floats) -> Floats:
    """(amounts, depths, players, 2) A win's and a loss's."""
    pots = spot.menu.pot + 2 * called
    later = np.minimum(called[:, None] + np.outer(pots, DEPTHS), spot.menu.stack)
    amounts = np.column_stack([called, later])
    ends = nets(spot, amounts.ravel()).reshape(*amounts.shape, 2, 3)[..., [WIN, LOSE]] * (1, -1)
    shares = (later - called[:, None]) / pots[:, None]
    by_pot = shares[:, :, None, None] * ends[:, :1].sum(axis=3, keepdims=True)
    return np.maximum((ends[:, 1:] - ends[:, :1]) / by_pot, 0).round(_DECIMALS)


def nets(spot: Spot, called: Floats) -> Floats:
    """(amounts, 2, 3) `Stakes.nets`, also for plain chips."""
    if not spot.stakes:
        return (spot.menu.pot / 2 + called)[:, None, None] * np.array([[1, 0, -1]] * 2)
    spot.stakes.prepare(called.tolist())
    return np.array([spot.stakes.nets(amount) for amount in called.tolist()])
