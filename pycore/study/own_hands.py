"""A decision in the terms by which imported hands are filed."""

from pycore.hands.lines import write_step
from pycore.hands.stats import spots
from pycore.preflop.game import ChartSpot
from pycore.preflop.lines import steps
from pycore.strategy.point import DecisionPoint
from pycore.strategy.situations import situation_of
from pycore.table.actions import FOLD


def spot_name(spot: ChartSpot) -> str:
    """Before the flop: who has entered the pot and how, and whose turn it is."""
    seats, entered, moves = spot.game.seats, set(), []
    for move in spot.history:
        if move.action != FOLD or move.seat in entered:
            entered.add(move.seat)
            moves.append((seats[move.seat], move.action))
    return spots.write(moves, seats[spot.seat], len(seats))


def last_spot_name(end: ChartSpot, seat: int) -> str:
    """Of the seat's last decision before the flop."""
    return spot_name(next(at for at, move in reversed(steps(end)) if move.seat == seat))


def line_code(point: DecisionPoint) -> str:
    """How the lines map starts every hand in which the player got here."""
    own = [(at, move.kind) for at, move in point.before if at.player == point.player]
    return "".join(write_step(at.state.street, situation_of(at), kind) for at, kind in [*own, (point, "")])
