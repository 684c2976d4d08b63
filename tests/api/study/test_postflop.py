"""A hand after the flop. The oracles are the follower's own strategy, counts of combos, and closed forms."""

import json

import numpy as np
import pytest

import pocketnash  # noqa: F401
from pycore import api
from pycore.cards.combos import COMBO_NAMES
from pycore.cards.deck import CARD_NAMES, format_cards
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.lines import follow
from pycore.steps import finish
from pycore.strategy.postflop.pots import library
from pycore.trainer.games import hand_at

FLOP = format_cards(library.flops[0])
TURN, RIVER = [name for name in CARD_NAMES[::7] if name not in FLOP][:2]
HAND = {"game": "mtt-6-40", "line": library.spot("40bb-btn-sb-3bet").line, "flop": FLOP}
TO_TURN = f"check check {TURN}"
TO_RIVER = f"{TO_TURN} check check {RIVER}"


def show(post="", **fields):
    return api.call("study.postflop", HAND | {"post": post} | fields)


def shares(answer):
    return {action["word"]: action["freq"] for action in answer["solved"]["node"]["actions"]}


def test_the_strip_has_every_turn_and_card_and_each_leads_back():
    answer = show(f"{TO_RIVER} check")
    words = answer["line"]
    assert " ".join(words) == f"{TO_RIVER} check"
    assert [turn["line"] for turn in answer["turns"]] == [words[:count] for count in range(8)]
    assert [turn.get("card") or turn["chosen"] for turn in answer["turns"]] == [*words, None]
    first = {option["word"]: option["percent"] / 100 for option in answer["turns"][0]["options"]}
    assert first == pytest.approx(shares(show()), abs=1e-5)
    assert show("check check")["turns"][-1] == {"line": ["check", "check"], "card": "", "pot": answer["pot"]}


@pytest.mark.parametrize(
    ("game", "line"), [(HAND["game"], HAND["line"]), ("final-table", "f f f f f f r f c")]
)
def test_a_decision_is_the_one_that_the_trainer_grades(game, line):
    follower = hand_at(follow(SHIPPED[game].game, line), is_given=True).follower.next_street(library.flops[0])
    graded, shown = finish(follower.strategy()), show(game=game, line=line)["solved"]["node"]["players"][0]
    combos = [COMBO_NAMES.index(name) for name in shown["names"]]
    for action, freq, evs in zip(shown["actions"], graded.freq, graded.evs * graded.scale, strict=True):
        assert action["freq"]["combos"] == pytest.approx(freq[combos], abs=1e-3)
        assert action["ev"]["combos"] == pytest.approx(evs[combos], abs=1e-2)


@pytest.mark.parametrize(
    ("post", "kept"),
    [
        ("check bet:999", "check"),
        ("check bet:x%", "check"),
        ("check call", "check"),
        (f"check {TURN}", "check"),
        (f"check check {FLOP[:2]}", "check check"),
        ("check check bet:5", "check check"),
    ],
)
def test_a_line_stops_where_it_cannot_be_played(post, kept):
    answer = show(post)
    assert " ".join(answer["line"]) == kept
    assert post.split()[-1] in answer["stopped"]


def test_shares_of_the_pot_carry_a_line_to_another_game():
    here = show("bet:70%")
    there = show(" ".join(here["portable"]), game="cash-6-100")
    assert here["portable"] == there["portable"] == ["bet:75%"]
    assert here["line"] != there["line"]


def test_another_size_joins_the_tree_and_stays_on_the_way_to_it():
    post = f"{TO_RIVER} bet:2"
    assert show(post)["solved"]["node"]["to_call"] == 2
    assert "bet:2" in shares(show(TO_RIVER, ahead=post))
    assert "bet:2" not in shares(show(TO_RIVER))


def test_own_sizes_replace_a_streets_and_reach_the_next():
    answer = show(flop_oop_bets="20, 50")
    sizes = [action["size"] for action in answer["solved"]["node"]["actions"]]
    assert sizes == [None, pytest.approx(0.2, abs=0.005), pytest.approx(0.5, abs=0.005)]
    assert answer["solved"]["sizes"][0] == {"key": "flop_oop_bets", "label": "SB bets", "usual": "33%, 75%"}
    turn = show(f"bet:50% call {TURN}", flop_oop_bets="20, 50")["solved"]
    assert turn["source"]["edited"]
    assert turn["node"]["pot"] == pytest.approx(2 * answer["pot"], abs=0.1)
    assert sum(player["ev"] for player in turn["node"]["players"]) == pytest.approx(
        turn["node"]["pot"], rel=1e-3
    )


@pytest.mark.parametrize("post", ["", TO_RIVER])
def test_against_a_player_who_never_calls_every_hand_wins_the_pot(post):
    bet = list(shares(show(post)))[1]
    locks = api.call("study.lock", HAND | {"post": f"{post} {bet}", "mix": {"fold": 100}})["locks"]
    assert shares(show(f"{post} {bet}", locks=locks))["fold"] == pytest.approx(1)
    node = show(post, locks=locks)["solved"]["node"]
    evs = [ev for ev in node["players"][0]["actions"][1]["ev"]["combos"] if ev is not None]
    assert evs == pytest.approx([node["pot"]] * len(evs), abs=0.01)
    assert node["players"][0]["ev"] >= 0.99 * node["pot"]


def test_a_raise_past_the_cap_can_be_locked_and_the_street_still_walked():
    deep = {"game": "cash-6-100", "line": library.spot("100bb-btn-sb-3bet").line}
    raised = f"{TO_TURN} bet:7.6 raise:26.7"
    locks = api.call("study.lock", HAND | deep | {"post": raised, "mix": {"all-in:89": 100}})["locks"]
    assert shares(show(raised, locks=locks, **deep))["all-in:89"] == pytest.approx(1)
    assert "check" in shares(show(f"{TO_TURN} check", locks=locks, **deep))


def test_a_lock_goes_on_to_the_solver_and_is_replaced_by_the_next():
    place = HAND | {"post": TO_RIVER}
    once = api.call("study.lock", place | {"mix": {"check": 100}})
    twice = api.call("study.lock", place | once | {"mix": {"check": 100}, "hands": "AA"})
    assert len(json.loads(twice["locks"])) == 1
    node = api.call("explorer.show", show(TO_RIVER, **twice)["solved"]["solver"])["node"]
    assert node["locked"]
    assert node["actions"][0]["freq"] == pytest.approx(1)


def test_a_blocker_counts_the_combos_that_its_card_leaves():
    answer = show(TO_RIVER)
    found, bets = answer["solved"]["blockers"][0], answer["solved"]["node"]["actions"]
    bet = next(action["word"] for action in bets if action["label"] == found["label"])
    reply = show(f"{TO_RIVER} {bet}")["solved"]["node"]["players"][1]
    weights, folds = np.array(reply["weight"]["combos"]), np.array(reply["actions"][0]["freq"]["combos"])
    assert len(found["cards"]) == 47
    for card, share in found["cards"].items():
        left = weights * [card not in (name[:2], name[2:]) for name in reply["names"]]
        assert share == pytest.approx(left @ folds / left.sum(), abs=0.005)


def test_each_river_of_the_report_is_the_one_that_the_player_would_deal():
    report = api.call("study.runouts", HAND | {"post": f"{TO_TURN} check check", "solve": True})
    assert report["plays"].keys() == report["equities"].keys()
    assert len(report["plays"]) == 48
    for card in RIVER, *list(report["plays"])[:4]:
        for line, play in zip(report["decisions"], report["plays"][card], strict=True):
            dealt = show(" ".join([*report["line"], card, *line]))
            assert {one["word"]: one["freq"] for one in play["actions"]} == pytest.approx(
                shares(dealt), abs=0.01
            )
    arriving = show(TO_RIVER)["solved"]["node"]["players"]
    assert report["equities"][RIVER] == pytest.approx([player["equity"] for player in arriving], abs=0.01)


def test_on_the_flop_the_report_is_of_the_turn_after_the_commonest_betting():
    report = api.call("study.runouts", HAND)
    assert (report["street"], len(report["equities"]), report["plays"]) == ("turn", 49, {})
    assert report["line"][0] == max(shares(show()), key=shares(show()).get)


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"line": "f f f r c c", "game": "cash-6-100"}, "line", "3 players"),
        ({"line": "f f f r"}, "line", "does not end on a flop"),
        ({"flop": "Ks9d"}, "flop", "three cards"),
        ({"turn_ip_bets": "10 20 30 40 50"}, "turn_ip_bets", "limit"),
        ({"locks": "[{"}, "locks", "cut short"),
        ({"locks": json.dumps([{"board": FLOP, "strategy": {"bet:1": "AA"}}])}, "locks", "no longer fits"),
    ],
)
def test_bad_input_names_its_field(fields, field, cause):
    with pytest.raises(api.InputError, match=cause) as caught:
        show(**fields)
    assert caught.value.field == field
