"""History, Leaks and the review schedule. The browser keeps the hands, and sends them as `sheets`."""

from typing import TypedDict

import numpy as np

from pycore.api.grading.grades import read_scale
from pycore.api.request import Number, Request
from pycore.arrays import Bools
from pycore.grading import constants as c
from pycore.grading.grades import grade
from pycore.grading.records import decision_of
from pycore.grading.tally import tallies
from pycore.trainer.history import report as figures
from pycore.trainer.history.leaks import Leak, LeakHands, Leaks
from pycore.trainer.history.schedule import Answer, DueSpots, due_spots, next_streak, schedule
from pycore.trainer.history.sheet import Sheet, StoredSheet, join_sheets, make_sheet

LEVELS = ("casual", "standard")


class SheetFields(TypedDict, total=False):
    hands: list[object]  # Each with key, time, sitting, title, drill, decisions and `waiting`.


class SheetsFields(TypedDict, total=False):
    sheets: list[StoredSheet]
    scale: str
    drill: str
    page: Number


class HistoryFields(SheetsFields, total=False):
    weak_below: Number
    title: str
    sitting: Number
    level: str
    order: str


class HistoryReport(figures.ScoreBreakdown):
    drills: list[str]
    titles: list[str]
    sittings: list[figures.HistorySitting]
    levels: dict[str, figures.LevelScore]
    level: str
    weak_below: float
    grades: list[figures.GradeCount]
    trend: figures.ScoreTrend | None
    hands: figures.HistoryHands
    unreadable: int


class LeaksFields(SheetsFields, total=False):
    leak: str  # The id of the one whose hands are listed.


class LeaksReport(TypedDict):
    played: int  # The hands,
    waiting: int  # and those of them that have yet to be solved.
    decisions: int
    lost: float
    leaks: list[Leak]
    opened: str
    hands: LeakHands | None
    floor: int


class Streak(TypedDict):
    streak: int  # Good answers in a row.


class SpotReview(Streak):
    """Where a missed decision stands in the schedule."""

    key: str
    time: float  # When it was last answered.


class DueFields(SheetsFields, total=False):
    reviews: list[SpotReview]
    now: Number


class SummaryFields(SheetsFields, total=False):
    reviews: list[SpotReview]
    weak_below: Number


class TrainingSummary(TypedDict):
    hands: int
    level: str  # The difficulty of the latest hand, which the score and its trend are for.
    score: figures.LevelScore
    trend: figures.ScoreTrend | None
    leak: Leak | None  # The costliest.
    due_at: list[float]  # When each missed spot is due, in milliseconds since 1970.


class AnsweredFields(TypedDict, total=False):
    decision: object
    streak: Number
    scale: str


def sheet(request: Request[SheetFields]) -> StoredSheet:
    return make_sheet(request.items("hands")).stored()


def report(request: Request[HistoryFields]) -> HistoryReport:
    """The score and all behind it.

    Both difficulties get a score. The rest is for `level`, by default that of the latest hand chosen.
    """
    whole, setting = _sheet(request), read_scale(request)
    weak_below = _weak_below(request)
    everything = np.ones(len(whole.hands), np.bool_)
    in_drill = _with(whole, request, "drill")
    in_spot = in_drill & _with(whole, request, "title")
    sitting = request.number("sitting", 0)
    chosen = in_spot & (whole.hands["sitting"] == sitting if sitting else everything)

    hands = {level: chosen & whole.hands_with("level", level) for level in LEVELS}
    level = request.choice("level", LEVELS, _latest(whole, hands), label="Difficulty")
    decisions = {name: whole.decisions_in(hands[name]) for name in LEVELS}
    sums = {name: tallies(decisions[name], weak_below) for name in LEVELS}
    costliest = request.choice("order", ("latest", "costliest"), "latest") == "costliest"
    return {
        "drills": figures.words_of(whole, everything, "drill"),
        "titles": figures.words_of(whole, in_drill, "title") if request.has("drill") else [],
        "sittings": figures.sittings(whole, in_spot, sitting),
        "levels": {name: figures.headline(sums[name]) for name in LEVELS},
        "level": level,
        "weak_below": weak_below,
        **figures.breakdown(decisions[level], sums[level], weak_below),
        "grades": figures.grade_counts(decisions[level], setting),
        "trend": figures.trend(whole, decisions[level], weak_below),
        "hands": figures.hand_list(whole, hands[level], setting, costliest, _page(request)),
        "unreadable": whole.unreadable,
    }


def leaks(request: Request[LeaksFields]) -> LeaksReport:
    whole = _sheet(request)
    found = Leaks(whole, _with(whole, request, "drill"), read_scale(request))
    opened = found.named(request.text("leak", ""))
    return {
        "played": found.hand_count,
        "waiting": found.waiting,
        "decisions": len(found.decisions),
        "lost": sum(leak["lost"] for leak in found.ranked),
        "leaks": found.ranked,
        "opened": opened,
        "hands": found.page_of(opened, _page(request)) if opened else None,
        "floor": c.ENOUGH_DECISIONS,
    }


def due(request: Request[DueFields]) -> DueSpots:
    return due_spots(_sheet(request), _answers(request), read_scale(request), request.number("now"))


def summary(request: Request[SummaryFields]) -> TrainingSummary:
    """It does not depend on the time, so the browser can keep it."""
    whole, setting, weak_below = _sheet(request), read_scale(request), _weak_below(request)
    hands = {level: whole.hands_with("level", level) for level in LEVELS}
    level = _latest(whole, hands)
    decisions = whole.decisions_in(hands[level])
    ranked = Leaks(whole, np.ones(len(whole.hands), np.bool_), setting).ranked
    times = schedule(whole, _answers(request), setting).times
    return {
        "hands": len(whole.hands),
        "level": level,
        "score": figures.headline(tallies(decisions, weak_below)),
        "trend": figures.trend(whole, decisions, weak_below),
        "leak": ranked[0] if ranked else None,
        "due_at": times[times < np.inf].tolist(),
    }


def answered(request: Request[AnsweredFields]) -> Streak:
    """The spot's streak after this answer."""
    level = grade(decision_of(Request(request.get("decision")).fields), read_scale(request)).level
    return {"streak": next_streak(request.integer("streak", 0), level)}


def _sheet(request: Request[SheetsFields]) -> Sheet:
    return join_sheets(request.items("sheets", []))


def _weak_below(request: Request[SheetsFields]) -> float:
    return request.number("weak_below", c.WEAK_BELOW, most=1, label="Hand strength")


def _latest(whole: Sheet, hands: dict[str, Bools]) -> str:
    return max(hands, key=lambda level: whole.hands["time"][hands[level]].max(initial=-1))


def _answers(request: Request[SheetsFields]) -> dict[str, Answer]:
    reviews = map(Request, request.items("reviews", []))
    return {review.text("key"): Answer(review.number("time"), review.integer("streak")) for review in reviews}


def _with(whole: Sheet, request: Request[SheetsFields], field: str) -> Bools:
    """The hands that have the request's drill or title; all of them if it names none."""
    if not request.has(field):
        return np.ones(len(whole.hands), np.bool_)
    return whole.hands_with(field, request.text(field))


def _page(request: Request[SheetsFields]) -> int:
    return request.integer("page", 1, least=1)
