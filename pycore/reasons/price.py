"""The price of a call beside what the hand has, and what rake, prizes and bounties do to it."""

import math
from typing import NamedTuple

import numpy as np

from pycore.grading.decision import Option
from pycore.payoffs.pressure import pressure_among
from pycore.reasons.claims import Outlook, Pressure, Price, Return, Stake
from pycore.reasons.constants import NOTABLE, PRESSURE_FROM
from pycore.reasons.evidence import Evidence
from pycore.strategy.point import DecisionPoint
from pycore.strategy.postflop.prize_rate import chips_for_a_prize
from pycore.table.actions import CALL, CALLS
from pycore.table.pots import FOLDED


class _Stakes(NamedTuple):
    needed: float  # The equity at which a showdown after the call is worth as much as a fold.
    swing: float  # From losing it to winning it, in the big blinds of the EVs.


def calling_option(evidence: Evidence) -> Option | None:
    """In push/fold, the only way to call an all-in may be to go all in."""
    point, options = evidence.point, evidence.options
    if call := next((option for option in options if option.action == CALL), None):
        return call
    return options[-1] if point and point.faces_all_in and len(options) == 2 else None


def price(evidence: Evidence, call: Option) -> Price | Return | None:
    point, ev, equity = evidence.point, evidence.evs[call.id], evidence.equity
    if point is None:
        return None
    state, cost = point.state, point.to_call / point.setup.big_blind
    outlook: Outlook = "close" if evidence.is_slight(abs(ev)) else "gains" if ev > 0 else "loses"
    plain = Return(outlook, cost, cost + ev)
    bettors = point.bettors(state.street)
    if not bettors and len(point.rivals) > 1:
        return plain
    rival, stake = [*point.rivals[:1], *bettors][-1], _stake(point)
    behind = [other for other in state.waiting[1:] if other != rival]
    callers = len(point.rivals) - len(behind) - 1
    stakes = _stakes(point, rival)
    if stakes is None or (callers and stake in ("prizes", "bounties")):
        return plain
    worth = stakes.needed + ev / stakes.swing
    # After the flop the equity is against everyone, and before it against the last raiser alone.
    ends_betting = (len(point.rivals) == 1 or bool(point.board)) and state.after(CALLS).is_over
    if ends_betting:
        # The solution may count something that the table does not show, such as a given spot's rake.
        is_against = outlook != "close" and (equity > stakes.needed) != (ev > 0)
        if is_against or abs(worth - equity) > NOTABLE:
            return plain
    elif point.board and len(point.rivals) > 1:
        return plain
    if worth < 0 or not 0 < stakes.needed < 1:
        return plain
    return Price(
        outlook,
        stakes.needed,
        point.to_call / (point.pot + point.to_call),
        stake,
        equity,
        None if ends_betting else worth,
        point.faces_all_in,
        point.player > rival,
        len(behind),
        callers,
        evidence.draw,
    )


def pressure(point: DecisionPoint, rival: int, *, is_own: bool) -> Pressure | None:
    """None where the prizes add little, or where bounties work against them."""
    setup, prizes = point.setup, point.setup.payoff.prizes
    if _stake(point) != "prizes":
        return None
    players = [point.player, rival] if is_own else [rival, point.player]
    stacks = [*setup.table.stacks, *prizes.field]
    factor = float(pressure_among(players, stacks, prizes.payouts).bubble_factor[0, 1])
    return Pressure(setup.seats[rival], is_own, factor) if PRESSURE_FROM <= factor < math.inf else None


def _stake(point: DecisionPoint) -> Stake:
    setup = point.setup
    if setup.payoff.bounties:
        return "bounties"
    return "prizes" if not setup.plays_for_chips else "rake" if setup.payoff.rake else "chips"


def _stakes(point: DecisionPoint, rival: int) -> _Stakes | None:
    """As if the others folded and the hand were checked down. None if the pot makes no difference."""
    setup, player = point.setup, point.player
    called = point.state.after(CALLS).staked
    staked = np.array([point.state.staked, called, called], dtype=np.float64)
    ranks = np.full(staked.shape, FOLDED, dtype=np.int32)
    ranks[:, rival], ranks[1:, player] = 1, (2, 0)
    folded, won, lost = setup.payoff.worth(setup.table, staked, ranks)[:, player].tolist()
    if won <= lost:
        return None
    chips = chips_for_a_prize(point) if point.board else setup.payoff.chips_for_a_unit(setup.table)
    return _Stakes((folded - lost) / (won - lost), (won - lost) * chips / setup.big_blind)
