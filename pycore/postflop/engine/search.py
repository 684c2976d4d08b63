"""Discounted CFR (Brown and Sandholm, 2019) over the flop's betting, with estimates where the turn is dealt.

A hand is worth its exact equity there, plus a correction that depends on both ranges. The corrections are
for a running average of the ranges. Regret matching jumps between nearly pure strategies, and corrections
that jumped with it would keep it from settling.
"""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_COUNT
from pycore.lanes import LANES
from pycore.postflop.decisions import STRAY_REACH, TREMBLE
from pycore.postflop.engine.estimate import Estimate
from pycore.postflop.engine.game import ByNode, FlopGame, Leaves
from pycore.postflop.engine.network import load_network
from pycore.postflop.spot import Spot

ITERATIONS = 150
REFRESH = 2  # Iterations between two runs of the network.
ALPHA, KEEP_NEGATIVE, GAMMA = 1.5, 0.5, 3
_LEAST_AMOUNT = 1e-100
Evaluator = Callable[[FlopGame], Leaves]


def value_network(game: FlopGame) -> Leaves:
    return load_network().leaves(game)


def plain_equity(game: FlopGame) -> Leaves:
    """The baseline: nobody bets after the flop."""
    return lambda ranges, ratios: np.zeros_like(ranges)


def search(spot: Spot, evaluator: Evaluator = value_network, iterations: int = ITERATIONS) -> Estimate:
    running = Search(spot, evaluator, iterations)
    deque(running.steps(), maxlen=0)
    return running.estimate()


class Search:
    def __init__(
        self, spot: Spot, evaluator: Evaluator = value_network, iterations: int = ITERATIONS
    ) -> None:
        self.game = game = FlopGame(spot)
        self.iterations, self._planned = 0, iterations
        self._leaves = evaluator(game)
        self._decisions = [[node for node in game.decisions if node.player == player] for player in (0, 1)]
        self._regrets = {node: np.zeros((len(node.actions), COMBO_COUNT)) for node in game.decisions}
        self._current = {node: _shares(regrets) for node, regrets in self._regrets.items()}
        self._sums = {node: shares.copy() for node, shares in self._current.items()}
        self._reach = [game.reach(player, self._current) for player in (0, 1)]
        self.valued_ranges = self.current_ranges()
        self._corrections = self._leaves(self.valued_ranges, game.ratios)
        self._waited = np.zeros(len(game.leaves))

    def steps(self) -> Iterator[float]:
        """Yields the share that is done, every few hundredths of a second."""
        while self.iterations < self._planned:
            for player in (0, 1):
                self._learn(player)
            self.iterations += 1
            following = (GAMMA + 1) / (self.iterations + GAMMA + 1)
            self.valued_ranges = self.valued_ranges + following * (self.current_ranges() - self.valued_ranges)
            if self.iterations % REFRESH == 0:
                self._refresh()
            yield self.iterations / self._planned

    def current_ranges(self) -> Floats:
        """(leaves, 2, 1326) By this iteration's strategies. `valued_ranges` is their running average."""
        return self._leaf_ranges(self._reach)

    def estimate(self) -> Estimate:
        """The average strategy so far, and its values."""
        game, average = self.game, {node: _shares(sums) for node, sums in self._sums.items()}
        reach = [game.reach(player, average) for player in (0, 1)]
        corrections = self._leaves(self._leaf_ranges(reach), game.ratios)
        values = [
            game.values(player, average, reach[1 - player], corrections[:, player]) for player in (0, 1)
        ]
        return Estimate(game, average, values)

    def _leaf_ranges(self, reach: list[ByNode]) -> Floats:
        return np.array([[own[leaf] for own in reach] for leaf in self.game.leaves]).reshape(
            -1, 2, COMBO_COUNT
        )

    def _refresh(self) -> None:
        """The network values eight leaves for the price of one. Of more, the rare ones take turns."""
        self._waited += self.valued_ranges.sum(axis=2).prod(axis=1) ** 0.25
        due = np.argsort(-self._waited, kind="stable")[:LANES]
        self._corrections[due] = self._leaves(self.valued_ranges[due], self.game.ratios[due])
        self._waited[due] = 0

    def _learn(self, player: int) -> None:
        game, done = self.game, self.iterations
        values = game.values(player, self._current, self._reach[1 - player], self._corrections[:, player])
        for node in self._decisions[player]:
            regrets = self._regrets[node]
            regrets *= np.where(regrets > 0, done**ALPHA / (done**ALPHA + 1), KEEP_NEGATIVE)
            regrets += np.array([values[child] for child in node.children]) - values[node]
            self._current[node] = _shares(regrets)
        self._reach[player] = reach = game.reach(player, self._current)
        for node in self._decisions[player]:
            self._sums[node] *= (done / (done + 1)) ** GAMMA
            self._sums[node] += self._current[node] * (reach[node] + STRAY_REACH)


def _shares(amounts: Floats) -> Floats:
    """(actions, 1326) In proportion to the positive amounts, or even where there is none. None is 0."""
    positive = np.maximum(amounts, _LEAST_AMOUNT)
    return np.maximum(positive / positive.sum(axis=0), TREMBLE)
