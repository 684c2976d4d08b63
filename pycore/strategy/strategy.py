"""What a source says of every hand at one decision."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pycore.arrays import Bools, Floats
from pycore.cards.combos import CLASS_COUNT, COMBO_CLASS, COMBO_INDEX
from pycore.grading.constants import NEVER, ROUNDING
from pycore.strategy.constants import FAR_SIZE, UNANSWERED_FREQUENCY, UNANSWERED_LOSS
from pycore.strategy.point import DecisionPoint, HoleCards
from pycore.table.actions import Action

if TYPE_CHECKING:  # A hand that ends before the flop need not load the postflop solver.
    from pycore.postflop.views import View

NOTHING_AT_STAKE = "Nothing is at stake: with these payouts, a player gains nothing by winning this pot."


class Match(NamedTuple):
    move: Action | None  # The model's move that a real one counts as, if it has any of the kind.
    far: bool = False  # Its size is too far from the real one to be graded in its place.


class Valued(NamedTuple):
    """A move that was played, and that the model's menu lacks. Arrays are (hands,)."""

    ev: Floats
    range: Floats  # The hands that would make it.


class Uncovered(Exception):
    """No source covers this decision. The message tells the player why."""


class Missing(Uncovered):
    """Nor may a rule of thumb judge it."""


@dataclass(frozen=True, eq=False)
class Strategy:
    """Arrays run over the 169 classes or the 1,326 combos."""

    moves: tuple[Action, ...]
    source: str
    freq: Floats  # (moves, hands)
    evs: Floats  # (moves, hands) In big blinds once multiplied by `scale`.
    range: Floats  # (hands,) How often each hand gets here.
    equity: Callable[[], Floats]  # (hands,) Against `faced`.
    faced: Callable[[], Floats]  # (hands,) The opponent's range.
    match: Callable[[Action], Match]
    scale: float = 1
    notes: tuple[str, ...] = ()
    missing: str = ""  # What the model lacks of the real decision. If anything, it grades nothing.
    source_loss: float | None = None
    known: Bools | None = None  # (hands,) Those that were solved for, if not all were.
    ranges: Mapping[int, Floats] = field(default_factory=dict)  # After the flop, by player.
    locked: Bools | None = None  # (hands,) Those whose play was given, and not solved.
    valued: Mapping[Action, Valued] = field(default_factory=dict)
    # After the flop: how often each of the opponent's hands answers a move with each of the tree's actions,
    # in the solution that gave the EVs. It solves nothing, and is empty where the move ends the street.
    reply: Callable[[Action], Mapping[Action, Floats]] = lambda _: {}
    view: "View | None" = None  # After the flop: the solution's own node, in its tree's chips.

    def column(self, hand: HoleCards) -> int:
        combo = COMBO_INDEX[hand[0], hand[1]]
        return int(COMBO_CLASS[combo] if len(self.range) == CLASS_COUNT else combo)

    def knows(self, hand: HoleCards) -> bool:
        return self.known is None or bool(self.known[self.column(hand)])

    def never_makes(self, move: Action, hand: HoleCards) -> bool:
        """Whether the move puts the hand off-tree. A model that misses the real decision cannot say."""
        own, far = self.match(move)
        freq = 0 if own is None else self.freq[self.moves.index(own), self.column(hand)]
        return not self.missing and not far and bool(freq < NEVER)

    def range_after(self, move: Action) -> Floats:
        """(hands,) A move that the strategy knows nothing of, or never makes, leaves the range as it was."""
        if move in self.valued:
            return self.valued[move].range
        own = self.match(move).move
        after = self.range * (1 if own is None else self.freq[self.moves.index(own)])
        return after if after.any() else self.range

    def merged(self) -> "Strategy":
        """Moves that the real stacks make one, such as a raise and an all-in, share their frequency."""
        moves = tuple(dict.fromkeys(self.moves))
        if len(moves) == len(self.moves):
            return self
        groups = [[own == move for own in self.moves] for move in moves]
        freq = np.array([self.freq[group].sum(axis=0) for group in groups])
        evs = np.array([self.evs[group].max(axis=0) for group in groups])
        return replace(self, moves=moves, freq=freq, evs=evs)


def contradicts_its_evs(freq: Floats, evs: Floats, pot: float) -> bool:
    """Whether any hand often plays what its own EVs call a mistake. Arrays have a row for each move."""
    is_costly = evs < evs.max(axis=0) - (UNANSWERED_LOSS + ROUNDING) * pot
    return bool((is_costly & (freq >= UNANSWERED_FREQUENCY - ROUNDING)).any())


def nearest(point: DecisionPoint, moves: Sequence[Action], move: Action) -> Match:
    """The one of `moves` that is of the same kind and nearest in size."""
    if move in moves:
        return Match(move)
    sized = [own for own in moves if own.to and move.to]
    if not sized:
        return Match(None)
    real = point.pressure(move)
    gap, best = min((abs(point.pressure(own) - real), own) for own in sized)
    return Match(best, gap > FAR_SIZE)
