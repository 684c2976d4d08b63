"""The line as the explorer walks it: each seat's turn, and the moves to choose from."""

from typing import TypedDict

from pycore.preflop.game import ACTIONS, ChartMove, ChartSpot
from pycore.preflop.lines import move_name, other_moves, seats_ahead, steps
from pycore.preflop.solution import ChartSolution
from pycore.table.actions import RAISE

_RAISE_COLOURS = 4


class PreflopOption(TypedDict):
    word: str  # For the line.
    kind: str  # Its colour.
    name: str
    percent: float | None  # None where the solution has not answered, or its menu lacks the move.


class PreflopTurn(TypedDict):
    seat: str
    stack: float  # Behind.
    line: list[str]
    chosen: str | None
    locked: bool
    options: list[PreflopOption]


class PreflopMoves(TypedDict):
    """At the decision that is shown."""

    menu: list[PreflopOption]
    others: list[PreflopOption]  # Legal, but not on the menu.
    raises: list[float]  # The smallest and the largest that are legal, if any is short of all in.


def turns_json(spot: ChartSpot, solution: ChartSolution | None) -> list[PreflopTurn]:
    """Those before the spot, and those ahead while everyone folds."""
    turns = [*steps(spot), *((later, None) for later in seats_ahead(spot))]
    return [turn_json(at, solution, chosen) for at, chosen in turns]


def turn_json(
    spot: ChartSpot, solution: ChartSolution | None, chosen: ChartMove | None = None
) -> PreflopTurn:
    return {
        "seat": spot.game.seats[spot.seat],
        "stack": round(spot.state.behind[spot.seat], 3),
        "line": list(spot.line),
        "chosen": spot.word(chosen) if chosen else None,
        "locked": spot.sized_line in dict(spot.game.locks),
        "options": _options(spot, solution, chosen),
    }


def moves_json(spot: ChartSpot) -> PreflopMoves:
    least, most = spot.state.raise_range() or (0, 0)
    return {
        "menu": [_option(spot, move, None) for move in spot.moves],
        "others": [_option(spot, move, None) for move in other_moves(spot)],
        "raises": [round(least, 4), round(most, 4)] if least < most else [],
    }


def _options(
    spot: ChartSpot, solution: ChartSolution | None, chosen: ChartMove | None
) -> list[PreflopOption]:
    percents = {}
    if solution and solution.has(spot):
        percents = dict(zip(spot.moves, solution.node(spot).percent.round(4).tolist(), strict=True))
    moves = {*spot.moves, chosen} if chosen else spot.moves
    ordered = sorted(moves, key=lambda move: (ACTIONS.index(move.action), move.to))
    return [_option(spot, move, percents.get(move)) for move in ordered]


def _option(spot: ChartSpot, move: ChartMove, percent: float | None) -> PreflopOption:
    raises, kind = [own for own in spot.moves if own.action == RAISE], move.action
    if len(raises) > 1 and move in raises:
        kind = f"{RAISE}-{1 + round(raises.index(move) * (_RAISE_COLOURS - 1) / (len(raises) - 1))}"
    return {"word": spot.word(move), "kind": kind, "name": move_name(spot, move), "percent": percent}
