"""The end of the betting before the flop: who is left, and how the model shares out their pot."""

from typing import Literal, TypedDict

import numpy as np

from pycore.api.preflop.decisions import ByClass, by_class
from pycore.api.preflop.form import solver_fields
from pycore.preflop.charts.endings import range_figures, shares_at
from pycore.preflop.game import ChartSpot
from pycore.preflop.realization.model import load_factors
from pycore.preflop.solution import ChartSolution


class PreflopPlayer(TypedDict):
    seat: str
    equity: float
    factor: float
    range: ByClass
    equities: ByClass
    factors: ByClass


class PreflopEnding(TypedDict):
    kind: Literal["won", "flop", "showdown"]
    seats: list[str]
    behind: float
    solver: dict[str, str]  # The postflop solver's link without the ranges, where two see a flop.
    players: list[PreflopPlayer]


def ending_json(solution: ChartSolution, spot: ChartSpot) -> PreflopEnding:
    """The solution must have the spot."""
    game, won = spot.game, len(spot.live) == 1
    is_flop = not won and spot.stack_to_pot > 0
    return {
        "kind": "won" if won else "flop" if is_flop else "showdown",
        "seats": [game.seats[seat] for seat in spot.live],
        "behind": round(spot.behind, 3),
        "solver": solver_fields(spot) if is_flop and len(spot.live) == 2 else {},
        "players": [] if won else _players(solution, spot),
    }


def _players(solution: ChartSolution, spot: ChartSpot) -> list[PreflopPlayer]:
    shares, ranges = shares_at(solution, spot, load_factors()), solution.ranges(spot)
    equities, factors = range_figures(shares)
    return [
        {
            "seat": spot.game.seats[seat],
            "equity": round(float(equities[place]), 4),
            "factor": round(float(factors[place]), 3),
            "range": by_class(ranges[seat], 4),
            "equities": by_class(shares.equity[0, place].astype(np.float64), 3),
            "factors": by_class(shares.factor[0, place].astype(np.float64), 3),
        }
        for place, seat in enumerate(spot.live)
    ]
