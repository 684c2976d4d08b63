"""The flop's betting as a game of its own, which ends at a fold or where the turn is dealt."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pycore.arrays import Bools, Floats, Ints
from pycore.cards.combos import COMBO_COUNT
from pycore.errors import InputError
from pycore.postflop.engine.passes import ascend, descend
from pycore.postflop.engine.prospects import Prospects, nets, prospects
from pycore.postflop.engine.showdowns import Showdowns, faced
from pycore.postflop.solver.layout import COMBO_RENAMINGS, symmetries
from pycore.postflop.spot import Spot
from pycore.postflop.stakes import LOSE, TIE, WIN
from pycore.table.streets import FLOP

# Takes both ranges (leaves, 2, 1326) and the prospects where the turn is to be dealt.
# Gives (leaves, 2, 1326): what each hand is worth there beyond its equity, in pots.
Leaves = Callable[[Floats, Prospects], Floats]


class FlopGame:
    """Strategies, reach and values are (nodes, 1326), as `passes` lays them out.

    Values are in the chips of `Stakes`, times the reach faced. The starting pot counts as half from each.
    """

    def __init__(self, spot: Spot) -> None:
        if spot.street != FLOP:
            raise InputError("The engine starts from a flop. The solver takes turns and rivers.", "board")
        if spot.locks:
            raise InputError("The engine cannot lock a decision. The solver can.", "locks")
        self.spot = spot
        # Hands without weight change nobody's play, so they need not spoil a symmetry.
        self.symmetries = symmetries(replace(spot, extra=None))
        images = COMBO_RENAMINGS[self.symmetries]
        self.hands: Bools = np.logical_or.reduce(spot.hands[:, images], axis=1)
        self._standing_for: Ints = images.min(axis=0)
        self.showdowns = Showdowns(
            spot.board, self.hands, spot.weights > 0, with_ties=spot.stakes is not None
        )

        nodes = [spot.tree]
        for node in nodes:
            nodes += node.children if node.kind == "decision" else ()
        self.rows = rows = {node: row for row, node in enumerate(nodes)}
        self.decisions: Ints = np.array(
            [(rows[n], n.player, rows[n.children[0]], rows[n.children[-1]] + 1) for n in nodes if n.actions],
            dtype=np.int32,
        )
        deals = [node for node in nodes if node.kind == "deal"]
        self.leaves = [node for node in deals if node.spent[0] < spot.menu.stack]
        all_ins = [node for node in deals if node not in self.leaves]
        ends = self.leaves + all_ins + [node for node in nodes if node.kind == "fold"]
        self._ends, self._deals = np.array([rows[node] for node in ends], dtype=np.int32), len(deals)
        spent = np.array([min(node.spent) for node in ends], dtype=np.float64)
        self.prospects = prospects(spot, spent[: len(self.leaves)])
        # These are all (2, ends, 1).
        win, tie, lose = nets(spot, spent).T[[WIN, TIE, LOSE], :, :, None]
        self._half_pots, self._sure = (win - lose) / 2, (win + lose) / 2
        self._tie_bonus = tie - self._sure
        folding = np.array([[[node.player == player] for node in ends] for player in (0, 1)])
        self._sure[:, len(deals) :] = np.where(folding, lose, win)[:, len(deals) :]

    def zeros(self) -> Floats:
        return np.zeros((len(self.rows), COMBO_COUNT))

    def reach(self, player: int, strategy: Floats) -> Floats:
        reach = np.empty_like(strategy)
        reach[0] = self.spot.weights[player]
        descend(self.decisions, player, strategy, reach)
        return reach

    def leaf_ranges(self, reach: list[Floats]) -> Floats:
        """(leaves, 2, 1326) From each player's reach."""
        return np.stack([own.take(self._ends[: len(self.leaves)], axis=0) for own in reach], axis=1)

    def values(self, player: int, strategy: Floats, rival: Floats, corrections: Floats) -> Floats:
        """`rival` is the opponent's reach, and `corrections` (leaves, 1326) the player's part of `Leaves`."""
        reach, leaves, deals = rival.take(self._ends, axis=0), len(self.leaves), self._deals
        left, edges = faced(reach), self.showdowns.edges(player, reach[:deals])
        edges[:leaves] += 2 * corrections * left[:leaves]
        ends = left * self._sure[player]
        ends[:deals] += edges * self._half_pots[player, :deals]
        if self.spot.stakes:  # At a leaf the correction includes this.
            ties = self.showdowns.ties(player, reach[leaves:deals])
            ends[leaves:deals] += ties * self._tie_bonus[player, leaves:deals]
        values = np.empty_like(strategy)
        # Symmetric to the last bit, so that the turn's solver finds the symmetry too.
        values[self._ends] = ends.take(self._standing_for, axis=1) if len(self.symmetries) > 1 else ends
        ascend(self.decisions, player, strategy, values)
        return values
