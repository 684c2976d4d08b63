"""Draws the flop of each training batch: its pot, what is played for, and its cards."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from pocketnash.jobs.engine.pots import Pot
from pycore.cards.deck import Card
from pycore.errors import InputError
from pycore.payoffs.bounties import CASH_SHARES, Bounties
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import Payoff
from pycore.payoffs.rake import Rake
from pycore.postflop.library.flops import Flop, canonical
from pycore.postflop.spot import Spot
from pycore.postflop.stakes import Stakes
from pycore.preflop.charts.games import SHIPPED
from pycore.table.streets import BOARD_SIZES, FLOP

BY_RAISES = (0.17, 0.5, 0.24, 0.09)  # The shares of limped, single-raised, 3-bet and 4-bet pots.
BY_FAMILY = {"cash": 0.53, "tournament": 0.39, "spin": 0.08}
# Only two shipped games have prizes, so this share of the other tournaments' pots is given invented ones,
INVENTED_PRIZES = 0.5
_SATELLITES, _KNOCKOUTS = 0.1, 0.2  # and these shares of those have equal prizes, or bounties.
# Likewise this share of the raked pots gets another rake, within these bounds. A cap is in big blinds.
INVENTED_RAKES, RAKE_SHARES, RAKE_CAPS = 0.4, (0.03, 0.1), (0.5, 30)


def draw(rng: np.random.Generator, pots: Sequence[Pot], reserved: set[Flop], kind: str | None = None) -> Spot:
    """With a `kind`, pots are drawn until one is of it."""
    while True:
        pot, stakes = draw_pot(rng, pots)
        spot = pot.on(_flop(rng, reserved), stakes)
        if kind in (None, pot.kind(spot)):
            return spot


def _flop(rng: np.random.Generator, reserved: set[Flop]) -> tuple[Card, ...]:
    while True:
        flop = tuple(rng.choice(52, BOARD_SIZES[FLOP], replace=False).tolist())
        if canonical(flop)[0] not in reserved:
            return flop


def draw_pot(rng: np.random.Generator, pots: Sequence[Pot]) -> tuple[Pot, Stakes | None]:
    pot = pots[rng.choice(len(pots), p=odds(pots))]
    if SHIPPED[pot.game].game.payoff.rake and (own := rng.spawn(1)[0]).random() < INVENTED_RAKES:
        rake = Rake(own.uniform(*RAKE_SHARES), math.exp(own.uniform(*np.log(RAKE_CAPS))))
        return pot, Stakes(Payoff(rake=rake), pot.pot, (pot.stack, pot.stack))
    invented = SHIPPED[pot.game].family == "tournament" and rng.random() < INVENTED_PRIZES
    return pot, pot.stakes or (invented_stakes(pot, rng) if invented else None)


def odds(pots: Sequence[Pot]) -> list[float]:
    kinds = [(SHIPPED[pot.game].family, pot.raises) for pot in pots]
    counts = Counter(kinds)
    weights = np.array(
        [BY_FAMILY[family] * BY_RAISES[raises] / counts[family, raises] for family, raises in kinds]
    )
    return (weights / weights.sum()).tolist()


def invented_stakes(pot: Pot, rng: np.random.Generator) -> Stakes:
    """A last table of three to nine, at which one of the two players covers the other."""
    while True:
        seats = int(rng.integers(3, 10))
        live = rng.permutation([1, 1 + rng.exponential(0.8)]) * pot.stack
        others = rng.lognormal(np.log(pot.stack + pot.pot / 2), 0.7, seats - 2)
        decay = 1 if rng.random() < _SATELLITES else rng.uniform(0.55, 0.85)
        payouts = decay ** np.arange(rng.integers(2, seats + 1))
        bounties = None
        if rng.random() < _KNOCKOUTS:
            heads = rng.lognormal(np.log(payouts.sum() / seats / 3), 0.7, seats)
            bounties = Bounties(tuple(heads.tolist()), float(rng.choice(list(CASH_SHARES.values()))))
        try:
            payoff = Payoff(Prizes(tuple(payouts.tolist())), bounties)
            return Stakes(payoff, pot.pot, (*live.tolist(), *others.tolist()))
        except InputError:  # Everybody has the same prize already.
            continue
