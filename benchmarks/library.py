"""How fair a sample of all flops the library's first flops are.

The yardstick is exact equity, which the choice of flops never sees. For each of the 1,755 flops it takes each
starting hand's equity against any two cards, and compares a sample's mean with the true one.

`tree SPOT...` measures instead what the library's coarse turn and river cost, in a minute or two a spot.
`cost` measures what solving an entry takes, in about 20 minutes.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import repeat
from statistics import mean

import numpy as np

from benchmarks.record import Rows, record
from pocketnash.files import cached_folder
from pocketnash.jobs.comparison import Play, advice_of, compare
from pycore.arrays import Floats
from pycore.cards.combos import CLASS_SIZES, COMBO_COUNT, class_totals, unblocked
from pycore.cards.equity import equities
from pycore.postflop.library.entry import Entry
from pycore.postflop.library.flops import Flop, flop_classes, weights
from pycore.postflop.library.solving import MOST_GAIN, solve_entry
from pycore.postflop.library.stored import Library
from pycore.postflop.sizes import ALL_IN
from pycore.postflop.solver.solver import Solver, compile_kernels
from pycore.postflop.spot import Position, Spot
from pycore.postflop.views import Solution

SHOWN = (10, 25, 50, 100, 200, 575)
DRAWS = 200
COSTED = slice(500, 525)  # Of each spot's flops.


def equity_table() -> Floats:
    """(1755, 2, 169) For each class, the summed equity of the combos that a flop leaves, and their count."""
    anything = np.ones(COMBO_COUNT)
    rows = []
    for flop in flop_classes()[0]:
        left = class_totals(unblocked(flop).astype(np.float64))
        rows.append(
            [left * np.nan_to_num(equities([anything, anything], flop, patience=np.inf).by_class[0]), left]
        )
    return np.array(rows)


def error(totals: Floats, truth: Floats) -> Floats:
    """(..., 2, 169) -> (...) The root mean square over all combos, in points of equity."""
    misses = totals[..., 0, :] / np.maximum(totals[..., 1, :], 1e-12) - truth
    return 100 * np.sqrt(misses**2 @ CLASS_SIZES / COMBO_COUNT)


def coarseness(entry: Entry) -> dict[str, float]:
    """The entry by the values of a solve in which either player may always raise all in after the flop."""
    coarse = entry.spot.menu
    raises = dict.fromkeys(coarse.bets, (ALL_IN,))
    menu = replace(coarse, raises=raises, all_in_at=100, largest_raise=np.inf)
    solver = Solver(Spot(entry.spot.board, entry.spot.ranges, menu))
    solver.solve(MOST_GAIN, each=True)
    finer = Solution(solver)

    def advise(position: Position) -> Play:
        view = entry.at([str(node.actions[choice]) for node, _, choice in position.taken])
        return Play(view.strategy, view.action_ev)

    found, floor = compare(finer, advise), compare(finer, advice_of(finer)).loss_pct
    shift = 100 * (entry.header.overview.ev - solver.evs()[0] / menu.pot)
    return {
        "Loss of the entry's flop strategy, % of the pot": found.loss_pct,
        "Loss of the finer solve's own strategy, % of the pot": floor,
        "Error in an action's EV loss, % of the pot": found.loss_error_pct,
        "Change in the EV of the range out of position, % of the pot": shift,
        "Actions with another grade, %": 100 * (1 - found.grade_agreement),
    }


def tree(names: list[str]) -> Rows:
    library = Library()
    entries = (library.lookup(name, library.flops[0]) for name in names or library.spots)
    spots = [coarseness(entry) for entry in entries if entry]
    for label in spots[0]:
        figures = [spot[label] for spot in spots]
        yield label, {"Mean of the spots": mean(figures), "Worst spot": max(figures, key=abs)}


def entry_cost(name: str, flop: Flop) -> tuple[int, float, float]:
    """Bytes, CPU seconds and the process's peak MB."""
    compile_kernels()
    start = time.process_time()
    entry = solve_entry(Library().spot(name), flop)
    return len(entry), time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def cost() -> Rows:
    library, total = Library(), 0.0
    for name in library.spots:
        with ProcessPoolExecutor(1) as fresh:  # Each spot has a peak of its own.
            sizes, seconds, peaks = zip(
                *fresh.map(entry_cost, repeat(name), library.flops[COSTED]), strict=True
            )
        total += mean(seconds)
        yield name, {"Most bytes": max(sizes), "Mean CPU seconds": mean(seconds), "Most MB": max(peaks)}
    yield "One flop in every spot", {"Mean CPU seconds": total}


def sample() -> Rows:
    every, chances = flop_classes()
    # Exact equities never change, and take minutes to count.
    kept = cached_folder("flop-equity", "1", lambda folder: np.save(folder / "table.npy", equity_table()))
    table, order = np.load(kept / "table.npy"), Library().flops
    whole = np.tensordot(chances, table, 1)
    truth, chosen = whole[0] / whole[1], table[[every.index(flop) for flop in order]]
    counts = range(1, len(order) + 1)
    equal = error(chosen.cumsum(axis=0), truth)
    weighted = np.array([error(np.tensordot(weights(order[:n]), chosen[:n], 1), truth) for n in counts])
    draws = np.random.default_rng(0).choice(len(every), (DRAWS, len(order)), p=chances)
    dealt = np.array([error(table[draw].cumsum(axis=0), truth) for draw in draws])
    typical = np.median(dealt, axis=0)
    for n in SHOWN:
        yield (
            str(n),
            {"Weighted": weighted[n - 1], "Equal weights": equal[n - 1], "Dealt at random": typical[n - 1]},
        )
    yield f"Any number from {SHOWN[0]}", {"Most, over random": (weighted / typical)[SHOWN[0] - 1 :].max()}


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            record("library-sample", "First flops", sample())
        case ["tree", *names]:
            record("library-tree", "Measure", tree(names), keep=not names)
        case ["cost"]:
            record("library-cost", "Spot", cost())
        case _:
            sys.exit(__doc__)
