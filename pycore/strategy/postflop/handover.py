"""What passes from one street to the next, and what a street's solver makes of it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from pycore.arrays import Floats
from pycore.postflop.stakes import Stakes
from pycore.postflop.views import Source
from pycore.table.actions import Line
from pycore.table.streets import Street


@dataclass(frozen=True, eq=False)
class Handover:
    """All that a street needs to know of those before it."""

    ranges: Floats  # (2, 1326)
    pot: float
    stack: float  # The smaller of the two behind.
    stakes: Stakes | None = field(default=None, kw_only=True)  # With rake or prizes. None for plain chips.

    @property
    def key(self) -> Hashable:
        """Equal where the ranges, the chips and the stakes are, as a cache needs."""
        return self.ranges.tobytes(), self.pot, self.stack, self.stakes and self.stakes.key


@dataclass(frozen=True, eq=False)
class LatePot(Handover):
    """A pot that is solved from a later decision than the flop's first. The ranges are those there."""

    street: Street
    opening: Line  # The street's betting before that decision, which the pot and the stack do not count.
    aggressor: int  # These three are as on a `FlopPot`.
    raises: int
    table_seats: int


@dataclass(frozen=True)
class StreetSolution:
    solution: Source
    origin: str  # library, engine or solver
    note: str  # For the player: where the answer comes from, and how good it is.
    loss: float | None = None  # The engine's measured loss, as a share of the pot.
