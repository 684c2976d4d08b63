"""Tables of a turn's hands in groups. A group's combos have the same strength on every river.

They share their ranks, and the cards that can be part of a flush. That makes 91 to 266 groups.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pycore.arrays import Bools, Floats32, Ints
from pycore.cards.combos import COMBO_BITS, COMBO_COUNT, COMBOS, unblocked
from pycore.cards.deck import CARD_BITS, Card, card_set
from pycore.cards.evaluator import strengths

MOST_GROUPS = 266
MOST_ROWS = 36  # The turn itself, then its rivers. Rivers that differ only in a useless suit share a row.
# Columns of `sizes`.
GROUPS, ROWS, COPIES = range(3)
# Columns of `members`. HELD has one for each player.
HIGH_RANK, LOW_RANK, HELD = range(3)
# Columns of `traits`. The first two are 1 / the live cards of each rank; the others go to the network.
PER_HIGH, PER_LOW, FIRST_TRAIT, TRAITS = 0, 1, 2, 3
TEXTURES = 8

_RANKS, _SUITS = COMBOS // 4, COMBOS % 4


class Tables(NamedTuple):
    """Each has a first axis of turns."""

    sizes: Ints
    group_of: Ints  # (1326,) Or -1 where the board blocks the combo.
    members: Ints  # (groups, 4)
    traits: Floats32  # (groups, 5)
    order: Ints  # (rows, groups) The groups from the weakest.
    tie_ends: Ints  # (rows, groups) For each place in that order, the first place that is stronger.
    left: Floats32  # (rows, groups) For each place, the share of the group that the river leaves.
    chances: Floats32  # (rows,) Of the row's rivers, for a hand that holds none of them.
    textures: Floats32  # (TEXTURES,)


@dataclass(frozen=True)
class Turn:
    board: tuple[Card, ...]
    copies: int = 1  # How many turn cards it stands for.


def tabulate(turns: Sequence[Turn], hands: Bools) -> Tables:
    """`hands` (2, 1326) are the combos that need values."""
    count, by_place = len(turns), (len(turns), MOST_ROWS, MOST_GROUPS)
    tables = Tables(
        np.zeros((count, 3), np.int32),
        np.full((count, COMBO_COUNT), -1, np.int32),
        np.zeros((count, MOST_GROUPS, HELD + 2), np.int32),
        np.zeros((count, MOST_GROUPS, FIRST_TRAIT + TRAITS), np.float32),
        np.zeros(by_place, np.int32),
        np.zeros(by_place, np.int32),
        np.zeros(by_place, np.float32),
        np.zeros((count, MOST_ROWS), np.float32),
        np.array([_texture(turn.board) for turn in turns], np.float32),
    )
    for index, turn in enumerate(turns):
        _fill(Tables(*(table[index] for table in tables)), turn, hands)
    return tables


def _fill(tables: Tables, turn: Turn, hands: Bools) -> None:
    board = np.array(turn.board, dtype=np.int32)
    of_suit, live = np.bincount(board % 4, minlength=4), 4 - np.bincount(board // 4, minlength=13)
    suited = _SUITS[:, :1] == _SUITS[:, 1:]
    flushing = of_suit[_SUITS] + suited >= 3
    kinds = np.sort(5 * _RANKS + flushing * (1 + _SUITS), axis=1)
    keys = 65 * kinds[:, 1] + kinds[:, 0]
    combos = np.flatnonzero(unblocked(turn.board))
    combos = combos[np.argsort(keys[combos], kind="stable")]
    opens = np.diff(keys[combos], prepend=-1) > 0
    starts = np.flatnonzero(opens)
    first, groups = combos[starts], len(starts)
    tables.group_of[combos] = np.cumsum(opens) - 1
    held = np.logical_or.reduceat(hands[:, combos], starts, axis=1)
    tables.members[:groups] = np.column_stack([_RANKS[first], held.T])
    high, low = _RANKS[first].T
    traits = [1 / live[high], 1 / live[low], flushing[first].mean(axis=1), high == low, high / 12]
    tables.traits[:groups] = np.column_stack(traits)

    rivers: dict[int, list[Card]] = {}
    for card in range(52):
        if card not in turn.board:
            rivers.setdefault(card if of_suit[card % 4] >= 2 else -1 - card // 4, []).append(card)
    dealt = np.array([0, *(CARD_BITS[cards[0]] for cards in rivers.values())], dtype=np.int64)
    by_combo = strengths(dealt | np.int64(card_set(turn.board)), COMBO_BITS[combos])
    by_group = np.maximum.reduceat(by_combo, starts, axis=1)
    left = np.add.reduceat(by_combo >= 0, starts, axis=1, dtype=np.int32) / np.diff(
        starts, append=len(combos)
    )
    rows, order = len(dealt), np.argsort(by_group, axis=1, kind="stable")
    last = np.diff(np.take_along_axis(by_group, order, axis=1), axis=1, append=np.int32(-2)) != 0
    ends = np.where(last, np.arange(1, groups + 1), groups)
    tables.sizes[:] = groups, rows, turn.copies
    tables.order[:rows, :groups] = order
    tables.tie_ends[:rows, :groups] = np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1]
    tables.left[:rows, :groups] = np.take_along_axis(left, order, axis=1)
    tables.chances[1:rows] = [len(cards) / 46 for cards in rivers.values()]


def _texture(board: tuple[Card, ...]) -> list[float]:
    """Flushes, pairs, straights and the highest rank."""
    suits, ranks = [card % 4 for card in board], {card // 4 for card in board}
    counts = [suits.count(suit) for suit in range(4)]
    ace_low_too = ranks | {rank - 13 for rank in ranks}
    in_straights = [len(ace_low_too.intersection(range(low, low + 5))) for low in range(-1, 9)]
    flushes = [counts.count(2) / 2, 3 in counts, 4 in counts]
    straights = [in_straights.count(3) / 3, in_straights.count(4) / 2]
    return [*flushes, len(ranks) == 3, len(ranks) < 3, *straights, max(ranks) / 12]
