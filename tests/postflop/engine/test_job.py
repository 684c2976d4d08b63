from dataclasses import replace

import numpy as np
import pytest

from pocketnash.errors import BuildError
from pocketnash.jobs.engine import turns
from pocketnash.jobs.engine.batch import TARGET, TOGETHER, Solves, solve_batch
from pocketnash.jobs.engine.drawing import draw, odds
from pocketnash.jobs.engine.examples import MASS, WEIGHT, examples, targets
from pocketnash.jobs.engine.pots import chart_pots, read_pots
from pocketnash.jobs.engine.together import solve_together
from pocketnash.jobs.engine.train import measure, train
from pocketnash.jobs.runner import Cluster
from pycore import data
from pycore.cards.combos import unblocked
from pycore.postflop.engine.betting import with_later_raises
from pycore.postflop.engine.groups import Turn
from pycore.postflop.engine.network import DEEPEST, NETWORK_FILE, Appraiser, load_network
from pycore.postflop.engine.prospects import nets
from pycore.postflop.engine.search import plain_equity, search
from pycore.postflop.library.betting import flop_menu, later_menu
from pycore.postflop.library.flops import canonical, flop_classes
from pycore.postflop.library.stored import Library
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Spot
from pycore.postflop.tree import build_tree, terminal_lines
from pycore.postflop.views import Solution
from pycore.preflop.charts.games import SHIPPED
from pycore.table.streets import TURN
from tests.postflop.engine.spots import STAKES, flop

MENU = with_later_raises(flop_menu(10, 40, 1))


@pytest.fixture(scope="module")
def batch():
    return solve_batch(flop(menu=MENU), plain_equity, np.random.default_rng(1), turns=1)


@pytest.mark.parametrize("stakes", ["chips", "icm"])
def test_turns_solved_together_match_each_solved_alone(stakes):
    """Oracle: the solver. Each range's best response lies within the errors of the game's value."""
    estimate = search(flop(menu=MENU, stakes=STAKES[stakes]), plain_equity, iterations=3)
    lines = ["check check", "bet call", "check bet:3.3 raise call", "check check"]
    spots = [estimate.at(f"{line} 9s").subgame() for line in lines]
    spots = [replace(spot, ranges=spot.weights / spot.weights.max(axis=1, keepdims=True)) for spot in spots]
    for spot, solved in zip(spots, solve_together(spots, 0.2), strict=True):
        solver = Solver(spot)
        # With prizes, what the two players are worth together moves as a solve goes on, so both stop alike.
        solver.solve(0.2 if spot.stakes else 0.05)
        root = Solution(solver).at()
        best = (solved.values * spot.weights).sum(axis=1) / (spot.weights * root.faced).sum(axis=1)
        pots = np.ptp(nets(spot, np.array(spot.tree.spent[:1]))[0], axis=1)
        gains = 100 * (best + 0.5 - root.range_ev / pots)
        assert gains.mean() == pytest.approx(solved.exploitability, abs=0.025 if spot.stakes else 0.01)
        assert solved.exploitability <= 0.2
        assert gains.min() > -0.1


def test_a_stored_solve_can_be_solved_again_from_its_inputs(batch):
    """Oracle: the solver, on the stored board, ranges and ratio."""
    stored = Solves.unpack(batch.pack())
    assert len(stored.ratios) == TOGETHER
    assert stored.exploitabilities.max() <= TARGET
    for index in (0, 15):
        menu = with_later_raises(later_menu(100, 100 * stored.ratios[index]))
        solver = Solver(Spot(tuple(stored.boards[index].tolist()), stored.ranges[index].astype(float), menu))
        solver.solve(0.1)
        root = Solution(solver).at()
        held = root.weights > 0
        assert stored.equities[index][held] + 0.5 == pytest.approx(root.equity[held], abs=1e-3)
        assert (root.weights * np.abs(targets(stored)[index] - root.ev / 100 + root.equity)).sum() / 2 < 0.015


def test_examples_hold_each_range_whole(batch):
    made = examples(batch)
    by_chunk = made.chunks.astype(float).sum(axis=1)
    by_range = np.add.reduceat(by_chunk, made.counts.cumsum() - made.counts.ravel())
    assert by_range[:, [MASS, WEIGHT]] == pytest.approx(1, abs=0.01)


def test_the_network_beats_equity_on_turns_that_it_has_not_seen(batch):
    for band in measure(load_network(), [batch]):
        assert band["network_error_pct"] < band["equity_error_pct"] / 2


@pytest.mark.train
def test_the_kernel_computes_what_torch_does(batch):
    """Oracle: the shipped weights in torch. No epoch is run, so they also come back out as they went in."""
    from pocketnash.jobs.engine import model

    first = Solves(*(column[:8] for column in batch))
    made, shipped = examples(first), data.arrays(NETWORK_FILE)
    resumed = model.fit(made, 0, print, shipped)
    for name, values in resumed.export().items():
        assert values == pytest.approx(shipped[name], rel=0.01, abs=0.01)
    board, known = tuple(first.boards[0].tolist()), ~np.isnan(first.values[0, 0])
    appraiser = Appraiser([Turn(board)], np.stack([unblocked(board)] * 2), load_network().weights)
    ours = appraiser.corrections(first.ranges.astype(float), first.prospects)[0, 0, known]
    groups = np.unique(appraiser.tables.group_of[0, known], return_inverse=True)[1]
    theirs = resumed(next(model.batches(made, [np.arange(1)])))[0].detach().numpy().ravel()[groups]
    # They differ by the shift that makes the kernel's zero-sum.
    assert np.ptp(ours - theirs) < 0.01 < np.ptp(ours) / 10

    losses = []
    model.fit(made, 25, lambda _, loss: losses.append(loss))
    assert losses[-1] < losses[0]


def test_the_set_covers_every_game_and_none_of_the_flops_that_measure_it():
    pots, reserved = read_pots(), set(Library().flops[turns.RESERVED])
    assert {pot.game for pot in pots} == set(SHIPPED)
    assert min(odds(pots)) > 0
    assert max(pot.stack / pot.pot for pot in pots) == 99.5  # Limped at 200 bb.
    assert len(reserved) == 50
    every_flop = set(flop_classes()[0])
    others = set(sorted(every_flop - reserved)[::2])
    drawn = {
        canonical(draw(np.random.default_rng(seed), pots, every_flop - others).board)[0] for seed in range(20)
    }
    assert drawn <= others


def test_a_game_gives_limped_single_raised_three_bet_and_four_bet_pots():
    pots = {pot.line: pot for pot in chart_pots("cash-6-100")}
    called, three_bet = pots["fold fold fold raise fold call"], pots["fold fold fold raise raise fold call"]
    assert (called.pot, called.stack, called.aggressor) == (5.5, 97.5, 1)
    assert called.stacks.tolist() == [97.5, 97.5, 100, 100, 100, 99.5, 0, 0, 0]
    assert (three_bet.raises, three_bet.aggressor) == (2, 0)
    assert {pot.raises for pot in pots.values()} == {0, 1, 2, 3}


def test_a_stack_beyond_the_deepest_changes_no_bet():
    deepest, deeper = (build_tree(with_later_raises(later_menu(1, stack)), TURN) for stack in (DEEPEST, 1000))
    lines = list(terminal_lines(deepest))
    assert lines == list(terminal_lines(deeper))
    assert max([action.kind for action in line].count("raise") for line in lines) == 2


def test_a_run_remakes_only_what_is_missing_or_damaged(tmp_path):
    assert turns.make(3 * TOGETHER, tmp_path, Cluster(workers=1), turns=1) == []
    kept, lost, damaged = files = [turns.batch_file(tmp_path, number) for number in range(3)]
    before, written = [Solves.unpack(file.read_bytes()) for file in files], kept.stat().st_mtime_ns
    lost.unlink()
    damaged.write_bytes(damaged.read_bytes()[:500])
    assert turns.make(3 * TOGETHER, tmp_path, Cluster(workers=1), turns=1) == []
    assert kept.stat().st_mtime_ns == written
    for file, solves in zip(files, before, strict=True):
        assert np.array_equal(Solves.unpack(file.read_bytes()).values, solves.values, equal_nan=True)


def test_training_without_solves_says_what_to_run(tmp_path):
    with pytest.raises(BuildError, match=r"Run python -m pocketnash\.jobs\.engine\.turns"):
        train(tmp_path, NETWORK_FILE, epochs=1, root=tmp_path)
