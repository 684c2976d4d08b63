"""What is advised for one hand at one decision."""

from dataclasses import dataclass, replace
from random import Random

from pycore.arrays import Floats
from pycore.cards.combos import CLASS_COUNT, COMBO_CLASS
from pycore.grading.constants import NEVER
from pycore.grading.decision import Option
from pycore.strategy.point import DecisionPoint, HoleCards
from pycore.strategy.sources.thumb import rough_play
from pycore.strategy.strategy import Match, Strategy, contradicts_its_evs, nearest
from pycore.table.actions import FOLDS, Action

OFF_TREE = "The solution never gets here with this hand."
UNKNOWN_HAND = "The range is missing: these cards leave the opponent none of the solution's hands."
_UNANSWERED = "The solution has not settled for this hand: it often plays what its own EVs call a mistake."


@dataclass(frozen=True)
class Advice:
    point: DecisionPoint
    moves: tuple[Action, ...]
    options: tuple[Option, ...]  # In the order of `moves`.
    strength: float
    strategy: Strategy | None = None  # None where nothing is solved.
    off_tree: bool = False
    reason: str = ""  # Why no solution grades it.
    is_missing: bool = False  # Nor does a rule of thumb. The options serve only to play on.

    @property
    def source(self) -> str:
        if self.is_missing:
            return "none"
        return self.strategy.source if self.strategy and not self.off_tree else "thumb"

    @property
    def notes(self) -> tuple[str, ...]:
        return self.strategy.notes if self.strategy and not self.off_tree and not self.is_missing else ()

    @property
    def freq(self) -> Floats | None:
        """(moves, 1326)"""
        return by_combo(self.strategy.freq) if self.strategy else None

    @property
    def evs(self) -> Floats | None:
        """(moves, 1326) In big blinds."""
        return by_combo(self.strategy.evs) * self.strategy.scale if self.strategy else None

    @property
    def range(self) -> Floats | None:
        """(1326,) How often each hand gets here."""
        return by_combo(self.strategy.range) if self.strategy else None

    @property
    def equity(self) -> Floats | None:
        """(1326,) Against the opponent's range."""
        return by_combo(self.strategy.equity()) if self.strategy else None

    def match(self, move: Action) -> Match:
        return self.strategy.match(move) if self.strategy else nearest(self.point, self.moves, move)

    def sample(self, random: Random) -> Action:
        """Options that are never played are never drawn, so a player who follows this stays on the tree."""
        return random.choices(self.moves, [o.freq * (o.freq >= NEVER) for o in self.options])[0]


def by_combo(values: Floats) -> Floats:
    return values[..., COMBO_CLASS] if values.shape[-1] == CLASS_COUNT else values


def option_of(point: DecisionPoint, move: Action, freq: float, ev: float | None = None) -> Option:
    if not move.to:
        return Option(move.kind, freq, ev)
    size = round(min(move.to, point.most) / point.setup.big_blind, 3)
    return Option(move.kind, freq, ev, "all-in" if point.is_all_in(move) else f"{move.kind} {size:g}", size)


def from_strategy(point: DecisionPoint, strategy: Strategy, hand: HoleCards) -> Advice:
    column = strategy.column(hand)
    shares, evs = strategy.freq[:, column], strategy.evs[:, column] * strategy.scale
    options = [
        option_of(point, move, share, ev)
        for move, share, ev in zip(strategy.moves, shares.tolist(), evs.tolist(), strict=True)
    ]
    advice = Advice(point, strategy.moves, tuple(options), float(strategy.equity()[column]), strategy)
    reason = strategy.missing or _UNANSWERED * contradicts_its_evs(
        shares, evs, point.pot / point.setup.big_blind
    )
    return replace(advice, reason=reason, is_missing=True) if reason else advice


def from_thumb(point: DecisionPoint, hand: HoleCards, reason: str) -> Advice:
    shares, strength = rough_play(point, hand)
    options = tuple(option_of(point, move, share) for move, share in shares.items())
    return Advice(point, tuple(shares), options, strength, reason=reason)


def off_tree(point: DecisionPoint, hand: HoleCards, strategy: Strategy | None) -> Advice:
    """The tree's moves, so that the others stay on it, each as often as the rule of thumb would have it."""
    rough = replace(from_thumb(point, hand, OFF_TREE), off_tree=True)
    if strategy is None:
        return rough
    shares = dict.fromkeys(strategy.moves, 0.0)
    for move, option in zip(rough.moves, rough.options, strict=True):
        shares[strategy.match(move).move or strategy.moves[0 if move == FOLDS else -1]] += option.freq
    column = strategy.column(hand)
    evs = (
        (strategy.evs[:, column] * strategy.scale).tolist()
        if strategy.knows(hand) and not strategy.missing
        else [None] * len(shares)
    )
    options = tuple(
        option_of(point, move, share, ev) for (move, share), ev in zip(shares.items(), evs, strict=True)
    )
    return replace(rough, moves=strategy.moves, options=options, strategy=strategy)
