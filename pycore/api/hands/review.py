"""Grading imported hands, and opening one in another tool."""

from collections.abc import Generator
from typing import Literal, TypedDict

from pycore.api.grading.fields import readable
from pycore.api.hands.prizes import TournamentHandFields, read_kind, read_payoff
from pycore.api.hands.rakes import RakeFields, read_room_rake
from pycore.api.request import Number, Progress, Request
from pycore.errors import InputError, quoted
from pycore.hands.record import VERSION
from pycore.hands.review import Review, Stored, review
from pycore.hands.summary import summary
from pycore.hands.totals import HandReview, ReviewTotals
from pycore.hands.totals import totals as sum_up
from pycore.payoffs.payoff import CHIPS, Payoff
from pycore.steps import Answer, Steps

_QUICK_HANDS_A_STEP = 50
_NEARLY_DONE = 0.99


class HandFields(TournamentHandFields, RakeFields, total=False):
    pass


class ReviewFields(TypedDict, total=False):
    hands: list[HandFields]
    until: Literal["preflop", "river"]  # With preflop nothing is solved.


class Reviews(Progress):
    hands: list[HandReview]


class TotalsFields(TypedDict, total=False):
    hands: list[HandReview]


class LinksFields(HandFields, total=False):
    at: Number | None  # The index of the action that comes next.


class ToolLink(TypedDict):
    tool: str
    label: str
    fields: dict[str, str]


class ToolLinks(Progress):
    links: list[ToolLink]


def hands(request: Request[ReviewFields]) -> Generator[float, None, Reviews]:
    items = request.items("hands")
    solving = request.choice("until", ("preflop", "river"), "river") == "river"
    reviews: list[HandReview] = []
    for item in items:
        reviews.append((yield from _as_part(_reviewed(item, solving), len(reviews), len(items))))
        if solving or len(reviews) % _QUICK_HANDS_A_STEP == 0:
            yield min(len(reviews) / len(items), _NEARLY_DONE)
    return {"progress": 1, "hands": reviews}


def totals(request: Request[TotalsFields]) -> ReviewTotals:
    with readable("review"):
        return sum_up(request.items("hands"))


def links(request: Request[LinksFields]) -> Generator[float, None, ToolLinks]:
    """To the tools that can open the hand."""
    # The tools' solvers take a while to import, and grading before the flop needs none of them.
    from pycore.api.hands import links as review_links

    at = request.integer("at") if request.has("at") else None
    with readable("hand"):
        found = yield from _as_part(review_links.links(*_read_hand(request), at), 0, 1)
    return {"progress": 1, "links": found}


def _read_hand(request: Request[HandFields]) -> tuple[Stored, Payoff]:
    stored = Request(request.get("record")).fields
    if stored.get("version") != VERSION:
        raise InputError(f"A stored hand has version {quoted(stored.get('version'))}, not {VERSION}.")
    if stored["tournament"] is None:
        return stored, Payoff(rake=read_room_rake(request)) if request.has("rake") else CHIPS
    return stored, read_payoff(request, stored) if request.has("payouts") else CHIPS


def _as_part(steps: Steps[Answer], done: int, count: int) -> Steps[Answer]:
    """The steps of one task, after `done` of `count`."""
    while True:
        try:
            share = next(steps)
        except StopIteration as end:
            return end.value
        yield min((done + share) / count, _NEARLY_DONE)


def _reviewed(item: object, solving: bool) -> Steps[HandReview]:
    try:
        with readable("hand"):
            request: Request[HandFields] = Request(item)
            stored, payoff = _read_hand(request)
            result = yield from review(stored, payoff, solving=solving, kind=read_kind(request))
            figures = summary(stored, result)
            return {"summary": figures, "complete": result.complete, "decisions": result.decisions}
    except InputError as error:
        empty = summary({"hero": None}, Review(0))
        return {"summary": empty, "complete": True, "decisions": [], "error": str(error)}
