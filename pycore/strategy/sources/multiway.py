"""Three or more players after the flop. Only a call that ends the betting has an answer."""

import numpy as np

from pycore.cards.combos import unblocked
from pycore.grading.constants import ROUNDING
from pycore.steps import Steps
from pycore.strategy.point import DecisionPoint, Foresight
from pycore.strategy.postflop.entering import entered
from pycore.strategy.postflop.last_call import DEALS, deal_out, is_last_call
from pycore.strategy.postflop.narrowing import narrowed
from pycore.strategy.postflop.prize_rate import chips_for_a_prize
from pycore.strategy.sources import bounds
from pycore.strategy.strategy import NOTHING_AT_STAKE, Missing, Strategy, Uncovered, nearest
from pycore.table.actions import CALLS, FOLDS

_NOTE = f"A model narrowed the ranges, and the call is valued on {DEALS:,} deals from them."


def strategy(point: DecisionPoint, foresight: Foresight) -> Steps[Strategy]:
    players, moves = [point.player, *point.rivals], (FOLDS, CALLS)
    if not is_last_call(point):
        raise Uncovered(f"{len(players)} players are in the pot, and only two can be solved for.")
    entries = yield from entered(players, point, foresight)
    since = [step for step in point.before if step.point.board]
    ranges = yield from narrowed(np.stack([own.weights for own in entries]), players, since)
    ranges = ranges * unblocked(point.board)
    showdown = yield from deal_out(point, ranges[1:])
    if showdown.is_known.any() and showdown.pot_worth <= ROUNDING:
        raise Missing(NOTHING_AT_STAKE)
    calls, bettor = 1.0 * (showdown.gain > 0), players.index(point.bettors(point.state.street)[-1])
    return Strategy(
        moves,
        "estimate",
        np.stack([1 - calls, calls]),
        np.stack([0 * calls, showdown.gain]),
        ranges[0],
        lambda: showdown.equity,
        lambda: ranges[bettor],
        lambda move: nearest(point, moves, move),
        scale=chips_for_a_prize(point) / point.setup.big_blind,
        notes=(_NOTE, *bounds.postflop_notes(point.setup)),
        known=showdown.is_known,
        ranges=dict(zip(players, ranges, strict=True)),
    )
