"""Keeps only the flop of a solve to the river, in the form that a search gives."""

from collections.abc import Iterator

from pycore.postflop.engine.estimate import Estimate
from pycore.postflop.engine.game import FlopGame
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Position
from pycore.postflop.views import Solution, View


def flop_of(solver: Solver) -> Estimate:
    """It takes a few megabytes, and lets the solver go."""
    spot, solution, game = solver.spot, Solution(solver), FlopGame(solver.spot)
    strategy, values = game.zeros(), [game.zeros(), game.zeros()]
    for position in _flop_positions(solution.at().position):
        view, node = View(solution, position), position.node
        if node.actions:
            strategy[[game.rows[child] for child in node.children]] = view.strategy
        for player in (0, 1):
            above_half = view.ev[player] - spot.lost_by_folding(node, player)
            values[player][game.rows[node]] = above_half * view.faced[player]
    return Estimate(game, strategy, values)


def _flop_positions(position: Position) -> Iterator[Position]:
    yield position
    node, board = position.node, position.board
    for choice in range(len(node.actions)):
        taken = (*position.taken, (node, board, choice))
        yield from _flop_positions(Position(node.children[choice], board, taken))
