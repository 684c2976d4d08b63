"""Whether the engine may answer for a flop: only in kinds of pot where it was measured and is good enough."""

from functools import cache
from typing import NamedTuple

from pycore.postflop.engine.kinds import KINDS, REAL_SIZE, KindAccuracy, kind_of, measured_kinds
from pycore.postflop.spot import Spot
from pycore.strategy.postflop.handover import LatePot
from pycore.strategy.postflop.pots import FlopPot
from pycore.strategy.strategy import Missing


class Trust(NamedTuple):
    pots: str  # The kind, worded to follow "in".
    measured: KindAccuracy | None  # None if the engine may not answer there.


def engine_trust(spot: Spot, pot: FlopPot | LatePot, real_sizes: bool) -> Trust:
    """A tree with real sizes is of two kinds, and must pass in both."""
    for kind in [kind_of(spot, pot.raises, pot.table_seats), *[REAL_SIZE] * real_sizes]:
        measured = accuracies().get(kind)
        if not (measured and measured.is_good_enough):
            return Trust(KINDS[kind], None)
    return Trust(KINDS[kind], measured)


def distrusted(pots: str, more: str = "") -> Missing:
    return Missing(f"The solve is missing: the engine is not known to be accurate enough in {pots}{more}.")


@cache
def accuracies() -> dict[str, KindAccuracy]:
    return measured_kinds()
