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
from pycore.postflop.engine.estimate import Estimate
from pycore.postflop.engine.game import FlopGame, Leaves
from pycore.postflop.engine.network import load_network
from pycore.postflop.engine.passes import ACTOR, add_regrets, add_to_average, share_out
from pycore.postflop.spot import Spot

ITERATIONS = 150
# The network runs again after this share more iterations, and two at least, as the average slows down.
REFRESH = 1 / 14
ALPHA, KEEP_NEGATIVE, GAMMA = 1.5, 0.5, 3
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
        self._regrets, self._sums, self._current = game.zeros(), game.zeros(), game.zeros()
        self._scratch = np.zeros((1, COMBO_COUNT))
        share_out(game.decisions, self._regrets, self._current, self._scratch)
        self._reach = [game.reach(player, self._current) for player in (0, 1)]
        self.valued_ranges = self.current_ranges()
        self._corrections = self._leaves(self.valued_ranges, game.ratios)
        self._waited, self._due = np.zeros(len(game.leaves)), 2

    def steps(self) -> Iterator[float]:
        """Yields the share that is done, every few hundredths of a second."""
        while self.iterations < self._planned:
            for player in (0, 1):
                self._learn(player)
            self.iterations += 1
            following = (GAMMA + 1) / (self.iterations + GAMMA + 1)
            self.valued_ranges = self.valued_ranges + following * (self.current_ranges() - self.valued_ranges)
            if self.iterations >= self._due:
                self._refresh()
            yield self.iterations / self._planned

    def current_ranges(self) -> Floats:
        """(leaves, 2, 1326) By this iteration's strategies. `valued_ranges` is their running average."""
        return self.game.leaf_ranges(self._reach)

    def estimate(self) -> Estimate:
        """The average strategy so far, and its values."""
        game, average = self.game, self.game.zeros()
        share_out(game.decisions, self._sums, average, self._scratch)
        reach = [game.reach(player, average) for player in (0, 1)]
        corrections = self._leaves(game.leaf_ranges(reach), game.ratios)
        values = [
            game.values(player, average, reach[1 - player], corrections[:, player]) for player in (0, 1)
        ]
        return Estimate(game, average, values)

    def _refresh(self) -> None:
        """The network values eight leaves for the price of one. Of more, the rare ones take turns."""
        self._waited += self.valued_ranges.sum(axis=2).prod(axis=1) ** 0.25
        chosen = np.argsort(-self._waited, kind="stable")[:LANES]
        self._corrections[chosen] = self._leaves(self.valued_ranges[chosen], self.game.ratios[chosen])
        self._waited[chosen], self._due = 0, self.iterations + max(2, int(self.iterations * REFRESH))

    def _learn(self, player: int) -> None:
        game, done = self.game, self.iterations
        values = game.values(player, self._current, self._reach[1 - player], self._corrections[:, player])
        own = game.decisions[game.decisions[:, ACTOR] == player]
        add_regrets(own, values, self._regrets, done**ALPHA / (done**ALPHA + 1), KEEP_NEGATIVE)
        share_out(own, self._regrets, self._current, self._scratch)
        self._reach[player] = reach = game.reach(player, self._current)
        add_to_average(own, self._current, reach, self._sums, (done / (done + 1)) ** GAMMA)
