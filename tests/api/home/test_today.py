"""Made-up hands, whose figures can be worked out by hand."""

from pytest import approx

from pycore import api
from tests.trainer.history.records import DAY, MINUTE, START, decision, hands, sheets

GOOD = decision()


def miss(lost, **more):
    return decision("bet", bet=0, lost=lost, **more)


def ask(endpoint, records):
    return api.call(f"today.{endpoint}", {"sheets": sheets(records)})


def test_nothing_is_made_of_no_hands():
    assert ask("training", []) == {"sitting": None, "minutes": []}
    assert ask("imports", []) == {"sitting": None, "costliest": None, "good": None}


def test_the_worst_hands_are_of_the_last_sitting_and_open_at_their_costliest_mistake():
    last = hands(
        [miss(1), GOOD, miss(2), miss(0.5), miss(0.6), decision("bet", lost=0.01)], first=9, sitting=START + 1
    )
    last[0]["decisions"].append(miss(1.5, at=8))
    sitting = ask("training", last + hands([miss(9)]))["sitting"]
    assert (sitting["start"], sitting["hands"]) == (START + 1, 6)
    assert sitting["worst"] == [
        {"hand": "hand-9", "at": 8, "lost": approx(2.5)},
        {"hand": "hand-11", "at": 5, "lost": approx(2)},
        {"hand": "hand-13", "at": 5, "lost": approx(0.6)},
    ]


def test_a_loss_that_is_graded_as_good_makes_no_worst_hand():
    assert ask("training", hands([decision("bet", lost=0.01)]))["sitting"]["worst"] == []


def test_minutes_leave_out_pauses_breaks_and_earlier_days():
    played = hands([GOOD] * 4) + hands([GOOD] * 2, first=100, sitting=START + 1)
    for hand, minute in zip(played, [-2 * DAY / MINUTE, 0, 0.5, 20, 100, 100.25], strict=True):
        hand["time"] = START + minute * MINUTE
    assert [minutes for _, minutes in ask("training", played)["minutes"]] == [0.5, 1, 0, 0.25]


def test_imported_hands_fall_into_sittings_by_their_times():
    evening = hands([miss(1), GOOD], first=100, drill="cash")
    evening[1]["waiting"] = True
    untimed = [hand | {"time": 0} for hand in hands([miss(8)], first=200, drill="cash")]
    sitting = ask("imports", evening + hands([miss(9)], drill="cash") + untimed)["sitting"]
    worst = [{"hand": "hand-100", "at": 5, "lost": 1}]
    assert sitting == {"start": START + 100 * MINUTE, "hands": 2, "waiting": 1, "worst": worst}
    assert ask("imports", untimed)["sitting"] is None


def test_a_habit_in_one_game_outranks_a_dearer_slip_in_the_other():
    records = hands([miss(1)] * 5 + [GOOD] * 35, drill="tournament") + hands(
        [miss(9)], first=50, drill="cash"
    )
    costliest = ask("imports", records)["costliest"]
    assert (costliest["game"], costliest["leak"]["per_100"]) == ("tournament", approx(12.5))


def test_the_share_of_good_decisions_runs_from_the_first_half_to_the_last():
    good = ask("imports", hands([miss(1), GOOD] * 20 + [GOOD] * 40, drill="cash"))["good"]
    assert (good["window"], good["shares"][0], good["shares"][-1]) == (40, 0.5, 1)
    assert ask("imports", hands([GOOD] * 59, drill="cash"))["good"] is None
