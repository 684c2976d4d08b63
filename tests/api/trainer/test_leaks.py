"""The oracles are sums and dates worked out by hand."""

import pytest

from pycore import api
from tests.trainer.history.records import DAY, MINUTE, START, ask, decision, hands

SMALL = [decision("bet", lost=0.5)] * 12 + [decision()] * 20
LARGE = [decision("bet", street="river", lost=lost, situation="first to act") for lost in (3, 5)]


def test_a_habit_ranks_above_two_costlier_hands():
    report = ask("leaks", hands(SMALL + LARGE + [decision("bet", lost=9, mistake="wrong size", again=True)]))
    found = [
        (leak["id"], leak["lost"], leak["count"], leak["chances"], leak["enough"]) for leak in report["leaks"]
    ]
    assert found == [
        ("flop/checked to/too aggressive", 6, 12, 32, True),
        ("river/first to act/too aggressive", 8, 2, 2, False),
    ]
    assert (report["decisions"], report["lost"]) == (34, 14)
    assert report["leaks"][1]["mean_loss_pct"] == pytest.approx(40)


def test_two_disasters_do_not_lift_a_leak_above_one_that_keeps_costing():
    slips = [decision("bet", lost=lost, mistake="wrong size") for lost in (50, 40, 1)]
    leaks = ask("leaks", hands(slips + SMALL))["leaks"]
    assert [(leak["count"], leak["lost"], leak["enough"]) for leak in leaks] == [
        (12, 6, True),
        (3, 91, False),
    ]


def test_only_what_the_players_scale_marks_down_is_a_leak():
    """Each bet loses 1% of the pot, and the solver makes it 60% of the time, or 4%."""
    played = hands([decision("bet", bet=0.6, lost=0.1)] * 45)
    assert ask("leaks", played, scale="frequency")["leaks"] == ask("leaks", played, scale="ev")["leaks"] == []
    played += hands([decision("bet", bet=0.04, lost=0.1)] * 5, first=45)
    assert ask("leaks", played, scale="ev")["leaks"] == []
    report = ask("leaks", played, scale="frequency", leak="flop/checked to/too aggressive")
    assert (report["leaks"][0]["count"], report["hands"]["count"]) == (5, 5)
    assert report["lost"] == pytest.approx(0.5)


def test_kinds_of_mistake_in_one_situation_are_two_leaks():
    report = ask("leaks", hands([*SMALL, decision("bet", lost=1, mistake="wrong size")]))
    assert [(leak["mistake"], leak["chances"]) for leak in report["leaks"]] == [
        ("too aggressive", 33),
        ("wrong size", 33),
    ]


def test_a_leak_opens_just_its_own_decisions():
    played = hands(SMALL + LARGE)
    rows = ask("leaks", played, leak="river/first to act/too aggressive")["hands"]["rows"]
    assert rows == [{"hand": "hand-33", "at": 5, "lost": 5}, {"hand": "hand-32", "at": 5, "lost": 3}]
    assert len(ask("leaks", played, leak="flop/checked to/too aggressive", page=2)["hands"]["rows"]) == 2
    assert ask("leaks", played, leak="nonsense")["hands"]["rows"] == []


def test_cash_and_tournaments_are_apart():
    played = hands(SMALL, drill="cash") + hands(LARGE, first=50, drill="tournament")
    assert [ask("leaks", played, drill=game)["lost"] for game in ("cash", "tournament")] == [6, 8]


def test_a_missed_spot_comes_back_at_growing_intervals_until_it_is_learnt():
    played, now, streak, reviews, waits = hands([decision("bet", lost=1), decision()]), START, 0, [], []
    while (due := ask("due", played, reviews=reviews, now=now))["next"]:
        assert (due["due"], due["waiting"]) == (0, 1)
        waits.append(due["next"] - now)
        now = due["next"]
        assert ask("due", played, reviews=reviews, now=now)["spots"] == [{"hand": "hand-0", "at": 5}]
        streak = api.call("history.answered", {"decision": decision(), "streak": streak})["streak"]
        reviews = [{"key": "hand-0 5", "time": now, "streak": streak}]
    assert waits == [10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY]
    assert (due["due"], due["learnt"]) == (0, 1)


def test_a_miss_on_the_players_scale_starts_a_spot_over():
    answer = {"decision": decision("bet", bet=0.02, lost=0.15), "streak": 3}
    assert api.call("history.answered", answer)["streak"] == 4
    assert api.call("history.answered", answer | {"scale": "frequency"})["streak"] == 0


def test_spots_already_in_review_come_before_costlier_ones():
    played = hands([decision("bet", lost=lost) for lost in (1, 2, 3)])
    due = ask("due", played, reviews=[{"key": "hand-0 5", "time": START, "streak": 1}], now=START + 2 * DAY)
    assert [spot["hand"] for spot in due["spots"]] == ["hand-0", "hand-2", "hand-1"]


def test_a_spot_of_the_solver_page_does_not_come_back():
    assert ask("due", hands([decision("bet", lost=1)], drill="solved"), now=START + DAY)["due"] == 0


def test_nothing_stored_is_no_error():
    assert ask("leaks", [])["leaks"] == ask("due", [], now=START)["spots"] == []
    assert ask("report", [])["hands"]["count"] == 0


def test_the_summary_agrees_with_the_three_reports_that_it_stands_for():
    played = hands([decision("bet", lost=number % 3) for number in range(90)], level="standard")
    reviews = [{"key": "hand-1 5", "time": START, "streak": 6}]
    summary, report = ask("summary", played, reviews=reviews), ask("report", played)
    assert (summary["score"], summary["trend"]) == (report["levels"]["standard"], report["trend"])
    assert summary["leak"] == ask("leaks", played)["leaks"][0]
    for now, due in ((START, 0), (START + 40 * MINUTE, 19), (START + 99 * DAY, 59)):
        assert sum(time <= now for time in summary["due_at"]) == due
        assert ask("due", played, reviews=reviews, now=now)["due"] == due
