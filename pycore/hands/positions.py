"""Who sits where."""

from functools import cache

from pycore import scenes
from pycore.hands.model import BIG_BLIND, Hand

_positions = cache(scenes.positions)


def order_of_action(hand: Hand) -> list[int]:
    """The players before the flop, the big blind last."""
    seats, big_blind = len(hand.players), _big_blind(hand)
    return [(big_blind + 1 + seat) % seats for seat in range(seats)]


def positions(hand: Hand) -> tuple[str, ...]:
    """Each player's seat by name. Heads-up the button is the SB; with a dead small blind nobody is."""
    return _positions(len(hand.players), _big_blind(hand))


def _big_blind(hand: Hand) -> int:
    for _, player, kind, _ in hand.actions:
        if kind == BIG_BLIND:
            return player
    # A player who is all in from the ante posts no blind, and is then found by the button.
    return 0 if len(hand.players) == 2 else 1
