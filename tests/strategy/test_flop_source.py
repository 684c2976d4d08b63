"""Which source answers for a flop in each kind of pot, and what its note says."""

from dataclasses import replace

import numpy as np
import pytest

from pycore.cards.deck import parse_cards
from pycore.postflop.engine.kinds import KindAccuracy, measured_kinds
from pycore.postflop.library.betting import flop_menu
from pycore.postflop.stakes import Stakes
from pycore.steps import finish
from pycore.strategy import cache
from pycore.strategy.postflop import flop as sources
from pycore.strategy.postflop import trust
from pycore.strategy.postflop.line import solve_line
from pycore.strategy.postflop.pots import FlopPot, library, library_pots
from pycore.strategy.strategy import Missing
from pycore.table.actions import CALLS, CHECKS, Action
from tests.postflop.engine.spots import STAKES, flop

BOARD, NOBODY = parse_cards("Qh7h2h"), np.zeros((2, 1326), dtype=bool)
GOOD = KindAccuracy(20, 0.2, 1, 0.005, 0.1, 0, 0.4)
SMALL = FlopPot(flop().ranges, 10, 40, ("BB", "BTN"), 1)


def solved(pot, board=BOARD):
    return finish(sources.solve_flop(pot, board, (), NOBODY))


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(sources, "ITERATIONS", 20)
    cache.clear()
    yield
    cache.clear()


def test_the_note_names_the_measured_loss_of_the_pots_kind():
    found, measured = solved(replace(SMALL, raises=2)), measured_kinds()["3-bet"]
    assert (found.origin, found.loss) == ("engine", pytest.approx(measured.loss_pct / 100))
    assert (
        f"{measured.loss_pct:.2f}% of the pot in 3-bet pots, measured on {measured.flops} flops" in found.note
    )


def test_the_same_flop_with_rake_is_another_search_and_worth_less():
    free, raked = (solved(replace(SMALL, stakes=STAKES[name])) for name in ("chips", "raked"))
    assert free.solution.at().range_ev.sum() == pytest.approx(10, abs=1e-3)
    assert 10 - 4 < raked.solution.at().range_ev.sum() < 10 - 1  # The cap, and the rake on this pot.
    assert "raked pots" in raked.note


def test_the_library_does_not_answer_for_a_raked_pot():
    pot, board = library_pots()["40bb-btn-sb-3bet"], library.flops[0]
    stakes = Stakes(STAKES["raked"].payoff, pot.pot, (pot.stack, pot.stack))
    assert [solved(each, board).origin for each in (pot, replace(pot, stakes=stakes))] == [
        "library",
        "engine",
    ]


@pytest.mark.parametrize(
    "kinds", [{}, {"4-bet": GOOD._replace(loss_pct=0.8)}, {"4-bet": GOOD._replace(false_alarms=0.011)}]
)
def test_where_the_engine_misses_or_is_unmeasured_a_small_flop_is_solved_exactly(kinds, monkeypatch):
    monkeypatch.setattr(trust, "accuracies", lambda: kinds)
    pot = replace(SMALL, stack=10, raises=3)
    found = solved(pot)
    assert (found.origin, found.loss) == ("solver", None)
    assert found.solution.at().range_ev.sum() == pytest.approx(10, abs=1e-3)
    turn = finish(solve_line(pot, (*BOARD, *parse_cards("3d")), [CHECKS, Action("bet", 3.3), CALLS]))
    assert (turn.source, turn.view.pot) == ("exact", pytest.approx(16.6))


def test_a_large_flop_then_gets_no_answer(monkeypatch):
    monkeypatch.setattr(trust, "accuracies", dict)
    with pytest.raises(Missing, match=r"limped pots.*too large"):
        solved(replace(library_pots()["100bb-btn-bb"], name=None, raises=0))


def test_a_real_size_needs_the_engine_to_pass_with_such_sizes_too(monkeypatch):
    monkeypatch.setattr(trust, "accuracies", lambda: {"raised": GOOD})
    pot = replace(library_pots()["100bb-btn-bb"], name=None)
    assert solved(pot).origin == "engine"
    with pytest.raises(Missing, match="unusual bet size"):
        finish(sources.solve_flop(pot, BOARD, (Action("bet", 11),), NOBODY))


def test_a_limped_flop_has_no_bet_under_a_big_blind():
    bets = {next(action.to for action in line if action.to) for line in flop_menu(2, 99, 1).lines}
    assert bets == {1, 1.5}
