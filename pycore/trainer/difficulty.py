"""Which hands Standard deals. Options count in three groups: fold; check or call; bet or raise."""

import numpy as np

from pycore.arrays import Bools, Floats, Ints
from pycore.cards.combos import COMBO_COUNT
from pycore.grading import constants as c
from pycore.grading.score import GROUPS
from pycore.strategy.advice import Advice

LEVELS = {
    "casual": ("Casual", "Deals every hand."),
    "standard": (
        "Standard",
        "Asks close spots and surprising ones, on every street, and plays the rest for you.",
    ),
}


def standard_hands(advice: Advice, pot: float, street: int) -> Bools:
    """(1326,) The hands that are close, or against intuition. Without a solution there are none."""
    if advice.freq is None or advice.evs is None or advice.range is None or advice.equity is None:
        return np.zeros(COMBO_COUNT, dtype=np.bool_)
    members = [np.array([move.kind in group for move in advice.moves]) for group in GROUPS]
    freq = np.array([advice.freq[rows].sum(axis=0) for rows in members if rows.any()])
    evs = np.array([advice.evs[rows].max(axis=0) for rows in members if rows.any()])
    lead = c.CLOSE_LEAD if street else c.CLOSE_LEAD_PREFLOP
    picked = close(freq, evs, lead * pot) | against_intuition(freq, advice.range, advice.equity)
    return picked & (advice.range >= c.NEVER * advice.range.max())


def close(freq: Floats, evs: Floats, lead: float) -> Bools:
    """(hands,) Mixed, or with the best group at most `lead` ahead of the next. Arrays are (groups, hands)."""
    ordered = np.sort(evs, axis=0)
    is_near = ordered[-1] - ordered[-2] <= lead if len(evs) > 1 else False
    return (freq.max(axis=0) < c.PURE_FROM) | is_near


def against_intuition(freq: Floats, weights: Floats, equity: Floats) -> Bools:
    """(hands,) Pure, and not the group that the hand's equity alone would give it."""
    return (freq.max(axis=0) >= c.PURE_FROM) & (freq.argmax(axis=0) != _by_equity(freq, weights, equity))


def _by_equity(freq: Floats, weights: Floats, equity: Floats) -> Ints:
    """(hands,) Each group as often as the solution plays it, with the weakest hands in the most passive."""
    order = np.argsort(equity, kind="stable")
    passed, ordered = np.concatenate([[0.0], np.cumsum(weights[order])]), equity[order]
    # Hands of equal equity stand together, at the middle of their stretch of the range.
    place = (passed[np.searchsorted(ordered, equity)] + passed[np.searchsorted(ordered, equity, "right")]) / 2
    return np.searchsorted(np.cumsum(freq @ weights)[:-1], place).astype(np.int32)
