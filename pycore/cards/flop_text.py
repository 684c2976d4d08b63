"""A flop as players write it: three cards, or three ranks and a word for the suits."""

import re

from pycore.cards.deck import SUITS, Card, parse_cards, parse_rank, plain_suits
from pycore.errors import InputError, quoted

# How many of the cards share a suit. A suit's own letter can be repeated too, as in K83hh.
_SUITED = {"r": 1, "rb": 1, "rainbow": 1, "tt": 2, "fd": 2, "twotone": 2, "m": 3, "mono": 3, "monotone": 3}
_RANK = r"(10|[2-9tjqka])"
_SHORTHAND = re.compile(rf"{_RANK * 3}([a-z]*)")


def parse_flop(text: str) -> tuple[Card, ...]:
    """Cards are read as `parse_cards` does, however many. On a two-tone flop the first two ranks are suited.

    >>> from pycore.cards.deck import format_cards
    >>> [format_cards(parse_flop(text)) for text in ("K83r", "KK3 two-tone", "j98hhh")]
    ['Ks8h3d', 'KsKh3s', 'Jh9h8h']
    """
    match = _SHORTHAND.fullmatch(re.sub(r"[\s,-]", "", plain_suits(text).lower()))
    if not match:
        return parse_cards(text)
    *ranks, word = match.groups()
    named = len(word) in (2, 3) and word[0] in SUITS and len(set(word)) == 1
    if not named and word not in _SUITED:
        written = "".join(ranks).upper()
        raise InputError(
            f"{quoted(text.strip())} needs its suits: write each card, like Ks 9d 4c, or {written}r for "
            f"rainbow, {written}tt for two-tone or {written}m for monotone."
        )
    suited = len(word) if named else _SUITED[word]
    if suited > len(set(ranks)):
        raise InputError(f"{quoted(text.strip())} cannot be dealt: cards of one rank differ in suit.")
    return _deal([parse_rank(rank) for rank in ranks], suited, SUITS.index(word[0] if named else "s"))


def _deal(ranks: list[int], suited: int, suit: int) -> tuple[Card, ...]:
    """The first `suited` different ranks get `suit`, and every other card a suit of its own."""
    others = (other for other in reversed(range(len(SUITS))) if other != suit)
    sharing = [ranks.index(rank) for rank in dict.fromkeys(ranks)][:suited]
    return tuple(4 * rank + (suit if place in sharing else next(others)) for place, rank in enumerate(ranks))
