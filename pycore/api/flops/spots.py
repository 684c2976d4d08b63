"""The pots that a link to the flop explorer names: the library's by name, and others by depth and line."""

from functools import cache
from typing import TypedDict

from pycore.api.request import NoFields, Number, Request
from pycore.cards.deck import CARD_NAMES
from pycore.errors import InputError, blame
from pycore.preflop.charts.covered import covered_lines
from pycore.preflop.charts.endings import ending_chance
from pycore.preflop.charts.games import GAMES, SIX_MAX_KEYS
from pycore.preflop.charts.shipped import load_six_max
from pycore.preflop.game import ChartSpot
from pycore.preflop.lines import follow
from pycore.strategy.postflop.pots import library
from pycore.table.actions import FOLD

_LEAST_CHANCE = 1e-4  # A line that fewer deals take is never a depth's first.


class FlopSpotFields(TypedDict, total=False):
    spot: str  # One of the library's, or else a line of the charts:
    stack: Number
    preflop: str


class SolvedFlopSpot(TypedDict):
    name: str
    title: str
    depth: int
    preflop: str
    start: str  # The line to the last raiser's first decision.


class ChartDepth(TypedDict):
    game: str
    line: str  # The first that sees a flop.


class SolvedFlopSpots(TypedDict):
    spots: list[SolvedFlopSpot]
    first: str  # The first flop of the library's order.
    depths: dict[str, ChartDepth]  # Of the six-max charts.


def library_spots(request: Request[NoFields]) -> SolvedFlopSpots:
    spots: list[SolvedFlopSpot] = [
        {
            "name": name,
            "depth": spot.depth,
            "title": spot.title,
            "preflop": spot.line.replace(" ", ","),
            "start": "check" * spot.aggressor,
        }
        for name, spot in library.spots.items()
    ]
    return {
        "spots": spots,
        "first": " ".join(CARD_NAMES[card] for card in library.flops[0]),
        "depths": {
            str(depth): {"game": key, "line": ",".join(_first_end(depth).line)}
            for depth, key in SIX_MAX_KEYS.items()
        },
    }


def read_end(request: Request[FlopSpotFields]) -> ChartSpot:
    """The end of the betting before the flop."""
    if request.has("spot") or not (request.has("stack") or request.has("preflop")):
        spot = library.spot(request.text("spot", next(iter(library.spots))))
        return follow(GAMES[spot.depth], spot.line)
    depth = request.integer("stack", max(GAMES))
    if depth not in GAMES:
        raise InputError(f"Stack: the charts have {', '.join(map(str, GAMES))} bb, not {depth}.", "stack")
    with blame("preflop", "Preflop"):
        return follow(GAMES[depth], request.text("preflop")) if request.has("preflop") else _first_end(depth)


@cache
def _first_end(depth: int) -> ChartSpot:
    """A single-raised pot, between the earliest seats."""
    solution = load_six_max(depth)
    ends = [end for end in covered_lines(depth) if ending_chance(solution, end) >= _LEAST_CHANCE]
    return min(
        ends, key=lambda end: (len(end.raises), [move.seat for move in end.history if move.action != FOLD])
    )
