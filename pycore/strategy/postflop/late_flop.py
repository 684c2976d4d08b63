"""The rest of a flop on which a third player has folded. The engine searches it from that decision."""

from dataclasses import replace

from pycore.arrays import Bools
from pycore.cards.combos import unblocked
from pycore.cards.deck import Card
from pycore.postflop.afresh import search_afresh
from pycore.postflop.engine.search import ITERATIONS
from pycore.postflop.library.betting import flop_menu
from pycore.postflop.spot import Spot
from pycore.postflop.views import Source
from pycore.steps import Steps
from pycore.strategy.cache import Solves
from pycore.strategy.postflop.flop import ESTIMATE_BYTES
from pycore.strategy.postflop.handover import LatePot, StreetSolution
from pycore.strategy.postflop.later_streets import after_opening, trimmed, widened
from pycore.strategy.postflop.rounds import in_chips
from pycore.strategy.postflop.trust import distrusted, engine_trust
from pycore.table.actions import Line

_NOTE = "The engine solved the rest of the flop. Its loss there is unmeasured."

_searches = Solves[Source](in_use=1, most=4)


def solve_late_flop(
    pot: LatePot, flop: tuple[Card, ...], played: Line, wanted: Bools
) -> Steps[StreetSolution]:
    """As `solve_flop`. `played` starts with the pot's opening."""
    ranges, line = trimmed(pot.ranges * unblocked(flop)), in_chips(played, pot.stack)
    extra = widened(wanted & unblocked(flop), ranges > 0)

    def search() -> Steps[tuple[Source, int]]:
        menu = flop_menu(pot.pot, pot.stack, pot.aggressor, line)
        spot = after_opening(Spot(flop, ranges, menu, extra=extra, stakes=pot.stakes), pot.opening)
        pots, measured = engine_trust(spot, pot, real_sizes=bool(line))
        if not measured:
            raise distrusted(pots)
        return (yield from search_afresh(spot, None, ITERATIONS)), ESTIMATE_BYTES

    table = (pot.aggressor, pot.raises, pot.table_seats)
    key = (flop, replace(pot, ranges=ranges).key, table, pot.opening, line, extra.tobytes())
    return StreetSolution((yield from _searches.solve(key, search)), "engine", _NOTE)
