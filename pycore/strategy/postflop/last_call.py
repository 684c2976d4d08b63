"""A call that ends the betting with three or more players in. Nothing is left to solve: it is dealt out."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from pycore.arrays import Bools, Floats, Ints, Longs
from pycore.cards.boards import card_sets
from pycore.cards.combos import COMBO_BITS, COMBO_COUNT
from pycore.cards.deck import Card, card_set
from pycore.cards.evaluator import BLOCKED, strengths
from pycore.steps import Steps
from pycore.strategy.point import DecisionPoint
from pycore.table.actions import CALLS
from pycore.table.pots import FOLDED
from pycore.table.streets import BOARD_SIZES, RIVER

DEALS = 24_000
_DEALS_A_STEP = 500
_MOST_STEPS = 20 * DEALS // _DEALS_A_STEP  # Narrow ranges often need the same cards.


class Showdown(NamedTuple):
    """Arrays are (1326,), and 0 for a hand that the rivals' cards hardly ever leave."""

    gain: Floats  # Of calling over folding, in the payoff's unit.
    equity: Floats
    is_known: Bools
    pot_worth: float  # What winning adds to folding.


def is_last_call(point: DecisionPoint) -> bool:
    return bool(point.to_call) and point.limits is None and point.state.after(CALLS).is_over


def deal_out(point: DecisionPoint, ranges: Floats) -> Steps[Showdown]:
    """`ranges` (rivals, 1326) are in the order of `point.rivals`. The deals are the same every time."""
    random, slots = Random(0), 2 * len(ranges) + 1
    runouts = card_sets(BOARD_SIZES[RIVER] - len(point.board), point.board)
    counts: dict[tuple[int, ...], Floats] = {}  # By the rivals' order: (slots, 1326) where each hand falls.
    dealt = 0
    for _ in range(_MOST_STEPS):
        yield dealt / DEALS
        orders, places = _deal(random, ranges, point.board, runouts)
        for order in np.unique(orders, axis=0):
            own = places[(orders == order).all(axis=1)]
            seen = np.stack([(own == slot).sum(axis=0) for slot in range(slots)]).astype(np.float64)
            counts[tuple(order)] = counts.get(tuple(order), 0) + seen
        if (dealt := dealt + len(orders)) >= DEALS:
            break
    gain, share, seen = np.zeros((3, COMBO_COUNT))
    pot_worth = 0.0
    for order, count in counts.items():
        gains = _gains(point, order, slots)
        gain += gains @ count
        share += count[max(order) + 1 :].sum(axis=0) + count[max(order)] / (1 + order.count(max(order)))
        seen += count.sum(axis=0)
        pot_worth += gains[-1] * count.sum()
    is_known = seen >= DEALS / 10
    each = is_known / np.maximum(seen, 1)
    return Showdown(gain * each, share * each, is_known, pot_worth / max(seen.sum(), 1))


def _deal(random: Random, ranges: Floats, board: Sequence[Card], runouts: Longs) -> tuple[Ints, Ints]:
    """(deals, rivals) their ranks, and (deals, 1326) each hand's among them, or -1 if it is not free."""
    held = np.array([random.choices(range(COMBO_COUNT), own.tolist(), k=_DEALS_A_STEP) for own in ranges]).T
    cards = np.column_stack([COMBO_BITS[held], random.choices(runouts.tolist(), k=_DEALS_A_STEP)])
    taken = np.bitwise_or.reduce(cards, axis=1)
    is_possible = taken == cards.sum(axis=1)
    held, cards, taken = held[is_possible], cards[is_possible], taken[is_possible]
    ranked = strengths(cards[:, -1] | np.int64(card_set(board)), COMBO_BITS)
    rivals = np.take_along_axis(ranked, held, axis=1)
    places = _ranks(ranked, rivals)
    places[(ranked == BLOCKED) | (taken[:, None] & COMBO_BITS != 0)] = -1
    return _ranks(rivals, rivals), places


def _ranks(own: Ints, rivals: Ints) -> Ints:
    """Two for each rival who is beaten, and one more for a tie with any."""
    beaten, ties = np.zeros(own.shape, np.int32), np.zeros(own.shape, np.bool_)
    for rival in rivals.T:
        beaten += own > rival[:, None]
        ties |= own == rival[:, None]
    return 2 * beaten + ties


def _gains(point: DecisionPoint, order: Sequence[int], slots: int) -> Floats:
    """(slots,) What a call adds to a fold, for each rank that the caller may have among the rivals."""
    state, player = point.state, point.player
    staked = np.array([state.after(CALLS).staked] * slots + [state.staked], dtype=np.float64)
    ranks = np.full(staked.shape, FOLDED, np.int32)
    ranks[:, point.rivals], ranks[:-1, player] = order, np.arange(slots)
    worth = point.setup.payoff.worth(state.table, staked, ranks)[:, player]
    return worth[:-1] - worth[-1]
