"""The rake of a room at one stake, worked out from its hands. Amounts are in big blinds."""

from collections.abc import Iterable
from statistics import median

from pycore.hands.review import Stored
from pycore.payoffs.rake import Rake
from pycore.table.actions import UNCALLED

Pot = tuple[float, float]  # A called pot that saw a flop, and the rake that it paid.

ENOUGH_POTS = 40  # So many are kept of each stake.
USUAL_CAP = 4  # The least that is assumed until a pot shows the cap.
MOST_SHARE = 0.1  # What seems to be more is a flat fee, such as a jackpot's, taken from a small pot.
_SHARE_STEP = 0.0025
_FEWEST_POTS = 5  # The share comes from so many if there are, so that one with a flat fee cannot set it.
_CAPPED = 0.8  # A pot that pays under this much of the usual share has met the cap.


def stake_key(stored: Stored) -> str:
    """
    >>> stake_key({"site": "888poker", "big_blind": 0.1, "currency": "USD"})
    '888poker 0.1 USD'
    """
    return f"{stored['site']} {stored['big_blind']:.12g} {stored['currency']}"


def raked_pot(stored: Stored) -> Pot | None:
    """None for a tournament, and without a flop."""
    if stored["tournament"] is not None or not any(stored["boards"]):
        return None
    pot = sum(-amount if kind == UNCALLED else amount for _, _, kind, amount in stored["actions"])
    rake, unit = stored["rake"] - stored["forfeited"], stored["big_blind"]
    return (round(pot / unit, 2), round(rake / unit, 3)) if pot > 0 else None


def telling(pots: Iterable[Pot]) -> list[Pot]:
    """At most ENOUGH_POTS, spread from the smallest to the largest."""
    ordered = sorted(set(pots))
    last = len(ordered) - 1
    if last < ENOUGH_POTS:
        return ordered
    return [ordered[round(last * at / (ENOUGH_POTS - 1))] for at in range(ENOUGH_POTS)]


def rake_of(pots: Iterable[Pot]) -> Rake | None:
    """Rooms round to the cent, so the share comes from the larger pots that stay clear of the cap.

    >>> rake_of([(2, 0), (5.5, 0.2), (12, 0.6), (30, 1.5), (90, 3), (200, 3)])
    Rake(share=0.05, cap=3.0)
    """
    paid = sorted(pot for pot in pots if pot[1] > 0)
    if not paid:
        return None
    most = max(rake for _, rake in paid)
    below = [(pot, rake) for pot, rake in paid if rake < _CAPPED * most] or paid[:1]
    share = median(rake / pot for pot, rake in below[-max((len(below) + 1) // 2, _FEWEST_POTS) :])
    is_capped = most < _CAPPED * share * paid[-1][0]
    share = min(share, MOST_SHARE)
    share = round(max(round(share / _SHARE_STEP), 1) * _SHARE_STEP, 4)
    return Rake(share, float(f"{most if is_capped else max(most, USUAL_CAP):.2g}"))
