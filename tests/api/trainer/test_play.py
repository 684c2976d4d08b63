"""Dealing and play. Oracles: PokerKit for the rules, and the charts and solves for what is dealt."""

import base64
import json
from collections import Counter
from itertools import islice
from math import comb
from pathlib import Path
from random import Random

import numpy as np
import pytest

from pycore import api
from pycore.api import InputError
from pycore.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBO_INDEX
from pycore.cards.deck import parse_cards
from pycore.cards.texture import texture
from pycore.grading import constants as c
from pycore.grading import topics
from pycore.preflop.charts.shipped import load_six_max
from pycore.steps import finish
from pycore.strategy import cache
from pycore.strategy.postflop.pots import library
from pycore.table.seats import SIX_MAX
from pycore.trainer import simulate
from pycore.trainer.difficulty import against_intuition, close
from pycore.trainer.drills import Preflop
from pycore.trainer.flops import ENOUGH_FLOPS, TEXTURES, deal_flop
from pycore.trainer.play import Play
from tests.api.solver.spots import POLAR
from tests.trainer.playing import drill, reckless, referee


def turn(seed=0, choices=(), **fields):
    return api.call("trainer.play", {"flops": "solved"} | fields | {"seed": seed, "choices": list(choices)})


def class_of(cards):
    return CLASS_NAMES[COMBO_CLASS[COMBO_INDEX[cards]]]


@pytest.mark.parametrize(
    ("fields", "count"),
    [
        ({"drill": "full", "stack": 25}, 10),
        ({"drill": "preflop", "stack": "any"}, 100),
        ({"drill": "postflop", "spot": "40bb-btn-sb-3bet", "flops": "solved"}, 6),
        ({"drill": "pushfold", "stacks": [4, 12, 7, 9], "bb_ante": 1, "rounds": 100}, 60),
        ({"drill": "pushfold", "players": 2, "stack": 8}, 30),
    ],
)
def test_random_hands_are_legal_and_pay_what_pokerkit_pays(fields, count):
    """So many hands, and more until one has been shown down."""
    has_shown_down = False
    for number, (hand, _) in enumerate(islice(simulate.hands(drill(**fields), reckless), 5 * count), 1):
        referee(hand)
        has_shown_down |= hand.state.is_over and len(hand.state.live) > 1
        if has_shown_down and number >= count:
            break
    assert has_shown_down


@pytest.mark.parametrize("seat", SIX_MAX)
def test_full_hands_seat_the_player_as_the_charts_name_seats(seat):
    [scene] = turn(drill="full", seat=seat)["scenes"]
    assert scene["seats"][scene["hero"]]["position"] == seat


class PlayedOn(Preflop):
    preflop_only = False


def test_multiway_pots_play_on_by_rules_of_thumb_and_say_so():
    def sees_the_flop(options, strength, street, random):
        calls = [option.id for option in options if option.action in ("check", "call")]
        return (calls or ["fold"])[0]

    later = []
    for hand, made in islice(
        simulate.hands(PlayedOn([load_six_max(100)], "BB", topics.SQUEEZE), sees_the_flop), 3
    ):
        referee(hand)
        later += [decision for decision in made if "opponents" in decision and not decision.get("off_tree")]
    assert {decision["source"] for decision in later} == {"thumb"}
    assert all("players are in the pot" in decision["reason"] for decision in later)


def test_the_seed_and_the_choices_fix_the_hand():
    first = turn(7, drill="preflop")
    choices = [first["question"]["offers"][-1]["id"]]
    later = turn(7, choices, drill="preflop")
    cache.clear()
    assert turn(7, choices, drill="preflop") == later
    assert turn(8, drill="preflop")["record"]["players"] != first["record"]["players"]


def test_opponents_cards_and_the_runout_are_not_sent_before_the_end():
    record = turn(3, drill="postflop")["record"]
    assert [index for index, player in enumerate(record["players"]) if "cards" in player] == [record["hero"]]
    assert len(parse_cards(record["boards"][0])) == 3


@pytest.mark.parametrize("situation", topics.PREFLOP_SITUATIONS)
def test_a_preflop_leak_deals_its_situation_and_a_graded_hand(situation):
    leak = drill(drill="leak", street="preflop", situation=situation)
    firsts = [made[0] for _, made in islice(simulate.hands(leak, simulate.follows_the_solver), 8)]
    assert {(first["situation"], first["source"]) for first in firsts} == {(situation, "chart")}


@pytest.mark.parametrize("situation", topics.POSTFLOP_SITUATIONS)
def test_a_postflop_leak_deals_its_street_and_situation(situation):
    street = "turn" if situation == topics.BARREL else "flop"
    question = turn(drill="leak", street=street, situation=situation)["question"]
    decision = question["offers"][0]["decision"]
    assert (decision["street"], decision["situation"], decision["source"]) == (street, situation, "exact")


@pytest.mark.parametrize("spot", library.spots)
def test_every_spot_deals_a_library_flop_to_the_seat_asked_for(spot):
    decision = turn(drill="postflop", spot=spot, seat="oop")["question"]["offers"][0]["decision"]
    assert (decision["seat"], decision["source"]) == (library.spot(spot).seats[0], "exact")
    assert library.holds(spot, parse_cards(decision["board"]))


def test_flops_have_the_texture_asked_for():
    random = Random(0)
    flops = {kind: texture(deal_flop(random, "100bb-btn-bb", kind)) for kind in TEXTURES}
    assert (flops["paired"].pairing, flops["monotone"].suits) == ("paired", "monotone")
    assert (flops["ace"].height, flops["wet"].wet, flops["dry"].words[-1]) == ("ace", True, "dry")


def test_no_solved_flop_comes_up_more_than_its_share():
    random, spot, deals = Random(0), "100bb-btn-bb", 2000
    solved = sum(texture(flop).suits == "monotone" for flop in library.flops)
    assert solved < ENOUGH_FLOPS
    from_library = sum(library.holds(spot, deal_flop(random, spot, "monotone")) for _ in range(deals))
    share, by_chance = solved / ENOUGH_FLOPS, solved / comb(13, 3)
    assert from_library / deals == pytest.approx(share + (1 - share) * by_chance, abs=0.035)
    assert all(library.holds(spot, deal_flop(random, spot)) for _ in range(50))


@pytest.mark.parametrize(("name", "asked", "shown"), [("full", "UTG", "LJ"), ("pushfold", "UTG", "LJ")])
def test_the_first_of_six_seats_answers_to_both_names(name, asked, shown):
    dealt = turn(drill=name, seat=asked, stack=20)
    [scene] = dealt["scenes"]
    assert scene["seats"][scene["hero"]]["position"] == shown


def test_the_prizes_and_the_ante_are_told():
    dealt = turn(drill="pushfold", players=3, stack=8, antes="bb", payouts="65,35")
    assert dealt["stakes"] == "Prizes 65 / 35 · Big-blind ante 1 bb"
    assert [turn(drill="preflop", stack=depth)["stakes"] for depth in (40, 100)] == ["Ante 0.125 bb", ""]


def test_a_push_fold_spot_comes_back_with_its_locks():
    table = {"stacks": [10, 10], "rounds": 100, "locks": [{"seat": "BB", "all_in": ["SB"], "range": "AA"}]}
    first = turn(1, drill="pushfold", table=table, seat="SB")
    decision = first["question"]["offers"][0]["decision"]
    stored = {"record": first["record"], "decision": decision, "at": first["question"]["at"]}
    assert turn(drill="again", same=True, **stored)["question"]["offers"][0]["decision"] == decision
    # Against a caller who waits for aces, any two cards are a push.
    assert min(api.call("replay.range", {"decision": decision})["grid"]["actions"][1]["freq"]) > 0.99


def test_an_opponent_who_has_pushed_holds_the_pushing_range():
    heads_up = drill(drill="pushfold", players=2, stack=10, seat="BB")
    hands = [finish(Play(heads_up, seed).deal()) for seed in range(200)]
    pushes = heads_up.solution.node(0).freq
    assert min(pushes[CLASS_NAMES.index(class_of(hand.cards[1]))] for hand in hands) > 0.001
    assert len({class_of(hand.cards[0]) for hand in hands}) > 80


def test_opponents_call_as_the_solution_does():
    heads_up = drill(drill="pushfold", players=2, stack=10, seat="SB")
    calls, outcomes = heads_up.solution.node(1, (0,)).freq, Counter()
    for hand, _ in islice(simulate.hands(heads_up, lambda *_: "all-in"), 150):
        share = calls[CLASS_NAMES.index(class_of(hand.cards[0]))]
        outcomes[round(share, 2), 0 in hand.state.live] += 1
    assert outcomes[1, True] > 30
    assert outcomes[0, False] > 30
    assert outcomes[1, False] == outcomes[0, True] == 0


def test_close_and_against_intuition_on_a_range_worked_by_hand():
    # From the weakest: a pure bluff, two checks, a mix, a value bet. The range bets half the time.
    bets = np.array([1, 0, 0, 0.5, 1])
    freq, evs = np.array([1 - bets, bets]), np.array([[0, 2, 3, 5, 7], [1, 1, 2.9, 5, 9]])
    assert close(freq, evs, lead=0.2).tolist() == [False, False, True, True, False]
    equity = np.array([0.05, 0.3, 0.4, 0.7, 0.9])
    assert against_intuition(freq, np.array([1, 1, 1, 1, 2.0]), equity).tolist() == [True, *[False] * 4]


def test_standard_leaves_out_the_obvious_hands_that_casual_deals():
    button = drill(drill="preflop", seat="BTN", situation="first in")
    obvious = {"AA", "KK", "QQ", "AKs", "AKo", "AQo", "72o", "32o", "82o", "83o", "42o", "62o"}
    casual, standard = (
        {
            class_of(hand.cards[hand.hero])
            for seed in range(80)
            for hand in [finish(Play(button, seed, level).deal())]
        }
        for level in (False, True)
    )
    assert casual & obvious
    assert not standard & obvious


def test_the_dice_pick_the_option_whose_rolls_hold_the_number():
    question = turn(1, drill="postflop", dice="1")["question"]
    picked = [name for name, (low, high) in question["rolls"].items() if low <= question["roll"] <= high]
    for offer in question["offers"]:
        assert ([offer["decision"]["dice"]], offer["grade"]["scale"]) == (picked, "mix")


def test_after_an_action_that_is_never_taken_the_hand_plays_on_ungraded():
    def contrary(options, *_):
        return min(
            (option for option in options if option.action != "fold"), key=lambda option: option.freq
        ).id

    hands = simulate.hands(drill(drill="preflop", situation="first in"), contrary)
    first, second, *_ = next(
        made
        for _, made in islice(hands, 200)
        if len(made) > 1 and min(option["freq"] for option in made[0]["options"][1:]) < c.NEVER
    )
    assert (first.get("off_tree"), second.get("off_tree")) == (None, True)


def test_a_solved_spot_gives_the_bluff_catchers_closed_form():
    # A pot-sized bet from a polar range leaves the caller indifferent, calling half the time.
    asked = (turn(seed, drill="solved", seat="ip", **POLAR)["question"] for seed in range(20))
    fold, call = next(question["offers"] for question in asked if question["offers"][0]["id"] == "fold")
    assert (fold["freq"], call["freq"]) == pytest.approx((0.5, 0.5), abs=0.02)
    assert (call["decision"]["hand"][::2], call["decision"]["pot"]) == ("KK", 200)


def test_an_opened_file_is_played_past_the_streets_that_it_holds():
    content = (Path(__file__).parents[1] / "solver/flop-version-1.solve").read_bytes()
    part = {"part": base64.b64encode(content).decode(), "size": len(content)}
    file = drill(drill="solved", **api.call("explorer.receive", part)["fields"])
    hands = islice(simulate.hands(file, simulate.follows_the_solver), 30)
    graded = {one["street"] for _, made in hands for one in made if one["source"] == "exact"}
    assert graded == {"flop", "turn", "river"}


def test_a_stored_decision_is_dealt_again_with_the_same_cards_and_then_with_others():
    first = turn(2, drill="postflop")
    offer = first["question"]["offers"][0]
    stored = {"record": first["record"], "decision": offer["decision"], "at": first["question"]["at"]}
    same, other = (turn(5, drill="again", same=flag, **stored) for flag in (True, False))
    assert same["question"]["offers"][0]["decision"] == offer["decision"]
    assert same["scenes"] == first["scenes"]
    assert other["record"]["actions"] == first["record"]["actions"]
    assert other["record"]["players"] != first["record"]["players"]


def test_the_whole_range_is_the_charts():
    fields = {"drill": "preflop", "seat": "LJ", "situation": "first in"}
    opens = api.call("trainer.range", fields)["grid"]["actions"][1]["freq"]
    chart = api.call("preflop.node", {"stack": 100, "line": ""})["actions"][1]["freq"]
    assert opens == pytest.approx([chart[name] for name in CLASS_NAMES], abs=0.002)


def test_a_hand_stored_in_version_1_replays():
    record = json.loads((Path(__file__).parent / "hand-version-1.json").read_text())
    scenes = api.call("replay.scenes", {"record": record})["scenes"]
    ends = [player["stack"] + player["net"] for player in record["players"]]
    assert [seat["stack"] for seat in scenes[-1]["seats"]] == pytest.approx(ends)
    boards = {scene["at"]: scene["board"] for scene in scenes if scene["actor"] == record["hero"]}
    assert [boards[one["at"]] for one in record["decisions"]] == [one["board"] for one in record["decisions"]]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"drill": "omaha"}, '"omaha" is not one of'),
        ({"drill": "full", "stack": 33}, 'Depth: "33"'),
        ({"drill": "full", "level": "hard"}, 'Difficulty: "hard"'),
        ({"drill": "preflop", "seat": "BB", "situation": "first in"}, "hardly ever"),
        (
            {"drill": "postflop", "street": "river", "situation": "chance to c-bet"},
            "not come up on the river",
        ),
        ({"drill": "pushfold", "stacks": "10, ten"}, '"ten"'),
        ({"drill": "preflop", "choices": ["limp"]}, '"limp" is not one of'),
        ({"drill": "preflop", "situation": "first in", "choices": ["fold", "call"]}, "hand is over"),
        ({"drill": "again", "record": {}, "decision": {}, "at": 3}, "cannot be dealt again"),
    ],
)
def test_bad_fields_are_refused_by_name(fields, message):
    with pytest.raises(InputError, match=message):
        api.call("trainer.play", fields)


@pytest.mark.parametrize("name", ["ggpoker.txt", "pokerstars.txt"])
def test_each_decision_of_an_imported_hand_is_dealt_again_at_its_own_table(name):
    text = (Path(__file__).parents[2] / "hands/samples" / name).read_text("utf-8")
    record = api.call("hands.read", {"text": text})["hands"][0]
    [reviewed] = api.call("review.hands", {"hands": [{"record": record}], "until": "river"})["hands"]
    real = {scene["at"]: scene for scene in api.call("replay.scenes", {"record": record})["scenes"]}
    assert reviewed["decisions"]
    for decision in reviewed["decisions"]:
        at = decision.get("at", decision.get("action"))
        fields = {"drill": "again", "record": record, "decision": decision, "at": at, "same": True}
        dealt = turn(**fields)
        [scene] = dealt["scenes"]
        assert [scene[key] for key in ("pot", "board", "log")] == [
            real[at][key] for key in ("pot", "board", "log")
        ]
        assert turn(choices=[dealt["question"]["offers"][-1]["id"]], **fields)["scenes"]
