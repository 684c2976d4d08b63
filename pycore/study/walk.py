"""Walks a heads-up pot from the flop on, word by word, and keeps the whole range's play at each decision.

A word is a card or an action. Sizes are in big blinds ("bet:1.8"). A share of the pot ("bet:33%") stands for
the nearest size that the solution has, and so means the same in another game.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pycore.cards.combos import COMBO_COUNT
from pycore.cards.deck import CARD_NAMES, Card
from pycore.errors import InputError, quoted
from pycore.postflop.library.entry import Entry
from pycore.postflop.stakes import Stakes
from pycore.postflop.views import Board, Solution, Source, View
from pycore.preflop.game import ChartSpot
from pycore.steps import Steps
from pycore.strategy.follower import Follower
from pycore.strategy.point import DecisionPoint, pressure
from pycore.strategy.postflop.handover import Handover
from pycore.strategy.postflop.later_streets import solve_street
from pycore.strategy.postflop.rounds import CHIP
from pycore.strategy.sources.postflop import real_move
from pycore.strategy.strategy import Match, Strategy, nearest
from pycore.study.edits import Edits, Words, solve_edited
from pycore.table.actions import ALL_IN, BET, FOLDS, RAISE, Action, parse_action
from pycore.table.streets import RIVER
from pycore.text.numbers import parse_number
from pycore.trainer.games import hand_at

_MODELLED = "estimate"
_SEARCHED = "Searched on this device with your sizes and locks. The engine's loss is unmeasured for those."


class Street(NamedTuple):
    """How the street that is being played began."""

    start: Words  # The line to it.
    first: Follower
    usual: Source  # Without its own edits.
    solution: Source
    is_edited: bool  # It or an earlier street.
    is_modelled: bool  # A model gave its ranges, and no solution.


class Choice(NamedTuple):
    """A decision, and its solution."""

    words: Words  # The line to it.
    point: DecisionPoint
    view: View
    moves: tuple[Action, ...]  # At the real table, for each of the view's actions.
    match: Callable[[Action], Match]
    source: str  # A key of SOURCES.
    note: str
    doubt: str = ""  # What the solution lacks of the real decision.


class Taken(NamedTuple):
    choice: Choice
    which: int  # Of its moves.

    @property
    def word(self) -> str:
        return word_of(self.choice.point, self.choice.moves[self.which])

    @property
    def portable(self) -> str:
        point, move = self.choice.point, self.choice.moves[self.which]
        if point.is_all_in(move):
            return ALL_IN
        return f"{move.kind}:{100 * size_of(point, move):.0f}%" if move.to else move.kind


@dataclass(frozen=True)
class Walk:
    """One moment of the hand. Each word makes a new walk."""

    follower: Follower
    edits: Edits
    steps: tuple[Taken | Card, ...] = ()
    street: Street | None = None
    choice: Choice | None = None  # Where a player is to act, and that is solved.
    unsolved: str = ""  # Or else why it is not.
    stopped: str = ""  # Why the line is shorter than the one asked for.

    @property
    def words(self) -> Words:
        return tuple(step.word if isinstance(step, Taken) else CARD_NAMES[step] for step in self.steps)

    @property
    def portable(self) -> Words:
        return tuple(step.portable if isinstance(step, Taken) else CARD_NAMES[step] for step in self.steps)

    @property
    def path(self) -> Words:
        """The tree's own actions on this street."""
        steps = self.steps[len(self.street.start) :] if self.street else ()
        return tuple(str(s.choice.view.node.actions[s.which]) for s in steps if isinstance(s, Taken))

    @property
    def latest(self) -> Choice | None:
        """The decision here or, where the street is over, its last."""
        if self.follower.state.actor is not None:
            return self.choice
        last = self.steps[-1]
        return last.choice if isinstance(last, Taken) else None

    @property
    def view(self) -> View | None:
        last = self.steps[-1] if self.steps else None
        if self.follower.state.actor is None and isinstance(last, Taken):
            return last.choice.view.after(last.which)
        return self.choice and self.choice.view

    @property
    def awaits_card(self) -> bool:
        return _awaits_card(self.follower)

    def along(self, words: Sequence[str]) -> Steps["Walk"]:
        """As much of the line as can be played."""
        walk = self
        for word in words:
            if (longer := (yield from walk.then(word))) is None:
                return replace(walk, stopped=f"The line stops here, since {quoted(word)} cannot come next.")
            walk = longer
        return walk

    def then(self, word: str) -> Steps["Walk | None"]:
        if word in CARD_NAMES:
            card = CARD_NAMES.index(word)
            if not self.awaits_card or card in self.follower.board:
                return None
            follower = self.follower.next_street([*self.follower.board, card])
            return (yield from self._opened(Walk(follower, self.edits, (*self.steps, card))))
        if not (self.choice and self.street and (taken := _take(self.choice, word, self.street.is_edited))):
            return None
        follower = self.follower.after(taken.choice.moves[taken.which])
        walk = Walk(follower, self.edits, (*self.steps, taken), self.street)
        if follower.state.actor is None:
            return walk
        if self.street.is_edited:
            return walk._at(taken.choice.view.after(taken.which))
        return (yield from walk._asked())

    def likeliest(self) -> Words:
        """The commonest way from this decision to the next card, if there is one."""
        view, words = self.view, list[str]()
        while view and view.node.kind == "decision":
            stack = view.solution.spot.menu.stack
            shares = [
                share if action != FOLDS and action.to < stack else -1
                for action, share in zip(view.node.actions, view.frequencies.tolist(), strict=True)
            ]
            words.append(str(view.node.actions[index := int(np.argmax(shares))]))
            view = view.after(index)
        return tuple(words)

    def _asked(self) -> Steps["Walk"]:
        found, point = (yield from self.follower.strategy()), self.follower.point
        if not isinstance(found, Strategy) or found.view is None:
            return replace(self, unsolved=str(found))
        view = found.view
        moves = found.moves if len(found.moves) == len(view.node.actions) else _scaled(point, view)
        note = " ".join(found.notes)
        choice = Choice(self.words, point, view, moves, found.match, found.source, note, found.missing)
        return replace(self, choice=choice)

    def _opened(self, walk: "Walk") -> Steps["Walk"]:
        """`walk` is at the start of the street after this one."""
        is_edited = bool(self.street and self.street.is_edited)
        if is_edited and (end := self.view):
            nothing = np.zeros((2, COMBO_COUNT), dtype=np.bool_)
            usual: Source = yield from solve_street(self._handover(end), walk.follower.board, (), nothing)
        else:
            walk = yield from walk._asked()
            if not walk.choice:
                return walk
            usual = walk.choice.view.solution
        source = walk.choice.source if walk.choice else ""
        is_modelled = source == _MODELLED or bool(self.street and self.street.is_modelled)
        # The library's pots are among those where the engine is good enough.
        exactly = isinstance(usual, Solution) or (source == "exact" and not isinstance(usual, Entry))
        spot = self.edits.applied(usual.spot, walk.words)
        solution = usual if spot is usual.spot else (yield from solve_edited(spot, exactly))
        is_edited = is_edited or solution is not usual
        walk = replace(
            walk, street=Street(walk.words, walk.follower, usual, solution, is_edited, is_modelled)
        )
        return walk._at(solution.at()) if is_edited else walk

    def _handover(self, end: View) -> Handover:
        state, unit = self.follower.state, self.follower.setup.big_blind
        pot, behind = state.pot / unit, [state.behind[player] / unit for player in state.live]
        stakes = end.solution.spot.stakes
        stakes = stakes and Stakes(stakes.payoff, pot, (*behind, *stakes.stacks[2:]))
        return Handover(end.reach, pot, min(behind), stakes=stakes)

    def _at(self, view: View) -> "Walk":
        """On a street that the player's edits reach."""
        point, solution = self.follower.point, view.solution
        source, note = "engine", _SEARCHED
        if isinstance(solution, Solution):
            gain = f"A perfect opponent gains about {solution.solver.exploitability():.2f}% of the pot."
            source, note = "exact", f"Solved on this device with your sizes and locks. {gain}"
        source = _MODELLED if self.street and self.street.is_modelled else source
        moves = _scaled(point, view)
        choice = Choice(self.words, point, view, moves, partial(nearest, point, moves), source, note)
        return replace(self, choice=choice)


def on_flop(end: ChartSpot, flop: Board, edits: Edits, ahead: Sequence[str] = ()) -> Steps[Walk]:
    """Where the betting before the flop has its `end`. The trees get the sizes of the line `ahead`."""
    follower = hand_at(end, is_given=True).follower.next_street(flop)
    walk = Walk(follower.knowing({}, _moves(follower, ahead)), edits)
    return walk._opened(walk)


def word_of(point: DecisionPoint, move: Action) -> str:
    kind = ALL_IN if point.is_all_in(move) else move.kind
    return str(Action(kind, round(min(move.to, point.most) / point.setup.big_blind, 4)))


def size_of(point: DecisionPoint, move: Action) -> float:
    """What a bet or a raise adds after calling, over the pot after calling."""
    return (min(move.to, point.most) - point.state.price) / (point.pot + point.to_call)


def _awaits_card(follower: Follower) -> bool:
    state = follower.state
    return state.actor is None and not state.is_over and state.street < RIVER


def _scaled(point: DecisionPoint, view: View) -> tuple[Action, ...]:
    return tuple(real_move(point, action, point.pot / view.pot) for action in view.node.actions)


def _moves(follower: Follower, words: Sequence[str]) -> list[Action]:
    """As far as the line is legal, and gives its sizes in big blinds."""
    moves = []
    for word in words:
        if word in CARD_NAMES and _awaits_card(follower) and CARD_NAMES.index(word) not in follower.board:
            follower = follower.next_street([*follower.board, CARD_NAMES.index(word)])
        elif follower.state.actor is not None and (move := _legal(follower.point, word)):
            moves.append(move)
            follower = follower.after(move)
        else:
            break
    return moves


def _legal(point: DecisionPoint, word: str) -> Action | None:
    """The move that a word names without any solution."""
    if word.partition(":")[0] == ALL_IN:
        return point.wager(np.inf) if point.limits else None
    try:
        action = parse_action(word) if "%" not in word else None
    except InputError:
        return None
    if not (action and action.to):
        return action if action in point.state.passive_actions() else None
    to = round(action.to * point.setup.big_blind)
    if not (point.limits and point.state.price < to <= point.limits[1]):
        return None
    # The solvers count in whole chips, and take less than one that is left for none.
    return point.wager(np.inf if point.most - to < CHIP * point.setup.big_blind else to)


def _take(choice: Choice, word: str, keeps_sizes: bool) -> Taken | None:
    """A size near the solution's takes its place, unless that `keeps_sizes`."""
    point, (kind, _, size) = choice.point, word.partition(":")
    if move := _legal(point, word):
        own = choice.match(move).move
        if own is None or own not in choice.moves:
            return None
        index = choice.moves.index(own)
        moves = (*choice.moves[:index], own if keeps_sizes else move, *choice.moves[index + 1 :])
        return Taken(choice._replace(moves=moves), index)
    wagers = [index for index, own in enumerate(choice.moves) if own.to]
    if kind not in (BET, RAISE) or not wagers or (size and not size.endswith("%")):
        return None
    try:
        wanted = pressure(parse_number(size.removesuffix("%") or "0"), 100)
    except InputError:
        return None
    return Taken(choice, min(wagers, key=lambda index: abs(point.pressure(choice.moves[index]) - wanted)))
