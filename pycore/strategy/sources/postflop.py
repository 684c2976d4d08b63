"""A real table after the flop, solved street by street from the moment that two players are left."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pycore.arrays import Floats
from pycore.errors import InputError
from pycore.postflop.views import View
from pycore.steps import Steps
from pycore.strategy.point import DecisionPoint, Foresight
from pycore.strategy.postflop.handover import LatePot
from pycore.strategy.postflop.heads_up import HeadsUp, heads_up
from pycore.strategy.postflop.line import solve_line
from pycore.strategy.postflop.prize_rate import shown_scales
from pycore.strategy.sources import bounds, multiway
from pycore.strategy.strategy import Match, Missing, Strategy, Uncovered, nearest
from pycore.table.actions import ALL_IN, FOLDS, Action
from pycore.table.streets import FLOP, STREET_NAMES

LOST = "The betting has left the solution's tree."
_FAR = "The price is missing: a bet was far from any size that the solution has."
_UNRANGED = "No solution has a sound range for this line before the flop, so a model gives it."


def strategy(point: DecisionPoint, foresight: Foresight) -> Steps[Strategy]:
    if unpriced := bounds.bounties(point.setup):
        raise Missing(unpriced)
    if len(point.rivals) > 1:
        return (yield from multiway.strategy(point, foresight))
    points = [*(step.point for step in point.before if step.point.board), point]
    first = next(own for own in points if len(own.rivals) == 1)
    try:
        return (yield from _solved_from(first, point, foresight))
    except Missing:
        if first.state.street > FLOP or point.state.street == FLOP:
            raise
    # A flop that no source answers is narrowed by the model, so that the later streets still have grades.
    turn = next(own for own in points if own.state.street > FLOP)
    return (yield from _solved_from(turn, point, foresight))


def _solved_from(start: DecisionPoint, point: DecisionPoint, foresight: Foresight) -> Steps[Strategy]:
    real = yield from heads_up(start, foresight)
    players, unit = real.players, point.setup.big_blind
    held = [(players.index(player), hand) for player, hand in foresight.held.items() if player in players]
    try:
        ahead = real.ahead(point, foresight.ahead)
        found = yield from solve_line(real.pot, point.board, real.played(point), ahead, held)
        view, place = found.view, found.streets[-1].place
    except InputError:
        raise Uncovered(LOST) from None
    if view is None:
        raise Uncovered(found.note)
    matched = real.matched(point.state)
    moves = tuple(real_move(point, place.real_action(own), unit, matched) for own in view.node.actions)

    def match(move: Action) -> Match:
        if move in moves or move == FOLDS:
            return Match(move if move in moves else None)
        choice, far = place.nearest(Action(move.kind, move.to and (move.to - matched) / unit))
        return Match(moves[choice], far)

    solved, modelled = strategy_of_view(point, view, moves, players), _modelled(real)
    return replace(
        solved,
        scale=shown_scales(point, view)[view.node.player],
        source="estimate" if modelled else found.source,
        match=match,
        notes=(found.note, *modelled, *bounds.postflop_notes(point.setup)),
        missing=_FAR * found.far,
        source_loss=None if modelled else found.loss,
    )


def _modelled(real: HeadsUp) -> tuple[str, ...]:
    """A note for each part of the ranges that comes from a model, and not from a solution."""
    notes = () if real.is_ranged else (_UNRANGED,)
    if not isinstance(real.pot, LatePot):
        return notes
    last = real.start.before[-1].point
    street = STREET_NAMES[last.state.street]
    if len(last.rivals) == 1:
        return (*notes, f"No source answers the {street}, so a model narrowed the ranges there.")
    return (*notes, f"The pot became heads-up on the {street}. Until then, a model narrowed the ranges.")


def real_move(point: DecisionPoint, action: Action, unit: float, matched: float = 0) -> Action:
    """`matched` is the part of the street's bets that the action does not count."""
    if action.kind == ALL_IN:
        return point.wager(np.inf)
    return point.wager(matched + action.to * unit) if action.to else Action(action.kind)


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
