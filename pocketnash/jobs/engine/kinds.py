"""Measures the engine on each kind of pot: `python -m pocketnash.jobs.engine.kinds`.

The exact solves stay in the cache, so new weights cost only a search on each flop.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from pocketnash.errors import BuildError
from pocketnash.files import digest, write_whole
from pocketnash.jobs.comparison import advice_of, compare
from pocketnash.jobs.engine.drawing import draw_pot
from pocketnash.jobs.engine.pots import Pot, read_pots
from pocketnash.jobs.engine.turns import cache_folder
from pocketnash.jobs.manifest import store
from pocketnash.jobs.runner import Cluster, Done, Failed, Task, run
from pocketnash.paths import CACHE, DATA
from pycore import data
from pycore.errors import InputError
from pycore.postflop.engine.alarms import evs_of, false_alarms
from pycore.postflop.engine.estimate import Estimate
from pycore.postflop.engine.exact import flop_of
from pycore.postflop.engine.game import FlopGame
from pycore.postflop.engine.kinds import KINDS, KINDS_FILE, REAL_SIZE, KindAccuracy, write_kinds
from pycore.postflop.engine.network import NETWORK_FILE, Network
from pycore.postflop.engine.search import Search
from pycore.postflop.library.accuracy import HELD_OUT_FLOPS
from pycore.postflop.library.betting import LEAST_BET
from pycore.postflop.library.flops import Flop
from pycore.postflop.library.solving import warmed_up
from pycore.postflop.library.stored import Library
from pycore.postflop.spot import Spot
from pycore.preflop.charts.games import CASH_DEPTHS, SHIPPED
from pycore.steps import finish
from pycore.strategy.postflop.flop import has_sizes, search_iterations
from pycore.strategy.postflop.pots import FlopPot
from pycore.strategy.postflop.rounds import in_chips
from pycore.table.actions import BET, CHECKS, Action, Line

COMMAND = "python -m pocketnash.jobs.engine.kinds"
FLOPS = 20  # Of each kind.
# An exact solve takes so many iterations after its head start, and more until its exploitability with real
# cards is within a target, in percent of the pot. A large game would need gigabytes to go much lower.
ITERATIONS, TARGET, SMALL_TARGET = 70, 1, 0.4
_SMALL = 5_000_000  # Cells.
REAL_BETS = (0.1, 2)  # Shares of the pot.
DEEPEST = max(CASH_DEPTHS[6])  # The deep pots are all of this depth.


@dataclass(frozen=True)
class Trial:
    kind: str
    pot: Pot
    spot: Spot
    played: Line = ()  # Whose sizes the tree has.

    @property
    def name(self) -> str:
        """Changes with the game that is solved. The folder's name stands for the betting."""
        spot, stakes = self.spot, self.spot.stakes
        game = (
            spot.board,
            self.pot.game,
            self.pot.line,
            stakes and (stakes.payoff, stakes.stacks),
            *self.played,
        )
        return f"{self.kind}-{digest(repr(game))}"


def trials(flops: Sequence[Flop], pots: Sequence[Pot]) -> Iterator[Trial]:
    """The first flop in a pot of every kind, then the next. The pots are drawn as for training."""
    for flop in flops:
        rng, found = np.random.default_rng(flop), dict[str, Trial]()
        while found.keys() | {REAL_SIZE} != KINDS.keys():
            pot, stakes = draw_pot(rng, pots)
            kind = pot.kind(spot := pot.on(flop, stakes))
            if kind != "deep" or SHIPPED[pot.game].game.stack == DEEPEST:
                found.setdefault(kind, Trial(kind, pot, spot))
        found[REAL_SIZE] = _with_real_size(rng, pots, flop)
        yield from (found[kind] for kind in KINDS)


def _with_real_size(rng: np.random.Generator, pots: Sequence[Pot], flop: Flop) -> Trial:
    """Either player's bet, of a size that the usual tree has nothing near."""
    while True:
        pot, stakes = draw_pot(rng, pots)
        size = np.clip(pot.pot * np.exp(rng.uniform(*np.log(REAL_BETS))), LEAST_BET, pot.stack)
        played = in_chips((*[CHECKS] * rng.integers(2), Action(BET, float(size))), pot.stack)
        usual = FlopPot(pot.percents, pot.pot, pot.stack, ("", ""), pot.aggressor)
        if not has_sizes(usual, usual, played):
            return Trial(REAL_SIZE, pot, pot.on(flop, stakes, played), played)


def solve_exactly(spot: Spot, spare: Callable[[], int | None] = lambda: None) -> bytes:
    solver = warmed_up(spot, spare())
    solver.iterate(ITERATIONS - solver.iterations)
    target = SMALL_TARGET if solver.learner.cells < _SMALL else TARGET
    # A few more merged iterations usually do, and cost far less than the real game, which `solve` turns to.
    while solver.iterations < 2 * ITERATIONS and solver.exploitability() > target:
        solver.iterate(ITERATIONS // 4)
    if solver.exploitability() > target and not solver.solve(target).reached:
        raise BuildError(f"The solve stopped at {solver.exploitability():.2f}% of the pot.")
    solved = flop_of(solver)
    arrays = {"strategy": solved.frequencies, "values": solved.values, "error": solver.exploitability()}
    return data.pack({name: np.array(array, np.float32) for name, array in arrays.items()})


def solve_missing(wanted: Sequence[Trial], folder: Path, cluster: Cluster) -> list[Failed]:
    missing = [trial for trial in wanted if not _file(folder, trial.name).is_file()]

    def keep(done: Done[bytes]) -> str:
        write_whole(_file(folder, done.name), done.result)
        return "solved"

    tasks = (Task(trial.name, partial(solve_exactly, replace(trial.spot))) for trial in missing)
    return run("Solving flops", tasks, len(missing), cluster, keep) if missing else []


def read_exact(trial: Trial, folder: Path) -> tuple[Estimate, float]:
    """The solution, and its exploitability."""
    stored = data.unpack(_file(folder, trial.name).read_bytes())
    strategy, values = (stored[name].astype(np.float64) for name in ("strategy", "values"))
    return Estimate(FlopGame(trial.spot), strategy, list(values)), stored["error"].item()


def measure(wanted: Sequence[Trial], folder: Path, network: Network) -> dict[str, KindAccuracy]:
    rows: dict[str, list[tuple[float, ...]]] = {}
    for trial in wanted:
        exact, error = read_exact(trial, folder)
        estimate = finish(Search(trial.spot, network.leaves, search_iterations(trial.spot)).settling())
        figures = *compare(exact, advice_of(estimate))[:2], false_alarms(exact, evs_of(estimate))
        rows.setdefault(trial.kind, []).append(
            (*figures, compare(exact, advice_of(exact)).loss_pct, false_alarms(exact, evs_of(exact)), error)
        )
    return {
        kind: KindAccuracy(len(own), *np.mean(own, axis=0).round(4).tolist()) for kind, own in rows.items()
    }


def exact_folder() -> Path:
    return CACHE / "flops" / cache_folder().name


def _file(folder: Path, name: str) -> Path:
    return folder / f"{name}.npz"


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Measure the engine on each kind of pot. Run it again to go on."
    )
    parser.add_argument("--flops", type=int, default=FLOPS, help="Of each kind.")
    parser.add_argument("--workers", type=int, help="Local processes; one a core by default.")
    parser.add_argument("--scheduler", help="A Dask scheduler's address, as tcp://HOST:PORT.")
    given, held_out = parser.parse_args(), Library().flops[HELD_OUT_FLOPS]
    if not 1 <= given.flops <= len(held_out):
        parser.error(f"--flops must be from 1 to {len(held_out)}")
    wanted, folder = list(trials(held_out[: given.flops], read_pots())), exact_folder()
    try:
        if failures := solve_missing(wanted, folder, Cluster(given.scheduler, given.workers)):
            sys.exit(f"Flops that failed: {len(failures)}.")
    except (BuildError, InputError) as error:
        sys.exit(str(error))
    network = (DATA / NETWORK_FILE).read_bytes()
    kinds = measure(wanted, folder, Network(data.unpack(network)))
    store(KINDS_FILE, write_kinds(kinds, network), f"{COMMAND} --flops {given.flops}", {"set": folder.name})
    for kind, found in kinds.items():
        print(f"{kind}: loses {found.loss_pct:.2f}% of the pot, with {found.false_alarms:.1%} false alarms.")


if __name__ == "__main__":
    main()
