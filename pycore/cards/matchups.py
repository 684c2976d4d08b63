"""Counts every heads-up preflop matchup over every board."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from pycore.arrays import I32x1, I32x2, Ints, Longs
from pycore.cards.boards import distinct_boards
from pycore.cards.combos import CLASS_COUNT, COMBO_BITS, COMBO_CLASS, COMBO_COUNT, COMBO_INDEX, COMBOS
from pycore.cards.deck import CARD_BITS, SUIT_RENAMINGS
from pycore.cards.evaluator import BLOCKED, strengths
from pycore.kernels import kernel

BOARDS_PER_MATCHUP = 1_712_304  # 48 choose 5
_BATCH = 128  # Boards at a time: their strengths then stay in the processor's cache.


@kernel
def add_wins(hero: I32x2, villain: I32x2, weights: I32x1, wins: I32x2) -> None:
    """Add to wins[i, j] the weights of the boards where hero[i, board] > villain[j, board]."""
    for i in range(len(hero)):
        for j in range(len(villain)):
            total = np.int32(0)
            for board in range(len(weights)):
                total = np.int32(total + (weights[board] if hero[i, board] > villain[j, board] else 0))
            wins[i, j] += total


@cache
def renamed_combos() -> Ints:
    """(24, 1326) What each combo becomes under each renaming of the suits."""
    return COMBO_INDEX[SUIT_RENAMINGS[:, COMBOS[:, 0]], SUIT_RENAMINGS[:, COMBOS[:, 1]]]


def count_wins(rank: int | None = None) -> Iterator[tuple[float, Ints]]:
    """Yield (share done, wins). When done, wins[i, j] counts the boards on which combo i beats combo j.

    With a `rank`, a board counts once for each card of that rank in it.
    """
    boards, sizes = distinct_boards(5)
    if rank is not None:
        sizes = sizes * np.count_nonzero(boards[:, None] & CARD_BITS[4 * rank : 4 * rank + 4], axis=1)
        boards, sizes = boards[sizes > 0], sizes[sizes > 0]
    wins = np.zeros((COMBO_COUNT, COMBO_COUNT), dtype=np.int32)
    for start in range(0, len(boards), _BATCH):
        batch = slice(start, start + _BATCH)
        hero = np.ascontiguousarray(strengths(boards[batch], COMBO_BITS).T)
        villain = np.where(hero == BLOCKED, np.iinfo(np.int32).max, hero).astype(np.int32)
        add_wins(hero, villain, sizes[batch].astype(np.int32), wins)
        yield start / len(boards), wins
    # One board stood for its whole class; averaging over the renamings spreads it over that class.
    spread = sum(wins[np.ix_(renamed, renamed)].astype(np.int64) for renamed in renamed_combos())
    disjoint = (COMBO_BITS[:, None] & COMBO_BITS) == 0
    yield 1.0, (spread // len(SUIT_RENAMINGS) * disjoint).astype(np.int32)


def distinct_matchups() -> Ints:
    """(47008, 2) One pair of combos for each matchup that no renaming of suits or swap of seats repeats."""
    pairs = np.argwhere(np.triu((COMBO_BITS[:, None] & COMBO_BITS) == 0)).astype(np.int32)
    keys = pairs[:, 0] * COMBO_COUNT + pairs[:, 1]
    first = np.ones(len(pairs), dtype=np.bool_)
    for renamed in renamed_combos():
        hero, villain = renamed[pairs].T
        first &= keys <= np.minimum(hero, villain) * COMBO_COUNT + np.maximum(hero, villain)
    return pairs[first]


def expand(pairs: Ints, wins: Ints, losses: Ints) -> Ints:
    """(1326, 1326) wins from those of the distinct matchups; 0 where two combos share a card."""
    table = np.zeros(COMBO_COUNT * COMBO_COUNT, dtype=np.int32)
    for renamed in renamed_combos():
        hero, villain = renamed[pairs[:, 0]], renamed[pairs[:, 1]]
        table[hero * COMBO_COUNT + villain] = wins
        table[villain * COMBO_COUNT + hero] = losses
    return table.reshape(COMBO_COUNT, COMBO_COUNT)


def sum_by_class(table: Ints) -> Longs:
    """(1326, 1326) summed to (169, 169)."""
    total = np.zeros((CLASS_COUNT, CLASS_COUNT), dtype=np.int64)
    np.add.at(total, (COMBO_CLASS[:, None], COMBO_CLASS), table.astype(np.int64))
    return total
