"""What passes from one street to the next, and what a street's solver makes of it."""

from dataclasses import dataclass, field

from pycore.arrays import Floats
from pycore.postflop.stakes import Stakes
from pycore.postflop.views import Source


@dataclass(frozen=True, eq=False)
class Handover:
    """All that a street needs to know of those before it."""

    ranges: Floats  # (2, 1326)
    pot: float
    stack: float  # The smaller of the two behind.
    stakes: Stakes | None = field(default=None, kw_only=True)  # With rake or prizes. None for plain chips.


@dataclass(frozen=True)
class StreetSolution:
    solution: Source
    origin: str  # library, engine or solver
    note: str  # For the player: where the answer comes from, and how good it is.
    loss: float | None = None  # The engine's measured loss, as a share of the pot.
