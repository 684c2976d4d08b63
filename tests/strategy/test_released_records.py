"""Decisions after the flop, as the first release's `hands --grade` stored them."""

import json
from pathlib import Path

import pytest

from pycore import api
from pycore.grading.records import grade_of
from pycore.strategy.follower import Follower
from pycore.strategy.situations import situation_of

FLOP, TURN, RIVER = json.loads((Path(__file__).parent / "postflop-decisions-1.json").read_text())


@pytest.mark.parametrize(
    ("record", "grade"),
    [(FLOP, "Correct"), (TURN, "Best"), (RIVER, "Blunder")],
    ids=["flop", "turn", "river"],
)
def test_it_is_graded_dealt_again_and_opened_for_study(record, grade):
    assert grade_of(record)["grade"] == grade
    point = Follower.again(record).point
    assert (point.player, situation_of(point)) == (record["player"], record["situation"])
    assert point.pot / point.setup.big_blind == pytest.approx(record["pot"])
    link = api.call("study.open", {"decision": json.dumps(record)})["fields"]
    assert (link["game"], link["flop"], link["hand"]) == ("cash-6-100", "Ks8c3h", "K9s")


def test_it_is_explained_with_its_own_figures():
    said = next(api.steps("reasons.verdict", {"decision": RIVER}))["why"]
    assert "8.19 bb" in said
