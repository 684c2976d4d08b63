"""The turn and the river as they are solved during play: their bet sizes, and the ranges that they get."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from pycore.arrays import Bools, Floats
from pycore.cards.combos import COMBO_CLASS, unblocked
from pycore.cards.deck import Card
from pycore.postflop.library.betting import LEAST_BET
from pycore.postflop.sizes import ALL_IN, Size
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Spot
from pycore.postflop.tree import Menu, build_tree
from pycore.postflop.views import Solution
from pycore.steps import Steps
from pycore.strategy.cache import Solves, make_room
from pycore.strategy.postflop.handover import Handover
from pycore.strategy.postflop.rounds import CHIP, Round, chips, in_chips
from pycore.table.actions import Action, Line
from pycore.table.streets import RIVER, TURN, street_of

TARGETS = {TURN: 0.75, RIVER: 0.25}  # Exploitability, in percent of the pot.
# Sizes are in percent of the pot; a raise's, of the pot after calling.
BETS = {TURN: (33, 75, 150), RIVER: (33, 75, 150)}
RAISE = 50  # On the river a raise may also be all in.
RAISES = {TURN: 1, RIVER: 2}  # The most on the street that is played, unless a hand gets that far.
RIVER_IN_TURN = 75  # The river's one bet inside a turn solve.
RIVER_RAISE_UP_TO = 5  # A stack-to-pot ratio. That bet can be raised all in; deeper, it doubles the wait.
ALL_IN_AT = 67  # Percent of the stack. A larger bet or raise is all in.
CLOSE = 1.3  # A real size takes the place of the tree's within this factor, so that no two split one plan.
DROPPED = 0.002  # Of a range's weight. Its rarest hands are left out up to this, since each costs as much.
_MOST_ITERATIONS = 1000

_solutions = Solves[Solution](in_use=2, most=16)  # In use are a hand's turn and river.


def solve_street(
    arriving: Handover, board: tuple[Card, ...], played: Line, wanted: Bools, opening: Line = ()
) -> Steps[Solution]:
    """The tree has every size of `played`, and values `wanted` (2, 1326) hands, in a range or not.

    The solve starts after `opening`, the first actions of `played`.
    """
    ranges = trimmed(arriving.ranges * unblocked(board))
    extra = widened(wanted & unblocked(board), ranges > 0)
    start = (street_of(board), arriving.pot, arriving.stack)
    line = _new_line(*start, played)

    def solve() -> Steps[tuple[Solution, int]]:
        spot = Spot(board, ranges, _betting(*start, line), extra=extra, stakes=arriving.stakes)
        return _solve(after_opening(spot, opening))

    key = (board, replace(arriving, ranges=ranges).key, opening, line, extra.tobytes())
    return _solutions.solve(key, solve)


def after_opening(spot: Spot, opening: Line) -> Spot:
    """The rest of the spot's street, with its ranges as they are."""
    return replace(spot, start=spot.follow(list(map(str, opening))).node) if opening else spot


def widened(wanted: Bools, present: Bools) -> Bools:
    """(2, 1326) The classes of the wanted hands that are not present. Whole ones keep suits symmetric."""
    missing = [COMBO_CLASS[row] for row in wanted & ~present]
    return np.stack([np.isin(COMBO_CLASS, classes) for classes in missing])


def _solve(spot: Spot) -> Steps[tuple[Solution, int]]:
    solver = Solver(spot)
    make_room(solver.memory.most - solver.memory.least)
    yield from solving_to(solver, TARGETS[spot.street])
    return Solution(solver), solver.memory.least if solver.merged else solver.memory.most


def solving_to(solver: Solver, target: float, limit: int = _MOST_ITERATIONS) -> Steps[None]:
    """`target` is an exploitability, in percent of the pot."""
    done = 0.0
    for step in solver.steps(target, limit=limit):
        done = max(done, min(target / max(step.exploitability, target), 0.99) ** (2 / 3))
        yield done


def trimmed(ranges: Floats) -> Floats:
    """Without the rarest hands. The likeliest counts 1."""
    ranges = ranges / np.maximum(ranges.max(axis=1, keepdims=True), 1e-300)
    ordered = np.sort(ranges, axis=1)
    passed = ordered.cumsum(axis=1)
    first_kept = (passed > DROPPED * passed[:, -1:]).argmax(axis=1)
    return ranges * (ranges >= ordered[[0, 1], first_kept][:, None])


def usual_betting(street: int, pot: float, stack: float) -> Menu:
    legal = sorted({max(size, 100 * LEAST_BET / pot) for size in BETS[street]})
    bets = {(street, player): tuple(Size(size, "%") for size in legal) for player in (0, 1)}
    raise_sizes = (Size(RAISE, "%"), ALL_IN) if street == RIVER else (Size(RAISE, "%"),)
    raises = {(street, player): raise_sizes for player in (0, 1)}
    if street == TURN:
        bets |= {(RIVER, player): (Size(RIVER_IN_TURN, "%"),) for player in (0, 1)}
        raises |= {(RIVER, player): (ALL_IN,) for player in (0, 1) if stack <= RIVER_RAISE_UP_TO * pot}
    return Menu(pot, stack, bets, raises, RAISES[street], CHIP, all_in_at=ALL_IN_AT)


@lru_cache(maxsize=64)
def _new_line(street: int, pot: float, stack: float, actions: Line) -> Line:
    """The actions in whole chips, as far as the last that the usual tree lacks or has no raise against."""
    line = in_chips(actions, stack)
    for length in range(len(line) + 1):
        if _has(_betting(street, pot, stack, line[:length]), street, line):
            break
    return line[:length]


def _has(betting: Menu, street: int, line: Sequence[Action]) -> bool:
    own_bets = {key: sizes for key, sizes in betting.bets.items() if key[0] == street}
    node = build_tree(replace(betting, bets=own_bets), street)
    for action in line:
        if action not in node.actions:
            return False
        node = node.children[node.actions.index(action)]
        if 0 < action.to < betting.stack and not node.actions[-1].to:
            return False
    return True


def _betting(street: int, pot: float, stack: float, line: Line) -> Menu:
    usual = usual_betting(street, pot, stack)
    bets, raises = dict(usual.bets), dict(usual.raises)
    betting, lines = Round(pot, stack), [line] * bool(line)
    for action in line:
        if action.to:
            key, size = (street, betting.state.player), 100 * betting.size(action.to)
            menu, is_first = raises if betting.faced else bets, not min(betting.state.bets)
            if is_first and 100 * action.to < ALL_IN_AT * stack:
                own = Size(size, "%")
                menu[key] = tuple(own if 1 / CLOSE < old.value / size < CLOSE else old for old in menu[key])
        betting = betting.after(action)
        if sum(bool(made.to) for made in betting.actions) > RAISES[street]:
            lines += _raised_again(betting)
    return replace(usual, bets=bets, raises=raises, lines=tuple(lines))


def _raised_again(betting: Round) -> list[Line]:
    """Whoever really faces the last raise can raise again, or a call with the nuts would lose nothing."""
    usual = chips(betting.faced + (betting.before + 2 * betting.faced) * RAISE / 100)
    amounts = [usual] * (100 * usual < ALL_IN_AT * betting.behind) + [betting.behind]
    return [(*betting.actions, betting.wager(to)) for to in amounts if betting.faced < to]
