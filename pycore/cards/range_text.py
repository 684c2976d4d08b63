"""Writing ranges in the short notation that other poker tools read."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import CLASS_COUNT, CLASS_INDEX, COMBO_CLASS, COMBO_NAMES
from pycore.cards.deck import RANKS

_DOWN = RANKS[::-1]
# The runs of classes that `+` and `-` abbreviate, each from its best hand down.
LADDERS = [[rank + rank for rank in _DOWN]] + [
    [high + low + kind for low in _DOWN[row + 1 :]] for kind in "so" for row, high in enumerate(_DOWN)
]


def format_range(weights: Floats, digits: int = 6) -> str:
    """(1326,) weights as text that reads back the same, to `digits` decimal places."""
    weights = np.round(weights, digits)
    least, most = np.ones(CLASS_COUNT), np.zeros(CLASS_COUNT)
    np.minimum.at(least, COMBO_CLASS, weights)
    np.maximum.at(most, COMBO_CLASS, weights)
    uneven = least != most
    single = np.flatnonzero(uneven[COMBO_CLASS] & (weights > 0))[::-1]
    words = [*_runs(np.where(uneven, 0, most)), *((COMBO_NAMES[c], float(weights[c])) for c in single)]
    return _join(words, digits)


def format_classes(frequencies: Floats, digits: int = 2) -> str:
    """(169,) frequencies as text."""
    return _join(list(_runs(frequencies.astype(np.float64).round(digits))), digits)


def _runs(frequencies: Floats) -> Iterator[tuple[str, float]]:
    shares: list[float] = frequencies.tolist()
    for ladder in LADDERS:
        for share, group in groupby(ladder, key=lambda name: shares[CLASS_INDEX[name]]):
            run = list(group)
            if share > 0 and len(run) == 1:
                yield run[0], share
            elif share > 0:
                yield f"{run[-1]}+" if run[0] == ladder[0] else f"{run[0]}-{run[-1]}", share


def _join(words: list[tuple[str, float]], digits: int) -> str:
    return ",".join(word if share == 1 else f"{word}:{share:.{digits}f}".rstrip("0") for word, share in words)
