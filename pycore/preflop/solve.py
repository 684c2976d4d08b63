"""Solves a game from its start."""

from collections.abc import Callable

import numpy as np

from pycore.cards.combos import CLASS_COUNT
from pycore.preflop.effort import LIVE, Effort
from pycore.preflop.game import ChartGame
from pycore.preflop.realization.model import Realization, load_factors
from pycore.preflop.solution import ChartSolution
from pycore.preflop.stages import solve_from
from pycore.steps import Steps, finish


def solving(
    game: ChartGame,
    effort: Effort = LIVE,
    realization: Realization | None = None,
    show: Callable[[ChartSolution], None] | None = None,
) -> Steps[ChartSolution]:
    """`show` is given the solution as it stands, now and then."""
    model, anything = realization or load_factors(), np.ones((game.players, CLASS_COUNT))
    sketch = (lambda part: show(ChartSolution(game, part, model))) if show else None
    whole, _ = yield from solve_from(game.start(), anything, model, effort, None, sketch)
    return ChartSolution(game, whole, model)


def solve(game: ChartGame, effort: Effort = LIVE, realization: Realization | None = None) -> ChartSolution:
    return finish(solving(game, effort, realization))
