"""The 3-bet shove for a table and the given ranges: the open from the whole game, and the replies to it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from pycore.arrays import Floats
from pycore.preflop.effort import Effort
from pycore.preflop.pushfold.solver import ROUNDS
from pycore.preflop.reshove.decision import OPEN, ReshoveDecision
from pycore.preflop.reshove.effort import OPENING, OPENING_SKETCH, REPLIES, REPLIES_SKETCH, scaled
from pycore.preflop.reshove.opening import Opening, opening_of, shipped_opening, solving_opening
from pycore.preflop.reshove.solved import Played, Ranges, Solved, solving_replies
from pycore.preflop.reshove.spot import Open
from pycore.preflop.units import blinds_for_a_unit
from pycore.steps import Answer, Steps, finish, relay
from pycore.strategy.cache import Solves

_Solve = Callable[[Open, Ranges, Effort], Steps[Solved]]

_OPENING_SHARE = 0.7  # Of the progress.
_ROW_BYTES = 12_000  # That a stage holds for each row of its tree.

_openings = Solves[Opening](in_use=1, most=16)
# A player asks about hand after hand of one solution.
_wholes, _replies = Solves[Solved](in_use=1, most=1), Solves[Solved](in_use=1, most=2)


class ReshoveSolution(NamedTuple):
    opening: Opening
    replies: Solved

    def played(self, decision: ReshoveDecision) -> Played:
        """A solved range has the EVs of the solve that it came from."""
        if decision == OPEN and self.opening.ev is not None:
            return Played(self.opening.freq, self.opening.ev / blinds_for_a_unit(self.replies.spot.game))
        return self.replies.played(decision)

    @property
    def gain(self) -> Floats:
        """(seats,) What each seat could add a hand by changing its solved ranges alone, once it is folded to
        the opener. In the table's chips or its payouts' unit."""
        spot, gain = self.replies.spot, self.replies.part.gain.copy()
        gain[spot.opener] = max(gain[spot.opener], self.opening.gain)
        return gain / blinds_for_a_unit(spot.game)


def solving(spot: Open, given: Ranges, rounds: int = ROUNDS) -> Steps[ReshoveSolution]:
    """The solver's effort is in proportion to `rounds`."""
    opening, start = _known_opening(spot, given, rounds), 0.0
    if opening is None:
        whole = yield from _between(0, _OPENING_SHARE, _solving_whole(spot, given, rounds))
        opening, start = _openings.put(_key(spot, given, rounds), opening_of(whole)), _OPENING_SHARE
    ranges = {OPEN: opening.freq, **given}
    steps = _kept(_replies, solving_replies, spot, ranges, REPLIES, rounds)
    return ReshoveSolution(opening, (yield from _between(start, 1, steps)))


def solving_behind(decision: ReshoveDecision, spot: Open, given: Ranges, rounds: int) -> Steps[Solved]:
    """The solve that explains a decision. A chart keeps too little for that, so its game is solved afresh."""
    if decision == OPEN and OPEN not in given:
        return (yield from _solving_whole(spot, given, rounds))
    return (yield from solving(spot, given, rounds)).replies


def is_solved(spot: Open, given: Ranges, rounds: int = ROUNDS) -> bool:
    opening = _known_opening(spot, given, rounds)
    return opening is not None and _replies.get(_key(spot, {OPEN: opening.freq, **given}, rounds)) is not None


def sketch(spot: Open, given: Ranges, rounds: int = ROUNDS) -> ReshoveSolution:
    """A rough answer, in one short step."""
    fewer = min(rounds, ROUNDS)
    opening = _known_opening(spot, given, rounds) or _known_opening(spot, {}, rounds)
    opening = opening or opening_of(finish(solving_opening(spot, given, scaled(OPENING_SKETCH, fewer))))
    steps = solving_replies(spot, {OPEN: opening.freq, **given}, scaled(REPLIES_SKETCH, fewer))
    return ReshoveSolution(opening, finish(steps))


def _known_opening(spot: Open, given: Ranges, rounds: int) -> Opening | None:
    if OPEN in given:
        return Opening(given[OPEN])
    return (None if given else shipped_opening(spot)) or _openings.get(_key(spot, given, rounds))


def _solving_whole(spot: Open, given: Ranges, rounds: int) -> Steps[Solved]:
    return _kept(_wholes, solving_opening, spot, given, OPENING, rounds)


def _kept(
    solves: Solves[Solved], solve: _Solve, spot: Open, ranges: Ranges, effort: Effort, rounds: int
) -> Steps[Solved]:
    def sized() -> Steps[tuple[Solved, int]]:
        solved = yield from solve(spot, ranges, scaled(effort, rounds))
        return solved, _ROW_BYTES * solved.stage.tree.rows

    return solves.solve(_key(spot, ranges, rounds), sized)


def _key(spot: Open, ranges: Ranges, rounds: int) -> Hashable:
    return spot, rounds, frozenset((decision, freq.tobytes()) for decision, freq in ranges.items())


def _between(start: float, end: float, steps: Steps[Answer]) -> Steps[Answer]:
    """The steps, with their progress as that part of a longer piece of work."""
    return relay(steps, lambda done: start + (end - start) * done)
