import json
from dataclasses import replace

import numpy as np
import pytest

from pocketnash.jobs import engine_accuracy
from pocketnash.jobs.comparison import Play, advice_of, always_passive, compare, locked_value
from pocketnash.jobs.engine_accuracy import measure
from pocketnash.jobs.manifest import store
from pocketnash.jobs.runner import Cluster, Done
from pycore import data
from pycore.errors import InputError
from pycore.postflop.engine.network import NETWORK_FILE
from pycore.postflop.library.accuracy import (
    ACCURACY_FILE,
    METHODS,
    current_accuracy,
    overall,
)
from pycore.postflop.library.solving import solve_entry
from pycore.postflop.library.stored import Library, entry_file
from pycore.postflop.views import Solution
from tests.postflop.library.tiny import FLOPS, SHORT, TINY, stock
from tests.postflop.spots import solved, spot

# Nearly the nuts or nearly nothing against a bluff catcher, with one pot-sized bet on the flop alone.
POLAR = {
    "board": "AsKd7c",
    "oop": "AhAc,3h2d",
    "ip": "KhKc",
    "pot": 100,
    "stack": 100,
    "bets": {"flop": {"oop": "all-in"}},
}


@pytest.fixture(scope="module")
def exact():
    return Solution(solved(spot(POLAR), 0.005))


def test_the_exact_solution_loses_nothing_and_agrees_with_itself(exact):
    assert compare(exact, advice_of(exact)) == pytest.approx((0, 0, 1), abs=0.01)


def test_never_betting_loses_what_the_exact_player_makes_by_it(exact):
    """Oracle: checking down is worth the equity, and calling is as good as folding."""
    root = exact.at()
    lost = root.range_ev[0] - 100 * root.range_equity[0]
    assert lost > 20
    assert compare(exact, always_passive(exact.spot)).loss_pct == pytest.approx(lost / 2, abs=0.02)


def test_wrong_evs_show_in_the_error_and_the_grades(exact):
    """At the root, which is one of so many decisions a hand, checking is valued 100 pots too low."""

    def advise(position):
        strategy, evs = advice_of(exact)(position)
        return Play(strategy, evs - (not position.taken) * np.array([[10_000], [0]])[: len(evs)])

    found = compare(exact, advise)
    # A hand has two decisions: the root, then a call or a forced check. One action in four is off.
    assert found.loss_error_pct == pytest.approx(10_000 / 4, rel=0.001)
    # Checking the nuts was a blunder already; checking the bluff was best.
    assert found.grade_agreement == pytest.approx(1 - 1 / 8, abs=0.001)
    assert found.loss_pct == pytest.approx(0, abs=0.01)


def test_a_locked_player_is_worth_what_the_best_answer_leaves(exact):
    """Closed forms: who never bets has their equity, and who always calls pays off the nuts and no bluff."""
    passive, equity = always_passive(exact.spot), exact.at().equity[0]
    bluff, nuts = np.sort(equity[exact.spot.hands[0]])
    assert locked_value(exact.spot, passive, 0) == pytest.approx((50 * (nuts + bluff), 0), abs=0.02)
    paid_off = 100 - (300 * nuts - 100 + 100 * bluff) / 2
    assert locked_value(exact.spot, passive, 1) == pytest.approx((paid_off, 0), abs=0.02)


@pytest.fixture
def root(tmp_path, monkeypatch):
    """Two spots, of which one has entries. The first flop is for choosing a model, and tasks run in place."""

    def run(_title, tasks, _total, _cluster, keep):
        for task in tasks:
            keep(Done(task.name, task.work(lambda: None), 0, 0))
        return []

    monkeypatch.setattr(engine_accuracy, "run", run)
    monkeypatch.setattr(engine_accuracy, "HELD_OUT_FLOPS", slice(1, 3))
    store(NETWORK_FILE, data.read(NETWORK_FILE), "test", {}, stock(tmp_path))
    for flop in FLOPS[:2]:
        add_entry(tmp_path, flop)
    return tmp_path


def add_entry(root, flop):
    store(entry_file(TINY, flop), solve_entry(TINY, flop), "test", {}, root)


def library_at(root):
    return Library(lambda name: (root / name).read_bytes())


def engine_spots(root):
    return current_accuracy(library_at(root))["engine"]


def test_a_run_measures_held_out_entries_and_the_next_only_what_changed(root):
    def made():
        return measure(root, list(METHODS), 1, Cluster())[0]

    assert not engine_spots(root)
    assert (made(), made()) == (8, 0)
    add_entry(root, FLOPS[2])
    assert made() == 4
    found = {method: spots["tiny"] for method, spots in current_accuracy(library_at(root)).items()}
    assert {(spot.flops, spot.locked_flops) for spot in found.values()} == {(2, 1)}
    assert found["exact"].locked_gain_pct < 0.75 < found["passive"].locked_gain_pct
    assert engine_spots(root) == {"tiny": found["engine"]}

    retrained = data.arrays(NETWORK_FILE) | {"turn_solves": 1}
    store(NETWORK_FILE, data.pack(retrained), "test", {}, root)
    assert not engine_spots(root)
    assert made() == 3
    assert "tiny" in engine_spots(root)

    stock(root, [replace(TINY, pot=4), SHORT])
    assert not any(current_accuracy(library_at(root)).values())


def test_the_command_prints_what_was_measured(root, cli):
    measure(root, ["engine", "passive"], 0, Cluster())
    engine = json.loads(cli("library", "--data", root, "--json").stdout)["engine"]
    assert engine["mean_loss_pct"] == engine["worst_spot_loss_pct"] == engine_spots(root)["tiny"].loss_pct
    assert engine["locked_gain_pct"] is None and engine["baselines"]["equity"]["entries"] == 0
    assert f"{engine['baselines']['passive']['mean_loss_pct']:.2f}%" in cli("library", "--data", root).stdout
    refused = cli("measure-engine", "--method", "best")
    assert refused.returncode == 2 and "The methods are engine, equity" in refused.stderr


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "methods": {"engine": {"tiny": {}}}}'])
def test_a_damaged_measurement_is_named(tmp_path, text):
    (stock(tmp_path) / ACCURACY_FILE).write_text(text)
    with pytest.raises(InputError, match=r"engine\.json is damaged"):
        engine_spots(tmp_path)


def test_the_shipped_weights_are_measured_and_beat_both_baselines():
    measured = {method: overall(spots) for method, spots in current_accuracy(Library()).items()}
    engine = measured["engine"]
    assert engine["entries"], "run pocketnash measure-engine"
    for method in ("equity", "passive"):
        assert engine["mean_loss_pct"] < measured[method]["mean_loss_pct"] / 2
