"""Choosing hands that can be told apart, and grading an order of them."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_CLASS, COMBO_COUNT
from pycore.grading.constants import FULL_SCORE
from pycore.grading.scales import up_to

HANDS = 5
# Two hands this close are a near-tie, and either order is right.
EQUITY_TIE = 0.02
EV_TIE = 0.02  # Of the pot.
FREQUENCY_TIE = 0.20  # Wide, since solutions that are equally good can mix a hand differently.

_LEAST_APART = 3  # Hands of a puzzle that are in no near-tie with each other.
_DRAWS = 80


class Ordering(NamedTuple):
    pairs: int  # Those that are no near-tie.
    wrong: list[tuple[int, int]]  # The places of each such pair that has the lower hand first.

    @property
    def score(self) -> float:
        return FULL_SCORE * (1 - len(self.wrong) / self.pairs) if self.pairs else FULL_SCORE


def grade_order(values: Sequence[float], tie: float) -> Ordering:
    """`values` are in the player's order, which should run from the highest down.

    >>> grade_order([0.60, 0.61, 0.30, 0.45], tie=0.02)
    Ordering(pairs=5, wrong=[(2, 3)])
    """
    pairs = combinations(range(len(values)), 2)
    apart = [
        (first, second) for first, second in pairs if not up_to(abs(values[first] - values[second]), tie)
    ]
    return Ordering(
        len(apart), [(first, second) for first, second in apart if values[first] < values[second]]
    )


def pick_hands(random: Random, values: Floats, weights: Floats, tie: float) -> list[int] | None:
    """Combos of different classes, drawn by their (1326,) `weights`. None if too many of them are alike."""
    if not weights.any():
        return None
    drawn = random.choices(range(COMBO_COUNT), weights.tolist(), k=_DRAWS)
    unlike = list({int(COMBO_CLASS[combo]): combo for combo in drawn}.values())
    apart: list[int] = []
    for combo in unlike:
        if not any(up_to(abs(values[combo] - values[other]), tie) for other in apart):
            apart.append(combo)
    if len(apart) < _LEAST_APART or len(unlike) < HANDS:
        return None
    hands = list(dict.fromkeys(apart + unlike))[:HANDS]
    random.shuffle(hands)
    return hands
