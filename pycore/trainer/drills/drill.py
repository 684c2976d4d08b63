"""What every drill does, and what it tells the player of its table."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random

from pycore.cards.deck import Card
from pycore.errors import InputError
from pycore.preflop.game import ChartGame
from pycore.preflop.styles import STYLES
from pycore.steps import Steps
from pycore.strategy.strategy import Missing
from pycore.text.formats import short
from pycore.trainer.games import OPPONENTS, GivenGame, common_style
from pycore.trainer.hand import Json, TrainerHand

ATTEMPTS = 30
_PAYOUTS_TOLD = 9


class Drill(ABC):
    name: str  # What History files its hands under.
    preflop_only = False
    held: tuple[Card, ...] = ()  # The player's cards, if they are given.
    notes: tuple[str, ...] = ()  # For the player, beside every hand.
    calculator: Json | None = None  # The push/fold calculator's request, which each decision then stores.
    given: GivenGame | None = None  # Likewise the preflop explorer's.
    any_first_decision = False  # No seat's turn or situation is promised, so Standard may start later.

    @abstractmethod
    def attempt(self, random: Random) -> Steps[TrainerHand | None]:
        """None if this line, or this seat, has no such decision."""

    @abstractmethod
    def title(self, hand: TrainerHand) -> str: ...

    def stakes(self, hand: TrainerHand) -> list[str]:
        """What the player must know to decide, and the table does not show."""
        setup, told = hand.follower.setup, []
        prizes = setup.payoff.prizes
        if prizes.payouts and prizes.field:
            paid = sum(prize > 0 for prize in prizes.payouts)
            told.append(f"{len(setup.table.stacks) + len(prizes.field):,} left, {paid:,} paid")
        if prizes.payouts:
            told.append(f"Prizes {_payouts(prizes.payouts)}")
        if setup.payoff.bounties:
            told.append("Bounties")
        if rake := setup.payoff.rake:
            cap = f", up to {rake.cap / hand.big_blind:.3g} bb" * math.isfinite(rake.cap)
            told.append(f"Rake {100 * rake.share:.3g}%{cap}")
        if not hand.board and (ante := max(setup.table.antes)):
            told.append(f"Ante {ante / hand.big_blind:.3g} bb")
        if not hand.board and (dead := max(setup.table.dead)):
            told.append(f"Big-blind ante {dead / hand.big_blind:.3g} bb")
        if self.given:
            told += _leaks(self.given.game) + ["Locked ranges"] * bool(self.given.game.locks)
        return told

    def set_up(self, random: Random) -> Steps[TrainerHand]:
        return (yield from self.first_of([self] * ATTEMPTS, random))

    def first_of(self, attempts: Iterable["Drill"], random: Random) -> Steps[TrainerHand]:
        why = self.barren
        for drill in attempts:
            try:
                if hand := (yield from drill.attempt(random)):
                    return hand
            except Missing as missing:
                why = f"No hand could be played as far as that decision. {missing}"
        raise InputError(why)

    @property
    def barren(self) -> str:
        """Why no hand could be dealt."""
        why = "The solution hardly ever gets to such a decision. Try another seat, street or situation."
        is_fixed = bool(self.given and (self.given.game.locks or self.given.game.styles))
        return why + " Locked decisions and ready-made opponents are not dealt." * is_fixed


def _payouts(payouts: Sequence[float]) -> str:
    """Of a long list the last matters too: it is what the bubble costs."""
    told = list(map(short, payouts))
    return " / ".join([*told[:3], "…", told[-1]] if len(told) > _PAYOUTS_TOLD else told)


def _leaks(game: ChartGame) -> list[str]:
    if style := common_style(game):
        return [f"Against {OPPONENTS[style]}"]
    return [f"{game.seats[seat]}: {STYLES[style].name.lower()}" for seat, style in game.styles]
