"""A grade belongs to the decision that was really faced. Otherwise there is none, and the reason is true."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pycore import api
from pycore.cards.combos import CLASS_COUNT
from pycore.cards.deck import format_cards
from pycore.grading.constants import SCALES
from pycore.grading.records import decision_of, grade_of, is_graded, label
from pycore.grading.score import counts
from pycore.hands.summary import ev_loss
from pycore.payoffs.icm import Prizes
from pycore.postflop.engine.kinds import REAL_SIZE, measured_kinds
from pycore.strategy.advice import from_strategy
from pycore.strategy.recording import read_move
from tests.api.hands.test_review import hand, reviewed
from tests.strategy.test_follower import ACES, RAGS, likeliest, on_library_flop, recorded, seated

CASES = Path(__file__).parent / "cases"


def case(name, **fields):
    (record,) = api.call("hands.read", {"text": (CASES / name).read_text()})["hands"]
    return reviewed(record, **fields)


def assert_ungraded(record, missing):
    assert record["reason"].startswith(f"The {missing}")
    assert not is_graded(record)
    assert not counts(decision_of(record))
    assert ev_loss(record) == 0
    for scale in SCALES:
        assert [grade_of(record, scale)[key] for key in ("grade", "ev_loss", "score")] == [None] * 3
    assert api.call("grading.decision", record)["grade"] is None


@pytest.mark.parametrize(
    ("name", "fields", "played", "grades"),
    [
        ("jam-100bb-72o.txt", {}, "All-in", {"Blunder"}),
        ("open-to-25.txt", {}, "Raise to 25", {"Blunder"}),
        ("call-100bb-72o.txt", {}, "Call", {"Blunder"}),
        ("heads-up-open.txt", {}, "Raise to 2.5", {"Best", "Correct"}),
        ("satellite-17bb.txt", {"payouts": [100, 100, 100]}, "Fold", {"Best"}),
    ],
)
def test_each_known_case_gets_its_right_answer(name, fields, played, grades):
    (decision,) = case(name, **fields)["decisions"]
    assert label(decision_of(decision).played) == played
    assert grade_of(decision)["grade"] in grades


@pytest.mark.parametrize(("name", "risked"), [("jam-100bb-72o.txt", 100), ("open-to-25.txt", 25)])
def test_a_size_that_the_menu_lacks_has_its_own_loss(name, risked):
    (decision,) = case(name)["decisions"]
    _, usual, own = decision["options"]
    assert (usual["size"], own["size"]) == (2.5, risked)
    assert -risked < own["ev"] < usual["ev"] - 1


def test_calling_on_a_satellites_bubble_costs_a_tenth_of_the_pool():
    (decision,) = case("satellite-17bb.txt", payouts=[100, 100, 100])["decisions"]
    assert decision["options"][1]["ev"] / sum([17, 17, 2, 17]) == pytest.approx(-0.10, abs=0.02)


@pytest.mark.parametrize(
    ("name", "fields"), [("knockout-call.txt", {}), ("satellite-17bb.txt", {"kind": "satellite"})]
)
def test_a_knockout_and_a_satellite_ask_for_their_payouts(name, fields):
    assert_ungraded(case(name, **fields)["decisions"][-1], "payoff")


def test_a_knockout_is_graded_once_its_payouts_are_given():
    (call,) = case("knockout-call.txt", payouts=[65, 35], bounties="fixed")["decisions"]
    assert grade_of(call)["grade"] == "Best"


def test_ten_players_are_too_many_until_one_has_folded():
    assert_ungraded(seated([100] * 10).record(ACES, read_move("f")), "seats")
    assert is_graded(seated([100] * 10, "f").record(ACES, read_move("f")))


def test_a_flop_size_that_the_library_lacks_is_searched_and_the_hand_stays_graded():
    record = hand(
        "d dh p6 AdKd, p3 f, p4 f, p5 f, p6 cbr 2.5, p1 f, p2 cc, d db Ks7h3d, p2 cc, p6 cbr 2.75, p2 cc, "
        "d db 2c, p2 cc, p6 cbr 8.25, p2 f",
        hero=5,
    )
    _, flop, turn = reviewed(record)["decisions"]
    assert (flop["source"], flop["chosen"], turn["source"]) == ("engine", "bet 2.75", "exact")
    assert [option.get("size") for option in flop["options"]] == [None, 1.8, 2.75]
    assert "in pots with an unusual bet size, measured on" in flop["notes"][0]
    assert flop["source_loss_pct"] == pytest.approx(measured_kinds()[REAL_SIZE].loss_pct, abs=0.01)
    assert grade_of(flop)["grade"] in ("Best", "Correct")
    whole_range = api.call("replay.range", {"decision": flop})["grid"]["actions"]
    assert [action["size"] for action in whole_range] == [None, 1.8, 2.75]


def test_whoever_faces_the_trees_last_raise_can_raise_again():
    record = hand(
        "d dh p6 9c9d, p3 f, p4 f, p5 f, p6 cbr 2.5, p1 f, p2 cc, d db Ks9s2d, p2 cc, p6 cbr 1.8, p2 cc, "
        "d db 3h, p2 cc, p6 cbr 3, p2 cbr 10.55, p6 f",
        hero=5,
    )
    options = reviewed(record)["decisions"][-1]["options"]
    assert [option.get("size") for option in options[2:]] == [25.65, 95.7]


@pytest.mark.parametrize(
    ("line", "source"),
    [("x b1900", "exact"), ("x b2750", "engine"), ("x b1800 r3600 r5400 r7200 r9000", "engine")],
)
def test_a_flop_call_is_valued_at_its_real_price(line, source, monkeypatch):
    monkeypatch.setattr("pycore.strategy.postflop.flop.REAL_SIZE_ITERATIONS", 5)
    follower = on_library_flop(line)
    advice = follower.advice(likeliest(on_library_flop("x" * (follower.state.actor == 5))))
    assert (advice.strategy.source, advice.strategy.missing) == (source, "")
    assert source == "exact" or advice.strategy.scale == pytest.approx(1)


def test_the_totals_keep_the_count_of_mild_grades():
    totals = api.call("review.totals", {"hands": [case("open-to-25.txt")]})
    assert [street["mild"] for street in totals["streets"]] == [0] * 4


def test_a_single_prize_is_played_for_as_chips_are():
    assert is_graded(seated([100] * 6, prizes=Prizes((100,))).record(ACES, read_move("f")))


def test_a_near_size_keeps_its_own_amount():
    table = seated([100] * 6, "f f f", any_size=True)
    same, near = (recorded(table, ACES, move) for move in ("r2600", "r3000"))
    assert same["notes"][-1] == "Valued as the model's raise to 2.5."
    for record, size in (same, 2.6), (near, 3):
        assert [option.get("size") for option in record["options"]] == [None, size]
        assert {grade_of(record, scale)["level"] for scale in SCALES} == {0}
    assert near["options"][1]["ev"] != same["options"][1]["ev"]


@pytest.mark.parametrize("stack", [14, 17, 23, 35, 49])
def test_folding_to_an_all_in_never_loses_more_than_the_pot(stack):
    for line in ("f f f", "f f f r2100 f"):
        follower = seated([stack] * 6, f"{line} r{1000 * stack - 125}", ante=125)
        assert ev_loss(record := follower.record(ACES, read_move("f"))) <= record["pot"]


@pytest.mark.parametrize(
    ("freq", "loss", "answers"), [(0.1, 0.021, False), (0.09, 0.5, True), (0.5, 0.02, True)]
)
def test_a_source_that_contradicts_its_own_evs_has_not_answered(freq, loss, answers):
    follower = seated([100] * 6)
    strategy, ones = follower.advice(ACES).strategy, np.ones(CLASS_COUNT)
    strategy = replace(strategy, freq=np.outer([freq, 1 - freq], ones), evs=np.outer([0, 1.5 * loss], ones))
    assert (from_strategy(follower.point, strategy, ACES).source == "chart") == answers


def test_a_move_that_is_never_made_says_at_once_that_it_leaves_the_tree():
    first_in = seated([100] * 6)
    assert first_in.record(RAGS, read_move("r2500"))["leaves_tree"]
    assert "leaves_tree" not in first_in.record(ACES, read_move("r2500"))
    assert "leaves_tree" not in first_in.record(ACES, read_move("f"))
    later = seated([100] * 6, "r2500 r7500 f f f f")
    later.advice(RAGS)
    record = later.record(RAGS, read_move("c"))
    assert (record["off_tree"], ev_loss(record), grade_of(record)["grade"]) == (True, 0, None)
    assert record["options"][1]["ev"] < 0


def test_a_stored_decision_that_was_capped_as_mild_has_no_grade():
    record = seated([100] * 6).record(ACES, read_move("f")) | {"mild": True, "reason": "The old cap"}
    assert_ungraded(record, "old cap")


def test_a_verdicts_equity_is_that_of_the_calculator_that_it_links_to():
    flop = on_library_flop("x b1800")
    held, board = (format_cards(cards) for cards in (likeliest(flop), flop.board))
    for actions in (
        "d dh p2 KhQh, p3 f, p4 f, p5 cbr 2.5, p6 cc, p1 f, p2 cbr 13.5, p5 f, p6 f",
        f"d dh p2 {held}, p3 f, p4 f, p5 f, p6 cbr 2.5, p1 f, p2 cc, d db {board}, p2 cc, p6 cbr 1.8, p2 f",
    ):
        record = hand(actions, hero=1)
        decision = reviewed(record)["decisions"][-1]
        links = api.call("review.links", {"record": record, "at": decision["at"]})["links"]
        fields = next(link["fields"] for link in links if link["tool"] == "tools/equity/")
        request = {"ranges": [fields["p1"], fields["p2"]], "board": fields["board"]}
        assert is_graded(decision)
        assert "p3" not in fields
        assert api.call("equity.calculate", request)["players"][0]["equity"] == pytest.approx(
            decision["strength"], abs=0.001
        )
