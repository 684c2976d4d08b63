"""A game before the flop, and the points in its betting. Amounts are in big blinds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pycore.payoffs.payoff import CHIPS, Payoff
from pycore.preflop.menu import Menu
from pycore.preflop.styles import STYLES
from pycore.table.actions import ALL_IN, CALL, CALLS, CHECK, CHECKS, FOLD, FOLDS, RAISE, Action
from pycore.table.betting import State
from pycore.table.seats import seat_names
from pycore.table.table import Chips, Table

ACTIONS = (FOLD, CHECK, CALL, RAISE, ALL_IN)
MOST_SEATS = 9

Words = tuple[str, ...]  # A line, with one word for each turn.


class ChartMove(NamedTuple):
    seat: int
    action: str
    to: float  # The seat's whole bet afterwards, without its ante.

    @property
    def word(self) -> str:
        """As a line spells it: `call`, `raise:2.5` or `all-in`."""
        return f"{RAISE}:{round(self.to, 4):.10g}" if self.action == RAISE else self.action


class Lock(NamedTuple):
    line: Words  # With sizes.
    freq: tuple[tuple[str, tuple[float, ...]], ...]  # A move's word, and how often each class makes it.
    # The moves must be on the menu or added. Whatever they leave of a hand goes to the most passive move.


@dataclass(frozen=True)
class ChartGame:
    """Seats are numbered so that the blinds come last. Lines here have their sizes, as in `sized_line`."""

    table: Table
    payoff: Payoff = CHIPS
    menu: Menu = field(default_factory=Menu)
    added: tuple[tuple[Words, Action], ...] = ()  # Moves that single decisions have beside the menu's.
    # If given, these are the only decisions, in place of the menu's. Anywhere else a seat folds or checks.
    listed: tuple[tuple[Words, tuple[Action, ...]], ...] = ()
    locks: tuple[Lock, ...] = ()
    # How often each class goes all in at a decision, where it must be added. The rest of each hand is solved.
    all_ins: tuple[tuple[Words, tuple[float, ...]], ...] = ()
    styles: tuple[tuple[int, str], ...] = ()  # A seat, and its key of STYLES.

    @staticmethod
    def regular(
        stacks: Sequence[float],
        ante: float = 0,
        bb_ante: float = 0,
        payoff: Payoff = CHIPS,
        menu: Menu | None = None,
    ) -> "ChartGame":
        """With blinds of 0.5 and 1."""
        return ChartGame(Table.regular(stacks, 0.5, 1.0, ante, bb_ante), payoff, menu or Menu())

    @property
    def players(self) -> int:
        return len(self.table.stacks)

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return seat_names(self.players)

    @property
    def stack(self) -> float:
        """The most that two players can put in against each other."""
        return sorted(self.table.stacks)[-2]

    @property
    def ante(self) -> float:
        """From each player."""
        return max(self.table.antes)

    @cached_property
    def unit(self) -> float:
        """The big blinds that one unit of the payoff stands for."""
        return self.payoff.chips_for_a_unit(self.table)

    @cached_property
    def pinned(self) -> frozenset[Words]:
        """The lines that the game names, and all on the way to them."""
        named = [line for line, _ in (*self.added, *self.listed, *self.locks)]
        return frozenset(line[:turn] for line in named for turn in range(len(line) + 1))

    def start(self) -> "ChartSpot":
        return self._start

    def actions(self, spot: "ChartSpot") -> list[Action]:
        """From the most passive."""
        state = spot.state
        if self.listed:
            actions = list(self._listed.get(spot.sized_line, state.passive_actions()[:1]))
        else:
            actions = self.menu.actions(state, spot.raisers, spot.entered)
        more = [action for line, action in self.added if line == spot.sized_line]
        if self.styles and not spot.raisers:
            more += [
                CALLS
                for seat, style in self.styles
                if seat == state.player and STYLES[style].limp and state.to_call
            ]
        if more or self.listed:
            actions = sorted({*actions, *more}, key=lambda action: (ACTIONS.index(action.kind), action.to))
        return actions

    @cached_property
    def _start(self) -> "ChartSpot":
        return ChartSpot(self, (), State.start(self.table), (), frozenset(), None)

    @cached_property
    def _listed(self) -> dict[Words, tuple[Action, ...]]:
        return dict(self.listed)


_PASSIVE = {FOLD: FOLDS, CHECK: CHECKS, CALL: CALLS}


@dataclass(eq=False, slots=True)
class ChartSpot:
    """A point in the betting. Any legal move leads to another, also one that the menu lacks."""

    game: ChartGame
    history: tuple[ChartMove, ...]
    state: State
    raisers: tuple[int, ...]  # A seat for each raise or all-in.
    entered: frozenset[int]  # The seats that have called or raised.
    before: "ChartSpot | None"
    _moves: tuple[ChartMove, ...] | None = None
    _line: Words | None = None
    _sized_line: Words | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ChartSpot) and (self.history, self.game) == (other.history, other.game)

    def __hash__(self) -> int:
        return hash((self.history, self.game.table))

    @property
    def seat(self) -> int:
        return self.state.player

    @property
    def is_over(self) -> bool:
        return self.state.actor is None

    @property
    def is_locked(self) -> bool:
        return any(lock.line == self.sized_line for lock in self.game.locks)

    @property
    def bets(self) -> Chips:
        return self.state.bets

    @property
    def pot(self) -> float:
        return self.state.pot

    @property
    def effective_pot(self) -> float:
        """Without the part of a bet that the seat to act, if any, is too short to call."""
        state = self.state
        if state.actor is None or state.price <= (most := state.stacks[state.actor]):
            return state.pot
        return state.pot - sum([bet - most for bet in state.bets if bet > most])

    @property
    def sized_line(self) -> Words:
        if self._sized_line is None:
            self._sized_line = (*self.before.sized_line, self.history[-1].word) if self.before else ()
        return self._sized_line

    @property
    def line(self) -> Words:
        """As `sized_line`, without the size of a raise that was the only one on the menu."""
        if self._line is None:
            self._line = (*self.before.line, self.before.word(self.history[-1])) if self.before else ()
        return self._line

    @property
    def behind(self) -> float:
        """What two players can still bet after calling the largest bet."""
        state = self.state
        stacks = sorted(state.stacks[seat] for seat in state.live)
        return max(stacks[-min(2, len(stacks))] - max(state.bets), 0)

    @property
    def stack_to_pot(self) -> float:
        return self.behind / self.pot

    @property
    def live(self) -> tuple[int, ...]:
        """The seats that have not folded, in their order of action on the flop."""
        return tuple(sorted(self.state.live, key=self.game.table.flop_order))

    @property
    def raises(self) -> tuple[ChartMove, ...]:
        return tuple([move for move in self.history if move.action in (RAISE, ALL_IN)])

    @property
    def moves(self) -> tuple[ChartMove, ...]:
        """What the game offers the seat to act, from the most passive."""
        if self._moves is None:
            self._moves = () if self.is_over else tuple(map(self.move, self.game.actions(self)))
        return self._moves

    def move(self, action: Action) -> ChartMove:
        state, seat = self.state, self.state.player
        passive = min(state.price, state.stacks[seat]) if action.kind == CALL else state.bets[seat]
        return ChartMove(seat, action.kind, float(action.to or passive))

    def word(self, move: ChartMove) -> str:
        """What `line` calls a move from here."""
        sized = [own for own in self.moves if own.action == RAISE] if move.action == RAISE else [move]
        return move.action if sized == [move] else move.word

    def after(self, move: ChartMove) -> "ChartSpot":
        seat, kind, to = move
        raisers, entered = self.raisers, self.entered
        passive = _PASSIVE.get(kind)
        if passive is None:
            raisers += (seat,)
        if (passive is None or kind == CALL) and seat not in entered:
            entered = entered | {seat}
        state = self.state.after(passive or Action(kind, to))
        return ChartSpot(self.game, (*self.history, move), state, raisers, entered, self)
