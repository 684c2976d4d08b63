"""A stored hand at the table."""

from collections.abc import Generator, Mapping
from typing import Any, TypedDict

from pycore.api.grading.fields import readable
from pycore.api.request import Request
from pycore.api.trainer.drills import follower_before
from pycore.cards.deck import parse_cards
from pycore.errors import InputError
from pycore.grading.stored import StoredDecision
from pycore.steps import Steps
from pycore.strategy.follower import Follower
from pycore.strategy.point import HoleCards
from pycore.strategy.recording import read_move
from pycore.table import scenes as staging
from pycore.table.record import HandRecord
from pycore.trainer.grids import WholeRange, range_grid


class ReplayFields(TypedDict, total=False):
    record: HandRecord


class Replay(TypedDict):
    scenes: list[staging.Scene]


class WholeRangeFields(TypedDict, total=False):
    decision: StoredDecision


def scenes(request: Request[ReplayFields]) -> Replay:
    """Every scene of an imported hand or a trainer's, in order."""
    try:
        return {"scenes": staging.scenes(request.get("record"))}
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError):
        raise InputError("This stored hand is damaged, and cannot be replayed.", "record") from None


def whole_range(request: Request[WholeRangeFields]) -> Generator[float, None, WholeRange]:
    """The whole range's strategy at a decision, solved again if need be."""
    decision = Request(request.get("decision"))
    hand = parse_cards(decision.text("hand"))
    return (yield from range_grid((yield from follower_knowing(decision.fields, hand)), hand))


def follower_knowing(decision: Mapping[str, Any], hand: HoleCards) -> Steps[Follower]:
    """At a stored decision, with the foresight that it was graded with."""
    follower = yield from follower_before(decision)
    spot = Request(decision["spot"])
    with readable("decision"):  # The tree that graded an imported hand had its sizes.
        ahead = [read_move(word) for word in spot.text("ahead").split()] if spot.has("ahead") else []
    return follower.knowing({follower.state.player: hand}, ahead)
