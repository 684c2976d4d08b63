"""Heads-up single-raised and 3-bet pots as they reach the flop. Amounts are in big blinds."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from pycore.cards.ranges import parse_range
from pycore.postflop.library.stored import Library
from pycore.preflop.charts.games import GAMES
from pycore.preflop.game import ChartSpot
from pycore.preflop.lines import follow
from pycore.strategy.postflop.handover import Handover
from pycore.table.seats import SIX_MAX

FIT = 1.15  # A library spot serves while the stack-to-pot ratio is within this factor of its own.

library = Library()


@dataclass(frozen=True, eq=False)
class FlopPot(Handover):
    """What the betting before the flop hands over."""

    seats: tuple[str, str]
    aggressor: int  # The player who raised last or, in a limped pot, the one in position.
    title: str = ""
    name: str | None = None  # Of the library's spot that has these ranges.
    raises: int = field(default=1, kw_only=True)  # Before the flop: 0 if limped, 2 in a 3-bet pot, and so on.
    table_seats: int = field(default=len(SIX_MAX), kw_only=True)

    @property
    def fits(self) -> bool:
        """Whether the library's solves, and the engine's measurement against them, speak for this pot."""
        if self.name is None:
            return False
        spot = library.spot(self.name)
        return 1 / FIT <= (self.stack / self.pot) / (spot.stack / spot.pot) <= FIT


@cache
def library_pots() -> dict[str, FlopPot]:
    return {
        name: FlopPot(
            np.stack([parse_range(text) for text in spot.ranges]),
            spot.pot,
            spot.stack,
            spot.seats,
            spot.aggressor,
            spot.title,
            name,
            raises=len(follow(GAMES[spot.depth], spot.line).raises),
        )
        for name, spot in library.spots.items()
    }


def library_name(end: ChartSpot) -> str | None:
    key = (end.game.stack, " ".join(end.line))
    return next((name for name, spot in library.spots.items() if (spot.depth, spot.line) == key), None)
