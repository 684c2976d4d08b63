"""The opener's first decision in the whole game, where others may call and 3-bet small."""

from dataclasses import dataclass, field, replace

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import percent_of_hands
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.charts.shipped import load_solution
from pycore.preflop.effort import Effort
from pycore.preflop.game import ChartSpot
from pycore.preflop.part import Part
from pycore.preflop.reshove.folds import own_chart
from pycore.preflop.reshove.solved import Ranges, Solved, solving_whole
from pycore.preflop.reshove.spot import Open, OpenMenu
from pycore.steps import Steps
from pycore.table.actions import FOLD, RAISE

LEAST_PERCENT = 1  # Of hands. A smaller opening range is little but what averaging leaves behind.


@dataclass(frozen=True)
class Opening:
    freq: Floats  # (169,)
    ev: Floats | None = None  # (169,) Against folding, in big blinds. A given range has none of its own.
    others: dict[str, Floats] = field(default_factory=dict)  # The limp and the all-in, by action.
    gain: float = 0  # Of the opener's best response, in big blinds, each time that it is first in.
    open_or_fold: bool = False  # The whole game hardly opens, so the opener was left no other move.

    @property
    def is_played(self) -> bool:
        return percent_of_hands(self.freq) >= LEAST_PERCENT or not self.others


def shipped_opening(spot: Open) -> Opening | None:
    """If the table is that of a chart, which opens to this size."""
    if key := own_chart(spot):
        first = spot.first_in(SHIPPED[key].game)
        if [move.to for move in first.moves if move.action == RAISE] == [spot.size_bb]:
            whole = load_solution(key).whole
            if first.line in whole.answers and (opening := _opening(first, whole)).is_played:
                return opening
    return None


def solving_opening(spot: Open, given: Ranges, effort: Effort) -> Steps[Solved]:
    """`given` has any shoves and calls that are fixed."""
    whole = yield from solving_whole(spot, given, effort)
    if opening_of(whole).is_played:
        return whole
    return (yield from solving_whole(spot, given, effort, open_or_fold=True))


def opening_of(whole: Solved) -> Opening:
    menu = whole.game.menu
    opening = _opening(whole.spot.first_in(whole.game), whole.part)
    return replace(opening, open_or_fold=isinstance(menu, OpenMenu) and menu.open_or_fold)


def _opening(first: ChartSpot, part: Part) -> Opening:
    answer, actions = part.answers[first.line], [move.action for move in first.moves]
    freqs = dict(zip(actions, answer.freq.astype(np.float64), strict=True))
    others = {action: freq for action, freq in freqs.items() if action not in (FOLD, RAISE)}
    return Opening(freqs[RAISE], answer.ev[actions.index(RAISE)].astype(np.float64), others, answer.gain)
