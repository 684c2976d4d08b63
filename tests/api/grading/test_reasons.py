import json
from pathlib import Path

import pytest

import pocketnash  # noqa: F401
from pycore import api
from pycore.cards.deck import parse_cards
from pycore.preflop.solution import ChartSolution
from pycore.strategy import cache
from pycore.strategy.follower import Follower
from pycore.strategy.setup import Setup
from pycore.table.actions import CALLS, CHECKS, FOLDS
from pycore.trainer.hand import regular_table
from tests.reasons.decisions import chart

VERSION_1 = json.loads((Path(__file__).parents[2] / "strategy" / "decision-1.json").read_text())


def why(decision):
    return api.call("reasons.verdict", {"decision": decision})["why"]


def offers(**drill):
    return api.call("trainer.play", drill)["question"]["offers"]


@pytest.mark.parametrize(
    "drill",
    [
        {"drill": "preflop", "seed": 3},
        {"drill": "pushfold", "players": 3, "stack": 8, "payouts": "65, 35"},
        {"drill": "postflop", "flops": "solved", "seed": 1},
    ],
    ids=lambda drill: drill["drill"],
)
def test_a_stored_decision_gets_the_reasons_that_the_trainer_gave_and_does_not_store_them(drill):
    for offer in offers(**drill):
        assert "%" in offer["why"]
        assert offer["why"] not in json.dumps(offer["decision"])
        assert why(offer["decision"]) == offer["why"]


def test_while_a_decision_is_solved_again_its_record_gives_the_price():
    drill = {"drill": "pushfold", "players": 2, "stack": 9, "seat": "BB", "seed": 2}
    (fold, _) = offers(**drill)
    cache.clear()
    first, *_, last = api.steps("reasons.verdict", {"decision": fold["decision"]})
    assert first["why"].startswith("A call needs 44% equity")  # 8 bb into a pot of 18.
    assert last["why"] == fold["why"]


def test_a_decision_of_version_1_is_explained_at_once():
    said = next(api.steps("reasons.verdict", {"decision": VERSION_1}))["why"]
    assert said.startswith(("You have 84% equity", "Raising to 13.2 bb is for value"))
    assert said.endswith("Folding gives up a hand that is worth 16.67 bb.")


def test_a_solution_that_disagrees_with_the_record_is_set_aside():
    decision = offers(drill="preflop", seat="LJ", situation="first in")[0]["decision"]
    fold, opening = decision["options"]
    assert "of the time" in why(decision)
    changed = [fold | {"freq": 0}, opening | {"freq": 1, "ev": 9}]
    assert why(decision | {"options": changed}).endswith("Folding gives up a hand that is worth 9 bb.")
    assert "of the time" not in why(decision | {"options": changed})


def test_the_reply_to_a_rare_move_is_not_solved_for(monkeypatch):
    monkeypatch.setattr(ChartSolution, "_subgame", lambda *_: pytest.fail("solved"))
    follower = chart("cash-6-100")
    for size in (2500, 7500):
        follower = follower.after(follower.point.wager(size))
    record = follower.record(parse_cards("5s3c"), follower.point.wager(100_000))
    assert why(record).endswith("risks 100 bb to win 11.5 bb, so as a pure bluff it needs 90% folds.")


def test_a_clear_fold_at_a_real_table_is_explained_by_the_chart_that_graded_it(monkeypatch):
    monkeypatch.setattr("pycore.strategy.tables._solve", lambda *_: pytest.fail("solved"))
    hand, table = parse_cards("7c2d"), regular_table([100, 130, 2, 210, 2, 100])
    follower = Follower.start(Setup(table, any_size=True))
    record = follower.knowing({follower.state.player: hand}).playing(FOLDS).record(hand, FOLDS)
    assert record["notes"][0].startswith("A clear fold")
    assert "of the hands from this seat" in why(record)
    assert api.call("replay.range", {"decision": record})["grid"]


def test_a_mix_against_an_all_in_is_not_put_down_to_disguise():
    follower = chart("final-table")
    for move in (FOLDS, FOLDS, FOLDS, 2000, FOLDS, CALLS, 16_000, FOLDS):
        follower = follower.after(follower.point.wager(move) if isinstance(move, int) else move)
    assert why(follower.record(parse_cards("QhQd"), CALLS)).endswith("mixes calling and going all in.")


def three_way_flop():
    follower = chart("cash-6-100")
    for move in (FOLDS, FOLDS, follower.point.wager(2500), CALLS, FOLDS, CALLS):
        follower = follower.after(move)
    return follower.next_street(parse_cards("Kh8c3d"))


def test_without_a_solution_only_the_table_and_the_guess_are_told():
    flop, hand = three_way_flop(), parse_cards("KsQs")
    checking = flop.record(hand, CHECKS)
    assert checking["source"] == "thumb"
    assert why(checking).startswith("Against 2 random hands you have about")
    calling = flop.after(flop.point.wager(4000)).record(hand, CALLS)
    assert why(calling).startswith("A call needs 25% equity, and on a rough guess")
    odds = "A call costs 4 bb to win 12 bb, so in chips it needs 25% equity."
    assert why(calling | {"source": "none"}) == odds
    # Of 1,081 hands, 6 overpairs, 7 sets, 21 two pairs and 8 better kickers win, and 6 tie.
    assert why(checking | {"source": "none"}) == "Your top pair beats 96% of all possible hands."


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("reasons.verdict", {"decision": {"source": "exact"}}, "damaged"),
        ("reasons.verdict", {"decision": VERSION_1 | {"spot": {}}}, "cannot be dealt again"),
    ],
)
def test_bad_input_is_named(name, fields, message):
    with pytest.raises(api.InputError, match=message):
        api.call(name, fields)
