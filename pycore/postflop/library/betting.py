"""The betting of a flop solve, which follows from the pot, the stack and who raised last before the flop.

Amounts are in big blinds, and player 0 is out of position. Sizes are in percent of the pot; a raise's, of the
pot after calling.
"""

from collections.abc import Iterator
from dataclasses import replace

from pycore.postflop.sizes import ALL_IN, Size
from pycore.postflop.tree import Menu
from pycore.table.actions import Action, Line
from pycore.table.streets import RIVER, TURN

CHIP = 0.05
LEAST_BET = 1  # A third of a limped pot is less.
AGGRESSOR_BETS, CALLER_BETS = (33, 75), (50,)
RAISE, SHORT_RAISE = 50, 33  # The first raise is the short one where the other would have to be all in.
COMMITTED = 0.55  # Of the stack. Nobody folds after putting in more, so a larger raise is all in.
CLOSE = 1.55  # A real size takes the place of the nearest usual one within this factor.

LATER_BET = 75  # On the turn and the river.
LATER_ALL_IN = 60  # Percent of the stack, from which a later bet is all in.
LARGEST_TURN_RAISE = 150  # The turn's only raise is all in, and the river has none.


def later_menu(pot: float, stack: float) -> Menu:
    """The turn and the river as a flop solve sees them. They are coarse, because play solves them again."""
    return Menu(
        pot,
        stack,
        bets={(street, player): (Size(LATER_BET, "%"),) for street in (TURN, RIVER) for player in (0, 1)},
        raises={(TURN, player): (ALL_IN,) for player in (0, 1)},
        chip=CHIP,
        all_in_at=LATER_ALL_IN,
        largest_raise=LARGEST_TURN_RAISE,
    )


def flop_menu(pot: float, stack: float, aggressor: int, played: Line = ()) -> Menu:
    """`played` puts in a real hand's flop actions, and the usual raises against each of its sizes."""
    lines = list(_usual_lines(pot, stack, aggressor))
    wagers = [action.to for action in played if action.to]
    for count in range(1, len(wagers) + 1):
        bettor = int(played[0].kind == "check")
        own = _raised(pot, stack, bettor, wagers[:count])
        replaced = _nearest(lines, own[: bettor + count])
        lines = [*(line for line in lines if line != replaced), own]
    return replace(later_menu(pot, stack), lines=tuple(lines))


def has_more_sizes(menu: Menu) -> bool:
    """Whether a real size of this `flop_menu` stands beside the usual ones, and not in the place of one."""
    return len(menu.lines) > len(AGGRESSOR_BETS + CALLER_BETS)


def _usual_lines(pot: float, stack: float, aggressor: int) -> Iterator[Line]:
    for player in (0, 1):
        for percent in AGGRESSOR_BETS if player == aggressor else CALLER_BETS:
            yield _raised(pot, stack, player, [min(_chips(max(pot * percent / 100, LEAST_BET)), stack)])


def _nearest(lines: list[Line], played: Line) -> Line | None:
    """The line that differs only from the last wager on, if its own is close enough to give way."""
    *before, last = played
    faced = before[-1].to if before else 0
    factors = {
        line: max(ratio := (line[len(before)].to - faced) / (last.to - faced), 1 / ratio)
        for line in lines
        if list(line[: len(before)]) == before and len(line) > len(before) and line[len(before)].to
    }
    return min((line for line in factors if factors[line] <= CLOSE), key=factors.__getitem__, default=None)


def _raised(pot: float, stack: float, bettor: int, wagers: list[float]) -> Line:
    """The wagers with the raises that follow. A list of sizes could not tell one raise from the next."""
    while wagers[-1] < stack:
        wagers = [*wagers, _raise(pot, stack, wagers)]
    return (Action("check"),) * bettor + tuple(Action("bet", float(to)) for to in wagers)


def _raise(pot: float, stack: float, wagers: list[float]) -> float:
    before, faced = [0, *wagers][-2:]
    sizes = {1: (RAISE, SHORT_RAISE), 2: (RAISE,)}.get(len(wagers), ())  # A third raise is all in.
    amounts = (_chips(faced + (pot + 2 * faced) * size / 100) for size in sizes)
    return next((to for to in amounts if 2 * faced - before <= to <= COMMITTED * stack), stack)


def _chips(amount: float) -> float:
    return round(max(round(amount / CHIP), 1) * CHIP, 2)
