"""The flops of the postflop drill."""

import math
from functools import cache
from random import Random

from pycore import data
from pycore.cards.deck import SUIT_RENAMINGS, Card
from pycore.cards.texture import SEMI_WET_FROM, texture
from pycore.strategy.postflop.pots import library

# No solved flop comes up more than once in this many deals. While there are fewer, the engine has the rest.
ENOUGH_FLOPS = 50
# How many solved flops each mix asks for before it deals nothing else.
MIXES = {"mixed": ENOUGH_FLOPS, "solved": 1, "any": math.inf}
TEXTURES = {
    "dry": "Dry",
    "wet": "Wet",
    "paired": "Paired",
    "rainbow": "Rainbow",
    "two_tone": "Two-tone",
    "monotone": "Monotone",
    "straight": "Straight possible",
    "ace": "Ace-high",
    "high": "King- or queen-high",
    "middle": "Jack- to eight-high",
    "low": "Seven-high or lower",
}


def deal_flop(random: Random, spot: str, kind: str = "", mix: str = "mixed") -> tuple[Card, ...]:
    """A flop of that texture, high card first: the library's as often as `mix` allows, or else any.

    `spot` is empty for a pot that the library lacks.
    """
    try:
        solved = _solved_flops(spot, kind) if spot else []
    except data.Unreachable:
        solved = []
    if random.random() < len(solved) / MIXES[mix]:
        flop = SUIT_RENAMINGS[random.randrange(len(SUIT_RENAMINGS)), list(random.choice(solved))].tolist()
    else:
        while not has_texture(tuple(flop := random.sample(range(52), 3)), kind):
            pass
    return tuple(sorted(flop, reverse=True))


def has_texture(flop: tuple[Card, ...], kind: str) -> bool:
    """`kind` is a key of TEXTURES, or empty for any."""
    if not kind:
        return True
    found = texture(flop)
    if kind in ("wet", "dry"):
        return found.wet if kind == "wet" else found.wetness < SEMI_WET_FROM
    return kind in (found.pairing, found.suits, found.connection, found.height)


@cache
def _solved_flops(spot: str, kind: str) -> list[tuple[Card, ...]]:
    if kind:
        return [flop for flop in _solved_flops(spot, "") if has_texture(flop, kind)]
    return [flop for flop in library.flops if library.holds(spot, flop)]
