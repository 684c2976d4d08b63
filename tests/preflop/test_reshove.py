import json

import numpy as np
import pytest

from pycore import api
from pycore.cards.combos import CLASS_INDEX, CLASS_SIZES, COMBO_CLASS, unblocked
from pycore.cards.deck import parse_cards
from pycore.cards.preflop_table import class_table
from pycore.preflop.charts.shipped import load_solution
from pycore.preflop.effort import TARGET_GAIN
from pycore.preflop.game import ChartGame
from pycore.preflop.lines import follow
from pycore.preflop.part import contradicts
from pycore.preflop.reshove import opening
from pycore.preflop.slips import SLIP
from pycore.preflop.solve import solve as solve_whole
from tests.payoffs.test_icm import every_order

# The cutoff folds, and the button opens to 2.5. The big blind posts an ante of 1.
STACKS = (9, 20, 14, 25)
# The stacks after the big blind's shove, worked out by hand: the opener folds, loses, ties or wins.
BB_SHOVES = [(9, 17.5, 13.5, 28), (9, 0, 13.5, 45.5), (9, 20.75, 13.5, 24.75), (9, 41.5, 13.5, 4)]
BB_FOLDS = (9, 22.5, 13.5, 23)
PAYOUTS = [pytest.param((), id="chips"), pytest.param((50, 30, 20), id="bubble")]
STRAYS = SLIP * 1326 / 3  # At most, the share of a range of one pair that is other hands, by their slips.


def worth(stacks, payouts):
    if not payouts:
        return np.array(stacks, float)
    equity, alive = np.zeros(len(stacks)), np.flatnonzero(stacks)
    equity[alive] = every_order([stacks[seat] for seat in alive], payouts)
    return equity


def solve(**fields):
    return api.call("reshove.solve", {"stacks": "20,20,20", "bb_ante": 1, "rounds": 200} | fields)


def cells(by_hand):
    return np.array(list(by_hand.values()))


@pytest.fixture
def whole_solves(monkeypatch):
    """The starts of the solves of the whole game."""
    starts, solving = [], opening.solving_whole
    monkeypatch.setattr(opening, "solving_whole", lambda *given: starts.append(given[0]) or solving(*given))
    return starts


@pytest.mark.parametrize("seats", [3, 8])
def test_at_25_bb_the_button_opens_98s_before_j7o_and_the_big_blind_mostly_calls(seats):
    result = solve(stacks=[25] * seats, rounds=1200)
    freq, shove = result["open"]["freq"], result["replies"][-1]["shove"]
    assert freq["98s"] >= freq["J7o"]
    assert freq["98s"] > 0.5
    assert shove["others"][0]["percent"] > shove["percent"] > 0
    assert max(result["gain"]) < TARGET_GAIN


def test_the_open_loses_next_to_nothing_by_the_evs_of_the_whole_game():
    game = ChartGame.regular([25] * 3, bb_ante=1)
    node, shown = solve_whole(game).node(game.start()), solve(stacks=[25] * 3, rounds=1200)["open"]
    played = cells(shown["freq"]) * node.ev[1] + sum(
        cells(own["freq"]) * node.ev[2] for own in shown["others"]
    )
    assert (node.ev.max(axis=0) - played) @ CLASS_SIZES / 1326 < TARGET_GAIN


def test_a_shipped_table_opens_as_its_chart_does_without_a_solve(whole_solves):
    chart = load_solution("mtt-8-20")
    node = chart.node(follow(chart.game, "fold fold fold fold"))
    result = solve(stacks=[16000] * 8, bb=800, bb_ante=800, opener="CO", rounds=20)
    assert cells(result["open"]["freq"]) == pytest.approx(node.freq[1], abs=1e-4)
    assert not whole_solves


def test_the_whole_game_is_not_solved_again_for_a_replys_plot_or_a_given_open(whole_solves):
    table = {"stacks": "21,19", "rounds": 20}
    solve(**table)
    assert whole_solves
    whole_solves.clear()
    api.call("reshove.by_stack", table | {"bb_ante": 1, "seat": "BB", "hand": "77", "vary": "all"})
    solve(stacks="23,19", range="30%", rounds=20)
    assert not whole_solves


def test_a_size_that_the_whole_game_never_opens_to_gets_a_range_and_a_note():
    result = solve(stacks="100,100", bb_ante=0, open=60, rounds=600)
    assert result["open"]["freq"]["AA"] == 1
    assert "only open or fold" in result["notes"][-1]


def test_a_sketch_comes_first_and_the_progress_only_grows():
    steps = list(api.steps("reshove.solve", {"stacks": "17,18", "shoves": {"BB": "22+"}, "rounds": 100}))
    progress = [step["progress"] for step in steps]
    assert progress == sorted(progress)
    assert (progress[0], steps[0]["replies"][0]["shove"]["freq"]["22"]) == (0, 1)
    assert [step["done"] for step in steps] == [False] * (len(steps) - 1) + [True]


def test_every_reply_at_a_table_of_ten_agrees_with_its_evs():
    result = solve(stacks=[20] * 10, opener=0, open=2.2, range="15%", rounds=1200)
    assert max(result["gain"]) < TARGET_GAIN
    for reply in result["replies"]:
        for moves, pot in ([reply["shove"], *reply["shove"]["others"]], 4.7), ([reply["call"]], 24.7):
            freq, ev = (np.array([cells(move[key]) for move in moves]) for key in ("freq", "ev"))
            freq, ev = np.vstack([1 - freq.sum(axis=0), freq]), np.vstack([np.zeros(169), ev])
            assert not contradicts(freq, ev, pot).any(), moves[0]["label"]
            assert (ev.max(axis=0) - (freq * ev).sum(axis=0)).max() < 0.02, moves[0]["label"]


def test_a_call_of_known_aces_is_worth_its_equity_less_the_price():
    (reply,) = solve(stacks="20,20", bb_ante=0, range="random", shoves={"BB": "AA"}, rounds=1200)["replies"]
    equity = class_table().equity[CLASS_INDEX["KK"], CLASS_INDEX["AA"]]
    assert reply["call"]["ev"]["KK"] == pytest.approx(40 * equity - 18, abs=40 * STRAYS)
    assert reply["call"]["range"] == "AA"


def test_a_shove_that_is_never_called_wins_the_pot():
    result = solve(range="30%", calls={"BB": ""})
    shove = result["replies"][1]["shove"]
    assert cells(shove["ev"]) == pytest.approx(2 + 0.5 + 1 + 1, abs=40 * SLIP * 10)
    assert shove["percent"] + shove["others"][0]["percent"] == pytest.approx(100, abs=0.02)


def test_the_first_replies_to_an_open_are_those_of_counting_combos():
    result = solve(stacks="20,20", range="AA", shoves={"BB": "KK+"})
    (reply,) = result["replies"]
    flats = class_table().deal[CLASS_INDEX["AA"]] @ cells(reply["shove"]["others"][0]["freq"])
    assert reply["shoved"] == pytest.approx((6 + 1) / 1225, abs=1e-3)
    assert reply["flatted"] == pytest.approx(flats, abs=0.01)
    assert result["stolen"] == pytest.approx(1 - flats - 7 / 1225, abs=0.01)


@pytest.mark.parametrize(
    "fields",
    [
        {"stacks": "20,15,25", "payouts": "65/35", "bb_ante": 0},
        {"shoves": {"BB": "22+:0.5,AK"}, "calls": {"SB": "QQ+"}},
    ],
)
def test_a_solved_open_agrees_with_its_evs_and_their_explanation(fields):
    table = {"stacks": "20,20,20", "bb_ante": 1, "rounds": 1200} | fields
    shown = solve(**table)["open"]
    freq, ev = cells(shown["freq"]), cells(shown["ev"]) * (60 / 100 if "payouts" in fields else 1)  # In bb.
    folds = 1 - freq - sum(cells(other["freq"]) for other in shown["others"])
    assert ev[freq > 0.1].min() > -0.03
    assert ev[folds > 0.1].max() < 0.03
    why = api.call("reshove.explain", table | {"hand": "KJo"})
    assert why["all_in_value"] - why["fold_value"] == pytest.approx(shown["ev"]["KJo"], abs=1e-4)


def test_against_a_fixed_wide_shove_the_opener_drops_hands_that_cannot_call_it():
    free, shoved = solve()["open"], solve(shoves={"BB": "random"})["open"]
    assert shoved["freq"]["76s"] == 0
    assert shoved["ev"]["76s"] < free["ev"]["76s"] - 1
    assert shoved["freq"]["A9o"] == 1


def test_the_folded_cards_count_as_they_do_in_the_chart():
    table = {"stacks": [20] * 8, "bb_ante": 1, "opener": "CO"}
    charted = api.call("reshove.solve", table | {"rounds": 20})["open"]["ev"]["66"]
    assert api.call("reshove.explain", table | {"hand": "66"})["ev"] == pytest.approx(charted, abs=0.05)


@pytest.mark.parametrize(
    ("stacks", "seat", "hands"), [("20,20,20", "SB", ""), ("20,20", "BB", "50%"), ("20,20", "BB", "22+:0.5")]
)
def test_what_a_fixed_shove_leaves_calls_where_that_beats_folding(stacks, seat, hands):
    result = solve(stacks=stacks, bb_ante=0, range="40%", shoves={seat: hands}, rounds=1200)
    shove = result["replies"][0]["shove"]
    left, (freq, ev) = 1 - cells(shove["freq"]), (cells(shove["others"][0][key]) for key in ("freq", "ev"))
    assert (freq <= left + 1e-4).all()
    assert (left * np.maximum(ev, 0) - freq * ev).max() < 0.005
    assert max(result["gain"]) < TARGET_GAIN


def test_the_gain_counts_the_calls_beside_a_fixed_shove():
    shove = (result := solve(stacks="20,20", range="40%", shoves={"BB": "AA"}, rounds=1))["replies"][0][
        "shove"
    ]
    assert shove["range"] == "AA"
    assert result["gain"][1] > TARGET_GAIN


def test_fixing_a_shove_at_its_solved_range_changes_little():
    free = solve(range="40%", rounds=1200)["replies"][1]["shove"]
    same = solve(range="40%", shoves={"BB": free["range"]}, rounds=1200)["replies"][1]["shove"]
    assert same["others"][0]["percent"] == pytest.approx(free["others"][0]["percent"], abs=1)


def test_a_given_open_stays_and_a_wider_one_is_shoved_on_wider():
    tight, wide = solve(range="77+,AJs+,AQo+", rounds=1200), solve(range="60%", rounds=1200)
    assert tight["open"]["range"] == "77+,AJs+,AQo+"
    assert wide["replies"][1]["shove"]["percent"] > 3 * tight["replies"][1]["shove"]["percent"]
    assert max(tight["gain"] + wide["gain"]) < TARGET_GAIN


def test_a_bounty_adds_its_value_times_the_chance_of_a_knockout():
    table = {"stacks": "30,15", "range": "random", "shoves": {"BB": "QQ"}}
    plain, hunted = (
        solve(**table, bounties=head)["replies"][0]["call"]["ev"]["AKs"] for head in ("", [0, 4])
    )
    assert hunted - plain == pytest.approx(
        4 * class_table().win[CLASS_INDEX["AKs"], CLASS_INDEX["QQ"]], abs=4 * STRAYS
    )


@pytest.mark.parametrize("payouts", PAYOUTS)
@pytest.mark.parametrize(
    ("seat", "shover"), [("BTN", ""), ("SB", ""), ("BB", ""), ("BTN", "SB"), ("BTN", "BB")]
)
def test_an_explanation_adds_up_to_the_solvers_ev(payouts, seat, shover):
    table = {"stacks": STACKS, "bb_ante": 1, "open": 2.5, "payouts": payouts, "rounds": 60}
    why = api.call("reshove.explain", table | {"seat": seat, "shover": shover, "hand": "A9s"})
    assert sum(case["chance"] for case in why["cases"]) == pytest.approx(1, abs=1e-6)
    mean = sum(case["chance"] * case["value"] for case in why["cases"])
    assert mean - why["fold_value"] == pytest.approx(why["ev"], abs=1e-4)


@pytest.mark.parametrize("payouts", PAYOUTS)
def test_a_shove_is_explained_by_the_combos_that_fold_and_the_stacks_worked_out_by_hand(payouts):
    table = {"stacks": STACKS, "bb_ante": 1, "open": 2.5, "range": "AA,QQ", "calls": {"BB": "QQ"}}
    why = api.call("reshove.explain", table | {"payouts": payouts, "seat": "BB", "hand": "AKs", "rounds": 20})
    chart = load_solution("mtt-9-10")
    folds = chart.node(follow(chart.game, ["fold"] * 5)).freq[0][COMBO_CLASS]
    aces, queens = (folds @ unblocked(parse_cards(f"AsKs {pair}")) for pair in ("AhAd", "QhQd"))
    # The cutoff's fold is counted here. The small blind's says a little more about the cards that are left.
    assert why["all_fold"] == pytest.approx(3 * aces / (6 * queens + 3 * aces), abs=0.01)
    assert why["equity"] == pytest.approx(
        class_table().equity[CLASS_INDEX["AKs"], CLASS_INDEX["QQ"]], abs=0.01
    )
    endings = [worth(stacks, payouts)[3] for stacks in (*BB_SHOVES, BB_FOLDS)]
    assert [*(case["value"] for case in why["cases"]), why["fold_value"]] == pytest.approx(endings, abs=1e-4)
    assert why["summary"][-1].startswith("Just calling is worth")


def test_an_open_is_explained_by_flops_too():
    why = api.call("reshove.explain", {"stacks": "20,20,20", "range": "40%", "hand": "K9o", "rounds": 200})
    assert {"uncalled", "flop", "gives up"} <= {
        case["name"] for case in why["cases"] if case["chance"] > 0.05
    }


def test_the_ev_by_stack_is_that_of_solving_each_stack():
    table = {"stacks": "20,20", "range": "40%", "open": 9, "rounds": 40}
    line = api.call("reshove.by_stack", table | {"seat": "BB", "hand": "77"})
    assert 8 not in line["stack_bb"]
    alone = api.call("reshove.solve", table | {"stacks": "20,15"})["replies"][0]["shove"]["ev"]["77"]
    assert line["ev"][line["stack_bb"].index(15)] == pytest.approx(alone, abs=1e-5)


def test_a_minimum_edge_trims_the_solved_ranges_only():
    result = solve(range="40%", min_edge=1.5)
    shove = result["replies"][1]["shove"]
    kept = {hand for hand, share in shove["edge"]["freq"].items() if share}
    assert kept == {hand for hand, ev in shove["ev"].items() if ev >= 1.5 and shove["freq"][hand]}
    assert shove["edge"]["percent"] < shove["percent"]
    assert "edge" not in result["open"]


def test_chips_give_the_same_ranges_as_big_blinds():
    chips = solve(stacks="16000,16000,16000", bb=800, bb_ante=800)
    assert chips["open"]["range"] == solve()["open"]["range"]


@pytest.mark.parametrize(
    ("stacks", "warning"),
    [("12,12,12", None), ("30,30,80", None), ("31,20,40", "against BB"), ("9,20,20", "less")],
)
def test_stacks_outside_the_model_get_a_warning(stacks, warning):
    notes = solve(stacks=stacks, range="random", rounds=1)["notes"]
    assert [warning in note for note in notes] == [True] * bool(warning)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("opener", "BB", "cannot open"),
        ("opener", "UTG", "not one of BTN, SB, BB"),
        ("open", "1.5", "smallest raise"),
        ("stacks", "20,2,20", "SB has no more than the open"),
        ("range", "AKx", "AKx"),
        ("range", "none", "no hands"),
        ("shoves", {"BTN": "AA"}, "does not act after"),
        ("shoves", {"BB": 5}, "not a range"),
        ("calls", "AA", "by seat"),
    ],
)
def test_impossible_input_names_its_field(field, value, cause):
    with pytest.raises(api.InputError, match=cause) as error:
        solve(**{field: value})
    assert error.value.field == field


def test_the_command(cli):
    table = ("reshove", "--stacks", "20,20,20", "--bb-ante", 1, "--rounds", 200, "--range", "40%")
    answer = json.loads(cli(*table, "--call", "bb=QQ+", "--json").stdout)
    assert answer["replies"] == solve(range="40%", calls={"BB": "QQ+"})["replies"]
    printed = cli(*table, "--grids").stdout
    assert "BTN calls BB" in printed
    assert "BB just calls" in printed
    refused = cli(*table, "--shove", "AA")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
