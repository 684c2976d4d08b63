"""Why a verdict is what it is. It is worked out when it is shown, and never stored."""

from collections.abc import Generator, Mapping
from functools import cache
from typing import Any, TypedDict

from pycore.api.grading.fields import readable
from pycore.api.grading.replay import follower_knowing
from pycore.api.request import Request
from pycore.cards.deck import parse_cards
from pycore.cards.equity import check_cards
from pycore.errors import InputError, blame
from pycore.grading.records import is_graded
from pycore.grading.stored import StoredDecision, StoredSpot
from pycore.reasons.evidence import Evidence, evidence_at
from pycore.reasons.wording import why
from pycore.steps import Steps, relay
from pycore.strategy.follower import Follower
from pycore.strategy.strategy import Strategy


class VerdictFields(TypedDict, total=False):
    decision: StoredDecision


class AnyHandFields(TypedDict, total=False):
    """A decision as a stored one has it, and any hand there."""

    spot: StoredSpot
    board: str
    game: object
    hand: str


class Why(TypedDict):
    why: str  # Empty where nothing is known that bears on the decision.


def verdict(request: Request[VerdictFields]) -> Generator[Why, None, Why]:
    """While the decision is solved again, each step has what the record alone can say."""
    record = dict(Request(request.get("decision")).fields)

    @cache
    def from_the_record() -> Why:
        with readable("decision"):
            follower = Follower.again(record) if "spot" in record else None
            return {"why": why(Evidence(record, follower), record["chosen"])}

    with readable("decision"):
        if "spot" not in record or not is_graded(record):
            return from_the_record()
        evidence = yield from relay(_solved_again(record), lambda _: from_the_record())
        return {"why": why(evidence, record["chosen"])}


def hand(request: Request[AnyHandFields]) -> Steps[Why]:
    """Why the solution plays a hand as it does."""
    with blame("hand", "Hand"):
        cards = parse_cards(request.text("hand"))
        if len(cards) != 2:
            raise InputError(f"it needs two cards, not {len(cards)}.")
        check_cards(parse_cards(request.text("board", "")), cards)
    with readable("decision"):
        follower = yield from follower_knowing(request.fields, cards)
    yield from follower.strategy()
    return {"why": why(evidence_at(follower, cards), None)}


def _solved_again(record: Mapping[str, Any]) -> Steps[Evidence]:
    follower = yield from follower_knowing(record, parse_cards(record["hand"]))
    found = yield from follower.strategy()
    return Evidence(record, follower, found if isinstance(found, Strategy) else None)
