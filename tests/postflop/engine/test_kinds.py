"""The kinds of pot, what rake and prizes tell the network, and the measurement against exact flops."""

import numpy as np
import pytest

from pocketnash.jobs.engine import kinds as job
from pocketnash.jobs.engine.pots import read_pots
from pycore import data
from pycore.errors import InputError
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import Payoff
from pycore.postflop.engine.alarms import evs_of, false_alarms
from pycore.postflop.engine.exact import flop_of
from pycore.postflop.engine.kinds import KINDS, KINDS_FILE, kind_of, measured_kinds
from pycore.postflop.engine.network import NETWORK_FILE
from pycore.postflop.engine.prospects import prospects, slopes
from pycore.postflop.library.accuracy import HELD_OUT_FLOPS
from pycore.postflop.library.betting import flop_menu
from pycore.postflop.library.packing import flop_decisions
from pycore.postflop.library.stored import Library
from pycore.postflop.solver.solver import Solver
from pycore.postflop.stakes import Stakes
from pycore.postflop.views import Solution, View
from tests.postflop.engine.spots import STAKES, flop

SATELLITE = Stakes(Payoff(Prizes((1, 1, 1))), 10, (40, 70, 30, 5))
ONE_PRIZE = Stakes(Payoff(Prizes((1,))), 10, (40, 70, 30))


@pytest.mark.parametrize(
    ("stakes", "stack", "raises", "seats", "kind"),
    [
        (None, 40, 0, 2, "limped"),
        (None, 40, 1, 6, "raised"),
        (None, 40, 2, 9, "3-bet"),
        (None, 195, 4, 6, "4-bet"),
        (None, 195, 1, 2, "heads-up"),
        (None, 195, 2, 6, "deep"),
        (STAKES["raked"], 40, 0, 2, "raked"),
        (STAKES["icm"], 40, 1, 5, "icm"),
        (STAKES["knockout"], 40, 1, 3, "knockout"),
        (SATELLITE, 40, 1, 4, "heavy-icm"),
        (ONE_PRIZE, 40, 1, 3, "raised"),
    ],
)
def test_a_pot_is_of_the_first_kind_that_fits(stakes, stack, raises, seats, kind):
    assert kind_of(flop(menu=flop_menu(10, stack, 1), stakes=stakes), raises, seats) == kind


def test_rake_flattens_a_win_until_its_cap():
    """By hand: the pot of 10 is worth 9. Adding 7.5 each wins 6 more, and 30 wins 27, as the cap is 4."""
    found = slopes(flop(stakes=STAKES["raked"]), np.zeros(1))[0, :2, 0]
    assert found == pytest.approx(np.array([[6 / 7.5, 1], [27 / 30, 1]]) / 0.9, abs=1e-6)


@pytest.mark.parametrize("stakes", [None, ONE_PRIZE])
def test_chips_and_a_single_prize_bend_nothing(stakes):
    assert not prospects(flop(stakes=stakes), np.array([0, 3.3, 39.95])).bends.any()


@pytest.fixture(scope="module")
def solver():
    solver = Solver(flop("Qh7h2h", "JJ,AKs,T9s", "KK,AKs,76s", stakes=STAKES["icm"]))
    solver.iterate(60)
    return solver


def test_the_flop_of_a_solve_keeps_its_strategy_and_evs(solver):
    kept, whole = flop_of(solver), Solution(solver)
    for path in ("", "check", "check bet:3.3", "bet raise"):
        for part in ("strategy", "action_ev", "ev"):
            assert getattr(kept.at(path), part) == pytest.approx(getattr(whole.at(path), part), abs=1e-6)


def test_false_alarms_count_the_exact_play_that_other_evs_fault(solver):
    exact = flop_of(solver)

    def hates_the_opening_check(position):
        evs = np.zeros((len(position.node.actions), 1326))
        evs[0] = 0 if position.taken else -0.21
        return evs

    views = [View(exact, position) for position in flop_decisions(exact.spot)]
    arising = [(view.reach * view.faced)[0].sum() for view in views]
    expected = views[0].frequencies[0] * arising[0] / sum(arising)
    assert false_alarms(exact, hates_the_opening_check) == pytest.approx(expected, rel=1e-3)
    assert false_alarms(exact, evs_of(exact)) < 0.05 < expected


def test_each_held_out_flop_is_tried_in_every_kind():
    board = Library().flops[HELD_OUT_FLOPS][0]
    found = list(job.trials([board], read_pots()))
    assert [(trial.kind, trial.spot.board) for trial in found] == [(kind, board) for kind in KINDS]


def test_the_shipped_weights_lose_little_in_every_kind():
    kinds = measured_kinds()
    assert list(kinds) == list(KINDS), f"run {job.COMMAND}"
    assert np.mean([kind.loss_pct for kind in kinds.values()]) <= 0.3
    assert max(kind.loss_pct for kind in kinds.values()) <= 0.79
    assert min(kind.flops for kind in kinds.values()) >= 20


def test_other_weights_are_unmeasured_and_damage_is_named():
    assert measured_kinds(lambda name: b"other" if name == NETWORK_FILE else data.read(name)) == {}
    with pytest.raises(InputError, match=r"kinds\.json is damaged"):
        measured_kinds(lambda name: b"[]" if name == KINDS_FILE else data.read(name))
