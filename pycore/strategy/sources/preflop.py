"""A real table before the flop, judged by a shipped solution or by its own."""

import math
from dataclasses import replace

import numpy as np

from pycore.cards.combos import CLASS_COUNT
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.game import ChartGame, ChartMove, ChartSpot
from pycore.steps import Steps, finish
from pycore.strategy.point import DecisionPoint, Foresight
from pycore.strategy.preflop.answers import answer_at, value_of
from pycore.strategy.preflop.reading import Reading, is_ready, read, read_in
from pycore.strategy.preflop.seating import effective_stack, seated_at
from pycore.strategy.sources import bounds
from pycore.strategy.strategy import Match, Missing, Strategy, Uncovered, nearest
from pycore.strategy.tables import shipped_key
from pycore.table.actions import ALL_IN, RAISE, Action

_UNSETTLED = "The solution has not settled for this line, which hardly ever comes up."


def is_slow(point: DecisionPoint, foresight: Foresight, given: ChartGame | None = None) -> bool:
    try:
        if given:
            return not finish(_reading(point, foresight, given)).is_known
        return not (bounds.bounties(point.setup) or is_ready(point, foresight))
    except Uncovered:
        return False


def strategy(point: DecisionPoint, foresight: Foresight, given: ChartGame | None = None) -> Steps[Strategy]:
    """`given` is the game that this table was set up from."""
    reading = yield from _reading(point, foresight, given)
    spot, played, stray = reading.spot, foresight.played, reading.stray
    answer = yield from answer_at(spot)
    valued = {played: (yield from value_of(spot, stray))} if played and stray else {}
    node, game = answer.node, spot.game
    moves = tuple([_real_move(point, spot, move) for move in spot.moves])

    def match(move: Action) -> Match:
        if move == played and reading.played and not stray:
            return Match(moves[spot.moves.index(reading.played)])
        # Nobody can raise an all-in, so no other size answers for one.
        return nearest(point, [own for own in moves if point.is_all_in(own) == point.is_all_in(move)], move)

    is_given = spot.seat in dict(game.styles) or any(lock.line == spot.sized_line for lock in game.locks)
    found = Strategy(
        moves,
        "chart",
        node.freq,
        node.ev,
        node.range,
        lambda: answer.equity,
        lambda: answer.faced,
        match,
        scale=point.pot / point.setup.big_blind / spot.effective_pot,
        notes=_notes(point, reading),
        missing=_UNSETTLED * (point.setup.any_size and not node.settled),
        valued=valued,
    ).merged()
    return replace(found, locked=np.ones(CLASS_COUNT, dtype=np.bool_)) if is_given else found


def _reading(point: DecisionPoint, foresight: Foresight, given: ChartGame | None) -> Steps[Reading]:
    if given is None:
        if unpriced := bounds.bounties(point.setup):
            raise Missing(unpriced)
        return (yield from read(point, foresight))
    if reading := read_in("given", seated_at(given, point.setup), point, foresight.played):
        return reading
    raise Uncovered("The betting has left the solved table.")


def _real_move(point: DecisionPoint, spot: ChartSpot, move: ChartMove) -> Action:
    if move.action == ALL_IN:
        return point.wager(math.inf)
    if move.action == RAISE:
        return point.wager(move.to / spot.state.price * point.state.price)
    return Action(move.action)


def _notes(point: DecisionPoint, reading: Reading) -> tuple[str, ...]:
    setup, game = point.setup, reading.spot.game
    notes = []
    if reading.kind in ("rounded", "own"):
        rounding = ", with its stacks rounded" * (reading.kind == "rounded")
        notes.append(f"Solved on this device for this table{rounding}.")
    elif setup.any_size and (key := shipped_key(game)):
        is_clear = reading.kind == "clear fold"
        how = "A clear fold by" if is_clear else f"{effective_stack(point):,.0f} bb deep, read from"
        notes.append(f'{how} the chart "{SHIPPED[key].title}".')
    return (
        *notes,
        *(bounds.chip_notes(setup) if setup.plays_for_chips else bounds.prize_notes(setup.payoff)),
    )
