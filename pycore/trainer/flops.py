"""The flops of the postflop drill."""

from functools import cache
from itertools import takewhile
from random import Random

from pycore import data
from pycore.cards.deck import SUIT_RENAMINGS, Card
from pycore.cards.texture import SEMI_WET_FROM, texture
from pycore.grading.pots import shelf

# With fewer solved flops of a texture, some deals go to the engine, so that one board is not all there is.
ENOUGH_FLOPS = 3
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


def deal_flop(random: Random, spot: str | None, kind: str = "") -> tuple[Card, ...]:
    """A flop of that texture, high card first: one of the library's for `spot`, if it has enough."""
    try:
        solved = _solved_flops(spot, kind) if spot else []
    except data.Unreachable:
        solved = []
    if random.randrange(ENOUGH_FLOPS) < len(solved):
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
    wetness = "wet" if found.wet else "dry" if found.wetness < SEMI_WET_FROM else ""
    return kind in (wetness, found.pairing, found.suits, found.connection, found.height)


@cache
def _solved_flops(spot: str, kind: str) -> list[tuple[Card, ...]]:
    if kind:
        return [flop for flop in _solved_flops(spot, "") if has_texture(flop, kind)]
    # The library grows in a fixed order.
    return list(takewhile(lambda flop: shelf.holds(spot, flop), shelf.flops))
