"""The fields of a drill's link, and the game, seat and seed that they name."""

from collections.abc import Sequence
from typing import TypedDict

from pycore.api.request import Flag, Number, Request
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.game import ChartGame
from pycore.preflop.styles import STYLES
from pycore.steps import Steps
from pycore.strategy.tables import ready
from pycore.table.seats import seat_named
from pycore.trainer.games import GivenGame, charts_of
from pycore.trainer.setups import seat_among_opponents

# A request with only these needs none of the explorer's modules, which take a while to import.
_PLAIN_FIELDS = {"drill", "seed", "place", "stack", "seat", "situation", "level", "dice", "once", "choices"}
_PLAIN_FIELDS |= {"street", "texture", "flops", "device", "memory_mb"}

# A "pushfold" link with `stacks` is also read as the push/fold calculator's, a "solved" one as the solver
# page's, and any other as the preflop explorer's.
DrillFields = TypedDict(
    "DrillFields",
    {
        "drill": str,
        "seed": Number,
        "place": Number,  # How many hands of the drill came before this one.
        "stack": Number,  # A six-max game's depth, or any shipped game's key.
        "game": str,
        "opponents": str,  # The ready-made style of every other seat.
        "seat": str,
        "situation": str,
        "spot": str,
        "street": str,
        "texture": str,
        "flops": str,
        "preflop": str,  # The way to one decision: the betting before the flop,
        "board": str,
        "line": str,  # and that after it.
        "players": Number,
        "antes": str,
        "stacks": object,
        "payouts": object,
        "table": object,  # The push/fold calculator's request, or the preflop explorer's.
        "bb": Number,  # A solved spot's big blind, in its chips.
        "from": str,  # The drill in which a leak shows.
        "record": object,  # To play a decision again: the stored hand,
        "decision": object,  # the decision,
        "at": Number,  # its index in the hand's actions,
        "same": Flag,  # and whether the player holds the same cards.
    },
    total=False,
)


def read_seed(request: Request[DrillFields]) -> int:
    return request.integer("seed", 0, most=2**53)


def read_seat(request: Request[DrillFields], names: Sequence[str]) -> str:
    """Empty for any."""
    if (name := seat_named(str(request.get("seat")), names)) in names:
        return name
    return request.choice("seat", list(names)) if request.has("seat") else ""


def read_given(request: Request[DrillFields], *, always: bool = False) -> Steps[GivenGame | None]:
    """None where a depth alone, or nothing, names a six-max game, unless one is `always` wanted."""
    fields = _game_fields(request)
    if not (fields or always or request.has("opponents")):
        return None
    fields = fields or {"stack": request.get("stack") or 100}
    game = yield from read_game(fields)
    if request.has("opponents"):
        style = request.choice("opponents", STYLES)
        seat = read_seat(request, game.seats) or _any_seat(request, game, style)
        fields = fields | {"styles": ",".join(f"{other}={style}" for other in game.seats if other != seat)}
        game = yield from read_game(fields)
    return GivenGame(game, fields)


def read_game(fields: object) -> Steps[ChartGame]:
    """From the preflop explorer's request."""
    from pycore.api.preflop.fields import read_asked

    return (yield from read_asked(Request(fields)).fixing())


def _game_fields(request: Request[DrillFields]) -> dict[str, object]:
    """The explorer's request. It is empty where a depth alone names a six-max game."""
    if request.fields.keys() <= _PLAIN_FIELDS and str(request.get("stack")) not in SHIPPED:
        return {}
    from pycore.api.preflop.fields import GameFields

    link = Request(request.get("table") or request.fields)
    fields = {key: link.get(key) for key in GameFields.__annotations__ if link.has(key)}
    if str(fields.get("stack")) in SHIPPED:
        fields["game"] = fields.pop("stack")
    return {} if fields.keys() <= {"stack"} else fields


def _any_seat(request: Request[DrillFields], game: ChartGame, style: str) -> str:
    """One that meets the situation asked for, as far as the game without the leak can tell."""
    seats = game.seats[1:] if STYLES[style].limp else game.seats  # Nobody limps ahead of the first.
    if request.has("situation") and (solution := ready(game)):
        met = {chart.seat for chart in charts_of(solution) if chart.situation == request.get("situation")}
        seats = tuple(seat for seat in seats if seat in met) or seats
    return seat_among_opponents(seats, read_seed(request), request.integer("place", 0))
