"""What holding one card does to the hands that the opponents can have."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_CLASS, COMBOS
from pycore.postflop.views import View
from pycore.preflop.game import ChartMove, ChartSpot
from pycore.preflop.solution import ChartSolution
from pycore.steps import Steps
from pycore.table.actions import FOLD

RARE_BET = 0.01  # The reply to a bet that is made less often rests on too little.


class Removal(NamedTuple):
    """A share of the opponent's range."""

    overall: float
    by_card: Floats  # (52,) Once that card is out of the deck.


def removal(weights: Floats, part: Floats) -> Removal:
    """`part` (1326,) is how much of each combo counts."""

    def without(values: Floats) -> Floats:
        return values.sum() - np.bincount(COMBOS.ravel(), np.repeat(values, 2), 52)

    overall, left = float(weights @ part / weights.sum()), without(weights)
    is_left = left > 1e-9 * weights.sum()
    return Removal(overall, np.divide(without(weights * part), left, out=np.full(52, overall), where=is_left))


def folds_to_bets(view: View) -> Iterator[tuple[int, Removal]]:
    """For each of the node's actions that is a bet or a raise in use: the opponent's folds."""
    for choice, action in enumerate(view.node.actions):
        if action.to and view.frequencies[choice] >= RARE_BET:
            reply = view.after(choice)
            yield choice, removal(reply.reach[reply.node.player], reply.strategy[0])


def hands_behind(view: View) -> Removal:
    """The opponent's hands with under half the equity against the range to act: bluffs, if they bet."""
    other = 1 - view.node.player
    return removal(view.reach[other], 1.0 * (view.equity[other] < 0.5))


def folds_to_raise(solution: ChartSolution, spot: ChartSpot, move: ChartMove) -> Steps[Removal | None]:
    """Before the flop: that everyone folds. None if somebody cannot. The opponents' cards are independent."""
    overall, by_card, at = 1.0, np.ones(52), spot.after(move)
    while not at.is_over and at.moves[0].action == FOLD:
        node = yield from solution.solving(at)
        folds = removal(node.range[COMBO_CLASS], node.freq[0, COMBO_CLASS])
        overall, by_card, at = overall * folds.overall, by_card * folds.by_card, at.after(at.moves[0])
    return Removal(overall, by_card) if len(at.live) == 1 else None
