"""Oracle: the general walk, on the same tree. test_values holds both to the dense oracle."""

from dataclasses import replace

import pytest

from pycore.cards.deck import parse_cards
from pycore.postflop.library.stored import Library
from pycore.postflop.solver import plan
from pycore.postflop.solver.solver import Solver
from pycore.postflop.views import Solution
from pycore.wide_lanes import LANES
from tests.postflop.spots import iterated, smoothly, solved, spot

pytestmark = pytest.mark.usefixtures("few_plain_rivers")

PLAIN = {"raises": {"turn": "all-in"}, "stack": 700, "oop": "AA:0.25,77,AKs,T9s:0.4,98s,AQo"}


def is_plain(solver):
    return solver.plan.blocks[:, plan.STAKES].any()


@pytest.mark.parametrize(
    ("board", "path"), [("Qh7h6s2c", "bet call Ah check bet"), ("Qh7h6h", "check check 2d bet call 2h")]
)
def test_plain_rivers_learn_as_the_general_walk_does(board, path, monkeypatch):
    fast = smoothly(spot(board=board, **PLAIN), 4)
    monkeypatch.setattr(plan, "_FEWEST_PLAIN", 99)
    general = smoothly(spot(board=board, **PLAIN), 4)
    assert is_plain(fast) and not is_plain(general)
    assert fast.gains() == pytest.approx(general.gains(), abs=0.01)
    ours, theirs = (Solution(solver).at(path) for solver in (fast, general))
    assert ours.strategy == pytest.approx(theirs.strategy, abs=1e-3)
    assert ours.action_ev == pytest.approx(theirs.action_ev, abs=0.05)


def test_unmerging_keeps_the_strategy_of_plain_rivers():
    solver = iterated(spot(**PLAIN), 30)
    before = solver.gains()
    solver.unmerge()
    solver.iterate(0)
    assert is_plain(solver) and solver.gains() == pytest.approx(before, abs=1e-3)


def test_warming_up_learns_the_same_regrets():
    plain, warmed = iterated(spot(**PLAIN), 5), iterated(spot(**PLAIN), 0)
    warmed.iterate(5, warming_up=True)
    assert warmed.store.regrets == pytest.approx(plain.store.regrets, abs=1e-4)
    assert (warmed.store.sums != 0).sum() < (plain.store.sums != 0).sum() / 2


def test_a_stride_learns_the_same_regrets_and_as_good_an_average():
    every, third = iterated(spot(**PLAIN), 61), Solver(spot(**PLAIN), stride=3)
    third.iterate(61)
    assert (third.store.sums != every.store.sums).any()
    assert third.store.regrets == pytest.approx(every.store.regrets, abs=1e-4)
    assert third.exploitability() < 1.25 * every.exploitability()


def test_odd_all_ins_in_the_last_block_of_rivers_change_nothing(monkeypatch):
    game = replace(Library().spot("40bb-btn-bb"), ranges=("AA,77,T9s", "KK,AQs")).on(parse_cards("Qh7h6h"))
    monkeypatch.setattr(plan, "_FEWEST_PLAIN", LANES)
    shared = smoothly(game, 2)
    monkeypatch.setattr(plan, "_FEWEST_PLAIN", 1)
    apart = smoothly(game, 2)
    assert len(shared.plan.blocks) == len(apart.plan.blocks) - 1
    assert shared.gains() == pytest.approx(apart.gains(), abs=0.01)


def test_a_locked_river_takes_the_general_walk():
    line = "check check 3d"
    solver = solved(spot(**PLAIN, locks=[{"line": line, "strategy": {"check": 1}}]))
    assert not is_plain(solver)
    assert Solution(solver).at(line).frequencies == pytest.approx([1, 0])
