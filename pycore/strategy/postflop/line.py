"""Solves each street that a line of betting reaches, on what the street before hands over.

The flop comes from the library, or else from the engine. The turn and the river are solved on the ranges that
arrive, with the real pot, bet sizes and stakes. Within a street, `sound` solves single decisions
afresh.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pycore.arrays import Bools
from pycore.cards.combos import COMBO_COUNT, COMBO_INDEX
from pycore.cards.deck import Card
from pycore.errors import InputError
from pycore.postflop.views import View
from pycore.steps import Steps
from pycore.strategy.postflop.flop import solve_flop
from pycore.strategy.postflop.handover import Handover, LatePot, StreetSolution
from pycore.strategy.postflop.late_flop import solve_late_flop
from pycore.strategy.postflop.later_streets import solve_street
from pycore.strategy.postflop.pots import FlopPot
from pycore.strategy.postflop.rounds import Place, Round, streets
from pycore.strategy.postflop.sound import Followed, follow_soundly
from pycore.strategy.postflop.trust import distrusted
from pycore.table.actions import Action, Line
from pycore.table.streets import BOARD_SIZES, FLOP, STREET_NAMES, street_of

_SOURCES = {"library": "exact", "engine": "engine", "solver": "exact", "thumb": "thumb"}
_LOST = "The betting has gone further than the solution's, so this is a rule of thumb."
_SEARCHED_AFRESH = (
    "The flop's solve had not settled this line, so the engine solved it afresh. Its loss is unmeasured."
)
_ENGINES_RANGES = "The ranges come from the engine's flop."
_SOLVED_AFRESH = "That solve had not settled this line, which was then solved afresh."


@dataclass(frozen=True)
class SolvedStreet:
    """One street's solution, and where in it the real betting stands."""

    solved: StreetSolution
    place: Place
    followed: Followed

    @property
    def view(self) -> View:
        """Of `solved`, unless a decision on the way was solved afresh."""
        return self.followed.view


@dataclass(frozen=True)
class SolvedLine:
    origin: str  # library, engine, solver or thumb
    note: str
    loss: float | None  # The engine's measured loss, as a share of the pot.
    streets: tuple[SolvedStreet, ...]  # From the pot's first to this one.

    @property
    def source(self) -> str:
        """A key of SOURCES."""
        return _SOURCES[self.origin]

    @property
    def view(self) -> View | None:
        """The whole range's play, in the tree's chips. On the flop, only the player to act has EVs."""
        return None if self.origin == "thumb" else self.streets[-1].view

    @property
    def far(self) -> bool:
        """Whether a size so far was far from the tree's. Later streets inherit the ranges that it left."""
        return any(street.place.far for street in self.streets)


def solve_line(
    pot: FlopPot | LatePot,
    board: Sequence[Card],
    actions: Sequence[Action] = (),
    ahead: Sequence[Action] = (),
    held: Iterable[tuple[int, Sequence[Card]]] = (),
) -> Steps[SolvedLine]:
    """`actions` start where the pot does. Stop at any step, and ask again to go on.

    The sizes of the actions `ahead` are put in the street's tree too, and each player's hand in `held` gets
    values even if their range lacks it, and a strategy that agrees with them.
    """
    wanted = np.zeros((2, COMBO_COUNT), dtype=np.bool_)
    for player, hand in held:
        wanted[player, COMBO_INDEX[hand[0], hand[1]]] = True
    first, opening = (pot.street, pot.opening) if isinstance(pot, LatePot) else (FLOP, ())
    start = Round(pot.pot, pot.stack, opening)
    rounds, whole = streets(start, actions, first), streets(start, [*actions, *ahead], first)
    if rounds[-1].over:
        raise InputError("Nobody is to act: the betting is over.")
    if street_of(board) < first + len(rounds) - 1:
        raise InputError(f"The board needs the {STREET_NAMES[street_of(board) + 1]}.", "board")
    found: list[SolvedStreet] = []
    arriving: Handover = pot
    for street, (played, with_ahead) in enumerate(zip(rounds, whole, strict=False), first):
        if found:
            stakes = pot.stakes and pot.stakes.later(played.before, played.behind)
            arriving = Handover(found[-1].followed.ranges, played.before, played.behind, stakes=stakes)
            opening = ()
        solved = yield from _solve(arriving, tuple(board[: BOARD_SIZES[street]]), with_ahead.actions, wanted)
        if found and found[0].solved.origin == "engine":
            solved = replace(solved, note=f"{solved.note} {_ENGINES_RANGES}")
        found.append((yield from _follow(solved, played, opening, wanted)))
    last = found[-1]
    if last.place.lost:
        return SolvedLine("thumb", _LOST, None, tuple(found))
    return SolvedLine(last.solved.origin, last.solved.note, last.solved.loss, tuple(found))


def _solve(arriving: Handover, board: tuple[Card, ...], played: Line, wanted: Bools) -> Steps[StreetSolution]:
    if isinstance(arriving, FlopPot):
        return (yield from solve_flop(arriving, board, played, wanted))
    if isinstance(arriving, LatePot) and arriving.street == FLOP:
        return (yield from solve_late_flop(arriving, board, played, wanted))
    opening = arriving.opening if isinstance(arriving, LatePot) else ()
    solution = yield from solve_street(arriving, board, played, wanted, opening)
    gain = f"A perfect opponent gains about {solution.solver.exploitability():.2f}% of the pot."
    return StreetSolution(solution, "solver", f"Solved on this device. {gain}")


def _follow(solved: StreetSolution, played: Round, opening: Line, held: Bools) -> Steps[SolvedStreet]:
    """The solution starts after the `opening` of what was played."""
    spot = solved.solution.spot
    start = Place(spot.tree, Round(spot.menu.pot, spot.menu.stack, opening), replace(played, actions=opening))
    place = start.follow(played.actions[len(opening) :])
    followed = yield from follow_soundly(solved.solution, place.words[len(opening) :], held)
    if followed.is_afresh and spot.street == FLOP:
        if solved.origin == "solver":  # The engine has no better answer, or it would have had the whole flop.
            raise distrusted("this kind of pot", ", and the flop's solve has not settled this line")
        solved = replace(solved, origin="engine", note=_SEARCHED_AFRESH, loss=None)
    elif followed.is_afresh:
        solved = replace(solved, note=f"{solved.note} {_SOLVED_AFRESH}")
    return SolvedStreet(solved, place, followed)
