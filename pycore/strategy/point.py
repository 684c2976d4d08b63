"""One decision of a hand, as the player to act finds it. Amounts are in the table's units."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pycore.cards.deck import Card
from pycore.grading.situation import Situation
from pycore.steps import Steps
from pycore.strategy.setup import Setup
from pycore.table.actions import BET, RAISE, Action
from pycore.table.betting import State
from pycore.table.streets import Street

if TYPE_CHECKING:
    from pycore.strategy.strategy import Strategy, Uncovered

HoleCards = Sequence[Card]
Earlier = Callable[["DecisionPoint"], Steps["Strategy | Uncovered"]]


class Foresight(NamedTuple):
    """What is known of a hand in advance, so that it is solved once."""

    held: Mapping[int, HoleCards]  # By player: hands that need values even if a range lacks them.
    ahead: Sequence[Action] = ()  # Moves after the flop, whose sizes then enter the trees.
    played: Action | None = None  # The move at this very decision, which gets its own EV before the flop.
    earlier: Earlier | None = None  # After the flop: what the sources said at an earlier decision.


class Step(NamedTuple):
    point: "DecisionPoint"
    move: Action


class DecisionPoint:
    """`before` has every earlier decision of the hand, with its move."""

    def __init__(self, setup: Setup, before: tuple[Step, ...], board: tuple[Card, ...], state: State) -> None:
        self.setup, self.before, self.board, self.state = setup, before, board, state
        self.player, self.to_call = state.player, state.to_call

    @cached_property
    def rivals(self) -> list[int]:
        return [other for other in self.state.live if other != self.player]

    @cached_property
    def pot(self) -> float:
        """What the player can win, without the part of a bet that is more than they can call."""
        state = self.state
        most = state.earlier[self.player] + state.stacks[self.player]
        return sum(state.table.dead) + sum([staked if staked < most else most for staked in state.staked])

    @cached_property
    def most(self) -> float:
        """The largest bet on this street that the player can make and an opponent can match."""
        return self.state.effective_stack()

    @cached_property
    def limits(self) -> tuple[float, float] | None:
        return self.state.raise_range()

    @property
    def this_street(self) -> list[Step]:
        return [step for step in self.before if len(step.point.board) == len(self.board)]

    @property
    def faces_all_in(self) -> bool:
        return self.state.faces_all_in

    @property
    def closes_action(self) -> bool:
        """Whether a check or a call ends the betting on this street."""
        return len(self.state.waiting) == 1

    @property
    def has_a_tree(self) -> bool:
        """Whether a move here can put a hand off-tree. At a real table every hand keeps its values."""
        return not self.setup.any_size

    def bettors(self, street: Street) -> list[int]:
        """Who made each bet and raise on that street."""
        return [point.player for point, move in self.before if move.to and point.state.street == street]

    def is_all_in(self, move: Action) -> bool:
        return move.to > 0 and move.to >= self.most

    def pressure(self, move: Action) -> float:
        """The chips that a bet or a raise adds beyond a call, over the pot after it. From 0 to 1."""
        return (
            pressure(min(move.to, self.most) - self.state.price, self.pot + self.to_call) if move.to else 0.0
        )

    def wager(self, to: float) -> Action:
        """The legal bet or raise nearest to this amount. Where there is none, a check or a call."""
        if self.limits is None:
            return self.state.passive_actions()[-1]
        least, most = self.limits
        amount = max(round(min(to, most)), least)
        return Action(RAISE if self.state.price else BET, most if amount >= self.most else amount)

    def situation(self, hand: HoleCards) -> Situation:
        rivals, unit = self.rivals, self.setup.big_blind
        return Situation(
            tuple(hand),
            self.board,
            self.pot / unit,
            min(self.to_call, self.pot) / unit,
            len(rivals),
            closes_action=self.closes_action,
            can_raise=self.limits is not None,
            payouts=self.setup.tournament,
        )


def pressure(extra: float, pot: float) -> float:
    """How often a bluff of this size must win: sizes are near each other when this is.

    >>> pressure(5, 10), pressure(10, 10)
    (0.3333333333333333, 0.5)
    """
    return extra / (pot + extra) if extra > 0 else 0.0
