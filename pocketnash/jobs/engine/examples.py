"""Turn solves as the network's inputs and targets.

A player's groups come in chunks of one size, so that ranges of any width share a tensor with little padding.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pocketnash.jobs.engine.batch import Solves
from pycore.arrays import Floats, Floats32, Ints, Longs
from pycore.cards.combos import COMBO_COUNT
from pycore.lanes import LANES
from pycore.postflop.engine.features import FEATURES
from pycore.postflop.engine.groups import MOST_GROUPS, Turn
from pycore.postflop.engine.network import Appraiser, balanced, context, deal_chances

CHUNK = 16
MASS, TARGET, WEIGHT = FEATURES, FEATURES + 1, FEATURES + 2  # The columns after the features.
# This much of the loss is spread evenly over the hands. A search also needs those that a range lacks.
_EVEN_SHARE = 0.4


class Examples(NamedTuple):
    chunks: NDArray[np.float16]  # (chunks, CHUNK, FEATURES + 3) By solve, then by player.
    counts: Longs  # (solves, 2) Of chunks.
    ratios: Floats
    contexts: Floats32  # (solves, CONTEXT + TEXTURES)
    exploitabilities: Floats


def examples(batch: Solves) -> Examples:
    return join([_on_board(solves) for solves in by_board(batch)])


def join(parts: Iterable[Examples]) -> Examples:
    return Examples(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def by_board(batch: Solves) -> Iterator[Solves]:
    for _, run in groupby(range(len(batch.ratios)), lambda index: batch.boards[index].tobytes()):
        rows = list(run)
        yield Solves(*(column[rows] for column in batch))  # type: ignore[arg-type]


def targets(solves: Solves) -> Floats:
    """(solves, 2, 1326) Values less equities. The shift takes out what the best responses gain."""
    corrections = np.nan_to_num(solves.values.astype(np.float64) - solves.equities)
    played = corrections - solves.exploitabilities[:, None, None] / 100
    return balanced(played, solves.ranges.astype(np.float64), solves.prospects)


def _on_board(solves: Solves) -> Examples:
    ranges, known = solves.ranges.astype(np.float64), ~np.isnan(solves.values)
    appraiser = Appraiser([Turn(tuple(solves.boards[0].tolist()))], np.ones((2, COMBO_COUNT), dtype=np.bool_))
    parts = [appraiser.features(ranges[first : first + LANES]) for first in range(0, len(ranges), LANES)]
    masses, features = (np.concatenate(column) for column in zip(*parts, strict=True))
    even = known / np.maximum(known.sum(axis=2, keepdims=True), 1)
    weights = (1 - _EVEN_SHARE) * deal_chances(ranges) * known + _EVEN_SHARE * even
    group_of = appraiser.tables.group_of[0]
    group_weights = _group_sums(weights, group_of)
    means = _group_sums(weights * targets(solves), group_of) / np.maximum(group_weights, 1e-30)

    used = (group_weights > 0) | (masses > 0)
    counts = -(-used.sum(axis=2, dtype=np.int64) // CHUNK)
    starts = CHUNK * (counts.cumsum().reshape(counts.shape) - counts)
    rows = np.zeros((counts.sum() * CHUNK, WEIGHT + 1), dtype=np.float16)
    places = (starts[:, :, None] + used.cumsum(axis=2) - 1)[used]
    rows[places] = np.column_stack([features[used], masses[used], means[used], group_weights[used]])
    textures = np.repeat(appraiser.tables.textures, len(ranges), axis=0)
    contexts = np.column_stack([context(solves.prospects), textures]).astype(np.float32)
    return Examples(
        rows.reshape(-1, CHUNK, WEIGHT + 1), counts, solves.ratios, contexts, solves.exploitabilities
    )


def _group_sums(by_combo: Floats, group_of: Ints) -> Floats:
    """(solves, 2, 1326) summed to (solves, 2, MOST_GROUPS). Blocked combos must hold 0."""
    rows = 2 * len(by_combo)
    bins = MOST_GROUPS * np.arange(rows)[:, None] + np.maximum(group_of, 0)
    sums = np.bincount(bins.ravel(), by_combo.ravel(), rows * MOST_GROUPS)
    return sums.reshape(-1, 2, MOST_GROUPS).astype(np.float64)
