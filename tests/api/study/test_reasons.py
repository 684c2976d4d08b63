"""The reasons beside the grid are for the hand and the play that the grid shows."""

import pytest

from pycore import api
from tests.api.study.test_postflop import HAND, show

OPEN = {"game": "cash-6-100"}


def explain(hand, fields):
    return api.call("study.why", fields | {"hand": hand})


def test_any_hand_before_the_flop_is_explained():
    assert explain("AA", OPEN)["why"].startswith("Raising to 2.5 bb is for value")
    assert "raising to 2.5 bb loses" in explain("72o", OPEN)["why"]


def test_after_the_flop_it_is_a_combo_of_the_range_that_is_explained():
    node = show("check")["solved"]["node"]
    held = node["players"][node["player"]]["names"]
    found = explain("QJs", HAND | {"post": "check"})
    assert found["why"]
    assert found["combo"] in [name for name in held if name[::2] == "QJ" and name[1] == name[3]]


def test_the_one_combo_that_folds_does_not_speak_for_its_cell():
    """Clubs alone have no backdoor flush draw."""
    facing = OPEN | {"line": "fold,fold,fold,raise,fold,call", "flop": "Ks8h3d", "post": "check,bet:33%"}
    assert explain("Q9s", facing)["combo"] in ("Qs9s", "Qh9h", "Qd9d")


@pytest.mark.parametrize(
    ("hand", "fields"),
    [
        pytest.param("72o", OPEN | {"line": "raise,raise,fold,fold,fold,fold"}, id="never opened"),
        pytest.param("AA", OPEN | {"line": "fold,fold,fold,fold,fold"}, id="over"),
        pytest.param("AA", OPEN | {"styles": "BB=calls"}, id="fixed play"),
        pytest.param("QJs", HAND | {"post": "check", "only": "set"}, id="not on the narrowed grid"),
        pytest.param("72o", HAND, id="not on the flop"),
        pytest.param("QJs", HAND | {"post": "check check"}, id="a card is due"),
    ],
)
def test_nothing_is_said_where_the_solution_has_no_play(hand, fields):
    assert explain(hand, fields) == {"combo": "", "why": ""}


def test_a_hand_must_be_a_cell_of_the_grid():
    with pytest.raises(api.InputError) as refusal:
        explain("AX", OPEN)
    assert refusal.value.field == "hand"
