"""The heads-up pots that the postflop drill deals."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from pycore.preflop.charts.endings import ending_chance, heads_up_flops
from pycore.preflop.charts.games import GAMES
from pycore.preflop.game import ChartSpot
from pycore.preflop.lines import follow
from pycore.preflop.solution import ChartSolution
from pycore.strategy.postflop.pots import library
from pycore.trainer.games import RARE_CHART

# By the number of raises. The last stands for any more, too.
POT_KINDS = {"limped": "limped pot", "raised": "single-raised pot", "3bet": "3-bet pot", "4bet": "4-bet pot"}


class HeadsUpPot(NamedTuple):
    end: ChartSpot
    library_name: str = ""  # Of the library's spot, if this is one.
    chance: float = 1  # That a deal gets here.

    @property
    def aggressor(self) -> int | None:
        """The last to raise, if anyone did. 0 is out of position."""
        live = self.end.live
        return next((live.index(seat) for seat in self.end.raisers[-1:] if seat in live), None)


def pot_kind(end: ChartSpot) -> str:
    return list(POT_KINDS)[min(len(end.raisers), len(POT_KINDS) - 1)]


def pot_title(end: ChartSpot) -> str:
    """Such as "BTN v BB, 3-bet pot"."""
    return f"{' v '.join(end.game.seats[seat] for seat in reversed(end.live))}, {POT_KINDS[pot_kind(end)]}"


def library_pots(names: Iterable[str] = ()) -> list[HeadsUpPot]:
    """Without names, all of them."""
    return [_library()[name] for name in names or _library()]


@lru_cache(maxsize=4)
def pots_of_game(solution: ChartSolution) -> list[HeadsUpPot]:
    """Those that come up, with chips behind."""
    names = {pot.end: name for name, pot in _library().items()}
    pots = (
        HeadsUpPot(end, names.get(end, ""), ending_chance(solution, end)) for end in heads_up_flops(solution)
    )
    return [pot for pot in pots if pot.chance >= RARE_CHART]


@cache
def _library() -> dict[str, HeadsUpPot]:
    return {
        name: HeadsUpPot(follow(GAMES[spot.depth], spot.line), name) for name, spot in library.spots.items()
    }
