"""Why a verdict is what it is. It is worked out when it is shown, and never stored."""

from collections.abc import Generator, Mapping
from functools import cache
from typing import Any, TypedDict

from pycore.api.grading.fields import readable
from pycore.api.grading.replay import follower_knowing
from pycore.api.request import Request
from pycore.cards.deck import parse_cards
from pycore.grading.records import is_graded
from pycore.grading.stored import StoredDecision
from pycore.reasons.evidence import Evidence
from pycore.reasons.wording import why
from pycore.steps import Steps, relay
from pycore.strategy.follower import Follower
from pycore.strategy.strategy import Strategy


class VerdictFields(TypedDict, total=False):
    decision: StoredDecision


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


def _solved_again(record: Mapping[str, Any]) -> Steps[Evidence]:
    follower = yield from follower_knowing(record, parse_cards(record["hand"]))
    found = yield from follower.strategy()
    return Evidence(record, follower, found if isinstance(found, Strategy) else None)
