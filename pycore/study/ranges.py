"""The ranges at a decision before the flop: what they are worth, and what kinds of hand they hold."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pycore.arrays import Bools, Floats
from pycore.cards.combos import CLASS_COUNT, CLASS_SIZES, class_totals
from pycore.cards.preflop_table import class_table
from pycore.cards.ranges import parse_range
from pycore.payoffs.payoff import CHIPS
from pycore.preflop.solution import ChartNode
from pycore.strategy.preflop.answers import Answer
from pycore.table.actions import CALL

# A hand is of the first kind that has it.
KINDS = {
    "big_pairs": ("Pairs, TT+", "TT+"),
    "small_pairs": ("Smaller pairs", "22+"),
    "suited_broadways": ("Suited broadways", "ATs+,KTs+,QTs+,JTs"),
    "suited_aces": ("Other suited aces", "A2s+"),
    "suited_connectors": ("Suited connectors", "T9s,98s,87s,76s,65s,54s,43s,32s"),
    "suited": ("Other suited", "K2s+,Q2s+,J2s+,T2s+,92s+,82s+,72s+,62s+,52s+,42s+"),
    "offsuit_broadways": ("Offsuit broadways", "ATo+,KTo+,QTo+,JTo"),
    "offsuit_aces": ("Other offsuit aces", "A2o+"),
    "offsuit": ("Other offsuit", "random"),
}
_PRESENT = 5e-4  # A smaller share rounds to nothing.


class RangeWorth(NamedTuple):
    seat: int
    combos: float
    equity: float
    ev: float | None  # In big blinds, beyond folding now.


def worth_of(answer: Answer) -> list[RangeWorth]:
    """The range to act, and any that it faces. That one has an EV where the two share the whole pot."""
    node, spot = answer.node, answer.node.spot
    weights = node.range * (class_table().pairs @ answer.faced)
    weights = weights / (weights.sum() or 1)
    equity, ev = float(weights @ answer.equity), float(weights @ (node.freq * node.ev).sum(axis=0))
    own = RangeWorth(spot.seat, float(CLASS_SIZES @ node.range), equity, ev)
    if not (entered := spot.raises or [move for move in spot.history if move.action == CALL]):
        return [own]
    rest = spot.pot - ev if len(spot.live) == 2 and spot.game.payoff == CHIPS else None
    return [own, RangeWorth(entered[-1].seat, float(CLASS_SIZES @ answer.faced), 1 - equity, rest)]


def by_kind(node: ChartNode) -> Iterator[tuple[str, Bools, float, Floats]]:
    """Each key of KINDS that is in the range, with its (169,) classes, its share and its (moves,) mix."""
    whole = CLASS_SIZES * node.range / (CLASS_SIZES @ node.range)
    for name, classes in _classes().items():
        if (share := float(whole @ classes)) >= _PRESENT:
            yield name, classes, share, node.freq @ (whole * classes) / share


@cache
def _classes() -> dict[str, Bools]:
    left, found = np.ones(CLASS_COUNT, dtype=np.bool_), {}
    for name, (_, text) in KINDS.items():
        found[name] = left & (class_totals(parse_range(text)) > 0)
        left = left & ~found[name]
    return found
