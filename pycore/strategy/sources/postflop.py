"""A real table after the flop, read as a heads-up pot of the charts and solved street by street."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pycore.arrays import Floats
from pycore.errors import InputError
from pycore.postflop.views import View
from pycore.preflop.charts.shipped import load_six_max
from pycore.steps import Steps
from pycore.strategy.point import DecisionPoint, Foresight
from pycore.strategy.postflop.line import solve_line
from pycore.strategy.postflop.pots import FlopPot, chart_pot, library_name
from pycore.strategy.postflop.six_max import chart_ending
from pycore.strategy.sources import bounds
from pycore.strategy.strategy import Match, Missing, Strategy, Uncovered, nearest
from pycore.table.actions import ALL_IN, FOLDS, Action
from pycore.table.streets import PREFLOP

LOST = "The betting has left the solution's tree."
_FAR = "The price is missing: a bet was far from any size that the solution has."


def strategy(point: DecisionPoint, foresight: Foresight) -> Steps[Strategy]:
    pot, players = yield from flop_pot(point)
    unit = point.setup.big_blind
    played = [_in_big_blinds(move, unit) for before, move in point.before if before.board]
    ahead = [_in_big_blinds(move, unit) for move in foresight.ahead]
    held = [(players.index(player), hand) for player, hand in foresight.held.items() if player in players]
    try:
        found = yield from solve_line(pot, point.board, played, ahead, held)
        view, place = found.view, found.streets[-1].place
    except InputError:
        raise Uncovered(LOST) from None
    if view is None:
        raise Uncovered(found.note)
    moves = tuple(real_move(point, place.real_action(action), unit) for action in view.node.actions)

    def match(move: Action) -> Match:
        if move in moves or move == FOLDS:
            return Match(move if move in moves else None)
        choice, far = place.nearest(_in_big_blinds(move, unit))
        return Match(moves[choice], far)

    missing = _FAR * found.far
    plain = strategy_of_view(point, view, moves, players)
    return replace(
        plain, source=found.source, match=match, notes=(found.note,), missing=missing, source_loss=found.loss
    )


def flop_pot(point: DecisionPoint) -> Steps[tuple[FlopPot, tuple[int, ...]]]:
    """The pot as it reached the flop, and its two players in order."""
    setup, unit = point.setup, point.setup.big_blind
    if payoff := bounds.payoff(setup):
        raise Missing(payoff)
    preflop = [step for step in point.before if not step.point.board]
    first = next((step.point for step in point.before if step.point.board), point)
    players = first.state.live
    raisers = point.bettors(PREFLOP)
    if len(players) > 2:
        raise Uncovered(f"{len(players)} players saw the flop, and only heads-up pots are solved.")
    if not 1 <= len(raisers) <= 2:
        raise Uncovered(f"{'4-bet' if raisers else 'Limped'} pots are not solved.")
    depth, end = chart_ending(setup, preflop, players)
    if not library_name(end):
        yield from load_six_max(depth).arriving(end)  # A rare line takes a solve.
    if pot := chart_pot(depth, end.line, first.pot / unit, first.most / unit):
        return replace(pot, table_seats=len(setup.table.stacks)), players
    raise Uncovered("The charts give no ranges for this line.")


def _in_big_blinds(move: Action, unit: float) -> Action:
    return Action(move.kind, move.to / unit)


def real_move(point: DecisionPoint, action: Action, unit: float) -> Action:
    if action.kind == ALL_IN:
        return point.wager(np.inf)
    return point.wager(action.to * unit) if action.to else Action(action.kind)


def strategy_of_view(
    point: DecisionPoint, view: View, moves: tuple[Action, ...], players: Sequence[int]
) -> Strategy:
    actor = view.node.player

    def reply(move: Action) -> dict[Action, Floats]:
        after = view.node.children[moves.index(move)]
        if after.kind != "decision":
            return {}
        return dict(zip(after.actions, view.solution.strategy(after, view.board), strict=True))

    return Strategy(
        moves,
        "exact",
        view.strategy,
        view.action_ev,
        view.reach[actor],
        lambda: view.equity[actor],
        lambda: view.reach[1 - actor],
        lambda move: nearest(point, moves, move),
        scale=point.pot / point.setup.big_blind / view.pot,
        known=view.faced[actor] > 0,
        ranges=dict(zip(players, view.reach, strict=True)),
        reply=reply,
        view=view,
    ).merged()
