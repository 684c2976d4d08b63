"""A street after the flop, solved again with the player's own bet sizes and locks.

Earlier streets stay as they were. The solver answers where it did before, and the engine elsewhere.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBO_COUNT
from pycore.errors import InputError, blame
from pycore.postflop.engine.search import Search
from pycore.postflop.lines import pot_share
from pycore.postflop.sizes import ALL_IN as SHOVE
from pycore.postflop.sizes import Size
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Lock, Spot
from pycore.postflop.tree import Menu, Node, Sizes
from pycore.postflop.views import Board, Solution, Source
from pycore.steps import Steps
from pycore.strategy.cache import Solves, make_room
from pycore.strategy.postflop.flop import ESTIMATE_BYTES, REAL_SIZE_ITERATIONS
from pycore.strategy.postflop.later_streets import TARGETS, solving_to
from pycore.table.actions import ALL_IN, Line, parse_action
from pycore.table.streets import STREET_NAMES, TURN

Words = tuple[str, ...]

_MOST_BYTES = 150_000_000
# With the player's own sizes: on a street whose usual tree has no limit, and so that a raise can be raised.
_MOST_RAISES, _LEAST_RAISES = 3, 2
_FIRM = 1e15  # A regret that nothing learnt in one iteration can shift.
_TRACE = 1e-9

_solutions = Solves[Source](in_use=2, most=8)


class StreetLock(NamedTuple):
    start: Words  # The line from the flop to the start of its street,
    board: Board
    path: Words  # and the tree's actions from there.
    play: Mapping[str, Floats]  # By action, how often each of the 1,326 combos takes it.


@dataclass(frozen=True)
class Edits:
    bets: Sizes = field(default_factory=dict)
    raises: Sizes = field(default_factory=dict)
    locks: tuple[StreetLock, ...] = ()

    def locks_on(self, start: Words, board: Board) -> list[StreetLock]:
        return [lock for lock in self.locks if lock.start == start and set(lock.board) == set(board)]

    def applied(self, spot: Spot, start: Words) -> Spot:
        """`spot` itself, if its street has no edits."""
        if any(street == spot.street for street, _ in (*self.bets, *self.raises)):
            spot = replace(spot, menu=self._menu(spot), start=None)
        if locks := self.locks_on(start, spot.board):
            with blame("locks", "A lock no longer fits"):
                if lines := tuple(line for lock in locks for line in _raises_past_the_cap(spot.menu, lock)):
                    spot = replace(spot, menu=replace(spot.menu, lines=spot.menu.lines + lines), start=None)
                spot = replace(spot, locks=tuple(_lock(spot, lock) for lock in locks))
        return spot

    def _menu(self, spot: Spot) -> Menu:
        def own(sizes: Sizes) -> Sizes:
            return {key: listed for key, listed in sizes.items() if key[0] == spot.street}

        menu, (bets, raises) = spot.menu, offered_sizes(spot)
        return replace(
            menu,
            bets={**menu.bets, **bets, **own(self.bets)},
            raises={**menu.raises, **raises, **own(self.raises)},
            max_raises=max(menu.max_raises or _MOST_RAISES, _LEAST_RAISES),
            lines=(),
            largest_raise=np.inf,
        )


def offered_sizes(spot: Spot) -> tuple[Sizes, Sizes]:
    """Each player's bets and first raises on the spot's own street, where its tree has any."""

    def sizes(node: Node) -> tuple[Size, ...]:
        return tuple(
            SHOVE if action.kind == ALL_IN else Size(round(100 * pot_share(spot, node, choice)), "%")
            for choice, action in enumerate(node.actions)
            if action.to
        )

    menu, bets, raises = spot.menu, {}, {}
    for node in (spot.tree, spot.tree.children[0]):
        own, other = (spot.street, node.player), (spot.street, 1 - node.player)
        bets[own] = menu.bets.get(own) or sizes(node)
        raises[other] = menu.raises.get(other) or sizes(node.children[min(1, len(node.children) - 1)])
    return bets, raises


def solve_edited(spot: Spot, exactly: bool) -> Steps[Source]:
    """Only a flop need not be solved `exactly`."""
    menu = spot.menu
    sizes = (tuple(sorted(each.items())) for each in (menu.bets, menu.raises))
    locks = tuple((lock.path, lock.strategy.tobytes()) for lock in spot.locks)
    stakes = spot.stakes and spot.stakes.key
    key = (spot.board, spot.ranges.tobytes(), menu.pot, menu.stack, menu.lines, *sizes, locks, stakes)
    return _solutions.solve(key, lambda: _solve(spot) if exactly else _search(spot))


def _raises_past_the_cap(menu: Menu, lock: StreetLock) -> list[Line]:
    """The usual tree has those only while the line that is shown gets that far."""
    path = tuple(map(parse_action, lock.path))
    if menu.max_raises is None or sum(bool(action.to) for action in path) <= menu.max_raises:
        return []
    return [(*path, action) for action in map(parse_action, lock.play) if action.to]


def _lock(spot: Spot, lock: StreetLock) -> Lock:
    strategy = np.zeros((len(spot.follow(lock.path).node.actions), COMBO_COUNT))
    for action, shares in lock.play.items():
        strategy[spot.follow([*lock.path, action]).taken[-1][2]] = shares
    return Lock(lock.path, strategy)


def _solve(spot: Spot) -> Steps[tuple[Source, int]]:
    solver, target = Solver(spot, budget=_MOST_BYTES), TARGETS[max(spot.street, TURN)]
    if solver.memory.least > _MOST_BYTES:
        street = STREET_NAMES[spot.street]
        raise InputError(f"This {street} is too large to solve here. Cut a size, or use the solver.", "sizes")
    make_room(min(solver.memory.most, _MOST_BYTES))
    yield from solving_to(solver, target)
    return Solution(solver), solver.memory.least if solver.merged else solver.memory.most


def _search(spot: Spot) -> Steps[tuple[Source, int]]:
    running = _LockedSearch(spot)
    yield from running.steps()
    running.game.spot = spot
    return running.estimate(), ESTIMATE_BYTES


class _LockedSearch(Search):
    """The engine plays in proportion to its regrets, so a lock is a regret that it cannot change."""

    def __init__(self, spot: Spot) -> None:
        locks = [(spot.follow(lock.path).node, lock.strategy) for lock in spot.locks]
        # The engine treats suits alike where the ranges do, so those carry a trace of each lock.
        ranges = spot.ranges.copy()
        for node, strategy in locks:
            for index, shares in enumerate(strategy, 1):
                ranges[node.player] *= 1 - _TRACE * np.sqrt(index) * shares
        super().__init__(
            replace(spot, ranges=ranges, locks=(), start=spot.tree), iterations=REAL_SIZE_ITERATIONS
        )
        self._locks = [([self.game.rows[child] for child in node.children], play) for node, play in locks]

    def _learn(self, player: int) -> None:
        for rows, strategy in self._locks:
            self._regrets[rows] = np.where(strategy.any(axis=0), _FIRM * strategy, self._regrets[rows])
        super()._learn(player)
