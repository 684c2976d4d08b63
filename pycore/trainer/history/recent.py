"""What a player has done lately: the time spent, the worst hands, and how often decisions were good."""

from typing import TypedDict

import numpy as np

from pycore.arrays import Ints
from pycore.grading import constants as c
from pycore.grading.tally import Facts
from pycore.trainer.history.report import WINDOW
from pycore.trainer.history.schedule import MISSED_LEVEL
from pycore.trainer.history.sheet import DecisionKey, Sheet, levels_under

DAILY_MINUTES = 10  # What the home page asks for.
LONGEST_HAND_MINUTES = 1.0  # A longer wait for the next hand was a pause.
_MINUTE_MS = 60_000
_DAY_MS = 25 * 60 * _MINUTE_MS  # The longest, when clocks go back.
_POINTS = 20


class WorstHand(DecisionKey):
    """A hand, at its costliest mistake."""

    lost: float  # Big blinds, by all its mistakes.


class GoodShare(TypedDict):
    shares: list[float]  # Of the `window` decisions before each of some evenly spaced points.
    window: int


def minutes_spent(sheet: Sheet) -> list[tuple[float, float]]:
    """For the last day of play: when each hand began, and the minutes since its sitting's hand before."""
    hands = sheet.hands[sheet.hands["time"] > sheet.hands["time"].max(initial=0) - _DAY_MS]
    hands = hands[np.argsort(hands["time"], kind="stable")]
    minutes = np.minimum(np.diff(hands["time"]) / _MINUTE_MS, LONGEST_HAND_MINUTES)
    minutes[np.diff(hands["sitting"]) != 0] = 0
    return list(zip(hands["time"][1:].tolist(), minutes.round(3).tolist(), strict=True))


def costliest_hands(sheet: Sheet, hands: Ints, setting: str, most: int) -> list[WorstHand]:
    """Among these places of the sheet's hands, the worst first. A loss that is graded as good is none."""
    decisions = sheet.decisions[np.isin(sheet.decisions["hand"], hands)]
    missed = decisions[(levels_under(decisions, setting) >= MISSED_LEVEL) & (decisions["lost"] > 0)]
    lost = np.bincount(missed["hand"], missed["lost"])
    worst = [missed[missed["hand"] == hand] for hand in np.argsort(-lost, kind="stable")[:most] if lost[hand]]
    return [{**sheet.key_of(own[own["lost"].argmax()]), "lost": float(own["lost"].sum())} for own in worst]


def good_share(decisions: Facts, setting: str) -> GoodShare | None:
    """From decisions in the order of play. The first and the last window never overlap."""
    window = min(WINDOW, len(decisions) // 2)
    if window < c.ENOUGH_DECISIONS:
        return None
    good = np.concatenate([[0], np.cumsum(levels_under(decisions, setting) < MISSED_LEVEL)])
    ends = np.linspace(window, len(decisions), _POINTS).round().astype(np.intp)
    return {"shares": ((good[ends] - good[ends - window]) / window).tolist(), "window": window}
