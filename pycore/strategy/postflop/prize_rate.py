"""The rate at which prize money is shown as chips after the flop.

From losing an all-in to winning it counts as the chips that change hands. So a hand has one rate on every
street, and no loss is larger than those chips and the bounties. The starting pot would not do as the measure:
on a bubble it can be worth next to nothing beside a stack.
"""

import numpy as np

from pycore.grading.constants import ROUNDING
from pycore.payoffs.payoff import CHIPS
from pycore.strategy.point import DecisionPoint
from pycore.table.pots import FOLDED

_NEARLY = 1 - 1e-7  # Of an all-in. Nobody is knocked out, so a bounty comes on top of the chips.


def chips_for_a_prize(point: DecisionPoint) -> float:
    """The table's chips for one unit of the payoff, to the player to act. Without payouts that is a chip."""
    state, payoff, live = point.state, point.setup.payoff, list(point.state.live)
    if not payoff.prizes.payouts:
        return 1
    staked = np.array([state.staked] * 2, dtype=np.float64)
    most = state.earlier[point.player] + point.most
    staked[:, live] = _NEARLY * np.minimum(np.add(state.earlier, state.stacks)[live], most)
    ranks = np.full(staked.shape, FOLDED, dtype=np.int32)
    ranks[:, live], ranks[:, point.player] = 1, (0, 2)
    chips, prize = (np.ptp(own.worth(state.table, staked, ranks)[:, point.player]) for own in (CHIPS, payoff))
    return float(chips / max(prize, ROUNDING))
