"""Which game answers a real decision: the cheapest one that is near enough to it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from pycore.arrays import Bools
from pycore.cards.combos import COMBO_CLASS, COMBO_INDEX
from pycore.grading.constants import NEVER
from pycore.preflop.game import MOST_SEATS, ChartMove, ChartSpot
from pycore.preflop.solution import ChartNode
from pycore.steps import Steps, finish
from pycore.strategy import constants as c
from pycore.strategy.point import DecisionPoint, Foresight
from pycore.strategy.preflop import seating
from pycore.strategy.preflop.answers import answer_at, is_known
from pycore.strategy.preflop.placing import NO_SLACK, Slack, counterpart, has_price, in_game, place
from pycore.strategy.preflop.seating import Seating, within
from pycore.strategy.strategy import Missing
from pycore.table.actions import ALL_IN, FOLDS, Action

Kind = Literal["shipped", "clear fold", "rounded", "own", "given"]
SAME_SIZE = (-c.SAME_SIZE, c.SAME_SIZE)
OWN_SIZE = (-c.SAME_SIZE / 4, c.SAME_SIZE / 4)  # Leaves room for rounding, so that hands share subgames.
NEAR_PRICE = (-c.NEAR_PRICE, c.NEAR_PRICE)
ROUGH = (-c.FAR_SIZE, c.CLEAR_FOLD_SIZE)


class Reading(NamedTuple):
    kind: Kind
    spot: ChartSpot
    played: ChartMove | None  # What stands for the move that was made, if that is known and no fold.

    @property
    def stray(self) -> ChartMove | None:
        """That move, if the menu lacks it."""
        return None if self.played in self.spot.moves else self.played

    @property
    def is_known(self) -> bool:
        return is_known(self.spot, self.stray)


def read(point: DecisionPoint, foresight: Foresight) -> Steps[Reading]:
    move, hand = foresight.played, foresight.held.get(point.player)
    if hand and (rough := _rough_first(point, foresight)):
        node = (yield from answer_at(rough.spot)).node
        if clear_folds(node, point)[COMBO_CLASS[COMBO_INDEX[hand[0], hand[1]]]]:
            return rough
    return near_reading(point, move) or _own_reading(point, move)


def is_ready(point: DecisionPoint, foresight: Foresight) -> bool:
    """Whether the decision is read and answered without solving."""
    rough = _rough_first(point, foresight)
    return (not rough or rough.is_known) and finish(read(point, foresight)).is_known


def read_in(
    kind: Kind, table: Seating, point: DecisionPoint, move: Action | None, slack: Slack = SAME_SIZE
) -> Reading | None:
    spot = place(table, point.before, slack, point.player)
    if spot is None or not has_price(spot, point, ROUGH if slack == ROUGH else NEAR_PRICE):
        return None
    if move is None or move == FOLDS:
        return Reading(kind, spot, None)
    played = counterpart(spot, point, move, slack)
    if played and played.action == ALL_IN:
        risked = point.most / point.setup.big_blind / in_game(spot, point).most
        if not within(risked, (1 / c.NEAR_ALL_IN, c.NEAR_ALL_IN)):
            return None
    return played and Reading(kind, spot, played)


@lru_cache(maxsize=8)
def near_reading(point: DecisionPoint, move: Action | None) -> Reading | None:
    """By a shipped game, if one is near enough for every hand."""
    shipped = seating.nearest_shipped(point)
    if not (shipped and seating.has_near_stacks(point, move, shipped.game.stack)):
        return None
    return _read_closely("shipped", shipped, point, move)


@lru_cache(maxsize=8)
def rough_reading(point: DecisionPoint) -> Reading | None:
    """By a shipped game that is like enough for `clear_folds`. Most decisions are such folds."""
    if not (point.to_call and (shipped := seating.nearest_shipped(point))):
        return None
    factor = c.CLEAR_FOLD_STACKS if seating.is_early(point) else c.NEAR_STACKS
    if not seating.has_depth(point, shipped.game.stack, factor):
        return None
    return read_in("clear fold", shipped, point, FOLDS, ROUGH)


def clear_folds(node: ChartNode, point: DecisionPoint) -> Bools:
    """(169,) The hands that are nowhere near playable, even with all that the real call costs less."""
    saved = max(in_game(node.spot, point).to_call - point.to_call / point.setup.big_blind, 0)
    margin = c.CLEAR_FOLD * node.spot.effective_pot + saved
    return (node.freq[0] > 1 - NEVER) & (node.ev[1:].max(axis=0) < -margin) & node.settled


def _read_closely(kind: Kind, table: Seating, point: DecisionPoint, move: Action | None) -> Reading | None:
    """With the menu's sizes where they are near or, if that gets the price wrong, with the real ones."""
    return read_in(kind, table, point, move) or read_in(kind, table, point, move, OWN_SIZE)


def _rough_first(point: DecisionPoint, foresight: Foresight) -> Reading | None:
    """For a known hand that folds, unless a nearer reading is no more work."""
    if foresight.played != FOLDS or point.player not in foresight.held:
        return None
    near, rough = near_reading(point, FOLDS), rough_reading(point)
    return None if near and rough and near.spot == rough.spot else rough


def _own_reading(point: DecisionPoint, move: Action | None) -> Reading:
    gone = seating.folded_first(point)
    own = seating.own_table(point.setup, gone)
    if own.game.players > MOST_SEATS:
        raise Missing(f"The seats are missing: the solver has at most {MOST_SEATS}.")
    rounded = seating.rounded(own, gone)
    reading = (
        _read_closely("own" if rounded is own else "rounded", rounded, point, move)
        or read_in("own", own, point, move)
        or read_in("own", own, point, move, NO_SLACK)
    )
    if reading is None:
        raise Missing("The size is missing: a raise was smaller than the rules allow.")
    return reading
