"""One street's betting as it was really played, and the node of a tree that stands for it.

Amounts are in big blinds. Player 0 is out of position and acts first.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from math import isclose

from pycore.errors import InputError
from pycore.postflop.tree import Node
from pycore.table.actions import ALL_IN, FOLDS, Action, Line
from pycore.table.betting import State
from pycore.table.streets import FLOP, RIVER, Street

CHIP = 0.05
# Sizes are compared by the share of the pot that they make up: 0.25 for a third of the pot, 0.5 for all of
# it. One that is further than this from every size of the tree is far. The same call at a price
# that differs by this much differs in EV by no more than this share of the pot.
FAR = 0.02


@dataclass(frozen=True)
class Round:
    """Two players' betting on one street. Any raise counts as a full one, as real sizes come rounded."""

    before: float  # The pot as the street began.
    behind: float  # The smaller stack then.
    actions: Line = ()

    @cached_property
    def state(self) -> State:
        return reduce(State.after, self.actions, State.heads_up(self.before, self.behind, FLOP, CHIP))

    @property
    def faced(self) -> float:
        return self.state.price

    @property
    def over(self) -> bool:
        return self.state.actor is None

    def after(self, action: Action) -> "Round":
        return Round(self.before, self.behind, (*self.actions, self.read(action)))

    def next_street(self) -> "Round":
        return Round(round(self.state.pot, 6), round(self.behind - self.faced, 6))

    def read(self, action: Action) -> Action:
        """The action as it counts between these stacks: chips that cannot be called are not bet."""
        if action.to:
            return self.wager(action.to)
        if action not in (FOLDS, *self.state.passive_actions()):
            raise InputError(f"A player cannot {action.kind} {'facing' if self.faced else 'without'} a bet.")
        return action

    def wager(self, to: float) -> Action:
        if self.state.raise_range() is None or to > self.behind - CHIP:
            return self.state.all_in()
        if to <= self.faced:
            raise InputError(f"A raise to {to:g} is no more than the bet of {self.faced:g}.")
        return self.state.wager(to)

    def size(self, to: float) -> float:
        """A wager as a share of the pot after calling."""
        return (to - self.faced) / (self.before + 2 * self.faced)


def streets(start: Round, actions: Sequence[Action], first: Street = FLOP) -> list[Round]:
    """Each street as far as it was played. The last is the one with a player to act, unless it is over."""
    rounds = [start]
    for action in actions:
        if rounds[-1].over:
            raise InputError(f"The betting is over before the {action.kind}.")
        now = rounds[-1] = rounds[-1].after(action)
        if now.over and not now.state.is_over and first + len(rounds) <= RIVER:
            rounds.append(now.next_street())
    return rounds


@dataclass(frozen=True)
class Place:
    """A node of a tree that starts with the street, beside the real betting that it stands for."""

    node: Node
    tree: Round
    real: Round
    far: bool = False  # Some size on the way here was far from the tree's.

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(map(str, self.tree.actions))

    @property
    def lost(self) -> bool:
        """Whether the real betting has gone where the tree has no node, as with one raise too many."""
        return (
            self.node.kind != "decision"
            or self.tree.state.actor != self.real.state.actor
            or bool(self.tree.faced) != bool(self.real.faced)
        )

    def follow(self, actions: Sequence[Action]) -> "Place":
        place = self
        for action in actions:
            real = place.real.after(action)
            if place.lost:
                place = replace(place, real=real, far=True)
                continue
            choice, far = place.nearest(action)
            tree = place.tree.after(place.node.actions[choice])
            place = Place(place.node.children[choice], tree, real, place.far or far)
        return place

    def nearest(self, action: Action) -> tuple[int, bool]:
        """The index of the node's action that a real one counts as, and whether it is far from it."""
        action, offered = self.real.read(action), self.node.actions
        if action in offered and not action.to:
            return offered.index(action), False
        wanted = _part(self.real.size(action.to))
        gaps = {
            index: abs(_part(self.tree.size(own.to)) - wanted)
            for index, own in enumerate(offered)
            if own.to and action.to
        }
        if not gaps:
            return offered.index(self.tree.state.passive_actions()[-1]), True
        alike = [index for index in gaps if (offered[index].kind == ALL_IN) == (action.kind == ALL_IN)]
        choice = min(alike if action.kind == ALL_IN and alike else gaps, key=gaps.__getitem__)
        return choice, gaps[choice] > FAR or choice not in alike

    def real_action(self, action: Action) -> Action:
        """One of the node's actions, with the chips that it takes in the real pot."""
        real, tree = self.real, self.tree
        if not action.to:
            return action
        if action.kind == ALL_IN:
            return real.wager(real.behind)
        if isclose(real.before, tree.before) and real.state.bets == tree.state.bets:
            return real.wager(action.to)
        to = real.faced + tree.size(action.to) * (real.before + 2 * real.faced)
        return real.wager(chips(max(to, 2 * real.faced - min(real.state.bets))))


def in_chips(actions: Sequence[Action], stack: float) -> Line:
    """One street's actions in whole chips, as far as the last wager."""
    line: list[Action] = []
    faced = 0.0
    for action in actions:
        if action.to and action.kind != ALL_IN:
            action = action._replace(to=min(chips(max(action.to, faced + CHIP)), stack))
        if action.to and faced >= stack:
            break
        faced = max(faced, action.to)
        line.append(action)
    while line and not line[-1].to:
        line.pop()
    return tuple(line)


def chips(amount: float) -> float:
    return round(max(round(amount / CHIP), 1) * CHIP, 2)


def _part(size: float) -> float:
    return size / (1 + size)
