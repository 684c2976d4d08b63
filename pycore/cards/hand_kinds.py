"""The kind of hand that two cards are, in the plural, as in "you fold suited gappers"."""

from collections.abc import Sequence

import numpy as np

from pycore.arrays import Bools
from pycore.cards.deck import RANKS, Card
from pycore.cards.made_hands import draws, holdings, made_hand

_SEVEN, _TEN, _JACK, _KING, _ACE = map(RANKS.index, "7TJKA")
_WIDEST_GAP = 2

_MADE = {
    **dict.fromkeys(("straight_flush", "quads", "full_house"), "full houses or better"),
    "flush": "flushes",
    "straight": "straights",
    "set": "sets",
    "trips": "trips",
    "two_pair": "two pair",
    "overpair": "overpairs",
    "top_pair": "top pair",
    "middle_pair": "middle pair",
    "weak_pair": "weak pairs",
}
_DRAWS = {
    "combo_draw": "combo draws",
    "flush_draw": "flush draws",
    "open_ended": "straight draws",
    "gutshot": "gutshots",
    "overcards": "overcards",
}
_REST = {"ace_high": "ace high", "nothing": "air"}
UNPAIRED = (*_DRAWS.values(), *_REST.values())


def hand_kind(hand: Sequence[Card], board: Sequence[Card]) -> str:
    """Each hand has exactly one. After the flop a pair counts before a draw."""
    if not board:
        return _starting_kind(hand)
    made = made_hand(hand, board)
    if made in _MADE:
        return _MADE[made]
    drawn = (_DRAWS[draw] for draw in draws(hand, board) if draw in _DRAWS)
    return next(drawn, _REST[made])


def hand_kinds(board: Sequence[Card]) -> dict[str, Bools]:
    """For each kind after the flop, (1326,) the combos that are of it."""
    held, kinds = holdings(board), dict[str, Bools]()
    taken = np.zeros_like(held["nothing"])
    for key, kind in (_MADE | _DRAWS | _REST).items():
        kinds[kind] = kinds.get(kind, False) | (held[key] & ~taken)
        taken |= held[key]
    return kinds


def _starting_kind(hand: Sequence[Card]) -> str:
    high, low = max(hand) // 4, min(hand) // 4
    if high == low:
        return "big pairs" if high >= _JACK else "middle pairs" if high >= _SEVEN else "small pairs"
    suits, gap = "suited" if hand[0] % 4 == hand[1] % 4 else "offsuit", high - low - 1
    if low >= _TEN:
        return f"{suits} broadways"
    if high >= _KING:
        return f"{suits} {'aces' if high == _ACE else 'kings'}"
    if gap <= _WIDEST_GAP:
        return f"{suits} {'gappers' if gap else 'connectors'}"
    return f"weak {suits} hands"
