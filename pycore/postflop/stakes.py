"""What the endings of a heads-up pot are worth under rake or prizes, in chips that a solver can add up.

Under ICM a chip is not worth the same to both players, nor a chip won as much as one lost. So each player's
prize money is counted in chips at that player's own rate: winning the starting pot, rather than losing it, is
worth exactly the pot. A gain of 1% of the pot is then 1% of what the pot means to that player.
"""

from collections.abc import Iterable

import numpy as np

from pycore.arrays import Floats
from pycore.errors import InputError
from pycore.payoffs.payoff import Payoff
from pycore.table.pots import FOLDED
from pycore.table.table import Chips, Table

WIN, TIE, LOSE = range(3)
_LEAST_AT_STAKE = 1e-9  # Of the prize pool.


class Stakes:
    """`stacks` are those behind as the tree starts: out of position, in position, then the table's others."""

    def __init__(self, payoff: Payoff, pot: float, stacks: Chips) -> None:
        self.payoff, self.stacks, self._pot = payoff, stacks, pot
        self.has_prizes = bool(payoff.prizes.payouts)
        nothing = (0,) * len(stacks)
        self._table = Table(with_pot(stacks, pot), 0, nothing, nothing, nothing, button=1, last_blind=1)
        self._known: dict[float, Floats] = {}
        (start,) = self._worth([0])
        at_stake = start[:, WIN] - start[:, LOSE]
        if self.has_prizes and at_stake.min() <= _LEAST_AT_STAKE * payoff.pool(len(stacks)):
            raise InputError(
                "Payouts: a player gains nothing by winning this pot, so any play is as good.", "payouts"
            )
        self.rates = at_stake / pot if self.has_prizes else np.ones(2)  # What a chip is worth to each player.
        self._origins = start[:, LOSE] + self.rates * pot / 2

    @property
    def key(self) -> tuple[Payoff, float, Chips]:
        """Equal for stakes that are equal, as a cache needs."""
        return self.payoff, self._pot, self.stacks

    def later(self, pot: float, stack: float) -> "Stakes":
        """For a later street, with that pot and that much left of the smaller stack."""
        short = min(self.stacks[:2])
        behind = (own - short + stack for own in self.stacks[:2])
        return Stakes(self.payoff, pot, (*behind, *self.stacks[2:]))

    def prepare(self, amounts: Iterable[float]) -> None:
        """Values many amounts for `nets` in one go, which with a large field is far quicker."""
        if missing := sorted(set(amounts) - self._known.keys()):
            nets = (self._worth(missing) - self._origins[:, None]) / self.rates[:, None]
            self._known.update(zip(missing, nets, strict=True))

    def nets(self, called: float) -> Floats:
        """(2, 3) Each player's WIN, TIE and LOSE once both have put in so much since the tree's root.

        The starting pot counts as half from each player. A fold is a loss, with the uncalled bet left out.
        """
        self.prepare([called])
        return self._known[called]

    def lost(self, player: int, spent: float) -> float:
        return -float(self.nets(spent)[player, LOSE])

    def won(self, player: int, called: float) -> float:
        return float(self.nets(called)[player, WIN])

    def prize_after_losing(self, player: int, spent: float) -> float:
        """The prize money that the player still expects, in the payouts' unit."""
        return float(self._origins[player] - self.rates[player] * self.lost(player, spent))

    def _worth(self, amounts: list[float]) -> Floats:
        """(amounts, 2, 3)"""
        stack, shape = min(self.stacks[:2]), (len(amounts), 3, len(self.stacks))
        # A tree rounds its amounts, and an all-in must leave no crumb.
        called = np.where(np.isclose(amounts, stack, rtol=1e-9, atol=0), stack, amounts)
        staked, ranks = np.zeros(shape), np.full(shape, FOLDED, np.int32)
        staked[:, :, :2], ranks[:, :, :2] = (called + self._pot / 2)[:, None, None], [(1, 0), (0, 0), (0, 1)]
        worth = self.payoff.worth(self._table, staked.reshape(-1, shape[2]), ranks.reshape(-1, shape[2]))
        worth = worth.reshape(shape)
        return np.stack([worth[:, :, 0], worth[:, ::-1, 1]], axis=1)


def with_pot(stacks: Chips, pot: float) -> Chips:
    """The table with half the pot given back to each of its first two players."""
    return (stacks[0] + pot / 2, stacks[1] + pot / 2, *stacks[2:])
