"""The rate at which prize money is shown as chips after the flop.

From losing an all-in to winning it counts as the chips that change hands. So a hand has one rate on every
street, and no loss is larger than those chips and the bounties. The starting pot would not do as the measure:
on a bubble it can be worth next to nothing beside a stack.
"""

from typing import TYPE_CHECKING

import numpy as np

from pycore.grading.constants import ROUNDING
from pycore.payoffs.payoff import CHIPS
from pycore.strategy.point import DecisionPoint
from pycore.table.pots import FOLDED

if TYPE_CHECKING:  # A decision before the flop needs no postflop solver, which takes a while to import.
    from pycore.postflop.views import View

_NEARLY = 1 - 1e-7  # Of an all-in. Nobody is knocked out, so a bounty comes on top of the chips.


def shown_scales(point: DecisionPoint, view: "View") -> list[float]:
    """For each player of a solved decision, the big blinds that one chip of its EVs is shown as."""
    unit, actor = point.setup.big_blind, view.node.player
    scale, stakes = point.pot / unit / view.pot, view.solution.spot.prize_stakes
    if not stakes:
        return [scale] * 2
    players = {actor: point.player, 1 - actor: point.rivals[0]}
    return [scale * float(stakes.rates[at]) * chips_for_a_prize(point, players[at]) / unit for at in (0, 1)]


def chips_for_a_prize(point: DecisionPoint, player: int | None = None) -> float:
    """The table's chips for one unit of the payoff, by default to the player to act. In chips it is 1."""
    player = point.player if player is None else player
    state, payoff, live = point.state, point.setup.payoff, list(point.state.live)
    if not payoff.prizes.payouts:
        return 1
    staked = np.array([state.staked] * 2, dtype=np.float64)
    most = state.earlier[point.player] + point.most
    staked[:, live] = _NEARLY * np.minimum(np.add(state.earlier, state.stacks)[live], most)
    ranks = np.full(staked.shape, FOLDED, dtype=np.int32)
    ranks[:, live], ranks[:, player] = 1, (0, 2)
    chips, prize = (np.ptp(own.worth(state.table, staked, ranks)[:, player]) for own in (CHIPS, payoff))
    return float(chips / max(prize, ROUNDING))
