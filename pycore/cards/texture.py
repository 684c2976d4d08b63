"""A board's texture: its suits, pairs, connection and height, and how many hands it hits hard."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pycore.arrays import Bools, Ints
from pycore.cards.combos import COMBOS, unblocked
from pycore.cards.deck import RANKS, Card
from pycore.cards.evaluator import straight_height
from pycore.cards.made_hands import holdings
from pycore.errors import InputError

WET_FROM = 0.08  # A flush draw alone gives a flop 4.7%; with open-ended draws as well it passes this.
SEMI_WET_FROM = 0.035  # A flush draw, or the open-ended draws of a flop such as T-9-2, gives 4% or more.
_WET_HOLDINGS = ("straight_flush", "flush", "straight", "flush_draw", "open_ended")
_TWO_RANKS = np.array([1 << high | 1 << low for high, low in combinations(range(13), 2)])


@dataclass(frozen=True)
class Texture:
    board: tuple[Card, ...]
    suits: str  # rainbow, two_tone, or monotone where a flush is possible
    pairing: str  # unpaired, paired or trips
    connection: str  # straight where one is possible, connected where an open-ended draw is, or disconnected
    height: str  # ace, high (king or queen), middle (jack to eight) or low

    @cached_property
    def wetness(self) -> float:
        """The share of all combos with a straight, a flush, or a draw of eight outs or more."""
        wet = _wet_on_the_flop(self.board) if len(self.board) == 3 else _wet(self.board)
        return float(wet[unblocked(self.board)].mean())

    @property
    def wet(self) -> bool:
        return self.wetness >= WET_FROM

    @property
    def words(self) -> tuple[str, ...]:
        size, made = len(self.board), self.connection == "straight"
        if size == 3:
            colours = self.suits.replace("_", "-")
        else:
            drawing = self.suits == "two_tone" and size == 4
            possible = self.suits == "monotone"
            colours = "flush possible" if possible else "flush draw possible" if drawing else "no flush"
        words = [f"{RANKS[max(self.board) // 4]}-high", colours, self.pairing]
        if made or size < 5:
            words.append("straight possible" if made else self.connection)
        if size < 5:
            words.append("wet" if self.wet else "semi-wet" if self.wetness >= SEMI_WET_FROM else "dry")
        return tuple(words)


def texture(board: Sequence[Card]) -> Texture:
    if not 3 <= len(board) <= 5:
        raise InputError(f"A board has three, four or five cards; this has {len(board)}.", "board")
    ranks, suits = [card // 4 for card in board], [card % 4 for card in board]
    suited, repeated, top = max(map(suits.count, suits)), max(map(ranks.count, ranks)), max(ranks)
    return Texture(
        tuple(board),
        ("rainbow", "two_tone", "monotone")[min(suited, 3) - 1],
        ("unpaired", "paired", "trips")[min(repeated, 3) - 1],
        _flop_connection(sum(1 << rank for rank in set(ranks))) if len(board) == 3 else _connection(board),
        "ace" if top == 12 else "high" if top >= 10 else "middle" if top >= 6 else "low",
    )


def _wet(board: Sequence[Card]) -> Bools:
    held = holdings(board)
    return np.logical_or.reduce([held[key] for key in _WET_HOLDINGS])


def _wet_on_the_flop(flop: Sequence[Card]) -> Bools:
    """The same from ranks and suits alone, which is quick enough for hundreds of flops at once."""
    ranks, suits = COMBOS // 4, COMBOS % 4
    mask = sum(1 << rank for rank in {card // 4 for card in flop})
    hands, places = np.unique(mask | 1 << ranks[:, 0] | 1 << ranks[:, 1], return_inverse=True)
    on_board = np.bincount([card % 4 for card in flop], minlength=4)
    suited = on_board[suits].max(axis=1) + 1 + (suits[:, 0] == suits[:, 1])
    return (_straight_outs(hands) > 1)[places] | (suited >= 4)


def _connection(board: Sequence[Card]) -> str:
    held = holdings(board)
    made = held["straight"].any() or held["straight_flush"].any()
    return "straight" if made else "connected" if held["open_ended"].any() else "disconnected"


@cache
def _flop_connection(mask: int) -> str:
    """The same from the ranks alone, which is quick enough for hundreds of flops at once."""
    hands = mask | _TWO_RANKS
    if _straights()[hands].any():
        return "straight"
    return "connected" if _straight_outs(hands).max() > 1 else "disconnected"


def _straight_outs(hands: Ints) -> Ints:
    """For each mask of ranks, how many ranks leave it with a straight: all 13 if it has one."""
    return _straights()[hands[:, None] | 1 << np.arange(13)].sum(axis=1)


@cache
def _straights() -> NDArray[np.bool_]:
    """(8192,) Whether each mask of ranks holds a straight."""
    return np.array([straight_height(mask) > 0 for mask in range(1 << 13)])
