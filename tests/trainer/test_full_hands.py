"""Hands played to the river in any game. Oracles: PokerKit, the game's own solution, and sums by hand."""

import numpy as np
import pytest

from pycore import api
from pycore.cards.combos import COMBO_CLASS, COMBO_INDEX
from pycore.errors import InputError
from pycore.grading.decision import SOLVED
from pycore.payoffs.icm import icm
from pycore.steps import finish
from pycore.strategy.strategy import Missing
from pycore.strategy.tables import solution_of
from pycore.trainer.difficulty import standard_hands
from pycore.trainer.play import WATCH, Play
from pycore.trainer.pots import library_pots
from pycore.trainer.questions import view_of
from pycore.trainer.setups import HANDS_IN_A_SEAT
from tests.trainer.playing import drill, referee

SHORT = {"stacks": "12, 12", "rake": "5%", "rake_cap": "1"}  # Solved at once, and with small trees.
BUBBLE = {"stacks": "14, 9, 11", "payouts": "65, 35"}


def turn(seed=0, choices=(), **fields):
    return api.call("trainer.play", {"drill": "full"} | fields | {"seed": seed, "choices": list(choices)})


def first_decision(view):
    return view["question"]["offers"][0]["decision"]


@pytest.mark.parametrize(
    ("game", "seats", "stakes"),
    [
        ("cash-6-100-rake-4", 6, "Rake 5%, up to 4 bb"),
        ("mtt-9-40", 9, "Big-blind ante 1 bb"),
        ("cash-2-100", 2, ""),
        ("bubble", 8, "19 left, 18 paid · Prizes 2,500 / 1,700 / 1,200 / … / 180 · Big-blind ante"),
        ("final-table", 9, "Prizes 3,000 / 2,100 / 1,500 / 1,080 / 780 / 570 / 420 / 310 / 240"),
    ],
)
def test_any_shipped_game_is_dealt_at_its_own_table(game, seats, stakes):
    view = turn(stack=game)
    assert (len(view["record"]["players"]), first_decision(view)["source"]) == (seats, "chart")
    assert view["stakes"].startswith(stakes)
    assert view["record"]["drill"] == {"drill": "full", "stack": game, "level": "casual"}


def test_the_winner_pays_the_rake_up_to_its_cap_and_only_where_a_flop_is_dealt():
    shove = {"drill": "line", "preflop": "all-in", **SHORT}
    record = turn(0, ["call"], **shove)["record"]
    assert (record["rake"], sum(player["net"] for player in record["players"])) == (1, -1)
    record = turn(0, ["fold"], **shove)["record"]
    assert ("rake" in record, sorted(player["net"] for player in record["players"])) == (False, [-1, 1])
    record = turn(0, ["fold"], drill="line", preflop="call,check", line="bet:1", **SHORT)["record"]
    assert (record["rake"], sum(player["won"] for player in record["players"])) == (0.1, 1.9)


def test_a_hand_for_prizes_ends_with_what_it_did_to_the_prize_equity():
    view = turn(0, ["call"], drill="line", preflop="all-in,fold", **BUBBLE)
    players, hero = view["record"]["players"], view["record"]["hero"]
    before, after = ([one["stack"] + part * one["net"] for one in players] for part in (0, 1))
    gain = icm(after, [65, 35])[hero] - icm(before, [65, 35])[hero]
    told = view["ending"].split(": ")[1].split()[0].replace("−", "-")
    assert float(told) == pytest.approx(gain, abs=0.06)


def test_every_opponent_has_the_leak_and_the_seat_moves_on_after_a_while():
    fields = {"stack": "spin-3-10", "opponents": "tight"}
    views = [turn(5 + place, place=place, **fields) for place in (0, HANDS_IN_A_SEAT - 1, HANDS_IN_A_SEAT)]
    seats = [first_decision(view)["seat"] for view in views]
    assert seats[0] == seats[1] != seats[2]
    assert views[0]["stakes"] == "Against tight players"
    assert views[0]["record"]["title"] == "Spin, 3 seats, 10 bb, v tight players"
    assert "best reply to the opponents' leak" in first_decision(views[0])["notes"][-1]


def test_a_leaky_opponents_range_carries_on_after_the_flop():
    fields = {"stacks": "20, 20", "preflop": "raise,call", "board": "Ks9s4c", "line": "check"}
    sound, loose = (drill(drill="line", **fields, **more) for more in ({}, {"styles": "BB=calls"}))
    called = [finish(solution_of(one.spot.game)).ranges(one.spot)[1] for one in (sound, loose)]
    assert called[1].sum() > called[0].sum()
    game = Play(loose, 0)
    hand = finish(game.deal())
    flop = hand.follower.memos[2].found
    free = np.flatnonzero(flop.range)
    np.testing.assert_allclose(flop.range[free], called[1][COMBO_CLASS][free], atol=0.011)
    assert "the leak brings to the flop" in game.decision(hand, "check")["notes"][-1]


def test_a_folded_hand_is_watched_to_its_end_with_its_cards_face_up():
    fields = {"drill": "line", "stack": "spin-3-15", "preflop": ""}
    for seed in range(4):
        choices, view = ["fold"], turn(seed, ["fold"], **fields)
        actions = view["record"]["actions"]
        assert (view["can_watch"], view["ending"]) == (True, "You fold.")
        while view["can_watch"]:
            choices.append(WATCH)
            view = turn(seed, choices, **fields)
            assert view["question"] is None
            assert all(
                seat["cards"] for scene in view["scenes"] for seat in scene["seats"] if not seat["folded"]
            )
        assert view["record"]["actions"][: len(actions)] == actions
        assert "wins" in view["scenes"][-1]["caption"]
        game = Play(drill(**fields), seed)
        hand = finish(game.deal())
        for choice in choices:
            hand = finish(game.choose(hand, choice))
        referee(hand)


def test_only_a_player_who_has_folded_can_watch():
    with pytest.raises(InputError, match='"watch" is not one of'):
        turn(0, [WATCH])


def is_picked(game, hand):
    picked = standard_hands(game.advice(hand), hand.state.pot / hand.big_blind, hand.street)
    return picked[COMBO_INDEX[hand.cards[hand.hero]]]


def test_standard_asks_a_later_decision_only_if_it_is_close_or_surprising():
    turned = drill(drill="line", spot="40bb-btn-sb-3bet", board="Ks9s4c2h7d", line="check,check,check,check")
    seen = set()
    for seed in range(30):
        standard = Play(turned, seed, standard=True)
        dealt = finish(standard.deal())
        casual, asked = (finish(game.choose(dealt, "check")) for game in (Play(turned, seed), standard))
        if casual.state.actor == casual.hero and standard.advice(casual).source in SOLVED:
            picked = is_picked(standard, casual)
            assert (asked.rows == casual.rows, asked.skipped[:1]) == (
                picked,
                (len(casual.rows),) * (not picked),
            )
            seen.add(bool(picked))
    assert seen == {True, False}


def test_a_full_hand_of_standard_may_start_on_the_flop_with_its_clear_moves_made():
    games = (Play(drill(drill="full", stack=100, seat="BTN"), seed, standard=True) for seed in range(60))
    game, hand = next((game, hand) for game in games if (hand := finish(game.deal())).board)
    assert is_picked(game, hand)
    assert view_of(game, hand, None, {})["skipped"].startswith("Clear, so played for you: preflop ")


def test_a_line_seats_the_player_at_its_decision_on_any_street():
    view = turn(drill="line", game="mtt-9-20", preflop="fold,raise,fold")
    assert (first_decision(view)["seat"], first_decision(view)["situation"]) == ("LJ", "facing an open")
    fields = {"drill": "line", "preflop": "raise,call", "line": "check,check,2h,bet:2", **SHORT}
    view = turn(board="Ks 9s 4c", **fields)
    decision = first_decision(view)
    assert (decision["board"], decision["situation"], decision["pot"]) == ("Ks9s4c2h", "facing a bet", 6)
    assert turn(**view["record"]["drill"])["question"] == view["question"]


def test_a_line_without_its_board_deals_a_new_one_each_time():
    views = (turn(seed, drill="line", preflop="raise,call", **SHORT) for seed in range(2))
    assert len({first_decision(view)["board"] for view in views}) == 2


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"preflop": "fold"}, "the hand is over there"),
        ({"preflop": "check"}, 'Preflop: SB has no action "check"'),
        ({"preflop": "raise", "line": "check"}, "before the flop has not ended"),
        ({"preflop": "raise,call", "line": "call"}, "Line: BB cannot call there"),
        ({"preflop": "raise,call", "line": "shout"}, 'Line: "shout" is not an action'),
        ({"preflop": "raise,call", "board": "KsKs4c"}, "Board: "),
        ({"preflop": "raise,call", "board": "Ks4c"}, "Board: give three"),
        ({"preflop": "raise", "styles": "BB=calls"}, "a ready-made opponent has that seat"),
    ],
)
def test_a_line_without_a_decision_to_train_says_why(fields, message):
    with pytest.raises(InputError, match=message):
        turn(drill="line", **SHORT | fields)


@pytest.mark.parametrize(
    ("fields", "raises"),
    [
        ({"stack": "spin-2-15", "spot": "limped"}, 0),
        ({"stack": "cash-6-100-rake-4", "spot": "4bet"}, 3),
        ({"stack": "final-table", "spot": "raised"}, 1),
    ],
)
def test_a_pot_of_any_game_is_graded_after_the_flop_and_comes_back(fields, raises):
    view = turn(drill="postflop", seat="oop", **fields)
    decision = first_decision(view)
    assert [kind for _, _, kind, _ in view["record"]["actions"]].count("raise") == raises
    assert decision["source"] in ("exact", "engine")
    stored = {"record": view["record"], "decision": decision, "at": view["question"]["at"]}
    again = turn(drill="again", same=True, **stored)
    assert (first_decision(again), again["record"]["drill"]) == (decision, view["record"]["drill"])
    assert api.call("replay.range", {"decision": decision})["grid"]


def test_a_drill_from_the_turn_says_so_if_no_flop_can_be_solved(monkeypatch):
    def refuse(*_):
        raise Missing("This flop is too large.")

    monkeypatch.setattr("pycore.strategy.postflop.flop._work_out", refuse)
    with pytest.raises(InputError, match=r"as far as that decision\. .*This flop is too large"):
        turn(drill="postflop", stack="spin-2-8", spot="limped", street="turn")


def test_a_leak_from_full_hands_of_any_depth_is_drilled_in_the_librarys_spots():
    assert drill(drill="leak", street="flop", stack="any").pots == library_pots()


def test_a_wait_names_its_street_and_shows_the_table_so_far():
    request = {"drill": "line", "preflop": "raise", "seed": 77, "choices": ["call"], **SHORT}
    *steps, view = api.steps("trainer.play", request)
    last = [step for step in steps if step["doing"] == "Solving the flop"][-1]
    assert last["scene"]["board"] == view["scenes"][last["passed"]]["board"] == view["record"]["boards"][0]
