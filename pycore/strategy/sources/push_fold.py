"""A short stack before the flop, judged by the push/fold solver on the table's real stacks."""

import math

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import CLASS_COUNT
from pycore.preflop.pushfold.game import MOST_ALL_IN, MOST_SEATS, PushFoldGame
from pycore.preflop.pushfold.solution import PushFoldSolution
from pycore.preflop.pushfold.solver import ROUNDS, PushFoldSolver
from pycore.steps import Steps
from pycore.strategy import constants as c
from pycore.strategy.cache import SMALL, Solves
from pycore.strategy.point import DecisionPoint, Foresight, Step
from pycore.strategy.preflop.answers import equity_against
from pycore.strategy.preflop.seating import effective_stack
from pycore.strategy.setup import Setup
from pycore.strategy.sources import bounds
from pycore.strategy.strategy import Match, Missing, Strategy, Uncovered
from pycore.table.actions import FOLDS, Action

_solutions = Solves[PushFoldSolution](in_use=2, most=8)


def applies(point: DecisionPoint, foresight: Foresight) -> bool:
    """Whether the stack calls for push/fold, and everyone, this player too, plays that way."""
    setup = point.setup
    if setup.push_fold is False or not (setup.push_fold or setup.tournament):
        return False
    if point.board or not (setup.push_fold or _suits(point, foresight.played)):
        return False
    is_first_turn = all(step.point.player != point.player for step in point.before)
    is_played_so = all(step.move == FOLDS or _commits(step) for step in point.before)
    return setup.is_regular and len(setup.table.stacks) <= MOST_SEATS and is_first_turn and is_played_so


def _suits(point: DecisionPoint, played: Action | None) -> bool:
    """Whether push/fold has the whole of a real decision."""
    if effective_stack(point) > c.PUSH_FOLD_DEPTH or not point.to_call:
        return False
    entered = sum(move != FOLDS for _, move in point.before)
    forced = sum(map(point.setup.state.is_all_in, point.rivals))
    is_deep = entered and point.most > c.PUSH_FOLD_DEEP * point.setup.big_blind
    is_offered = played is None or played == FOLDS or _commits(Step(point, played))
    return is_offered and not is_deep and entered + forced < MOST_ALL_IN


def _game_of(setup: Setup) -> PushFoldGame:
    """In big blinds."""
    players, unit = setup.order, setup.big_blind
    return PushFoldGame(
        tuple(setup.table.stacks[player] / unit for player in players),
        sb=setup.table.blinds[players[-2]] / unit,
        ante=max(setup.table.antes) / unit,
        bb_ante=setup.table.dead[players[-1]] / unit,
        payoff=setup.prizes_in_blinds(players),
    )


def _all_in_before(point: DecisionPoint) -> tuple[int, ...]:
    """The earlier seats of the game that are still in."""
    players = point.setup.order
    return tuple(seat for seat in range(players.index(point.player)) if players[seat] in point.state.live)


def strategy(point: DecisionPoint, given: PushFoldSolution | None = None) -> Steps[Strategy]:
    """`given` is this table's solution, in any unit, if it has one already."""
    if unpriced := bounds.bounties(point.setup):
        raise Missing(unpriced)
    game = given.game if given else _game_of(point.setup)
    seat, all_in = point.setup.order.index(point.player), _all_in_before(point)
    if len(all_in) + game.forced[seat:].sum() >= MOST_ALL_IN:
        raise Uncovered(f"The push/fold solver has at most {MOST_ALL_IN} players all in.")
    if not point.to_call:
        raise Uncovered("The push/fold game has no check.")
    solution = given or (yield from _solutions.solve(game, lambda: _solve(game)))
    node = next((node for node in solution.nodes if (node.seat, node.all_in) == (seat, all_in)), None)
    if node is None:
        raise Uncovered("The push/fold game has no such decision.")
    enter = point.wager(math.inf)

    def match(move: Action) -> Match:
        return Match(FOLDS if move == FOLDS else enter if _commits(Step(point, move)) else None)

    notes = ("With a player still to act, the solver's call is all in.",) * bool(all_in and enter.to)
    if game.payoff.prizes.payouts:
        notes += bounds.prize_notes(game.payoff)
    elif point.setup.tournament and not given:
        notes += ("Solved for chips, without payouts or bounties.",)
    return Strategy(
        (FOLDS, enter),
        "exact",
        np.array([1 - node.freq, node.freq]),
        np.array([np.zeros(CLASS_COUNT), node.ev]),
        np.ones(CLASS_COUNT),
        lambda: equity_against(_pushed(solution, all_in)),
        lambda: _pushed(solution, all_in),
        match,
        scale=game.payoff.chips_for_a_unit(game.table) / game.bb,
        notes=notes,
    )


def _commits(step: Step) -> bool:
    """Whether the move is as good as all in."""
    point, move = step
    return move == point.wager(math.inf) or (move.to or point.state.price) >= c.NEARLY_ALL_IN * point.most


def _pushed(solution: PushFoldSolution, all_in: tuple[int, ...]) -> Floats:
    return solution.node(all_in[-1], all_in[:-1]).freq if all_in else np.ones(CLASS_COUNT)


def _solve(game: PushFoldGame) -> Steps[tuple[PushFoldSolution, int]]:
    solver = PushFoldSolver(game)
    for _ in solver.run():
        yield solver.round / ROUNDS
    return solver.solution(), SMALL
