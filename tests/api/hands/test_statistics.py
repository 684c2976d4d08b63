"""Statistics, spots, opponents, sittings and tournaments. Oracle: plain sums over the hands."""

import json
from dataclasses import replace
from itertools import accumulate
from random import Random
from statistics import fmean, stdev

import pytest

from pycore import api
from pycore.cards.combos import CLASS_NAMES
from pycore.errors import InputError
from pycore.hands.record import to_json
from pycore.hands.row import row
from pycore.hands.stats.tables import QUICK
from tests.api.hands.holding import hold, invented, sending
from tests.browser.stocking import analysed
from tests.hands.dealing import deal
from tests.hands.stats.invented import tournament
from tests.hands.stats.plain import count_all, count_hand
from tests.hands.stats.test_counting import STEAL, phh


@pytest.fixture(scope="module")
def dealt():
    random, hands = Random(3), []
    for number in range(600):
        hand = replace(deal(random), site="PokerStars", time=f"2024-03-{1 + number % 9:02}T23:59:59")
        record = json.loads(json.dumps(to_json(hand)))
        hands.append({"key": hand.key, "record": record, "row": row(hand, hand.key)})
    return hands


def counts(report):
    return {own["name"]: (own["count"], own["chances"]) for own in report["stats"] if own["chances"]}


def found(**fields):
    return set(api.call("reports.find", fields)["keys"])


def depth(hand):
    stacks, hero = [own["stack"] for own in hand["record"]["players"]], hand["record"]["hero"]
    return min(stacks.pop(hero), max(stacks)) / hand["row"]["bb"]


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        ({}, lambda _: True),
        ({"game": "cash"}, lambda hand: not hand["row"]["tournament"]),
        ({"position": "BTN"}, lambda hand: hand["row"]["position"] == "BTN"),
        ({"stake": "$1/$2"}, lambda hand: hand["row"]["stake"] == "$1/$2"),
        ({"depth": "30-50"}, lambda hand: 30 < depth(hand) <= 50),
        ({"players": "4-6"}, lambda hand: hand["row"]["players"] in (4, 5, 6)),
        ({"since": "2024-03-02", "until": "2024-03-03"}, lambda hand: hand["row"]["time"][9] in "23"),
    ],
)
def test_a_filter_counts_its_hands_and_a_count_opens_them(dealt, filters, passes):
    hold(dealt)
    kept = [hand for hand in dealt if passes(hand)]
    assert len(kept) > 20
    seated = [(hand["record"], hand["record"]["hero"]) for hand in kept]
    assert counts(api.call("reports.stats", filters)) == count_all(seated)
    for did, outcomes in (("yes", [[True]]), ("no", [[False]]), ("", [[True], [False]])):
        keys = {own["key"] for own, hero in seated if count_hand(own, hero).get("three_bet") in outcomes}
        assert found(**filters, stat="three_bet", did=did) == keys


def test_each_seat_has_the_figure_that_its_filter_gives(dealt):
    hold(dealt)
    seats = api.call("reports.stats", {"stat": "open"})["seats"]
    assert [own["name"] for own in seats] == ["UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB"]
    for own in seats:
        alone = counts(api.call("reports.stats", {"position": own["name"]}))
        assert (own["count"], own["chances"]) == alone["open"]


def test_only_a_changed_block_is_asked_for_again(dealt):
    first, _, third = hold(dealt)
    changed = {"stamp": "new"} | api.call("reports.tables", {"hands": dealt[250:260], "tables": ["own"]})
    stamps = {"stamps": [first["stamp"], "new", third["stamp"]]}
    assert api.call("reports.hold", stamps | {"tables": ["own"]}) == {"missing": ["new"], "tables": ["own"]}
    with pytest.raises(InputError, match="have not been sent"):
        api.call("reports.stats", {})
    api.call("reports.hold", stamps | sending([changed]))
    left = [hand["record"] for hand in dealt[:260] + dealt[500:]]
    assert counts(api.call("reports.stats", {})) == count_all((own, own["hero"]) for own in left)
    assert found(stat="vpip", did="yes") == {
        own["key"] for own in left if count_hand(own, own["hero"]).get("vpip") == [True]
    }


@pytest.mark.parametrize("fields", [{"depth": "deep"}, {"since": "March"}, {"stat": "luck"}, {"game": "x"}])
def test_a_link_with_a_wrong_filter_is_refused(dealt, fields):
    hold(dealt[:5])
    with pytest.raises(InputError, match="is not"):
        api.call("reports.stats", fields)


def test_the_graph_splits_winnings_by_showdown_and_rake_goes_by_what_was_put_in(dealt):
    hold(dealt)
    cash = sorted(
        (hand for hand in dealt if not hand["row"]["tournament"]), key=lambda own: own["row"]["time"]
    )
    report, rake = api.call("reports.results", {"ledger": "USD"}), 0
    for line, shows in (("showdown", True), ("no_showdown", False)):
        wins = [
            h["record"]["players"][h["record"]["hero"]]["net"] * (h["row"]["showdown"] == shows) for h in cash
        ]
        assert report["graph"][line] == pytest.approx([0, *accumulate(wins)], abs=0.006)
    for record in (hand["record"] for hand in cash):
        put_in = [0] * len(record["players"])
        for _, player, kind, amount in record["actions"]:
            put_in[player] += -amount if kind == "uncalled" else amount
        rake += record["rake"] * put_in[record["hero"]] / sum(put_in)
    assert report["rake"]["money"] == pytest.approx(rake, abs=1e-3)


def test_an_opponent_has_statistics_and_shown_hands(dealt):
    hold(dealt)
    seated = [
        (hand["record"], place)
        for hand in dealt
        for place, own in enumerate(hand["record"]["players"])
        if own["name"] == "Dov" and place != hand["record"]["hero"]
    ]
    who = {"site": "PokerStars", "opponent": "Dov"}
    report = api.call("reports.opponent", who)
    assert (report["hands"], counts(report)) == (len(seated), count_all(seated))
    shown = {
        own["key"]: own["players"][place]["cards"]
        for own, place in seated
        if "cards" in own["players"][place]
    }
    assert (report["shown_count"], found(**who, shown="1")) == (len(shown), set(shown))
    assert all(
        {own["cards"][:2], own["cards"][2:]} == {shown[own["key"]][:2], shown[own["key"]][2:]}
        for own in report["shown"]
    )
    assert len(found(**who, stat="cbet")) == counts(report)["cbet"][1]
    listed = api.call("reports.opponents", {})
    assert [own["hands"] for own in listed["opponents"]] == sorted(
        (own["hands"] for own in listed["opponents"]), reverse=True
    )
    assert sum(own["hands"] for own in listed["opponents"]) == listed["pool"]["hands"]
    assert [
        (own["name"], own["hands"]) for own in api.call("reports.opponents", {"search": " dO"})["opponents"]
    ] == [("Dov", len(seated))]


def defence(number, cards, answer):
    play = f"d dh BB {cards}, {STEAL}, SB f, {answer}"
    return f"[{number}]\n" + phh(play, more=f"hand = {number}\n_hero = 'BB'")


def test_the_solvers_figure_and_the_cost_are_worked_out_on_paper():
    hands = analysed(
        defence(1, "AhAd", "BB f") + defence(2, "Kh9h", "BB f") + defence(3, "7h2d", "BB cbr 22, BTN f")
    )
    given = [((0, 0.2, 0.8), (0, 5, 8)), ((0, 1, 0), (0, 1, 0.5)), ((0.9, 0, 0.1), (0, -1, -2))]
    for hand, (shares, evs) in zip(hands, given, strict=True):
        (decision,) = hand["review"]["decisions"]
        options = zip(("fold", "call", "raise"), shares, evs, strict=True)
        decision["options"] = [{"action": action, "freq": freq, "ev": ev} for action, freq, ev in options]
        decision |= {"source": "chart", "chosen": "raise" if hand is hands[2] else "fold"}
    hold(hands)
    solver = {own["name"]: own["solver"] for own in api.call("reports.stats", {})["stats"]}
    keys = ("graded", "own", "share", "cost_of_taking", "cost_of_passing")
    # Not 3-betting aces costs 8 less 5. That they fold as well is no matter of 3-betting.
    assert [solver["three_bet"][key] for key in keys] == pytest.approx([3, 1 / 3, 0.3, 2, 3])
    assert [solver["vpip"][key] for key in keys] == pytest.approx([3, 1 / 3, 0.7, 1, 9])
    assert [solver["fold_to_steal"][key] for key in keys] == pytest.approx([3, 2 / 3, 0.3, 9, 1])
    assert solver["cbet"] is solver["wtsd"] is None


def test_the_solver_has_no_figure_where_one_action_is_never_graded():
    folds = [defence(number, "7h2d", "BB f") for number in range(1, 4)]
    hands = analysed("".join(folds) + defence(4, "AhAd", "BB cbr 22, BTN f"))
    hands[-1]["review"]["decisions"][0]["source"] = "none"
    hold(hands)
    three_bet = next(own for own in api.call("reports.stats", {})["stats"] if own["name"] == "three_bet")
    assert (three_bet["share"], three_bet["solver"]["graded"], three_bet["solver"]["share"]) == (
        0.25,
        3,
        None,
    )


def test_a_spot_has_the_heros_grid_and_the_pools_shares():
    plays = [("AhAd", "BB f"), ("AsAc", "BB cbr 22, BTN f"), ("AsAd", "BB cbr 22, BTN f"), ("7h2d", "BB f")]
    watched = [f"LJ f, HJ f, CO f, {play}" for play in ("BTN f, SB f", "BTN cbr 200, SB f, BB f")]
    texts = [defence(number, *play) for number, play in enumerate(plays, 1)]
    texts += [f"[{n}]\n" + phh(play, more="_hero = 'LJ'") for n, play in enumerate(watched, 5)]
    hands = analysed("".join(texts))
    hold(hands, block=3)
    report = api.call("reports.spot", {})
    assert (report["spot"], report["label"], report["hands"]) == ("BTN raise,BB", "BTN opens", 4)
    aces, rags = CLASS_NAMES.index("AA"), CLASS_NAMES.index("72o")
    grid = {own["label"]: (own["freq"][aces], own["freq"][rags]) for own in report["moves"] if own["count"]}
    assert grid == {"Fold": (0.333, 1), "3-bet": (0.667, 0)}
    assert (report["class_hands"][aces], sum(report["class_hands"])) == (3, 4)
    assert report["example"]["key"] in found(spot="BTN raise,BB")
    assert found(spot="BTN raise,BB", action="raise") == {hands[1]["key"], hands[2]["key"]}
    pool = api.call("reports.spot", {"seat": "BTN", "spot": "BTN"})["pool"]
    assert (pool["reply"]["seats"], pool["reply"]["depth"]) == (6, 100)
    shares = [(own["action"], own["count"], own["percent"]) for own in pool["moves"]]
    assert shares == [("fold", 1, 16.7), ("raise", 4, 66.6), ("all-in", 1, 16.7)]


def test_a_sitting_ends_after_half_an_hour_and_at_another_site():
    played = [
        ("2024-03-09T23:50:00", "Home", 5, 0.5),
        ("2024-03-10T00:50:01", "Home", -2, 0),
        ("2024-03-10T00:20:00", "Home", -1, 3),
        ("2024-03-10T00:10:00", "Away", 7, 0),
        ("", "Home", 100, 0),
    ]
    hands = [invented(won, time=time, site=site, summary={"lost": lost}) for time, site, won, lost in played]
    hold(hands, QUICK)
    report = api.call("reports.sittings", {"ledger": "USD"})
    listed = [(own["site"], own["hands"], own["minutes"], own["won"]["money"]) for own in report["sittings"]]
    assert listed == [("Home", 1, 0, -4), ("Away", 1, 0, 14), ("Home", 2, 30, 8)]
    assert (report["winning"], report["untimed"], report["sittings"][0]["worst"]) == (2, 1, [])
    assert [own["key"] for own in report["sittings"][2]["worst"]] == [hands[2]["key"], hands[0]["key"]]
    graph = api.call("reports.results", {"ledger": "USD"})["graph"]
    assert graph["ev_lost"] == [0, 0, -1, -1, -7, -7]


def test_tournaments_worked_out_on_paper():
    chips = {"tournament": True, "currency": "", "bb": 20}
    spins = [(1, 30, {}), (1, 20, {"adjusted": 5}), (2, -25, {}), (3, 999, {})]
    hands = [invented(won, event=str(event), summary=summary, **chips) for event, won, summary in spins]
    hold([*hands, invented(999, event="1", site="Away", **chips)], QUICK)
    played = [
        tournament(1, spin=True, place=1, prize=20),
        tournament(2, spin=True),
        tournament(9, spin=True),
        tournament(3, knockout=True, cost=20, entries=2, bounties_won=5),
        tournament(4, satellite=True, tickets=50),
        tournament(5, place=None),
        tournament(6, currency="EUR", prize=1000),
    ]
    report = api.call("reports.tournaments", {"tournaments": played})
    total = report["total"]
    assert [total[key] for key in ("count", "cost", "won", "roi", "margin")] == [5, 60, 75, 0.25, None]
    assert (total["in_the_money"]["count"], report["unfinished"], report["graph"]["profit"][-1]) == (2, 1, 15)
    assert [(own["name"], own["profit"]) for own in report["by_kind"]] == [
        ("Spins", -10),
        ("Satellites", 40),
        ("Knockouts", -15),
    ]
    spin = report["spins"]
    assert (spin["games"], spin["won"]["mean"], spin["adjusted"]["mean"]) == (2, 250, 100)
    assert api.call("reports.tournaments", {"tournaments": played, "until": "2024-03-08"})["currencies"] == []


def test_the_interval_of_the_roi_holds_the_true_one_about_95_times_in_100():
    hold([], QUICK)
    random, rois, margins = Random(4), [], []
    for _ in range(150):
        costs = random.choices([5, 10, 50], k=150)
        played = [tournament(0, cost=cost, prize=3 * cost * (random.random() < 0.35)) for cost in costs]
        total = api.call("reports.tournaments", {"tournaments": played})["total"]
        rois.append(total["roi"])
        margins.append(total["margin"])
    assert fmean(margins) == pytest.approx(1.96 * stdev(rois), rel=0.15)
    assert 0.9 <= fmean(abs(roi - 0.05) <= margin for roi, margin in zip(rois, margins, strict=True)) <= 0.99
