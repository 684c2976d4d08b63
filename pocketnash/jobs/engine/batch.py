"""One batch of the training set: a flop search, and exact solves of turns that it met."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pycore import data
from pycore.arrays import Bools, Floats
from pycore.cards.combos import CLASS_COUNT, COMBO_CLASS, unblocked
from pycore.cards.deck import Card
from pycore.lanes import LANES
from pycore.postflop.engine.search import Evaluator, Search
from pycore.postflop.engine.showdowns import Showdowns, faced
from pycore.postflop.solver import Solver
from pycore.postflop.spot import Spot
from pycore.postflop.tree import Node

TARGET = 0.5  # Exploitability in the real game, in percent of the pot.
TURNS = 12  # Turn cards in a batch. Each has one situation for each of the network's lanes.
ITERATIONS = 40  # Of the search.
LEAST_WEIGHT = 2e-3  # Of a range's heaviest combo. Lighter ones are dropped, which makes a solve cheaper.
STRAYS = 0.4  # The share of the hands without weight that get a value all the same.
_MOST_ITERATIONS = 1000
_RANGE_SIZE = 4  # Combos. With fewer, card removal can leave a hand no opponent.


class Solves(NamedTuple):
    """Each has a first axis of solves. Values and equities are NaN for the combos that have none."""

    boards: NDArray[np.uint8]  # (4,)
    ratios: Floats  # Stack to pot.
    ranges: NDArray[np.float16]  # (2, 1326) Exactly those that were solved.
    values: NDArray[np.float16]  # (2, 1326) Of a best response to the solution, in pots above half.
    equities: NDArray[np.float16]  # (2, 1326) Above half.
    exploitabilities: Floats

    def pack(self) -> bytes:
        return data.pack(self._asdict())

    @classmethod
    def unpack(cls, content: bytes) -> "Solves":
        return cls(**data.unpack(content))


def solve_batch(spot: Spot, evaluator: Evaluator, rng: np.random.Generator, turns: int = TURNS) -> Solves:
    """A solve that misses TARGET is left out."""
    met = list(_situations(spot, evaluator, rng, turns * LANES))
    rows: list[tuple[Any, ...]] = []
    for index, card in enumerate(rng.choice(spot.next_cards(spot.board), turns, replace=False).tolist()):
        board = (*spot.board, card)
        hands = spot.hands & unblocked(board)
        showdowns = Showdowns(board, hands, hands)
        for leaf, ranges in met[index::turns]:
            strays = (rng.random((2, CLASS_COUNT)) < STRAYS)[:, COMBO_CLASS] & hands
            rows += _solve(spot, board, leaf, ranges * hands, strays, showdowns)
    kinds = (np.uint8, np.float64, np.float16, np.float16, np.float16, np.float64)
    return Solves(*(np.array([row[column] for row in rows], kind) for column, kind in enumerate(kinds)))


def _situations(
    spot: Spot, evaluator: Evaluator, rng: np.random.Generator, count: int
) -> Iterator[tuple[Node, Floats]]:
    """Leaves with their ranges (2, 1326), from all iterations: as they stood, and averaged up to then."""
    search = Search(spot, evaluator, ITERATIONS)
    leaves, seen = search.game.leaves, []
    for _ in search.steps():
        seen += [search.leaf_ranges(average=False), search.leaf_ranges(average=True)]
    ranges = np.concatenate(seen)
    # Rare lines count for less, but a search needs their values to learn that they should be rare.
    chances = (ranges.sum(axis=2) / spot.weights.sum(axis=1)).prod(axis=1)
    odds = np.maximum(chances, 1e-3) ** 0.3
    for pick in rng.choice(len(ranges), count, replace=count > len(ranges), p=odds / odds.sum()):
        yield leaves[pick % len(leaves)], ranges[pick]


def _solve(
    flop: Spot, board: tuple[Card, ...], leaf: Node, reach: Floats, strays: Bools, showdowns: Showdowns
) -> list[tuple[Any, ...]]:
    scaled = reach / reach.max(axis=1, keepdims=True)
    ranges = (scaled * (scaled >= LEAST_WEIGHT)).astype(np.float16).astype(np.float64)
    left = faced(ranges)[::-1]
    if np.count_nonzero(ranges * left, axis=1).min() < _RANGE_SIZE:
        return []
    spot = Spot(board, ranges, flop.betting, extra=strays, start=leaf.children[0])
    solver = Solver(spot)
    progress = solver.solve(TARGET, limit=_MOST_ITERATIONS)
    if not progress.reached:
        return []
    left = np.where(spot.hands & (left > 0.02 * ranges.sum(axis=1)[::-1, None]), left, np.nan)
    values = np.stack([solver.best_values(player) for player in (0, 1)]) / left
    equities = (
        np.concatenate([showdowns.edges(player, ranges[None, 1 - player]) for player in (0, 1)]) / left / 2
    )
    ratio = (flop.betting.stack - leaf.spent[0]) / spot.pot
    return [(board, ratio, ranges, values, equities, progress.exploitability)]
