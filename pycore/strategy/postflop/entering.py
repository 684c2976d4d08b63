"""The range with which a player reaches the flop: the one that the solution before it hands over."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import CLASS_COUNT, CLASS_SIZES, COMBO_CLASS
from pycore.cards.ranges import top_classes
from pycore.grading.constants import NEVER
from pycore.preflop.slips import AFFINITY, KINDS, temperature
from pycore.steps import Steps
from pycore.strategy.point import DecisionPoint, Earlier, Foresight, Step
from pycore.strategy.strategy import Strategy
from pycore.table.actions import CHECK
from pycore.table.streets import PREFLOP

# Without a solution, the percent of all hands that go on: in an unraised pot, and after each raise.
RAISING, CALLING = (20, 8, 3), (50, 25, 10, 4)
TRAPPING = 0.25  # How often a hand that could raise only calls or checks.


class Entered(NamedTuple):
    weights: Floats  # (1326,) The likeliest hand counts 1.
    is_solved: bool = True  # Otherwise it is a model's.
    is_locked: bool = False  # The player's play was given.


def entered(players: Sequence[int], point: DecisionPoint, foresight: Foresight) -> Steps[list[Entered]]:
    """Only each player's last decision is asked for, since its range holds all those before."""
    assert foresight.earlier
    last = {step.point.player: step for step in point.before if not step.point.board}
    closing = max(
        (last[player].point for player in players if player in last),
        key=lambda own: len(own.before),
        default=None,
    )
    entries = []
    for player in players:
        replied_to = closing and (yield from _as_faced(player, closing, foresight.earlier))
        entries.append(replied_to or (yield from _entered(last.get(player), foresight.earlier)))
    return entries


def _as_faced(player: int, closing: DecisionPoint, earlier: Earlier) -> Steps[Entered | None]:
    """At a real table, the last raiser's range is the one that the closing decision replies to.

    Their own decision may be read from another game, which would take a solve of its own.
    """
    if not closing.setup.any_size or closing.bettors(PREFLOP)[-1:] != [player]:
        return None
    found = yield from earlier(closing)
    if isinstance(found, Strategy) and found.source == "chart" and found.faced().any():
        return Entered(_tidy(found.faced()))
    return None


def _entered(step: Step | None, earlier: Earlier) -> Steps[Entered]:
    if step is None:
        return Entered(_tidy(np.ones(CLASS_COUNT)))
    found = yield from earlier(step.point)
    if not isinstance(found, Strategy) or not found.range.any():
        return Entered(_tidy(_by_rank(step)), is_solved=False)
    is_locked = found.locked is not None
    weights = _solved(found, step)
    if weights is None:
        return Entered(_tidy(_by_slip(found, step)), False, is_locked)
    return Entered(_tidy(weights), not found.missing, is_locked)


def _solved(found: Strategy, step: Step) -> Floats | None:
    """(169,) None for a move that the solution lacks or hardly makes, whose range would be noise."""
    if step.move in found.valued:
        return found.valued[step.move].range
    own, far = found.match(step.move)
    if own is None or far:
        return None
    after = found.range * found.freq[found.moves.index(own)]
    least = 0 if found.locked is not None else NEVER
    return after if CLASS_SIZES @ after > least * (CLASS_SIZES @ found.range) else None


def _by_slip(found: Strategy, step: Step) -> Floats:
    """(169,) A hand slips into the move more readily if it plays on anyway, and less if the move costs it."""
    point, move = step
    leaning = AFFINITY[KINDS[move.kind], [KINDS[own.kind] for own in found.moves]] @ found.freq
    if (own := found.match(move).move) is None:
        return found.range * leaning
    losses = (found.evs.max(axis=0) - found.evs[found.moves.index(own)]) * found.scale
    after = point.pot + max(min(move.to, point.most) - point.state.bets[point.player], point.to_call)
    scale = temperature(point.pot, after) / point.setup.big_blind
    return found.range * leaning * np.exp(np.minimum(losses[found.range > 0].min() - losses, 0) / scale)


def _by_rank(step: Step) -> Floats:
    """(169,) The best hands, fewer with each raise."""
    point, move = step
    raises = len(point.bettors(PREFLOP))
    raising = top_classes(RAISING[min(raises, len(RAISING) - 1)])
    if move.to:
        return raising.astype(np.float64)
    staying = top_classes(100 if move.kind == CHECK else CALLING[min(raises, len(CALLING) - 1)])
    return np.where(raising, TRAPPING, 1.0) * staying


def _tidy(by_class: Floats) -> Floats:
    """(1326,) To the nearest percent, which drops the traces that a solve leaves of every hand."""
    return (by_class / by_class.max()).round(2)[COMBO_CLASS]
