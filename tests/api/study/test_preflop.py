"""What stands beside a decision before the flop, and the way there from a graded one."""

import json

import pytest

import pocketnash  # noqa: F401
from pycore import api

FACING = {"game": "cash-6-100", "line": "f f f r f"}
SIX = {"big_blind": 100, "stacks": [10000] * 6, "first": 2, "blinds": [50, 100]}


def opened(line, board="", spot=SIX, **more):
    decision = {"spot": spot | {"line": line}, "board": board, "hand": "7c6c"} | more
    return api.call("study.open", {"decision": json.dumps(decision)})["fields"]


def test_the_kinds_of_hand_add_up_to_the_range():
    kinds, actions = api.call("study.preflop", FACING)["kinds"], api.call("preflop.node", FACING)["actions"]
    assert (
        len({name for kind in kinds for name in kind["hands"]}) == sum(len(k["hands"]) for k in kinds) == 169
    )
    for index, action in enumerate(actions):
        total = sum(kind["share"] * kind["freq"][index] for kind in kinds)
        assert total == pytest.approx(action["percent"] / 100, abs=0.002)


def test_the_ranges_equity_is_the_calculators_and_two_share_the_pot():
    blind, button = api.call("study.preflop", FACING)["ranges"]
    opens = api.call("preflop.node", FACING)["ranges"][0]["text"]
    counted = api.call("equity.calculate", {"ranges": ["random", opens]})["players"]
    assert [blind["equity"], button["equity"]] == pytest.approx([one["equity"] for one in counted], abs=0.002)
    assert (blind["combos"], blind["ev"] + button["ev"]) == (1326, pytest.approx(4, abs=0.002))


def test_an_ace_blocks_the_calls_of_a_raise_and_a_deuce_its_folds():
    (found,) = api.call("study.preflop", {"game": "cash-6-100", "line": "f f f", "blockers": True})[
        "blockers"
    ]
    folds = [
        api.call("preflop.node", {"line": line})["actions"][0]["percent"] for line in ("f f f r", "f f f r f")
    ]
    assert found["overall"] == pytest.approx(folds[0] * folds[1] / 1e4, abs=1e-3)
    assert found["cards"]["As"] == found["cards"]["Ad"] > found["overall"] > found["cards"]["2c"]


def test_a_decision_is_filed_as_an_imported_hands_is():
    assert api.call("study.preflop", FACING)["own"] == {"spot": "BTN raise,BB"}
    assert api.call("study.preflop", {"game": "spin-2-12", "line": "call"})["own"] == {
        "spot": "HU SB call,BB"
    }


def test_a_decision_near_a_chart_opens_in_it_with_its_sizes_as_shares_of_the_pot():
    assert opened("f f f r250 f") == {
        "game": "cash-6-100",
        "line": "fold,fold,fold,raise,fold",
        "hand": "76s",
    }
    fields = opened("f f f r240 f c / x b265 c / x", "Ks9d4c2h", SIX | {"ahead": "x b265 c x b1060 f"})
    assert (fields["game"], fields["flop"]) == ("cash-6-100", "Ks9d4c")
    assert fields["post"] == "check,bet:2.75,call,2h,check"
    assert fields["ahead"] == f"{fields['post']},bet:11,fold"
    assert opened("f f f r250 f c / x x /", "Ks9d4c2h")["post"] == "check,check,2h"


def test_any_other_table_opens_as_the_players_own():
    spot = {
        "big_blind": 100,
        "stacks": [900, 2200, 1500],
        "first": 2,
        "blinds": [40, 100],
        "payouts": [65, 35],
    }
    fields = opened("r230", spot=spot)
    assert fields == {
        "stacks": "15;9;22",
        "sb": "0.4",
        "payouts": "65; 35",
        "line": fields["line"],
        "hand": "76s",
    }
    assert next(api.steps("preflop.explore", fields))["story"] == "BTN opens to 2.3"


@pytest.mark.parametrize(
    ("posts", "why"),
    [
        ({"blinds": [50, 100, 0, 0, 100]}, "CO posted a blind out of turn"),
        ({"blinds": [50, 100, 0, 0, 0, 200], "first": 0}, "BTN posted a blind out of turn"),
        ({"dead": [0, 0, 0, 0, 0, 100]}, "BTN posted dead chips"),
        ({"antes": [10, 10, 10, 0, 10, 10]}, "HJ paid less than the ante"),
        ({"blinds": [100], "first": 1}, "nobody posted the small blind"),
    ],
)
def test_a_table_that_the_screen_cannot_hold_is_not_passed_off_as_another(posts, why):
    with pytest.raises(api.InputError, match=why):
        opened("", spot=SIX | {"payouts": [65, 35]} | posts)


def test_straddles_and_a_tenth_seat_that_has_folded_open():
    assert opened("f", spot=SIX | {"blinds": [50, 100, 200, 400], "first": 4})["straddle"] == "2; 4"
    ten = SIX | {"stacks": [3000] * 10, "payouts": [65, 35]}
    fields = opened("f r200", spot=ten)
    assert (fields["stacks"].count("30"), fields["field"], fields["line"]) == (9, "30", "raise")
    with pytest.raises(api.InputError, match="has 9 seats"):
        opened("r200", spot=ten)


def test_a_drills_own_game_is_kept():
    game = {"game": "cash-6-100", "lock": "=raise 100%"}
    assert opened("r250", game=game) == game | {"line": "raise", "hand": "76s"}


@pytest.mark.parametrize("text", ['{"spot":{"big', "[]", '{"spot":{},"hand":"AsKs"}'])
def test_a_damaged_link_says_so(text):
    with pytest.raises(api.InputError, match="cut short"):
        api.call("study.open", {"decision": text})
