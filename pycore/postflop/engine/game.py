"""The flop's betting as a game of its own, which ends at a fold or where the turn is dealt."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pycore.arrays import Floats, Ints
from pycore.errors import InputError
from pycore.postflop.engine.showdowns import Showdowns, faced
from pycore.postflop.layout import COMBO_RENAMINGS, symmetries
from pycore.postflop.spot import Spot
from pycore.postflop.tree import FLOP, Node

Strategy = dict[Node, Floats]  # (actions, 1326) at each decision.
ByNode = dict[Node, Floats]  # (1326,) at each node.
# Takes both ranges (leaves, 2, 1326) and the stack-to-pot ratios (leaves,) where the turn is to be dealt.
# Gives (leaves, 2, 1326): what each hand is worth there beyond its equity, in pots.
Leaves = Callable[[Floats, Floats], Floats]


class FlopGame:
    """Values are in chips, times the reach faced. The starting pot counts as half from each player."""

    def __init__(self, spot: Spot) -> None:
        if len(spot.board) != FLOP:
            raise InputError("The engine starts from a flop. The solver takes turns and rivers.", "board")
        if spot.locks:
            raise InputError("The engine cannot lock a decision. The solver can.", "locks")
        self.spot = spot
        # Hands without weight change nobody's play, so they need not spoil a symmetry.
        self.symmetries = symmetries(replace(spot, extra=None))
        images = COMBO_RENAMINGS[self.symmetries]
        self.hands = spot.hands[:, images].any(axis=1)
        self._standing_for: Ints = images.min(axis=0)
        self.showdowns = Showdowns(spot.board, self.hands, spot.weights > 0)

        nodes = [spot.tree]
        for node in nodes:
            nodes += node.children if node.kind == "decision" else ()
        self.decisions = [node for node in nodes if node.kind == "decision"]  # Parents first.
        deals = [node for node in nodes if node.kind == "deal"]
        self.leaves = [node for node in deals if node.spent[0] < spot.betting.stack]
        self._deals = self.leaves + [node for node in deals if node not in self.leaves]
        self._ends = self._deals + [node for node in nodes if node.kind == "fold"]
        spent = np.array([min(node.spent) for node in self._ends], dtype=np.float64)
        self._stakes = (spot.betting.pot / 2 + spent)[:, None]
        self.ratios: Floats = ((spot.betting.stack - spent) / (spot.betting.pot + 2 * spent))[
            : len(self.leaves)
        ]

    def reach(self, player: int, strategy: Strategy) -> ByNode:
        reach = {self.spot.tree: self.spot.weights[player]}
        for node in self.decisions:
            split = (
                strategy[node] * reach[node] if node.player == player else [reach[node]] * len(node.children)
            )
            reach.update(zip(node.children, split, strict=True))
        return reach

    def values(self, player: int, strategy: Strategy, rival: ByNode, corrections: Floats) -> ByNode:
        """`rival` is the opponent's reach, and `corrections` (leaves, 1326) the player's part of `Leaves`."""
        reach = np.array([rival[node] for node in self._ends])
        leaves, deals = len(self.leaves), len(self._deals)
        ends = faced(reach)
        ends[:leaves] *= 2 * corrections
        ends[leaves:deals] = 0
        ends[:deals] += self.showdowns.edges(player, reach[:deals])
        ends[[index for index in range(deals, len(ends)) if self._ends[index].player == player]] *= -1
        values = dict(zip(self._ends, self._symmetric(ends) * self._stakes, strict=True))
        for node in reversed(self.decisions):
            after = np.array([values[child] for child in node.children])
            values[node] = (after * strategy[node] if node.player == player else after).sum(axis=0)
        return values

    def _symmetric(self, rows: Floats) -> Floats:
        """Equal to the last bit, so that the turn's solver finds the symmetry too."""
        return rows.take(self._standing_for, axis=1) if len(self.symmetries) > 1 else rows
