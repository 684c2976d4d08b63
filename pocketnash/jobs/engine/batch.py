"""One batch of the training set: a flop search, and exact solves of turns that it met."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pocketnash.jobs.engine.together import solve_together
from pycore import data
from pycore.arrays import Floats
from pycore.cards.combos import unblocked
from pycore.cards.deck import Card
from pycore.postflop.engine.prospects import Prospects, prospects
from pycore.postflop.engine.search import Evaluator, Search
from pycore.postflop.engine.showdowns import Showdowns, faced
from pycore.postflop.spot import Spot
from pycore.postflop.tree import Node

TARGET = 0.5  # Exploitability in the real game, in percent of the pot.
TURNS, TOGETHER = 5, 16  # Turn cards in a batch, and the situations on each, which are solved together.
ITERATIONS = 40  # Of the search.
_LEAST_WEIGHT = 1e-4  # Of a range's heaviest combo. Lighter ones are dropped.
_FEWEST_COMBOS = 4  # In a range that is worth a solve.
_LEAST_FACED = 0.02  # A hand that leaves less of the opponent's range gets no value: it would be rounding.


class Solves(NamedTuple):
    """Each has a first axis of solves. Values and equities are NaN for the combos that have none."""

    boards: NDArray[np.uint8]  # (4,)
    ratios: Floats  # This and the next are the `Prospects`.
    bends: Floats
    ranges: NDArray[np.float16]  # (2, 1326) Exactly those that were solved.
    values: NDArray[np.float16]  # (2, 1326) Of a best response to the solution, in pots above half.
    equities: NDArray[np.float16]  # (2, 1326) Above half.
    exploitabilities: Floats

    @property
    def prospects(self) -> Prospects:
        return Prospects(self.ratios, self.bends)

    def pack(self) -> bytes:
        return data.pack(self._asdict())

    @classmethod
    def unpack(cls, content: bytes) -> "Solves":
        return cls(**data.unpack(content))


def solve_batch(spot: Spot, evaluator: Evaluator, rng: np.random.Generator, turns: int = TURNS) -> Solves:
    """Situations with like stacks share a turn card, since they take about as many iterations."""
    met = sorted(_situations(spot, evaluator, rng, turns * TOGETHER), key=lambda met: met[0].spent)
    rows: list[tuple[Any, ...]] = []
    for index, card in enumerate(rng.choice(spot.next_cards(spot.board), turns, replace=False).tolist()):
        board, first = (*spot.board, card), index * TOGETHER
        spots = [_turn(spot, board, leaf, reach) for leaf, reach in met[first : first + TOGETHER]]
        rows += _solve([turn for turn in spots if turn])
    kinds = (np.uint8, np.float64, np.float64, np.float16, np.float16, np.float16, np.float64)
    return Solves(*(np.array([row[column] for row in rows], kind) for column, kind in enumerate(kinds)))


def _situations(
    spot: Spot, evaluator: Evaluator, rng: np.random.Generator, count: int
) -> Iterator[tuple[Node, Floats]]:
    """Leaves with their ranges (2, 1326), from every iteration.

    Half are as the search valued them. The others lie halfway to the iteration's own ranges, which shows the
    network what a change of strategy does.
    """
    search = Search(spot, evaluator, ITERATIONS)
    leaves, seen = search.game.leaves, []
    for _ in search.steps():
        valued = search.corrections.ranges
        seen += [valued, (valued + search.current_ranges()) / 2]
    ranges = np.concatenate(seen)
    # Rare lines count for less, but a search needs their values to learn that they should be rare.
    chances = (ranges.sum(axis=2) / spot.weights.sum(axis=1)).prod(axis=1)
    odds = np.maximum(chances, 1e-3) ** 0.3
    for pick in rng.choice(len(ranges), count, replace=count > len(ranges), p=odds / odds.sum()):
        yield leaves[pick % len(leaves)], ranges[pick]


def _turn(flop: Spot, board: tuple[Card, ...], leaf: Node, reach: Floats) -> Spot | None:
    live = reach * unblocked(board)
    scaled = live / np.maximum(live.max(axis=1, keepdims=True), 1e-300)
    ranges = (scaled * (scaled >= _LEAST_WEIGHT)).astype(np.float16).astype(np.float64)
    if np.count_nonzero(ranges * faced(ranges)[::-1] > 1e-9, axis=1).min() < _FEWEST_COMBOS:
        return None
    return Spot(board, ranges, flop.menu, extra=flop.hands, start=leaf.children[0], stakes=flop.stakes)


def _solve(spots: list[Spot]) -> Iterator[tuple[Any, ...]]:
    """Rows of `Solves`, for turns on one board. A solve that misses TARGET is left out."""
    if not spots:
        return
    board, hands, ranges = spots[0].board, spots[0].hands, np.stack([spot.ranges for spot in spots])
    left = faced(ranges)[:, ::-1]
    left = np.where(hands & (left > _LEAST_FACED * ranges.sum(axis=2)[:, ::-1, None]), left, np.nan)
    showdowns = Showdowns(board, hands, ranges.max(axis=0) > 0)
    equities = np.stack([showdowns.edges(player, ranges[:, 1 - player]) for player in (0, 1)], axis=1) / 2
    ahead = prospects(spots[0], np.array([spot.tree.spent[0] for spot in spots], dtype=np.float64))
    for index, (spot, solved) in enumerate(zip(spots, solve_together(spots, TARGET), strict=True)):
        if solved.exploitability <= TARGET:
            values, equity = solved.values / left[index], equities[index] / left[index]
            yield (
                board,
                ahead.ratios[index],
                ahead.bends[index],
                spot.ranges,
                values,
                equity,
                solved.exploitability,
            )
