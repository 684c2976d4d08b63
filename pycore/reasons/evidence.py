"""All that is known of one decision. The record has the last word, since the verdict comes from it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_COUNT
from pycore.cards.deck import parse_cards
from pycore.cards.made_hands import draws, made_hand
from pycore.grading.constants import EV_CORRECT, ROUNDING
from pycore.grading.decision import Option
from pycore.grading.records import decision_of, is_graded
from pycore.reasons.constants import SAME_EQUITY, SAME_EV
from pycore.reasons.matchups import Matchups
from pycore.reasons.replies import Reply, reply_to
from pycore.strategy.follower import Follower
from pycore.strategy.point import DecisionPoint, HoleCards
from pycore.strategy.strategy import Strategy
from pycore.table.actions import ALL_IN, Action
from pycore.table.streets import RIVER, street_of

_REAL_DRAWS = ("combo_draw", "flush_draw", "open_ended", "gutshot")


class Evidence:
    """It holds for whichever of the record's options is played.

    `follower` stands just before the decision, if that can be dealt again. A `strategy` that disagrees with
    the record, as a later release's may, is set aside.
    """

    def __init__(
        self, record: Mapping[str, Any], follower: Follower | None = None, strategy: Strategy | None = None
    ) -> None:
        decision = decision_of(record)
        self.follower, self.options, self.pot = follower, decision.options, decision.pot
        self.source = "none" if decision.off_tree else decision.source
        self.evs = (decision.evs or {}) if is_graded(record) else {}
        self.hand, self.board = parse_cards(record["hand"]), parse_cards(record.get("board", ""))
        self.equity = float(record["strength"])
        self.strategy = strategy if strategy and self.evs and self._agrees(strategy) else None
        self._replies: dict[str, Reply | None] = {}

    @property
    def point(self) -> DecisionPoint | None:
        return self.follower.point if self.follower else None

    @property
    def is_river(self) -> bool:
        return street_of(self.board) == RIVER

    @property
    def made(self) -> str:
        return made_hand(self.hand, self.board)

    @cached_property
    def draw(self) -> str:
        """The best draw to a straight or a flush, or ""."""
        found = draws(self.hand, self.board) if self.board else ()
        return next((draw for draw in found if draw in _REAL_DRAWS), "")

    def loss(self, option: Option) -> float:
        return max(self.evs.values()) - self.evs[option.id]

    def is_slight(self, loss: float) -> bool:
        return loss <= (EV_CORRECT + ROUNDING) * self.pot

    def move(self, option: Option) -> Action:
        point = self.point
        if not (point and option.size):
            return Action(option.action)
        return point.wager(point.most if option.id == ALL_IN else option.size * point.setup.big_blind)

    def risk(self, option: Option) -> float | None:
        """The big blinds that a bet or a raise puts in."""
        point = self.point
        if not (point and option.size):
            return None
        return option.size - point.state.bets[point.player] / point.setup.big_blind

    @cached_property
    def matchups(self) -> Matchups:
        possible = self.strategy.faced() > 0 if self.strategy else np.ones(COMBO_COUNT, dtype=np.bool_)
        return Matchups(self.hand, self.board, possible)

    @cached_property
    def faced(self) -> Floats | None:
        """(hands,) The weights of the opponent's hands, given the player's."""
        return self.strategy.faced() * self.matchups.left if self.strategy else None

    def reply(self, option: Option) -> Reply | None:
        if not (self.follower and self.strategy):
            return None
        if option.id not in self._replies:
            self._replies[option.id] = reply_to(
                self.move(option), self.follower, self.strategy, self.matchups
            )
        return self._replies[option.id]

    def _agrees(self, strategy: Strategy) -> bool:
        column = strategy.column(self.hand)
        if not strategy.knows(self.hand) or abs(strategy.equity()[column] - self.equity) > SAME_EQUITY:
            return False
        evs = dict(zip(strategy.moves, strategy.evs[:, column], strict=True))
        evs |= {move: valued.ev[column] for move, valued in strategy.valued.items()}
        for option in self.options:
            move = self.move(option)
            own = move if move in evs else strategy.match(move).move
            ev = evs[own] * strategy.scale if own else 0
            if abs(ev - self.evs[option.id]) > SAME_EV * self.pot:
                return False
        return True


def evidence_at(follower: Follower, hand: HoleCards) -> Evidence:
    """For a hand of the player to act, once the follower has its strategy."""
    advice = follower.advice(hand)
    return Evidence(follower.record(hand, advice.moves[0]), follower, advice.strategy)
