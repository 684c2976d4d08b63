"""Solves one entry. The gains that it records are measured again with the flop strategy as it is stored."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from pycore.cards.deck import Card
from pycore.errors import InputError
from pycore.postflop.library.entry import Accuracy, Header, Overview, overhead, write_entry
from pycore.postflop.library.flops import canonical
from pycore.postflop.library.packing import GRAINS, Decision, Decisions, flop_decisions, pack, unpack
from pycore.postflop.library.spots import LibrarySpot
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Spot
from pycore.postflop.views import Solution, View

MOST_GAIN = 0.75  # Percent of the pot, for each player.
MOST_BYTES = 12_000
CLOSE_LOSS = 0.05  # Of the pot. `loss_error` covers the actions that lose no more.
PACKING_MARGIN = 0.02  # Percent of the pot, left for what packing adds.
_ATTEMPTS = 4
_MOST_ITERATIONS = 2000  # Ten times what an entry takes.
_WARM_UP, _WARM_UP_AFTER_HEAD_START, _AVERAGED, _STRIDE = 24, 3, 13, 3  # Iterations.


def solve_entry(spot: LibrarySpot, flop: Sequence[Card], budget: int | None = None) -> bytes:
    """An entry's file. `budget` is in bytes. It raises InputError rather than give one over MOST_GAIN."""
    game = spot.on(canonical(flop)[0])
    solver, target = warmed_up(game, budget), MOST_GAIN - PACKING_MARGIN
    for _ in range(_ATTEMPTS):
        reached = solver.solve(target, each=True, limit=_MOST_ITERATIONS).reached
        unpacked_gains, solution = solver.gains(), Solution(solver)
        views = [View(solution, position) for position in flop_decisions(game)]
        exact = {view.node: Decision(view.strategy, view.action_ev) for view in views}
        grain, packed = _finest(game, exact, MOST_BYTES - overhead(spot))
        stored = unpack(game, packed, grain)
        errors, overview = _errors(views, stored), _overview(solver, views)
        accuracy = Accuracy(*gains_with(solver, stored), *unpacked_gains, *errors)
        if accuracy.gain <= MOST_GAIN:
            header = Header(spot.fingerprint, game.board, grain, solver.iterations, accuracy, overview)
            return write_entry(header, packed)
        if not reached:
            break
        target = max(unpacked_gains) - (accuracy.gain - MOST_GAIN) - PACKING_MARGIN
    advice = f" {_short_of_memory(solver.memory.most, budget)}" if budget and solver.cramped else ""
    raise InputError(f"A best response still gains {accuracy.gain:.2f}% of the pot.{advice}")


def warmed_up(game: Spot, budget: int | None = None) -> Solver:
    """A solver that is past the iterations that its average forgets."""
    solver = Solver(game, budget=budget, stride=_STRIDE)
    if budget is not None and solver.memory.least > budget:
        raise InputError(_short_of_memory(solver.memory.least, budget))
    deque(solver.start_roughly(), maxlen=0)
    solver.iterate(_WARM_UP_AFTER_HEAD_START if solver.rough_iterations else _WARM_UP, warming_up=True)
    solver.iterate(_AVERAGED)
    return solver


def gains_with(solver: Solver, decisions: Decisions) -> tuple[float, float]:
    """Both gains if the flop is played so, and the later streets as solved. The solver is left as it was."""
    store, kept = solver.store, []
    for node, decision in decisions.items():
        if len(node.actions) > 1:
            board, classes = store.layout.positions(solver.spot.board, node.player)
            cells = store.cells(board, node.player, classes[classes >= 0], node)
            kept.append((cells, store.sums[cells]))
            store.sums[cells] = decision.strategy[:, classes >= 0]
    solver.iterate(0)  # It forgets its last measurement.
    gains = solver.gains()
    for cells, sums in kept:
        store.sums[cells] = sums
    solver.iterate(0)
    return gains


def _finest(spot: Spot, decisions: Decisions, room: int) -> tuple[int, bytes]:
    """The finest grain that fits in `room` bytes, or else the coarsest."""
    for grain in GRAINS:
        packed = pack(spot, decisions, grain)
        if len(packed) <= room:
            break
    return grain, packed


def _overview(solver: Solver, views: list[View]) -> Overview:
    frequencies = tuple(tuple(view.frequencies.tolist()) for view in views)
    return Overview(solver.evs()[0] / solver.spot.pot, float(views[0].range_equity[0]), frequencies)


def _errors(views: list[View], stored: Decisions) -> list[float]:
    """Of frequencies, EVs and EV losses, as Accuracy has them."""
    totals, counts = np.zeros((2, 3))
    for view in views:
        strategy, evs = stored[view.node]
        arising = (view.reach * view.faced)[view.node.player] * np.ones_like(evs)
        loss, stored_loss = ((each.max(axis=0) - each) / view.pot for each in (view.action_ev, evs))
        errors = np.abs([strategy - view.strategy, (evs - view.action_ev) / view.pot, stored_loss - loss])
        weights = np.array([arising, arising * (evs != 0), arising * (loss > 0) * (loss <= CLOSE_LOSS)])
        totals += (errors * weights).sum(axis=(1, 2))
        counts += weights.sum(axis=(1, 2))
    return (100 * totals / np.maximum(counts, 1e-30)).tolist()


def _short_of_memory(needed: int, budget: int) -> str:
    return f"This solve needs {needed / 1e6:,.0f} MB, and the memory limit leaves it {budget / 1e6:,.0f} MB."
