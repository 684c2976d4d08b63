"""What the other players' cards do to the board.

Those who fold hold low cards, so the deck that is left is rich in high ones. A rank that is dead more often
than usual comes less often, and a matchup moves by that excess times how its result goes with that rank.
"""

from functools import cache

import numpy as np

from pycore import data
from pycore.arrays import Bytes, Floats, Floats32, Longs
from pycore.cards.combos import CLASS_COUNT, CLASS_SIZES
from pycore.cards.matchups import BOARDS_PER_MATCHUP
from pycore.cards.preflop_table import class_table

SLOPES_FILE = "preflop/slopes.npz"
_UNITS = 600  # Slopes are stored in bytes.
_ABOVE_DIAGONAL = np.triu_indices(CLASS_COUNT, 1)
_ONE_RANK = np.eye(13, dtype=np.float32)[::-1]
# (169, 13) How many of a class's two cards have each rank, from the deuce up.
RANK_COUNTS = (_ONE_RANK[:, None] + _ONE_RANK).reshape(CLASS_COUNT, 13)
# A rank has 4 cards. Its count in a range is out of 52 cards, and 43 are left beside two hands and a board.
_PER_DEAD_CARD = -52 / 43 / 4


def stored_slopes(wins: Longs) -> Bytes:
    """The covariance of the row's share of the pot with the number of board cards of each rank, to store.

    `wins` (13, 169, 169) is as in the class table, with a board counted once for each card of the rank.
    """
    table, counts = class_table(), RANK_COUNTS.T
    with_rank = (wins - wins.transpose(0, 2, 1)) / (2.0 * BOARDS_PER_MATCHUP * table.pairs)
    on_board = 5 * (4 - counts[:, :, None] - counts[:, None]) / 48
    slopes: Floats = with_rank - (table.equity - 0.5) * on_board
    return np.round(_UNITS * slopes[:, *_ABOVE_DIAGONAL]).astype(np.int8)


@cache
def _slopes() -> Floats32:
    """(169, 13 * 169) A range times this is each hand's covariance against it, rank by rank."""
    slopes = np.zeros((13, CLASS_COUNT, CLASS_COUNT))
    slopes[:, *_ABOVE_DIAGONAL] = data.arrays(SLOPES_FILE)["slopes"] / _UNITS
    weighted = (slopes - slopes.transpose(0, 2, 1)) * class_table().deal
    return np.ascontiguousarray(weighted.reshape(-1, CLASS_COUNT).T, dtype=np.float32)


def ranks_held(ranges: Floats32) -> Floats32:
    """(..., 169) frequencies -> (..., 13) the mean number of cards of each rank in a hand of the range."""
    combos = ranges * CLASS_SIZES.astype(np.float32)
    return combos / combos.sum(axis=-1, keepdims=True) @ RANK_COUNTS


def equity_shifts(ranges: Floats32, met: Floats32, folded: Floats32) -> Floats32:
    """(pots, players, 169) What each hand's equity gains, as a mean over its opponents.

    `ranges` and `met` are those of the `Matchups`, and `folded` is (pots, others, 169). Between two players
    of a multiway pot, the cards of the rest are dead too.
    """
    pots, players, _ = ranges.shape
    slopes = (ranges.reshape(-1, CLASS_COUNT) @ _slopes()).reshape(pots, players, 13, CLASS_COUNT)
    slopes /= met[:, :, None]
    live = ranks_held(ranges)
    dealt = live.sum(axis=1) + ranks_held(folded).sum(axis=1)
    # (pots, own, other, 13) Less what any cards would hold, or the slopes' rounding would count for more.
    dead = dealt[:, None, None] - live[:, :, None] - live[:, None]
    dead -= dead.mean(axis=3, keepdims=True)
    dead *= (1 - np.eye(players, dtype=np.float32))[..., None]
    shifts = dead.reshape(pots, players, -1) @ slopes.reshape(pots, -1, CLASS_COUNT)
    return shifts * np.float32(_PER_DEAD_CARD / (players - 1))
