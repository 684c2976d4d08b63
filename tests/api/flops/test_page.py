"""The flop page's endpoints. The oracles are the library's own entries, and the solver page."""

import pytest

import pocketnash  # noqa: F401
from pycore import api, data
from pycore.cards.deck import CARD_NAMES, format_cards
from pycore.cards.flop_text import parse_flop
from pycore.strategy.postflop.pots import library

NAME = "40bb-btn-sb-3bet"
FLOP = format_cards(library.flops[0])
TURN, RIVER = [name for name in CARD_NAMES[::7] if name not in FLOP][:2]
FORM = {"spot": NAME, "flop": FLOP}


def show(**fields):
    return api.call("flop.show", FORM | fields)


def test_a_library_flop_shows_the_entry():
    answer, stored = show(line="check"), library.lookup(NAME, library.flops[0]).at("check")
    node = answer["node"]
    assert (answer["source"]["origin"], answer["source"]["label"]) == ("library", "exact solve")
    assert [action["freq"] for action in node["actions"]] == pytest.approx(stored.frequencies)
    waiting, acting = node["players"]
    assert acting["ev"] == pytest.approx(stored.weights[1] @ (stored.strategy * stored.action_ev).sum(axis=0))
    assert waiting["ev"] + acting["ev"] == pytest.approx(node["pot"])
    assert set(waiting["evs"]["classes"]) == {None}


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("K83r", "Ks8h3d"),
        ("k 8 3 rainbow", "Ks8h3d"),
        ("TTTr", "TsThTd"),
        ("JTTtt", "JsTsTh"),
        ("10-9-2 two-tone", "Ts9s2h"),
        ("883♥♥", "8h8s3h"),
        ("A52m", "As5s2s"),
        ("A52ddd", "Ad5d2d"),
        ("Ah 5c 2c", "Ah5c2c"),
    ],
)
def test_a_flop_is_read_in_shorthand(text, cards):
    assert format_cards(parse_flop(text)) == cards


def test_a_line_goes_on_to_the_river_and_each_step_leads_back():
    line = f"check check {TURN} check check {RIVER} check"
    answer = show(line=line)
    node = answer["node"]
    assert (answer["source"]["origin"], node["line"], node["board"][3:]) == ("solver", line, [TURN, RIVER])
    assert [step["line"] for step in node["trail"]] == [" ".join(line.split()[:n]) for n in range(7)]
    assert show(line="check check")["node"]["kind"] == "deal"
    assert len(show(line=f"check check {TURN} check check")["node"]["cards"]) == 48


def test_the_solver_page_agrees_on_the_street_that_it_is_sent():
    answer = show(line=f"check check {TURN} check check {RIVER} check")
    again = api.call("explorer.show", answer["solver"] | {"target": 0.1})["node"]
    assert [each["word"] for each in again["actions"]] == [each["word"] for each in answer["node"]["actions"]]
    evs = [node["players"][0]["ev"] for node in (again, answer["node"])]
    assert evs[0] == pytest.approx(evs[1], abs=0.02 * again["pot"])
    assert api.call("explorer.show", show()["solver"] | {"action": "look"})["state"] in ("ready", "large")


@pytest.mark.parametrize(
    ("line", "kept"),
    [("check bet:999", "check"), (f"check {TURN}", "check"), (f"check check {FLOP[:2]}", "check check")],
)
def test_a_line_stops_where_it_cannot_be_played(line, kept):
    node = show(line=line)["node"]
    assert node["line"] == kept
    assert line.split()[-1] in node["note"]


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"flop": "Ks 9d 4x"}, "flop", "4x"),
        ({"flop": "K94"}, "flop", "K94r for rainbow"),
        ({"flop": "KK4m"}, "flop", "cannot be dealt"),
        ({"flop": "777tt"}, "flop", "cannot be dealt"),
        ({"flop": "Ks Ks 4c"}, "flop", "used twice"),
        ({"flop": "Ks 9d 4c 2h"}, "flop", "three cards"),
        ({"spot": "nowhere"}, "spot", "nowhere"),
        ({"spot": "", "stack": "33"}, "stack", "not 33"),
        ({"spot": "", "preflop": "f,f,f,r,c,c"}, "preflop", "heads-up"),
        ({"spot": "", "preflop": "f,dance"}, "preflop", "dance"),
    ],
)
def test_bad_input_names_its_field(fields, field, cause):
    with pytest.raises(api.InputError, match=cause) as caught:
        show(**fields)
    assert caught.value.field == field


def test_a_line_of_the_charts_finds_the_library_or_else_the_engine():
    same = show(spot="", stack="40", preflop=library.spot(NAME).line.replace(" ", ","))
    assert (same["spot"]["name"], same["source"]["origin"]) == (NAME, "library")
    other = show(spot="", stack="15")
    assert (other["spot"]["name"], other["source"]["origin"]) == (None, "engine")
    assert "of the pot in single-raised pots, measured on" in other["source"]["note"]
    assert "library's spots" in show(spot="", stack="15", view="report")["report"]["absent"]


@pytest.mark.parametrize("stack", [100, 60, 40, 25, 20, 15])
def test_every_line_that_is_offered_can_be_opened(stack):
    lines = show(spot="", stack=stack, flop="")["spot"]["lines"]
    assert len(lines) >= 5
    for line in lines:
        assert show(spot="", stack=stack, flop="", preflop=line["preflop"])["spot"]["title"] == line["title"]


def test_without_the_pack_the_report_says_so(monkeypatch):
    def offline(name):
        if name.endswith(".flop"):
            raise data.Unreachable(name)
        return data.read(name)

    show(view="report")
    monkeypatch.setattr(library, "read", offline)
    assert "not on this device" in show(spot="100bb-co-bb", view="report")["report"]["absent"]
    assert show(spot="40bb-btn-sb-3bet")["unreachable"]


def test_a_line_that_the_chart_has_not_kept_is_solved_in_steps():
    first = next(api.steps("flop.show", {"stack": 100, "preflop": "f f f raise:4.7 f c"}))
    assert first.keys() == {"progress"}
