"""Missed decisions come back at growing intervals, until they have been answered well at each one."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

import numpy as np

from pycore.arrays import Bools, Floats
from pycore.grading import constants as c
from pycore.grading.tally import Facts
from pycore.packed_rows import take
from pycore.trainer.history.sheet import DecisionKey, Sheet, levels_under

MISSED_LEVEL = c.MILD_LEVEL  # Inaccuracy or worse, on the player's scale.
FIRST_WAIT_MINUTES = 10
LATER_WAITS_DAYS = (1, 3, 7, 21, 60)
BATCH = 20

_MINUTE_MS = 60_000
# By the number of good answers in a row.
_WAITS_MS = (FIRST_WAIT_MINUTES * _MINUTE_MS, *(days * 24 * 60 * _MINUTE_MS for days in LATER_WAITS_DAYS))


class Answer(NamedTuple):
    time: float  # Milliseconds.
    streak: int


class Schedule(NamedTuple):
    missed: Facts
    times: Floats  # When each is due, or infinity once it is learnt.
    seen: Bools  # Whether it has come back before.


class DueSpots(TypedDict):
    due: int
    waiting: int
    learnt: int
    next: float | None  # When the first of those that wait is due.
    spots: list[DecisionKey]  # The first to play.


def next_streak(streak: int, level: int | None) -> int:
    """An answer without a grade keeps its place, and waits again."""
    if level is None:
        return streak
    return 0 if level >= MISSED_LEVEL else streak + 1


def schedule(sheet: Sheet, answers: Mapping[str, Answer], setting: str) -> Schedule:
    """`answers` has the last one of each spot that has come back, by its hand's key and its place there."""
    # A solve of the player's own is not stored, so its decisions cannot be dealt again.
    repeatable = ~sheet.hands_with("drill", "solved")[sheet.decisions["hand"]]
    is_missed = levels_under(sheet.decisions, setting) >= MISSED_LEVEL
    missed = take(sheet.decisions, np.flatnonzero(is_missed & repeatable))
    times = sheet.hands["time"][missed["hand"]] + _WAITS_MS[0]
    seen = np.zeros(len(missed), np.bool_)
    if answers:
        for index, (hand, at) in enumerate(zip(missed["hand"].tolist(), missed["at"].tolist(), strict=True)):
            if answer := answers.get(f"{sheet.keys[hand]} {at}"):
                seen[index] = True
                learnt = answer.streak >= len(_WAITS_MS)
                times[index] = np.inf if learnt else answer.time + _WAITS_MS[answer.streak]
    return Schedule(missed, times, seen)


def due_spots(sheet: Sheet, answers: Mapping[str, Answer], setting: str, now: float) -> DueSpots:
    """Those that have come back are first, so that their intervals hold. Then the costliest are."""
    missed, times, seen = schedule(sheet, answers, setting)
    due, waiting = np.flatnonzero(times <= now), times[(now < times) & (times < np.inf)]
    first = due[np.lexsort((-missed["lost"][due], ~seen[due]))[:BATCH]]
    return {
        "due": len(due),
        "waiting": len(waiting),
        "learnt": len(missed) - len(due) - len(waiting),
        "next": float(waiting.min()) if len(waiting) else None,
        "spots": [sheet.key_of(missed[index]) for index in first],
    }
