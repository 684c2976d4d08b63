"""Heads-up single-raised and 3-bet pots as they reach the flop. Amounts are in big blinds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

import numpy as np

from pycore.cards.combos import COMBO_CLASS
from pycore.cards.ranges import parse_range
from pycore.postflop.library.stored import Library
from pycore.preflop.charts.covered import covered
from pycore.preflop.charts.games import GAMES
from pycore.preflop.charts.shipped import load_six_max
from pycore.preflop.game import ChartSpot
from pycore.preflop.lines import follow, story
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


def chart_pot(
    depth: int, line: str | Sequence[str], pot: float | None = None, stack: float | None = None
) -> FlopPot | None:
    """The pot after a line of the six-max charts, with a real hand's `pot` and `stack` where they differ.

    None where only a rule of thumb applies, or nobody has a decision left.
    """
    found = _chart_pot(depth, line if isinstance(line, str) else " ".join(line))
    if found is None or (stack is not None and stack <= 0):
        return None
    return replace(found, pot=pot or found.pot, stack=stack or found.stack)


def library_name(end: ChartSpot) -> str | None:
    key = (end.game.stack, " ".join(end.line))
    return next((name for name, spot in library.spots.items() if (spot.depth, spot.line) == key), None)


@lru_cache(maxsize=64)
def _chart_pot(depth: int, line: str) -> FlopPot | None:
    game = GAMES[depth]
    end = follow(game, line)
    if not covered(end):
        return None
    if name := library_name(end):
        return library_pots()[name]
    oop, ip = end.live
    # To the nearest percent, as the charts print them and the library has them.
    ranges = load_six_max(depth).ranges(end)[[oop, ip]].round(2)[:, COMBO_CLASS]
    if not ranges.any(axis=1).all():
        return None
    return FlopPot(
        ranges,
        round(end.pot, 4),
        round(end.behind, 4),
        (game.seats[oop], game.seats[ip]),
        end.live.index(end.raises[-1].seat),
        story(end),
        raises=len(end.raises),
    )
