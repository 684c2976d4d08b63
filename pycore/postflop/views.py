"""A solution at any node, combo by combo."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from pycore.arrays import Bools, Floats
from pycore.cards.combos import COMBO_COUNT, unblocked
from pycore.cards.deck import Card
from pycore.postflop.solver.classes import SOURCE
from pycore.postflop.solver.decisions import TREMBLE
from pycore.postflop.solver.layout import Layout
from pycore.postflop.solver.plan import Plan
from pycore.postflop.solver.solver import Solver
from pycore.postflop.solver.walk import RESPOND, VALUE
from pycore.postflop.solver.walker import Store, Walker
from pycore.postflop.spot import Lock, Path, Position, Spot, facing
from pycore.postflop.tree import Menu, Node, build_tree
from pycore.table.streets import RIVER, street_of

Board = tuple[Card, ...]
Key = TypeVar("Key")
Value = TypeVar("Value")

RARE_LINE = 0.001  # A line that comes up less often than this hardly counts in the exploitability.


class Source(ABC):
    """Strategies and EVs for a spot, from a solver or from a file."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot

    def at(self, path: Path = ()) -> "View":
        return View(self, self.spot.follow(path))

    @abstractmethod
    def strategy(self, node: Node, board: Board) -> Floats:
        """(actions, 1326)"""

    @abstractmethod
    def ev(self, view: "View", node: Node, player: int, best: bool = False) -> Floats:
        """(1326,) At the view's node or, if the player is to act, on choosing the child `node`."""

    @cached_property
    @abstractmethod
    def layout(self) -> Layout:
        """The spot's unmerged layout."""

    def reach(self, position: Position, before: int = RIVER + 1) -> Floats:
        """(2, 1326) The ranges after the position's decisions on the streets `before` one."""
        reach = self.spot.weights * unblocked(position.board)
        for node, board, choice in position.taken:
            if node.street < before:
                reach[node.player] *= np.maximum(self.strategy(node, board)[choice], TREMBLE)
        return reach

    def showdown(self, board: Board, player: int, reach: Floats) -> Floats:
        """(1326,) Half of wins less losses against `reach`, over all runouts."""
        walker = self._checked_down
        entry = next(node for node in walker.plan.seats if node.street == street_of(board))
        return _walk(walker, entry, board, player, reach, VALUE)(0)

    @cached_property
    def _checked_down(self) -> Walker:
        self.layout.fill()
        plan = Plan(build_tree(Menu(pot=1, stack=0), self.spot.street), 1)
        return Walker(self.layout, plan, Store(self.layout, plan), threads=1)


class Solution(Source):
    """Reads a solver as it stands. Make a new one after more iterations."""

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver.spot)
        self.solver = solver
        self._strategies: dict[tuple[Node, Board], Floats] = {}
        self._values: dict[tuple[Node, Board, int, bool], Callable[[int], Floats]] = {}

    @cached_property
    def layout(self) -> Layout:
        return self.solver.layout

    def strategy(self, node: Node, board: Board) -> Floats:
        return _recall(self._strategies, 32, (node, board), lambda: self._strategy(node, board))

    def ev(self, view: "View", node: Node, player: int, best: bool = False) -> Floats:
        seat = self.solver.plan.seats[node]

        def walk() -> Callable[[int], Floats]:
            reach = self.reach(view.position, before=node.street)[1 - player]
            return _walk(self.solver.judge, seat.entry, view.board, player, reach, RESPOND if best else VALUE)

        values = _recall(self._values, 8, (seat.entry, view.board, player, best), walk)(seat.row)
        faced, own_part = view.faced[player], self.spot.lost_by_folding(view.node, player)
        return (_ratio(values, faced) * self.spot.pot + own_part) * (faced > 0)

    def _strategy(self, node: Node, board: Board) -> Floats:
        solver = self.solver
        sources, layout, store = solver.sources, solver.layout, solver.store
        index, classes = layout.positions(board, node.player)
        held = classes >= 0
        picks = layout.classes[layout.classes_on(index, node.player), SOURCE][classes[held]].astype(np.int32)
        sums = np.ones((1, len(picks)))
        if len(node.actions) > 1:
            sums = np.abs(store.sums[store.cells(sources[index], node.player, picks, node)]).astype(
                np.float64
            )
        sums[:, ~sums.any(axis=0)] = 1
        shares = np.zeros((len(node.actions), COMBO_COUNT))
        shares[:, held] = sums / sums.sum(axis=0)
        return shares


@dataclass(frozen=True)
class View:
    """One node on one board. Arrays are by combo, and are 0 outside `hands`.

    An EV is in chips: the hand's share of the pot as it stands, plus what it wins or loses later. Folding is
    worth 0. In a line that a player never takes, their range is the one that they had before it. Prize money
    is counted in chips as `Stakes` says.
    """

    solution: Source
    position: Position

    @property
    def node(self) -> Node:
        return self.position.node

    @property
    def board(self) -> Board:
        return self.position.board

    def after(self, choice: int) -> "View":
        """Once the player to act has taken that one of the node's actions."""
        node, board, taken = self.node, self.board, self.position.taken
        return View(self.solution, Position(node.children[choice], board, (*taken, (node, board, choice))))

    @property
    def locked(self) -> Bools:
        """(1326,) The hands that play a lock here."""
        spot, locked = self.solution.spot, np.zeros(COMBO_COUNT, dtype=np.bool_)
        for lock in spot.locks:
            if spot.follow(lock.path) == self.position:
                locked |= lock.strategy.any(axis=0)
        return locked

    @property
    def pot(self) -> float:
        return self.solution.spot.menu.pot + sum(self.node.spent)

    def pot_worth(self, player: int) -> float:
        """The pot as it stands or, in a tournament, the prize money between taking it and giving it up."""
        stakes, spent = self.solution.spot.prize_stakes, self.node.spent
        if not stakes:
            return self.pot
        chips = stakes.won(player, spent[1 - player]) + stakes.lost(player, spent[player])
        return float(stakes.rates[player] * chips)

    def expected(self, player: int, evs: Floats) -> Floats:
        """The player's EVs here as they are or, in a tournament, as all the prize money that they expect."""
        stakes = self.solution.spot.prize_stakes
        if not stakes:
            return evs
        return stakes.prize_after_losing(player, self.node.spent[player]) + stakes.rates[player] * evs

    @cached_property
    def hands(self) -> Bools:
        """(2, 1326) The combos that were solved for and that the board leaves."""
        return self.solution.spot.hands & unblocked(self.board)

    @cached_property
    def reach(self) -> Floats:
        """(2, 1326) Each range here: its weights times the frequencies of its actions so far."""
        return self.solution.reach(self.position)

    @cached_property
    def weights(self) -> Floats:
        """(2, 1326) How likely each combo is here, card removal included. Each row sums to 1, or to 0."""
        joint = self.reach * self.faced
        return _ratio(joint, joint.sum(axis=1, keepdims=True))

    @cached_property
    def strategy(self) -> Floats:
        """(actions, 1326) For the player to act."""
        if self.node.kind != "decision":
            return np.zeros((0, COMBO_COUNT))
        return self.solution.strategy(self.node, self.board)

    @cached_property
    def ev(self) -> Floats:
        """(2, 1326)"""
        return np.stack([self.solution.ev(self, self.node, player) for player in (0, 1)])

    @cached_property
    def best_ev(self) -> Floats:
        """(2, 1326) If the player plays a best response from here on."""
        return np.stack([self.solution.ev(self, self.node, player, best=True) for player in (0, 1)])

    @cached_property
    def action_ev(self) -> Floats:
        """(actions, 1326) For the player to act, who follows the solution afterwards."""
        evs = np.zeros((len(self.node.actions), COMBO_COUNT))
        for index, action in enumerate(self.node.actions):
            if action.kind != "fold":
                evs[index] = self.solution.ev(self, self.node.children[index], self.node.player)
        return evs

    @cached_property
    def equity(self) -> Floats:
        """(2, 1326) Against the other range here."""
        edges = np.stack([self.solution.showdown(self.board, p, self.reach[1 - p]) for p in (0, 1)])
        return np.clip(_ratio(edges, self.faced) + 0.5, 0, 1) * (self.faced > 0)

    @property
    def range_ev(self) -> Floats:
        """(2,) Without rake or prizes they sum to the pot."""
        return (self.weights * self.ev).sum(axis=1)

    @property
    def range_equity(self) -> Floats:
        return (self.weights * self.equity).sum(axis=1)

    @property
    def frequencies(self) -> Floats:
        """(actions,) For the whole range of the player to act."""
        return self.strategy @ self.weights[self.node.player]

    @cached_property
    def faced(self) -> Floats:
        """(2, 1326) The other range's reach that each combo leaves; 0 where that is lost in rounding."""
        faced = np.stack([facing(self.reach[1]), facing(self.reach[0])]) * self.hands
        return faced * (faced > 1e-5 * self.reach.sum(axis=1)[::-1, None])

    def subgame(self) -> Spot:
        """The rest of the hand as a spot of its own, with the ranges as they are here at a street's start."""
        spot, taken = self.solution.spot, self.position.taken
        if taken and taken[-1][0].street == self.node.street:
            raise ValueError("a subgame starts with a street")
        steps = len(taken) + len(self.board) - len(spot.board)
        locks = []
        for lock in spot.locks:
            words = lock.path.split() if isinstance(lock.path, str) else lock.path
            if spot.follow(words[:steps]) == self.position:
                locks.append(Lock(words[steps:], lock.strategy))
        return Spot(self.board, self.reach, spot.menu, tuple(locks), self.hands, self.node, spot.stakes)


def _walk(
    walker: Walker, entry: Node, board: Board, player: int, reach: Floats, mode: int
) -> Callable[[int], Floats]:
    """Gives the (1326,) values at any row of the block that holds `entry`, against `reach` (1326,) there."""
    index, classes = walker.layout.positions(board, 1 - player)
    held, scale = classes >= 0, reach.max() or 1
    arriving = np.zeros(walker.layout.counts[index, 1 - player], dtype=np.float32)
    arriving[classes[held]] = reach[held] / scale
    rows = walker.run(player, mode, index, walker.plan.seats[entry], arriving)[
        : walker.plan.rows[entry.street]
    ]
    padded, own = np.pad(rows, ((0, 0), (0, 1))), walker.layout.positions(board, player)[1]
    return lambda row: padded[row, own].astype(np.float64) * scale


def _recall(recent: dict[Key, Value], most: int, key: Key, make: Callable[[], Value]) -> Value:
    recent[key] = value = recent.pop(key) if key in recent else make()
    if len(recent) > most:
        del recent[next(iter(recent))]
    return value


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)
