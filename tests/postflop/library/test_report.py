"""The report across flops. The oracles are the entries themselves, and means written out by hand."""

from dataclasses import replace

import numpy as np
import pytest

import pocketnash  # noqa: F401
from benchmarks.library_check import spot_fields
from pycore import api
from pycore.api.solver.spot_fields import read_spot
from pycore.cards.deck import format_cards, parse_cards
from pycore.postflop.library.flops import weights
from pycore.postflop.library.report import TRAITS, Figures, Sample, flop_figures, kinds_of, named_kinds
from pycore.strategy.postflop.pots import library

SPOT = library.spot("40bb-btn-sb-3bet")


def report(**fields):
    return api.call("flop.show", {"spot": SPOT.name, "view": "report"} | fields)["report"]


def column(rows, key):
    return np.array([row["values"][key] for row in rows], dtype=float)


def test_a_row_has_its_flops_own_strategy_replies_and_value():
    def node(line):
        request = {"spot": SPOT.name, "flop": format_cards(library.flops[0]), "line": line}
        return api.call("flop.show", request)["node"]

    values, root = report()["flops"][0]["values"], node("")
    for action in root["actions"]:
        assert values[action["word"]] == pytest.approx(action["freq"], abs=0.01)
        for reply in node(action["word"])["actions"] if action["size"] and action["freq"] > 0.05 else ():
            assert values[f"{action['word']}/{reply['word']}"] == pytest.approx(reply["freq"], abs=0.01)
    assert report(at="check")["flops"][0]["values"]["chance"] == values["check"]
    raiser = root["players"][SPOT.aggressor]
    expected = (raiser["ev"] / root["pot"], raiser["equity"])
    assert (values["ev"], values["equity"]) == pytest.approx(expected, abs=0.005)


def test_every_solved_flop_counts_by_its_weight_and_each_grouping_adds_up():
    whole, solved = report(), list(library.survey(SPOT).headers)
    assert [row["name"] for row in whole["flops"]] == [format_cards(flop) for flop in solved]
    assert column(whole["flops"], "weight") == pytest.approx(weights(solved), abs=1e-6)
    for key in ("bet", "ev"):
        mean = weights(solved) @ column(whole["flops"], key)
        assert whole["all"]["values"][key] == pytest.approx(mean, abs=1e-5)
        for rows in (group["rows"] for group in whole["groups"]):
            assert column(rows, "weight") @ column(rows, key) == pytest.approx(mean, abs=1e-5)


def test_a_reply_counts_as_often_as_its_bet_is_made_and_is_withheld_for_a_rare_one():
    strategy = np.array([[0.2, 0.8], [0.9, 0.1], [1, 0]])
    replies = {1: np.array([[0.5, 0.5], [0.1, 0.9], [1, 0]])}
    chances = np.array([[1, 1], [1, 0.5], [1, 1]])
    figures = Figures(np.array([0.5, 0.25, 0.25]), chances, strategy, replies, *np.ones((2, 3)))
    mean = figures.means([np.ones(3, dtype=bool)])
    bets = 0.5 * 0.8, 0.25 * 0.5 * 0.1
    assert mean.bet[0] == pytest.approx(sum(bets) / (0.5 + 0.125 + 0.25))
    assert mean.reply(1)[0, 0] == pytest.approx((bets[0] * 0.5 + bets[1] * 0.1) / sum(bets))
    assert np.isnan(figures.reply(1)[:, 0]).tolist() == [False, False, True]


def test_the_decision_after_a_bet_has_the_figures_and_the_dashes_of_the_reply_to_it():
    before = report(spot="100bb-btn-bb", at="start")
    lead = before["sections"][1]["key"]
    after = report(spot="100bb-btn-bb", at=lead)
    folds = column(before["flops"], f"{lead}/fold")
    assert 0 < np.isnan(folds).sum() < len(folds)
    np.testing.assert_allclose(column(after["flops"], "fold"), folds)
    assert np.isnan(column(after["flops"], after["sections"][1]["columns"][0]["key"])[np.isnan(folds)]).all()
    for replies, own in zip(before["groups"], after["groups"], strict=True):
        expected = column(replies["rows"], f"{lead}/fold")
        np.testing.assert_allclose(column(own["rows"], "fold"), expected, atol=1e-5)
        assert [row["freq"][0] for row in own["rows"]] == [row["values"]["fold"] for row in own["rows"]]


def test_a_filter_takes_any_kind_of_one_trait_and_every_trait():
    narrowed = report(texture="ace,king,paired")
    names = [row["name"] for row in report()["flops"]]
    kept = [name for name in names if name[0] in "AK" and len(set(name[::2])) == 2]
    assert [row["name"] for row in narrowed["flops"]] == kept
    ev = np.average(column(narrowed["flops"], "ev"), weights=column(narrowed["flops"], "weight"))
    assert narrowed["all"]["values"]["ev"] == pytest.approx(ev, abs=1e-4)
    heights = narrowed["groups"][0]["rows"]
    assert sum(row["count"] for row in heights) == sum(len(set(name[::2])) == 2 for name in names)
    assert report(texture="monotone,paired")["all"] is None
    assert named_kinds(["rainbow", "high", "nonsense"]) == ["king", "queen", "rainbow"]
    assert kinds_of(parse_cards("Ts9s7h")) == ("ten", "two_tone", "unpaired", "straight")


@pytest.mark.parametrize("count", [1, len(library.flops)])
def test_the_groups_share_out_a_library_of_any_size(count):
    header = library.lookup(SPOT.name, library.flops[0]).header
    flops = library.flops[:count]
    sample = Sample(SPOT, [replace(header, flop=flop) for flop in flops], library.weights(flops))
    figures = flop_figures(sample, SPOT.on(header.flop).follow(()))
    for trait in TRAITS:
        means = figures.means(list(sample.groups(trait, []).values()))
        assert means.weight.sum() == pytest.approx(1)
        assert means.ev == pytest.approx(header.overview.ev)


@pytest.mark.parametrize("name", ["100bb-btn-bb", "20bb-btn-bb"])
def test_every_decision_has_a_figure_for_each_of_its_columns(name):
    decisions = report(spot=name)["decisions"]
    assert len({decision["label"] for decision in decisions}) == len(decisions)
    for decision in decisions:
        found = report(spot=name, at=decision["at"], texture="monotone")
        keys = [column["key"] for section in found["sections"] for column in section["columns"]]
        assert keys == list(found["all"]["values"])


def test_solve_can_be_given_each_spots_game():
    for spot in library.spots.values():
        again = read_spot(spot_fields(spot, library.flops[0]))  # It raises unless the lines are the same.
        assert (again.weights == spot.on(library.flops[0]).weights).all()
