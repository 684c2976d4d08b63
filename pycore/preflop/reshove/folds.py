"""The hands that the seats before the opener have folded: mostly low cards, which small pairs miss."""

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import CLASS_COUNT
from pycore.preflop.charts.games import SHIPPED, TOURNAMENT_DEPTHS
from pycore.preflop.charts.shipped import load_solution
from pycore.preflop.lines import follow
from pycore.preflop.menu import Menu
from pycore.preflop.reshove.spot import Open
from pycore.preflop.units import as_chart
from pycore.table.actions import FOLD

_KEYS = {(shipped.game.table, shipped.game.payoff): key for key, shipped in SHIPPED.items()}


def own_chart(spot: Open) -> str | None:
    """The key of the shipped game at this very table."""
    game = as_chart(spot.game, Menu())
    return _KEYS.get((game.table, game.payoff))


def arriving_ranges(spot: Open) -> Floats:
    """(seats, 169) Each earlier seat has folded as a chart's does with as many players behind it."""
    seats, ranges = spot.game.seats, np.ones((spot.game.seats, CLASS_COUNT))
    if spot.opener:
        chart = load_solution(own_chart(spot) or _nearest_chart(spot))
        for seat in range(spot.opener):
            first = follow(chart.game, [FOLD] * max(seat + chart.game.players - seats, 0))
            ranges[seat] = chart.node(first).freq[0]
    return ranges


def _nearest_chart(spot: Open) -> str:
    stack = np.mean(spot.game.stacks[: spot.opener]) / spot.game.bb
    return f"mtt-9-{min(TOURNAMENT_DEPTHS, key=lambda depth: abs(depth - stack))}"
