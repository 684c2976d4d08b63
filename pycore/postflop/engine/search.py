"""Discounted CFR (Brown and Sandholm, 2019) over the flop's betting, with estimates where the turn is dealt.

A hand is worth its exact equity there, plus a correction that depends on both ranges as they stand.
"""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_COUNT
from pycore.postflop.decisions import LEAST_REGRET, STRAY_REACH, TREMBLE
from pycore.postflop.engine.estimate import Estimate
from pycore.postflop.engine.game import ByNode, FlopGame, Leaves, Strategy
from pycore.postflop.spot import Spot

ITERATIONS = 100
ALPHA, KEEP_NEGATIVE, GAMMA = 1.5, 0.5, 3
Evaluator = Callable[[FlopGame], Leaves]


def plain_equity(game: FlopGame) -> Leaves:
    """The baseline: nobody bets after the flop."""
    return lambda ranges, ratios: np.zeros_like(ranges)


def search(spot: Spot, evaluator: Evaluator = plain_equity, iterations: int = ITERATIONS) -> Estimate:
    running = Search(spot, evaluator, iterations)
    deque(running.steps(), maxlen=0)
    return running.estimate()


class Search:
    def __init__(self, spot: Spot, evaluator: Evaluator = plain_equity, iterations: int = ITERATIONS) -> None:
        self.game = game = FlopGame(spot)
        self.iterations, self._planned = 0, iterations
        self._leaves = evaluator(game)
        self._regrets = {node: np.zeros((len(node.actions), COMBO_COUNT)) for node in game.decisions}
        self._sums = {node: np.zeros_like(regrets) for node, regrets in self._regrets.items()}
        self._current = {node: _shares(regrets, 1) for node, regrets in self._regrets.items()}
        self._reach = [game.reach(player, self._current) for player in (0, 1)]

    def steps(self) -> Iterator[float]:
        """Yields the share that is done, every few hundredths of a second."""
        while self.iterations < self._planned:
            corrections = self._corrections(self._reach)
            for player in (0, 1):
                self._learn(player, corrections[:, player])
            self.iterations += 1
            yield self.iterations / self._planned

    def leaf_ranges(self, *, average: bool) -> Floats:
        """(leaves, 2, 1326) Where the turn is dealt: by the average strategy, or by the current one."""
        return self.game.leaf_ranges(self._average()[1] if average else self._reach)

    def estimate(self) -> Estimate:
        """The average strategy so far, and its values."""
        game, (played, reach) = self.game, self._average()
        corrections = self._corrections(reach)
        values = [game.values(player, played, reach[1 - player], corrections[:, player]) for player in (0, 1)]
        return Estimate(game, played, values)

    def _average(self) -> tuple[Strategy, list[ByNode]]:
        played = {node: np.maximum(_shares(sums, 1e-300), TREMBLE) for node, sums in self._sums.items()}
        return played, [self.game.reach(player, played) for player in (0, 1)]

    def _corrections(self, reach: list[ByNode]) -> Floats:
        game = self.game
        if not game.leaves:
            return np.zeros((0, 2, COMBO_COUNT))
        return self._leaves(game.leaf_ranges(reach), game.ratios)

    def _learn(self, player: int, corrections: Floats) -> None:
        game, done = self.game, self.iterations
        values = game.values(player, self._current, self._reach[1 - player], corrections)
        own = [node for node in game.decisions if node.player == player]
        for node in own:
            regrets = self._regrets[node]
            regrets *= np.where(regrets > 0, done**ALPHA / (done**ALPHA + 1), KEEP_NEGATIVE)
            regrets += np.array([values[child] for child in node.children]) - values[node]
            self._current[node] = np.maximum(_shares(regrets, LEAST_REGRET), TREMBLE)
        self._reach[player] = reach = game.reach(player, self._current)
        for node in own:
            self._sums[node] *= (done / (done + 1)) ** GAMMA
            self._sums[node] += self._current[node] * (reach[node] + STRAY_REACH)


def _shares(amounts: Floats, least: float) -> Floats:
    """(actions, 1326) In proportion to the positive amounts, or even where there is none."""
    positive = np.maximum(amounts, least)
    return positive / positive.sum(axis=0)
