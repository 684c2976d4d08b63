"""Discounted CFR (Brown and Sandholm, 2019) over the flop's betting, with estimates where the turn is dealt.

A hand is worth its exact equity there, plus a correction that depends on both ranges. The corrections lag
behind the strategies, which can then swing about them without end. Playing by the regrets that are expected
next, as in predictive regret matching (Farina, Kroer and Sandholm, 2021), damps that.
"""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_COUNT
from pycore.postflop.engine.alarms import evs_of, false_alarms
from pycore.postflop.engine.corrections import GAMMA, Corrections
from pycore.postflop.engine.estimate import Estimate
from pycore.postflop.engine.game import FlopGame, Leaves
from pycore.postflop.engine.network import load_network
from pycore.postflop.engine.passes import ACTOR, add_regrets, add_to_average, share_out
from pycore.postflop.spot import Spot
from pycore.steps import Steps, finish

ITERATIONS = 150
# A search can end just as hands rush into a rare line. While its own EVs fault more than this share of its
# own play it goes on, by a part of the planned iterations, so many times at most.
SETTLED, EXTENSION, EXTENSIONS = 0.005, 1 / 6, 10
_PLANNED_SHARE = 0.9  # Of a progress bar.
ALPHA, KEEP_NEGATIVE = 1.5, 0.5
Evaluator = Callable[[FlopGame], Leaves]


def value_network(game: FlopGame) -> Leaves:
    return load_network().leaves(game)


def plain_equity(game: FlopGame) -> Leaves:
    """The baseline: nobody bets after the flop."""
    return lambda ranges, prospects: np.zeros_like(ranges)


def search(spot: Spot, evaluator: Evaluator = value_network, iterations: int | None = None) -> Estimate:
    """For exactly so many `iterations`, or else as in play."""
    if iterations is None:
        return finish(Search(spot, evaluator).settling())
    running = Search(spot, evaluator, iterations)
    deque(running.steps(), maxlen=0)
    return running.estimate()


class Search:
    def __init__(
        self, spot: Spot, evaluator: Evaluator = value_network, iterations: int = ITERATIONS
    ) -> None:
        self.game = game = FlopGame(spot)
        self.iterations, self._planned = 0, iterations
        self._regrets, self._sums, self._current = game.zeros(), game.zeros(), game.zeros()
        self._expected, self._scratch = game.zeros(), np.zeros((1, COMBO_COUNT))
        share_out(game.decisions, self._regrets, self._current, self._scratch)
        self._reach = [game.reach(player, self._current) for player in (0, 1)]
        self.corrections = Corrections(game, evaluator(game), self.current_ranges())

    def steps(self) -> Iterator[float]:
        """Yields the share that is done, every few hundredths of a second."""
        while self.iterations < self._planned:
            for player in (0, 1):
                self._learn(player)
            self.iterations += 1
            self.corrections.follow(self.current_ranges(), self.iterations)
            yield self.iterations / self._planned

    def settling(self) -> Steps[Estimate]:
        """The planned iterations, and more until it is SETTLED. If it never is, the nearest that it came."""
        for done in self.steps():
            yield _PLANNED_SHARE * done
        best, least = (found := self.estimate()), false_alarms(found, evs_of(found))
        more = round(self._planned * EXTENSION)
        for extension in range(EXTENSIONS):
            if least <= SETTLED:
                break
            self._planned += more
            for _ in self.steps():
                yield _PLANNED_SHARE + (1 - _PLANNED_SHARE) * extension / EXTENSIONS
            if (alarms := false_alarms(found := self.estimate(), evs_of(found))) < least:
                best, least = found, alarms
        return best

    def current_ranges(self) -> Floats:
        """(leaves, 2, 1326) By this iteration's strategies."""
        return self.game.leaf_ranges(self._reach)

    def estimate(self) -> Estimate:
        """The average strategy so far, and its values."""
        game, average = self.game, self.game.zeros()
        share_out(game.decisions, self._sums, average, self._scratch)
        reach = [game.reach(player, average) for player in (0, 1)]
        corrections = self.corrections.mean(game.leaf_ranges(reach))
        values = [
            game.values(player, average, reach[1 - player], corrections[:, player]) for player in (0, 1)
        ]
        return Estimate(game, average, values)

    def _learn(self, player: int) -> None:
        game, done = self.game, self.iterations
        values = game.values(
            player, self._current, self._reach[1 - player], self.corrections.latest[:, player]
        )
        own = game.decisions[game.decisions[:, ACTOR] == player]
        add_regrets(
            own, values, self._regrets, self._expected, done**ALPHA / (done**ALPHA + 1), KEEP_NEGATIVE
        )
        share_out(own, self._expected, self._current, self._scratch)
        self._reach[player] = reach = game.reach(player, self._current)
        add_to_average(own, self._current, reach, self._sums, (done / (done + 1)) ** GAMMA)
