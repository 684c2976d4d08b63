"""What a player won, and how sure the rate is. Amounts are in big blinds unless they are called money."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats, Ints
from pycore.cards.equity_tally import CONFIDENCE_Z

FEWEST_HANDS = 30  # For an interval.
GRAPH_POINTS = 400
TOURNAMENTS, PLAIN_CHIPS = "tournament", "chips"


class Kind(NamedTuple):
    """What many hands have in common."""

    tournament: bool
    currency: str
    stake: str
    big_blind: float  # In money.
    position: str

    @property
    def ledger(self) -> str:
        """Only hands of one ledger are ever added up."""
        return TOURNAMENTS if self.tournament else self.currency or PLAIN_CHIPS


class Rate(NamedTuple):
    total: float
    money: float
    per_100: float
    margin: float | None  # Half the width of the 95% interval of `per_100`.

    @property
    def sign(self) -> int:
        """1 or -1 where the interval leaves out zero, and otherwise 0."""
        return 0 if self.margin is None or abs(self.per_100) <= self.margin else int(np.sign(self.per_100))


@dataclass(frozen=True)
class Results:
    """Arrays have one entry for each hand, in the order of play."""

    kinds: Sequence[Kind]
    kind: Ints  # An index into `kinds`.
    won: Floats
    adjusted: Floats  # With each all-in at its average.

    def __len__(self) -> int:
        return len(self.kind)

    def split(self, key: Callable[[Kind], str]) -> dict[str, "Results"]:
        members = defaultdict(list)
        for index, kind in enumerate(self.kinds):
            members[key(kind)].append(index)
        parts = {}
        for name, indices in members.items():
            if (kept := np.isin(self.kind, indices)).any():
                parts[name] = Results(self.kinds, self.kind[kept], self.won[kept], self.adjusted[kept])
        return parts

    @property
    def big_blinds(self) -> Floats:
        return np.array([kind.big_blind for kind in self.kinds], dtype=np.float64)[self.kind]

    def rate(self, amounts: Floats) -> Rate:
        """Of `won` or `adjusted`. The interval takes hands as independent, and their mean as normal."""
        count = len(self)
        spread = float(amounts.std(ddof=1)) if count >= FEWEST_HANDS else None
        margin = None if spread is None else 100 * CONFIDENCE_Z * spread / count**0.5
        money = float((amounts * self.big_blinds).sum())
        return Rate(float(amounts.sum()), money, 100 * float(amounts.mean()), margin)

    def graph(self, in_money: bool) -> tuple[Ints, Floats, Floats]:
        """Numbers of hands from 0, with the running totals of `won` and `adjusted` after each."""
        hands = np.unique(np.linspace(0, len(self), GRAPH_POINTS + 1).round().astype(np.int32))
        unit = self.big_blinds if in_money else 1
        won, adjusted = (np.append(0, np.cumsum(own * unit))[hands] for own in (self.won, self.adjusted))
        return hands, won, adjusted
