"""A pot of the charts, by name or by line. The oracles are the library's entries, and the solver page."""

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
    assert answer["source"]["label"] == "exact solve"
    assert answer["source"]["note"].startswith("From the library")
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


def test_the_solver_page_agrees_on_the_street_that_it_is_sent():
    answer = show(line=f"check check {TURN} check check {RIVER} check")
    again = api.call("explorer.show", answer["solver"] | {"target": 0.1})["node"]
    assert [each["word"] for each in again["actions"]] == [each["word"] for each in answer["node"]["actions"]]
    evs = [node["players"][0]["ev"] for node in (again, answer["node"])]
    assert evs[0] == pytest.approx(evs[1], abs=0.02 * again["pot"])
    assert api.call("explorer.show", show()["solver"] | {"action": "look"})["state"] in ("ready", "large")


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
    assert same["node"] == show()["node"]
    assert show(spot="", stack="15")["source"]["kind"] == "engine"
    assert "library's spots" in show(spot="", stack="15", view="report")["report"]["absent"]


def test_each_depth_has_a_line_that_sees_a_flop():
    depths = api.call("flop_spots.library", {})["depths"]
    assert list(depths) == ["100", "60", "40", "25", "20", "15"]
    for fields in depths.values():
        ending = api.call("preflop.explore", fields)["ending"]
        assert (ending["kind"], len(ending["seats"])) == ("flop", 2)


def test_without_the_pack_the_report_says_so(monkeypatch):
    def offline(name):
        if name.endswith(".flop"):
            raise data.Unreachable(name)
        return data.read(name)

    show(view="report")
    monkeypatch.setattr(library, "read", offline)
    assert "not on this device" in show(spot="100bb-co-bb", view="report")["report"]["absent"]
    assert show()["source"]["unreachable"] == NAME


def test_a_line_that_the_chart_has_not_kept_is_solved_in_steps():
    first = next(api.steps("flop.show", {"stack": 100, "preflop": "f f f raise:4.7 f c", "flop": FLOP}))
    assert first.keys() == {"progress"}
