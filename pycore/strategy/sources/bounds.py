"""What a model lacks of a real table's payoff. Each check gives what is missing, or "" if nothing is."""

import math

from pycore.payoffs.payoff import Payoff
from pycore.strategy.setup import Setup

_IN_CHIPS = "The bounties count, as chips."


def bounties(setup: Setup) -> str:
    if setup.knockout and not setup.payoff.bounties:
        return "The payoff is missing: bounties count only once the tournament's payouts are given."
    return ""


def payoff(setup: Setup) -> str:
    """For the rules of thumb, which play for chips."""
    if setup.plays_for_chips:
        return ""
    prizes = "bounties" if setup.payoff.bounties else "payouts"
    return (
        bounties(setup)
        or f"The payoff is missing: nothing solves this, and no rule of thumb counts {prizes}."
    )


def prize_notes(payoff: Payoff) -> tuple[str, ...]:
    if not payoff.prizes.payouts:
        return (_IN_CHIPS,)
    notes = ("Prize equity is shown in big blinds, at the prize pool divided by all the chips.",)
    return notes + ("The bounties count, and are part of that pool.",) * bool(payoff.bounties)


def chip_notes(setup: Setup) -> tuple[str, ...]:
    """For a table that `plays_for_chips`."""
    if rake := setup.payoff.rake:
        cap = f", up to {rake.cap / setup.big_blind:.3g} bb" * math.isfinite(rake.cap)
        return (f"The rake is {100 * rake.share:.3g}%{cap}.",)
    return ("Graded in chips, since the payouts are not given.",) * (
        setup.tournament and not setup.payoff.prizes.payouts
    )


def postflop_notes(setup: Setup) -> tuple[str, ...]:
    if setup.plays_for_chips:
        return chip_notes(setup)
    if not setup.payoff.prizes.payouts:
        return (_IN_CHIPS,)
    counted = "The payouts and the bounties" if setup.payoff.bounties else "The payouts"
    return (f"{counted} count. Prize equity is shown in big blinds, at what an all-in is worth to you.",)
