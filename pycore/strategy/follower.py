"""Follows one hand from the blinds to the river. Nothing is solved until it is asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_COUNT, unblocked
from pycore.cards.deck import Card, parse_cards
from pycore.errors import InputError
from pycore.grading.stored import StoredDecision
from pycore.steps import Steps, finish
from pycore.strategy import recording
from pycore.strategy.advice import UNKNOWN_HAND, Advice, by_combo, from_strategy, from_thumb, off_tree
from pycore.strategy.point import DecisionPoint, Foresight, HoleCards, Step
from pycore.strategy.setup import Setup
from pycore.strategy.sources import USUAL_SOURCES, StrategySource, first_source, strategy_at
from pycore.strategy.strategy import Missing, Strategy, Uncovered
from pycore.table.actions import BET, FOLDS, RAISE, Action
from pycore.table.betting import State
from pycore.table.streets import BOARD_SIZES, RIVER, dealt_on


@dataclass(slots=True)
class _Memo:
    """One decision, and what the sources said of it. All followers that pass through it share this."""

    point: DecisionPoint | None = None
    found: Strategy | Uncovered | None = None


class Follower(NamedTuple):
    """One moment of a hand. Each action and each card makes a new follower."""

    setup: Setup
    sources: tuple[StrategySource, ...]
    state: State
    board: tuple[Card, ...]
    steps: tuple[Step, ...]
    foresight: Foresight
    memos: tuple[_Memo, ...]  # One for each of the steps, and one for the player to act.

    @staticmethod
    def start(setup: Setup, given: StrategySource | None = None, board: Sequence[Card] = ()) -> "Follower":
        """A `given` source is asked before the usual ones. With a `board`, the hand starts on its street."""
        state = setup.state
        for _ in board[2:]:
            state = state.next_street()
        sources = (given, *USUAL_SOURCES) if given else USUAL_SOURCES
        return Follower(setup, sources, state, tuple(board), (), Foresight({}), (_Memo(),))

    @staticmethod
    def again(record: Mapping[str, Any]) -> "Follower":
        """Just before the decision of a stored record."""
        try:
            follower = Follower.start(Setup.from_json(record["spot"]))
            board = parse_cards(record.get("board", ""))
            for word in record["spot"]["line"].split():
                is_deal = word == recording.NEXT_STREET
                follower = (
                    follower.next_street(board) if is_deal else follower.after(recording.read_move(word))
                )
            if follower.setup.any_size and not follower.board and "chosen" in record:
                follower = follower.playing(recording.played_move(record, follower.point))
        except (LookupError, TypeError, ValueError, AttributeError, StopIteration):
            raise InputError("That decision cannot be dealt again.", "decision") from None
        return follower

    def after(self, move: Action) -> "Follower":
        setup, sources, state, board, steps, foresight, memos = self
        played = Action(RAISE if state.price else BET, move.to) if move.to else move
        steps = (*steps, Step(self.point, played))
        foresight = Foresight(foresight.held, foresight.ahead) if foresight.played else foresight
        return Follower(setup, sources, state.after(move), board, steps, foresight, (*memos, _Memo()))

    def next_street(self, runout: Sequence[Card]) -> "Follower":
        """`runout` is the board from its first card, at least as far as that street."""
        if self.state.actor is not None:
            raise InputError("A card cannot be dealt while a player is to act.")
        street = self.state.street + 1
        board = (*self.board, *runout[dealt_on(min(street, RIVER))])
        if street > RIVER or len(set(board)) != BOARD_SIZES[street]:
            raise InputError("Deal three new cards for the flop, then one for the turn and the river.")
        memos = (*self.memos[:-1], _Memo())
        return self._replace(state=self.state.next_street(), board=board, memos=memos)

    def knowing(self, held: Mapping[int, HoleCards], ahead: Sequence[Action] = ()) -> "Follower":
        """With a `Foresight` for whatever is solved from here on, this decision included after the flop."""
        memos = (*self.memos[:-1], _Memo()) if self.board else self.memos
        return self._replace(foresight=self.foresight._replace(held=held, ahead=ahead), memos=memos)

    def playing(self, move: Action) -> "Follower":
        """With the move that the player to act is about to make, which need not be a solution's."""
        if self.board:
            return self
        memos = (*self.memos[:-1], _Memo(self.memos[-1].point))
        return self._replace(foresight=self.foresight._replace(played=move), memos=memos)

    @property
    def point(self) -> DecisionPoint:
        memo = self.memos[-1]
        if memo.point is None:
            memo.point = DecisionPoint(self.setup, self.steps, self.board, self.state)
        return memo.point

    @property
    def needs_solving(self) -> bool:
        """Whether the strategy here may take longer than a look at a chart."""
        point, foresight = self.point, self.foresight
        if point.board:
            return True
        source = first_source(self.sources, point, foresight)
        return not self.setup.missing and source.is_slow(point, foresight)

    def strategy(self) -> Steps[Strategy | Uncovered]:
        """That of the player to act, or why there is none. Whatever is asked next needs no more solving."""
        return self._find(self.point)

    def ranging(self) -> Steps[None]:
        """Solves what `ranges` needs of the betting before the flop."""
        for point, move in self.steps:
            if not point.board and self._is_ranged(point, move):
                yield from self._find(point)

    def advice(self, hand: HoleCards) -> Advice:
        """For the player to act."""
        point = self.point
        found = self._found(point)
        if isinstance(found, Missing):
            return replace(from_thumb(point, hand, str(found)), is_missing=True)
        if isinstance(found, Uncovered):
            return (
                off_tree(point, hand, None) if self.is_off_tree(hand) else from_thumb(point, hand, str(found))
            )
        if found.knows(hand) and (found.missing or not self.is_off_tree(hand)):
            return from_strategy(point, found, hand)
        rough = off_tree(point, hand, found)
        if not point.has_a_tree or (found.missing and not self.is_off_tree(hand)):
            return replace(rough, off_tree=False, reason=found.missing or UNKNOWN_HAND, is_missing=True)
        return rough

    def record(self, hand: HoleCards, move: Action, dice: int | None = None) -> StoredDecision:
        """The decision's record, before the move is made. `dice` is the roll. Off-tree, nothing is solved."""
        is_unsolved = self.memos[-1].found is None and self.is_off_tree(hand)
        advice = off_tree(self.point, hand, None) if is_unsolved else self.advice(hand)
        return recording.record(advice, hand, move, dice, self.foresight.ahead)

    def is_off_tree(self, hand: HoleCards) -> bool:
        """Whether the player to act has made a move that the strategy never makes with this hand."""
        return self._has_left(self.point.player, hand, self.steps)

    def ranges(self, *, unblock: bool = True) -> Floats:
        """(players, 1326) Weights. A move without a solved strategy leaves a range as it was.

        Without `unblock`, combos that the board blocks may remain, which keeps a range's text short.
        """
        ranges = np.ones((len(self.state.stacks), COMBO_COUNT))
        for point, move in self.steps:
            if not self._is_ranged(point, move):
                continue
            if isinstance(found := self._found(point), Strategy):
                for player, weights in found.ranges.items():
                    ranges[player] = weights
                ranges[point.player] = by_combo(found.range_after(move))
        if (
            self.board
            and self.state.actor is not None
            and isinstance(now := self._found(self.point), Strategy)
        ):
            for player, weights in now.ranges.items():
                ranges[player] = weights
        return ranges * unblocked(self.board) if unblock else ranges

    def _has_left(self, player: int, hand: HoleCards, steps: Sequence[Step]) -> bool:
        for point, move in steps:
            found = self._found(point) if point.player == player and point.has_a_tree else None
            if isinstance(found, Strategy) and found.never_makes(move, hand):
                return True
        return False

    def _is_ranged(self, point: DecisionPoint, move: Action) -> bool:
        """At a real table, the range that folds is not worth a solve."""
        return move != FOLDS or point.has_a_tree

    def _found(self, point: DecisionPoint) -> Strategy | Uncovered:
        return self.memos[len(point.before)].found or finish(self._find(point))

    def _find(self, point: DecisionPoint) -> Steps[Strategy | Uncovered]:
        memo = self.memos[len(point.before)]
        if memo.found is None:
            memo.found = yield from strategy_at(self.sources, point, self._foresight_at(point))
        return memo.found

    def _foresight_at(self, point: DecisionPoint) -> Foresight:
        """The moves from that point on, and the hands that were still on the tree when the flop came."""
        if not point.board:
            is_earlier = (turn := len(point.before)) < len(self.steps)
            return self.foresight._replace(played=self.steps[turn].move) if is_earlier else self.foresight
        held, ahead = self.foresight.held, self.foresight.ahead
        preflop = [step for step in point.before if not step.point.board]
        held = {player: hand for player, hand in held.items() if not self._has_left(player, hand, preflop)}
        return Foresight(held, ahead[len(point.before) - len(preflop) :], earlier=self._find)
