"""The betting tree, which knows nothing of the cards. Player 0 is out of position and acts first."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pycore.errors import InputError
from pycore.postflop.sizes import Action, Size

# A street is the number of cards on the board.
FLOP, TURN, RIVER = 3, 4, 5
STREET_NAMES = {FLOP: "flop", TURN: "turn", RIVER: "river"}
PLAYER_NAMES = ("oop", "ip")
MAX_NODES = 100_000
MAX_DEPTH = 100  # Actions in one hand.

Line = tuple[Action, ...]
Menu = Mapping[tuple[int, int], tuple[Size, ...]]  # By street and player. A missing key has no sizes.


@dataclass(frozen=True)
class Betting:
    pot: float
    stack: float  # The smaller of the two stacks behind.
    bets: Menu = field(default_factory=dict)
    raises: Menu = field(default_factory=dict)
    max_raises: int | None = None  # On each street.
    chip: float = 1  # Sizes are rounded to this, halves up.
    lines: tuple[Line, ...] = ()  # Added to the tree whatever the sizes, such as a real hand's actions.
    all_in_at: float = 100  # A size that is this percentage of the street's stack, or more, goes all in.
    largest_raise: float = math.inf  # In percent of the pot after calling. A larger one is left out.


@dataclass(eq=False)
class Node:
    kind: Literal["decision", "fold", "showdown", "deal"]
    street: int
    spent: tuple[float, float]  # By each player since the tree's root.
    player: int = 0  # Who decides, or has folded.
    actions: tuple[Action, ...] = ()
    children: tuple["Node", ...] = ()  # One for each action. A deal has one: the start of the next street.


def build_tree(betting: Betting, street: int) -> Node:
    builder = _Builder(betting)
    root = builder.open_street(street, 0, ())
    for line in betting.lines:
        if builder.amounts(line) not in builder.followed:
            words = " ".join(map(str, line))
            raise InputError(f"The line {words} cannot be played with a stack of {betting.stack:g}.", "lines")
    return root


def terminal_lines(node: Node, line: Line = ()) -> Iterator[Line]:
    if not node.children:
        yield line
    for index, child in enumerate(node.children):
        yield from terminal_lines(child, line + node.actions[index : index + 1])


def street_decisions(node: Node) -> Iterator[Node]:
    """Those from `node` until the next card, parents first."""
    if node.kind == "decision":
        yield node
        for child in node.children:
            yield from street_decisions(child)


def _tidy(chips: float) -> float:
    """Without the error of binary fractions, so that equal amounts compare equal."""
    return float(f"{chips:.12g}")


def _wanted(size: Size, street: int, pot: float, faced: float, behind: float) -> float:
    """The chips on this street before rounding. `pot` is after calling, and `behind` as the street began."""
    streets = min(size.value or RIVER, RIVER + 1 - street)
    if size.unit == "all-in" or (size.unit == "e" and streets == 1):
        return behind
    if size.unit == "e":
        growth = math.pow(1 + 2 * (behind - faced) / pot, 1 / streets)
        return faced + pot * (growth - 1) / 2
    return {"%": faced + pot * size.value / 100, "x": faced * size.value, "c": size.value}[size.unit]


class _Builder:
    def __init__(self, betting: Betting) -> None:
        self.betting = betting
        self.count = 0
        self.followed: set[tuple[float | str, ...]] = set()
        self._extra = [self.amounts(line) for line in betting.lines]

    @staticmethod
    def amounts(line: Line) -> tuple[float | str, ...]:
        """A line without the difference between a bet, a raise and an all-in of one amount."""
        return tuple(_tidy(action.to) or action.kind for action in line)

    def open_street(self, street: int, spent: float, line: Line) -> Node:
        if spent >= self.betting.stack:
            return self._close_street(street, spent, line)
        return self._decision(street, spent, line, 0, (0, 0), 0)

    def _close_street(self, street: int, spent: float, line: Line) -> Node:
        self._visit(line)
        if street == RIVER:
            return Node("showdown", street, (spent, spent))
        return Node("deal", street, (spent, spent), children=(self.open_street(street + 1, spent, line),))

    def _decision(
        self, street: int, before: float, line: Line, player: int, bets: tuple[float, float], wagers: int
    ) -> Node:
        """`before` is each player's chips from earlier streets; `bets` and `wagers` cover this one."""
        self._visit(line)
        faced = bets[1 - player]
        spent = (_tidy(before + bets[0]), _tidy(before + bets[1]))
        options: dict[Action, Node] = {}
        if faced:
            fold, call = Action("fold"), Action("call")
            self._visit((*line, fold))
            options[fold] = Node("fold", street, spent, player)
            options[call] = self._close_street(street, max(spent), (*line, call))
        elif player == 0:
            options[Action("check")] = self._decision(street, before, (*line, Action("check")), 1, bets, 0)
        else:
            options[Action("check")] = self._close_street(street, before, (*line, Action("check")))
        behind = _tidy(self.betting.stack - before)
        for to in self._wagers(street, before, line, player, bets, wagers):
            action = Action("all-in" if to == behind else "raise" if faced else "bet", to)
            after = (faced, to) if player else (to, faced)
            options[action] = self._decision(street, before, (*line, action), 1 - player, after, wagers + 1)
        return Node("decision", street, spent, player, tuple(options), tuple(options.values()))

    def _wagers(
        self, street: int, before: float, line: Line, player: int, bets: tuple[float, float], wagers: int
    ) -> list[float]:
        betting, faced = self.betting, bets[1 - player]
        behind = _tidy(betting.stack - before)
        least = max(2 * faced - bets[player], betting.chip)
        pot = betting.pot + 2 * (before + faced)
        capped = betting.max_raises is not None and wagers > betting.max_raises
        amounts = set()
        for size in () if capped else (betting.raises if faced else betting.bets).get((street, player), ()):
            wanted = _wanted(size, street, pot, faced, behind)
            chips = _tidy(max(math.floor(_tidy(wanted / betting.chip) + 0.5) * betting.chip, least))
            committed = wanted == behind or chips >= _tidy(behind * betting.all_in_at / 100)
            to = behind if committed else chips
            if not faced or to - faced <= pot * betting.largest_raise / 100:
                amounts.add(to)
        for extra in self._extra:
            following = extra[len(line)] if len(extra) > len(line) else ""
            if isinstance(following, float) and extra[: len(line)] == self.amounts(line):
                amounts.add(following)
        return sorted(to for to in amounts if faced < to <= behind)

    def _visit(self, line: Line) -> None:
        self.count += 1
        if self.count > MAX_NODES or len(line) > MAX_DEPTH:
            limit = f"{MAX_NODES:,} nodes" if self.count > MAX_NODES else f"{MAX_DEPTH} actions in one hand"
            raise InputError(
                f"The betting tree has over {limit}. Use fewer sizes, or cap the raises.", "bets"
            )
        if self._extra and self.amounts(line) in self._extra:
            self.followed.add(self.amounts(line))
