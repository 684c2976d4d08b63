"""A large flop's first iterations, in a rough game without backdoor flushes.

Those iterations only find the outline of the strategy, and the rough game has the same outline at a fraction
of the cost. Only its regrets are kept, and it lives in the memory of the merged game's regrets until then.
"""

from pycore.postflop.solver.classes import SOURCE
from pycore.postflop.solver.layout import Layout, Merging
from pycore.postflop.solver.unmerging import carry_regrets
from pycore.postflop.solver.walker import Store, Walker
from pycore.postflop.spot import Spot
from pycore.table.streets import FLOP, RIVER
from pycore.wide_lanes import LANES

ITERATIONS = 48
WORTH = 12  # The error and the average then go on as if after this many ordinary iterations.
GAMMA = 3  # The first iterations after it are good already, so the average forgets them more slowly.
RIVER_KEEP = 0.8  # Of the river's regrets. It has the most to learn anew.
FEWEST_CELLS = 1_000_000  # A smaller game is solved before it repays the rough one's tables.


def rough_learner(spot: Spot, merged: Walker) -> Walker | None:
    """The rough game, if it is worth having. The merged one must be new."""
    if spot.street != FLOP or spot.locks or merged.cells < FEWEST_CELLS:
        return None
    layout = Layout(spot, Merging(first_street=True, missed_draws=True, backdoors=True), isomorphism=False)
    store = Store(layout, merged.plan)
    if 2 * store.size > merged.store.size or not layout.counts.all():
        return None
    layout.fill()
    store.allocate_in(merged.store.regrets)
    return Walker(layout, merged.plan, store, merged.threads)


def hand_over(rough: Walker, merged: Walker) -> None:
    layout, store = merged.layout, merged.store
    own_sources = layout.classes[:, SOURCE].copy()
    carry_regrets(merged.plan, rough.store, store, layout.trace_to(rough.layout), into=store.sums)
    layout.classes[:, SOURCE] = own_sources
    store.regrets[:], store.sums[:] = store.sums, 0
    store.regrets[LANES * store.places[layout.streets == RIVER, 0, 0].min() :] *= RIVER_KEEP
