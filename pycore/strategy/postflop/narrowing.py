"""A model of what betting says about a range, for a street that no solver answers.

Hands are ranked by their chance of beating everyone at the showdown. Against a wager, the defenders together
fold just as often as a bluff of its size must win, so each goes on with a share of the best hands. A wager is
for value with the better half of that share, and a bluff with as many hands as its size supports.
"""

from collections.abc import Sequence
from itertools import groupby
from math import prod
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats, Ints
from pycore.cards.boards import card_sets
from pycore.cards.combos import COMBO_BITS, COMBO_COUNT, unblocked
from pycore.cards.deck import Card, card_set
from pycore.cards.evaluator import BLOCKED, strengths
from pycore.steps import Steps
from pycore.strategy.cache import Solves
from pycore.strategy.point import DecisionPoint, Step, pressure
from pycore.table.actions import CALL, Action
from pycore.table.streets import BOARD_SIZES, RIVER

USUAL_SIZE = 0.5  # Of the pot: the wager that a player who checks or calls has passed up.
BETS, RAISES = 0.75, 0.5  # How often a hand that is good enough for a wager makes it.
LEADS = 0.25  # Times as often, where the last street's aggressor has yet to act.
STRONG = 0.9  # A draw is a hand's chance of ending up ahead of this share of the hands,
NO_DRAW = 0.05  # and a hand without one bluffs as if it had this chance.
SHARPNESS = 4  # A hand that is twice as far down as a cut-off passes it 1 time in 1 + 2 ** this.
LEAST = 0.02  # Any hand makes any move this often, against the likeliest.
_RUNOUTS_A_STEP = 147
_BYTES = 50_000


class Standing(NamedTuple):
    """Arrays are (1326,)."""

    place: Floats  # The share of the pool that is better, from 0 for the nuts to 1.
    draw: Floats


_standings = Solves[Standing](in_use=2, most=8)


def narrowed(ranges: Floats, players: Sequence[int], steps: Sequence[Step]) -> Steps[Floats]:
    """The (players, 1326) ranges after some decisions that follow the flop. The likeliest hand counts 1."""
    for board, on_street in groupby(steps, lambda step: step.point.board):
        street = list(on_street)
        ranges = ranges * unblocked(board)
        pool = (ranges / ranges.sum(axis=1, keepdims=True)).mean(axis=0)
        hands = yield from standing(board, pool, len(street[0].point.rivals))
        for point, move in street:
            if point.player in players:
                own = ranges[players.index(point.player)]
                chances = _chances(point, move, own, hands)
                own *= np.maximum(chances / chances[own > 0].max(), LEAST)
    # Rounding makes hands that differ only in their suits equal to the last bit, which the solver can use.
    return (ranges / ranges.max(axis=1, keepdims=True)).round(6)


def standing(board: tuple[Card, ...], pool: Floats, rivals: int) -> Steps[Standing]:
    """Against so many `rivals`, each of whom holds a hand of the `pool`, without card removal among them."""

    def count() -> Steps[tuple[Standing, int]]:
        runouts = card_sets(BOARD_SIZES[RIVER] - len(board), board) | np.int64(card_set(board))
        wins, strong, dealt = np.zeros((3, COMBO_COUNT))
        for first in range(0, len(runouts), _RUNOUTS_A_STEP):
            yield first / len(runouts)
            ranked = strengths(runouts[first : first + _RUNOUTS_A_STEP], COMBO_BITS)
            is_dealt = ranked != BLOCKED
            beaten = _beaten(ranked, pool * is_dealt) * is_dealt
            # Even one rival goes on only with the better hands, against which a draw gains on a weak pair.
            wins += (beaten ** max(rivals, 2)).sum(axis=0)
            strong += (beaten >= STRONG).sum(axis=0)
            dealt += is_dealt.sum(axis=0)
        dealt = np.maximum(dealt, 1)
        order = np.unique((wins / dealt).round(9), return_inverse=True)[1].astype(np.int32)
        return Standing(1 - _beaten(order[None], pool[None])[0], strong / dealt), _BYTES

    return _standings.solve((board, pool.tobytes(), rivals), count)


def _beaten(ranked: Ints, weights: Floats) -> Floats:
    """(rows, 1326) The share of its row's weight that each hand outranks, with half of what it ties."""
    beaten = np.empty(ranked.shape)
    for row, (ranks, own) in enumerate(zip(ranked, weights, strict=True)):
        levels = np.unique(ranks, return_inverse=True)[1]
        level = np.bincount(levels, own)
        beaten[row] = ((level.cumsum() - level / 2) / (level.sum() or 1))[levels]
    return beaten


def _chances(point: DecisionPoint, move: Action, weights: Floats, hands: Standing) -> Floats:
    """(1326,) How often each hand makes the move."""
    going = prod(_defended(before, before.pressure(made)) for before, made in point.this_street if made.to)
    size = point.pressure(move) if move.to else pressure(USUAL_SIZE, 1)
    value = _among_best(hands, going * _defended(point, size) / 2)
    if move.to:
        bluffs = (1 - value) * hands.place * (hands.draw + NO_DRAW)
        streets_left = RIVER + 1 - point.state.street
        wanted = (weights @ value) * size * streets_left / len(point.rivals)
        return np.minimum(value + bluffs * wanted / ((weights @ bluffs) or 1), 1)
    if move.kind == CALL:
        return _among_best(hands, going) * (1 - RAISES * value * (point.limits is not None))
    return 1 - BETS * value * (LEADS if _awaits_aggressor(point) else 1)


def _defended(bettor: DecisionPoint, size: float) -> float:
    """The share of their hands with which each rival goes on against a wager of that `pressure`."""
    defenders = sum(not bettor.state.is_all_in(rival) for rival in bettor.rivals)
    return 1 - size ** (1 / max(defenders, 1))


def _among_best(hands: Standing, share: float) -> Floats:
    return 1 / (1 + (hands.place / share) ** SHARPNESS)


def _awaits_aggressor(point: DecisionPoint) -> bool:
    return any(last in point.state.waiting[1:] for last in point.bettors(point.state.street - 1)[-1:])
