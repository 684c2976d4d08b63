"""The latest play, in the trainer or in imported hands. No answer depends on the time, so it can be kept."""

from typing import TypedDict

import numpy as np

from pycore.api.grading.grades import read_scale
from pycore.api.request import Request
from pycore.arrays import Ints
from pycore.hands.stats.sittings import WORST_HANDS, sittings
from pycore.trainer.history.leaks import Leak, Leaks
from pycore.trainer.history.recent import GoodShare, WorstHand, costliest_hands, good_share, minutes_spent
from pycore.trainer.history.sheet import Sheet, StoredSheet, join_sheets

_GAMES = ("cash", "tournament")


class RecentFields(TypedDict, total=False):
    sheets: list[StoredSheet]
    scale: str


class LastSitting(TypedDict):
    start: float  # Milliseconds since 1970. An imported hand's time is its room's clock, read as UTC.
    hands: int
    waiting: int  # Those that have yet to be solved.
    worst: list[WorstHand]


class RecentTraining(TypedDict):
    sitting: LastSitting | None
    minutes: list[tuple[float, float]]  # Times, each with the minutes of play that ended then.


class GameLeak(TypedDict):
    game: str
    leak: Leak


class RecentImports(TypedDict):
    sitting: LastSitting | None
    costliest: GameLeak | None
    good: GoodShare | None


def training(request: Request[RecentFields]) -> RecentTraining:
    sheet = join_sheets(request.items("sheets", []))
    starts = sheet.hands["sitting"]
    start = float(starts.max(initial=0))
    last = np.flatnonzero(starts == start).astype(np.int32)
    return {
        "sitting": _sitting(sheet, last, start, read_scale(request)) if len(starts) else None,
        "minutes": minutes_spent(sheet),
    }


def imports(request: Request[RecentFields]) -> RecentImports:
    """Cash games and tournaments are ranked apart, as on the Leaks page, and the costlier leak is taken."""
    sheet, setting = join_sheets(request.items("sheets", [])), read_scale(request)
    leaks: list[GameLeak] = [
        {"game": game, "leak": leak}
        for game in _GAMES
        for leak in Leaks(sheet, sheet.hands_with("drill", game), setting).ranked[:1]
    ]
    # A sheet names no site, and has 0 for a hand without a time.
    rows = np.zeros(len(sheet.hands), [("time", "<f8"), ("site", "u1")])
    rows["time"] = sheet.hands["time"] / 1000
    found = sittings(rows, rows["time"] > 0)
    return {
        "sitting": _sitting(sheet, found[0].hands, 1000 * found[0].start, setting) if found else None,
        "costliest": max(
            leaks, key=lambda own: (own["leak"]["enough"], own["leak"]["per_100"]), default=None
        ),
        "good": good_share(sheet.decisions_in(np.ones(len(sheet.hands), np.bool_)), setting),
    }


def _sitting(sheet: Sheet, hands: Ints, start: float, setting: str) -> LastSitting:
    return {
        "start": start,
        "hands": len(hands),
        "waiting": int(sheet.hands["waiting"][hands].sum()),
        "worst": costliest_hands(sheet, hands, setting, WORST_HANDS),
    }
