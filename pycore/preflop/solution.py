"""A solved game, and what it says after any legal line.

The solve of the whole game keeps the decisions that come up. Any other is solved when it is asked for, as a
subgame with the ranges that arrive there. The same line always gets the same answer.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import CLASS_COUNT, CLASS_SIZES
from pycore.preflop.effort import SUBGAME
from pycore.preflop.game import ChartGame, ChartMove, ChartSpot, Words
from pycore.preflop.part import SETTLED_GAIN, STRAY_SHARE, Part, without_stray_folds
from pycore.preflop.realization.model import Realization, load_factors
from pycore.preflop.slips import Stray, leaning_to
from pycore.steps import Steps, finish
from pycore.table.actions import FOLD

RARE_CHANCE = 1e-5  # A decision that fewer deals reach is marked as rare.
_MOST_SUBGAMES = 40  # After so many, a solution forgets all but those on the line in hand.


@dataclass(frozen=True)
class ChartNode:
    """Amounts are in big blinds. Under prizes, they are prize money times `game.unit`."""

    spot: ChartSpot
    freq: Floats  # (moves, 169) A hand that never gets here has its best move.
    ev: Floats  # (moves, 169) With folding worth 0.
    range: Floats  # (169,) How often each hand makes the seat's earlier moves.
    chance: float  # That a deal gets here.
    gain: float  # By the best response from here on, each time that a deal gets here.

    @property
    def percent(self) -> Floats:
        """(moves,) Of the seat's range."""
        combos = CLASS_SIZES * self.range
        return 100 * (self.freq @ combos) / combos.sum()

    @property
    def settled(self) -> bool:
        return self.gain <= SETTLED_GAIN * self.spot.pot

    @property
    def rare(self) -> bool:
        return self.chance < RARE_CHANCE


class _Point(NamedTuple):
    """What is known on arriving at a spot."""

    ranges: Floats  # (seats, 169)
    chance: float
    part: Part  # That answered last on the way here,
    part_chance: float  # and the chance of where it started.
    stray_ev: Floats | None = None  # (169,) Of the move just made, if it had its own solve.
    # A decision with one move is solved only if it is asked for, so what follows goes on from here instead.
    before_forced: "_Point | None" = None


class ChartSolution:
    def __init__(self, game: ChartGame, whole: Part, realization: Realization | None = None) -> None:
        self.game, self.whole, self._realization = game, whole, realization
        self._points: dict[Words, _Point] = {(): _Point(np.ones((game.players, CLASS_COUNT)), 1, whole, 1)}
        self._subgames = 0

    @property
    def gain(self) -> Floats:
        """(seats,) What each seat's best response would gain a hand."""
        return self.whole.gain

    @property
    def winnings(self) -> Floats:
        """(seats,) A hand."""
        return self.whole.winnings

    def has(self, spot: ChartSpot) -> bool:
        """Whether the spot's ranges and its decision, if it is one, are known without more solving."""
        point = self._known(spot)
        return point is not None and (spot.is_over or spot.line in point.part.answers)

    def node(self, spot: ChartSpot) -> ChartNode:
        return finish(self.solving(spot))

    def ranges(self, spot: ChartSpot) -> Floats:
        """(seats, 169) How often each hand makes its seat's moves so far. After a move that the solution does
        not make, the likeliest hand counts 1."""
        return finish(self.arriving(spot))[0]

    def arriving(self, spot: ChartSpot) -> Steps[tuple[Floats, float]]:
        """The `ranges`, and the chance that a deal gets here."""
        point = yield from self._reaching(spot)
        return point.ranges, point.chance

    def solving(self, spot: ChartSpot) -> Steps[ChartNode]:
        return self._node(spot, (yield from self._deciding(spot)))

    def valuing(self, spot: ChartSpot, move: ChartMove) -> Steps[Floats]:
        """(169,) The EV of any legal move, on the scale of the node's own."""
        if move in spot.moves:
            return (yield from self.solving(spot)).ev[spot.moves.index(move)]
        if move.action == FOLD:
            return np.zeros(CLASS_COUNT)
        ev = (yield from self._reaching(spot.after(move))).stray_ev
        assert ev is not None
        return ev

    def _node(self, spot: ChartSpot, point: _Point) -> ChartNode:
        freq, ev, chance, gain, _ = point.part.answers[spot.line]
        held = point.ranges[spot.seat]
        freq = (
            freq
            if spot.is_locked or spot.moves[0].action != FOLD
            else without_stray_folds(freq, ev, spot.pot)
        )
        return ChartNode(
            spot, freq.astype(np.float64), ev.astype(np.float64), held, point.part_chance * chance, gain
        )

    def _known(self, spot: ChartSpot) -> _Point | None:
        """The point, if it takes no solving."""
        if (point := self._points.get(spot.line)) or not spot.before:
            return point
        before, move = spot.before, spot.history[-1]
        if (point := self._known(before)) is None:
            return None
        if before.moves != (move,):
            if before.line not in point.part.answers or move not in before.moves:
                return None
            node, choice = self._node(before, point), before.moves.index(move)
            share = node.percent[choice] / 100
            if share < STRAY_SHARE and move.action != FOLD and not (share and before.is_locked):
                return None
            ranges = point.ranges.copy()
            ranges[move.seat] *= node.freq[choice] if share else leaning_to(move, before.moves, node.freq)
            point = _Point(ranges, node.chance * share, point.part, point.part_chance)
        else:
            point = point.before_forced or point
        self._points[spot.line] = point = point._replace(stray_ev=None)
        return point

    def _reaching(self, spot: ChartSpot) -> Steps[_Point]:
        """The point, after solving what the line needs. A stray move's range comes from its own subgame."""
        if (point := self._known(spot)) is not None:
            return point
        assert spot.before
        before, move = spot.before, spot.history[-1]
        point = yield from (self._reaching(before) if before.moves == (move,) else self._deciding(before))
        if (known := self._known(spot)) is not None:
            return known
        node = self._node(before, point)
        share = node.percent[before.moves.index(move)] / 100 if move in before.moves else 0
        stray = Stray(
            before, spot, node.range, leaning_to(move, before.moves, node.freq), node.ev.max(axis=0)
        )
        ranges = point.ranges.copy()
        ranges[move.seat] = stray.current
        part = yield from self._subgame(spot, ranges, stray)
        ranges[move.seat] = np.where(
            stray.average > 1e-3 * stray.average.max(), stray.average / stray.average.max(), 0
        )
        chance, ev = node.chance * share, stray.values - point.part.answers[before.line].origin
        self._points[spot.line] = point = _Point(ranges, chance, part, chance, ev)
        return point

    def _deciding(self, spot: ChartSpot) -> Steps[_Point]:
        """As `_reaching`, with a part that answers the spot's own decision."""
        point = yield from self._reaching(spot)
        if spot.line not in point.part.answers:
            part = yield from self._subgame(spot, point.ranges, None)
            forced = point if len(spot.moves) == 1 else None
            point = point._replace(part=part, part_chance=point.chance, before_forced=forced)
            self._points[spot.line] = point
        return point

    def _subgame(self, spot: ChartSpot, ranges: Floats, stray: Stray | None) -> Steps[Part]:
        # Walking a shipped chart needs no solver, which takes a while to import.
        from pycore.preflop.stages import solve_from

        part, _ = yield from solve_from(spot, ranges, self._realization or load_factors(), SUBGAME, stray)
        self._subgames += 1
        if self._subgames > _MOST_SUBGAMES:
            on_the_way = (spot.line[:turn] for turn in range(len(spot.line) + 1))
            self._points = {line: self._points[line] for line in on_the_way if line in self._points}
            self._subgames = 0
        return part
