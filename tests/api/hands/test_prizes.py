"""Payouts, the players left and bounties, given at one hand for its whole tournament."""

import pytest

from pycore import api
from pycore.errors import InputError
from pycore.grading.records import grade_of
from tests.api.hands.test_review import hand, reviewed
from tests.strategy.test_real_decision import CASES

WALK = "p3 f, p1 f"
BUST = "d dh p2 AhAd, d dh p3 KsKc, p3 cbr 10, p1 f, p2 cc, d db Qd8h3s, d db 4c, d db 9d"


def played(*hands):
    """Numbered from 8, so that the order is not that of text."""
    return [
        hand(actions, stacks, tournament="7", id=f"{number}", key=f"{number}")
        for number, (actions, stacks) in enumerate(hands, 8)
    ]


def fields(hands, at, **typed):
    request = {"record": hands[at], "hands": hands[::-1], "payouts": "50 30 20", **typed}
    return {one.pop("key"): one for one in api.call("hands.payouts", request)["fields"]}


def test_one_table_has_its_payouts_from_the_first_hand_that_held_every_chip():
    hands = played((WALK, (9, 9, 9)), (WALK, (20, 20, 20)), (WALK, (10, 20, 30)), (WALK, (5, 25, 30)))
    assert fields(hands, 2) == {"9": {}, "10": {}, "11": {}}


def test_the_players_left_fall_with_each_bust_until_one_table_has_the_chips():
    hands = played((WALK, (20, 30, 10)), (BUST, (20, 30, 10)), (WALK, (20, 40, 35)), (WALK, (60, 70, 70)))
    assert fields(hands, 1, players_left="10", average="20 bb") == {
        "9": {"players_left": "10", "average": "20"},
        "10": {"players_left": "9", "average": "22.22"},
        "11": {},
    }


def test_hands_imported_later_get_what_they_would_have_had_from_the_start():
    hands = played((WALK, (20, 30, 10)), (BUST, (20, 30, 10)), (WALK, (20, 40, 35)), (WALK, (60, 70, 70)))
    expected = fields(hands, 1, players_left="10", average="20 bb")
    given = [{"record": hands[1], "payouts": [50, 30, 20], **expected.pop("9")}]
    heirs = api.call("hands.inherit", {"given": given, "hands": [hands[3], hands[0], hands[2]]})["heirs"]
    assert heirs == {"9": [{"key": key, **field} for key, field in expected.items()]}


def test_a_hand_imported_later_follows_the_last_one_before_it_that_was_given_prizes():
    hands = played(*[(WALK, (20, 30, 10))] * 5)
    given = [{"record": hands[1], "payouts": [50, 30, 20]}, {"record": hands[3], "payouts": [65, 35]}]
    heirs = api.call("hands.inherit", {"given": given, "hands": hands[::2]})["heirs"]
    assert heirs == {"9": [{"key": "8"}, {"key": "10"}], "11": [{"key": "12"}]}


def test_the_calculator_gets_the_other_tables():
    [record] = played((BUST, (20, 30, 10)))
    request = {"record": record, "payouts": [50, 30, 20], "players_left": "9", "average": "22.22"}
    link = api.call("review.links", request)["links"][0]["fields"]
    assert (link["players_left"], link["average"]) == ("9", "22.22")


def test_a_bounty_that_the_history_lacks_is_asked_for_and_counts_and_is_shared():
    [record] = api.call("hands.read", {"text": (CASES / "knockout-call.txt").read_text()})["hands"]
    head = max([player.pop("bounty") for player in record["players"]])
    prizes = {"payouts": [65, 35], "bounties": "fixed", "kind": "knockout"}
    with pytest.raises(InputError, match="Give its amount"):
        api.call("hands.payouts", {"record": record, **prizes})
    [unknown] = api.call("review.hands", {"hands": [{"record": record, **prizes}]})["hands"]
    assert (unknown["decisions"], "Give its amount" in unknown["error"]) == ([], True)
    without = reviewed(record, payouts=prizes["payouts"])["decisions"][0]
    paid = reviewed(record, **prizes, bounty=head)["decisions"][0]
    assert (grade_of(without)["right"], grade_of(paid)["grade"]) == (False, "Best")
    link = api.call("hands.share", {"record": record, **prizes, "bounty": head})
    assert api.call("hands.shared", link)["bounty"] == head
