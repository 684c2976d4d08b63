"""How often one way of valuing a flop faults another's play."""

from collections.abc import Callable

from pycore.arrays import Floats
from pycore.grading.constants import EV_CORRECT, ROUNDING
from pycore.postflop.library.packing import flop_decisions
from pycore.postflop.spot import Position
from pycore.postflop.views import Source, View

Judge = Callable[[Position], Floats]  # Gives (actions, 1326) EVs.


def false_alarms(playing: Source, judge: Judge) -> float:
    """The share of the moves in that play that the judge calls an Inaccuracy or worse."""
    alarms = arising = 0.0
    for position in flop_decisions(playing.spot):
        view, evs = View(playing, position), judge(position)
        chances = (view.reach * view.faced)[position.node.player]
        faulted = (evs.max(axis=0) - evs) / view.pot > EV_CORRECT + ROUNDING
        alarms += (view.strategy * faulted).sum(axis=0) @ chances
        arising += chances.sum()
    return float(alarms / arising)


def evs_of(source: Source) -> Judge:
    return lambda position: View(source, position).action_ev
