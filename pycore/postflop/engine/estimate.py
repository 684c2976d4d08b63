"""What a flop search found, as views."""

from functools import cached_property

import numpy as np

from pycore.arrays import Floats
from pycore.postflop.engine.game import FlopGame
from pycore.postflop.solver.layout import Layout
from pycore.postflop.tree import Node
from pycore.postflop.views import Board, Source, View
from pycore.table.streets import FLOP, street_of


class Estimate(Source):
    """Strategies and EVs on the flop. A view at the start of the turn gives the `subgame` to solve next."""

    def __init__(self, game: FlopGame, strategy: Floats, values: list[Floats]) -> None:
        super().__init__(game.spot)
        self._showdowns, self._rows = game.showdowns, game.rows
        self.frequencies, self.values = strategy, values  # As `FlopGame` lays them out.

    def strategy(self, node: Node, board: Board) -> Floats:
        _check_street(node)
        return self.frequencies[[self._rows[child] for child in node.children]] * self.spot.hands[node.player]

    def ev(self, view: View, node: Node, player: int, best: bool = False) -> Floats:
        _check_street(node)
        if best:
            raise ValueError("the engine gives no best responses")
        faced, own_part = view.faced[player], self.spot.lost_by_folding(view.node, player)
        return (self.values[player][self._rows[node]] / np.where(faced > 0, faced, 1) + own_part) * (
            faced > 0
        )

    def showdown(self, board: Board, player: int, reach: Floats) -> Floats:
        if street_of(board) > FLOP:
            return super().showdown(board, player, reach)
        return self._showdowns.edges(player, reach[None])[0] / 2

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.spot)


def _check_street(node: Node) -> None:
    if node.street != FLOP:
        raise ValueError("the engine gives only the flop's decisions")
