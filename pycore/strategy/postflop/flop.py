"""Where a flop's strategy comes from: the library, the engine, or an exact solve.

The library answers if it has the flop and its sizes. The engine answers in the kinds of pot where it was
measured and found good enough. Any other flop is solved to the river, if that fits a phone.
"""

from dataclasses import replace
from functools import lru_cache

from pycore import data
from pycore.arrays import Bools
from pycore.cards.combos import unblocked
from pycore.cards.deck import Card
from pycore.postflop.engine.betting import with_later_raises
from pycore.postflop.engine.exact import flop_of
from pycore.postflop.engine.kinds import KindAccuracy
from pycore.postflop.engine.search import ITERATIONS, Search
from pycore.postflop.library.betting import flop_menu, has_more_sizes
from pycore.postflop.library.entry import DamagedEntry, Entry, StaleEntry
from pycore.postflop.library.spots import LibrarySpot
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Spot
from pycore.postflop.tree import Node, build_tree
from pycore.steps import Steps
from pycore.strategy.cache import Solves, make_room
from pycore.strategy.postflop.handover import StreetSolution
from pycore.strategy.postflop.later_streets import solving_to, widened
from pycore.strategy.postflop.pots import FlopPot, library
from pycore.strategy.postflop.rounds import Place, Round, in_chips
from pycore.strategy.postflop.trust import accuracies, distrusted, engine_trust
from pycore.table.actions import Line
from pycore.table.streets import FLOP

# A tree with a real size beside the usual ones takes longer to settle which hands bet which.
REAL_SIZE_ITERATIONS = 250
EXACT_TARGET, EXACT_BYTES = 0.75, 80_000_000  # Exploitability in percent of the pot, and memory.
_MOST_ITERATIONS = 400
_ENTRY_BYTES, ESTIMATE_BYTES = 4_000_000, 5_000_000

_entries = Solves[Entry | None](in_use=1, most=8)
_searches = Solves[StreetSolution](in_use=3, most=8)  # In use are this hand's, and the trainer's next two.


def solve_flop(pot: FlopPot, flop: tuple[Card, ...], played: Line, wanted: Bools) -> Steps[StreetSolution]:
    """The tree has a size near each of `played`, and values `wanted` (2, 1326) hands, in a range or not."""
    accuracies()  # For any flop, or else fetching them would tell the host that the library lacks this one.
    extra = widened(wanted & unblocked(flop), pot.ranges > 0)
    line, why = in_chips(played, pot.stack), ""
    if pot.name and pot.fits and not pot.stakes and has_sizes(library.spot(pot.name), pot, line):
        try:
            entry = yield from _entry(pot.name, flop)
        except data.Unreachable:
            why = "This spot's solved flops are not on this device and could not be loaded. "
        except (DamagedEntry, StaleEntry) as error:
            why = f"{error} "
        else:
            if entry and not extra.any():
                gain = entry.header.accuracy.gain
                note = f"From the library. A perfect opponent gains at most {gain:.2f}% of the pot."
                return StreetSolution(entry, "library", note)
            why = "The library's range lacks this hand. " if entry else "This flop is not in the library. "
    if has_sizes(pot, pot, line):
        line = ()
    found = yield from _work_out(pot, flop, line, extra)
    return replace(found, note=why + found.note)


def has_sizes(model: FlopPot | LibrarySpot, real: FlopPot, line: Line) -> bool:
    """Whether the model's usual tree has a size near each of the line's."""
    tree = _usual_tree(model.pot, model.stack, model.aggressor)
    return not Place(tree, Round(model.pot, model.stack), Round(real.pot, real.stack)).follow(line).far


@lru_cache(maxsize=16)
def _usual_tree(pot: float, stack: float, aggressor: int) -> Node:
    """With no betting after the flop."""
    return build_tree(replace(flop_menu(pot, stack, aggressor), bets={}, raises={}), FLOP)


def _entry(name: str, flop: tuple[Card, ...]) -> Steps[Entry | None]:
    def look_up() -> Steps[tuple[Entry | None, int]]:
        yield from ()
        return library.lookup(name, flop), _ENTRY_BYTES

    return (yield from _entries.solve((name, flop), look_up)) if library.holds(name, flop) else None


def _work_out(pot: FlopPot, flop: tuple[Card, ...], line: Line, extra: Bools) -> Steps[StreetSolution]:
    betting = flop_menu(pot.pot, pot.stack, pot.aggressor, line)
    spot = Spot(flop, pot.ranges, betting, extra=extra, stakes=pot.stakes)

    def solve() -> Steps[tuple[StreetSolution, int]]:
        pots, measured = engine_trust(spot, pot, real_sizes=bool(line))
        found = yield from _search(spot, pots, measured) if measured else _solve_exactly(spot, pots)
        return found, ESTIMATE_BYTES

    stakes = pot.stakes and (pot.stakes.payoff, pot.stakes.stacks)
    table = (pot.aggressor, pot.pot, pot.stack, pot.raises, pot.table_seats, stakes)
    return _searches.solve((flop, table, line, pot.ranges.tobytes(), extra.tobytes()), solve)


def search_iterations(spot: Spot) -> int:
    return REAL_SIZE_ITERATIONS if has_more_sizes(spot.menu) else ITERATIONS


def _search(spot: Spot, pots: str, measured: KindAccuracy) -> Steps[StreetSolution]:
    estimate = yield from Search(spot, iterations=search_iterations(spot)).settling()
    loss = f"{measured.loss_pct:.2f}% of the pot in {pots}"
    note = f"The engine loses {loss}, measured on {measured.flops} flops."
    return StreetSolution(estimate, "engine", note, measured.loss_pct / 100)


def _solve_exactly(spot: Spot, pots: str) -> Steps[StreetSolution]:
    solver = Solver(replace(spot, menu=with_later_raises(spot.menu)), budget=EXACT_BYTES)
    if solver.memory.least <= EXACT_BYTES:
        make_room(min(solver.memory.most, EXACT_BYTES))
        yield from solving_to(solver, EXACT_TARGET, _MOST_ITERATIONS)
        if (gain := solver.exploitability()) <= EXACT_TARGET:
            note = f"Solved on this device. A perfect opponent gains about {gain:.2f}% of the pot."
            return StreetSolution(flop_of(solver), "solver", note)
    raise distrusted(pots, ", and this flop is too large to solve exactly here")
