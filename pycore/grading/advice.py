"""What the reference says of one hand at one turn."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import CLASS_COUNT, COMBO_CLASS, COMBO_INDEX
from pycore.cards.ranges import top_classes
from pycore.grading import constants as c
from pycore.grading.by_chart import equity_against
from pycore.grading.decision import Option
from pycore.grading.situation import Situation
from pycore.grading.thumb import rough_strength, thumb_options
from pycore.grading.turn import FOLD, Guide, Hand, Match, Move, Turn, nearest

__all__ = ["Advice", "Move"]

OFF_TREE = "The solution never gets here with this hand."


@dataclass(frozen=True)
class Advice:
    turn: Turn
    moves: tuple[Move, ...]
    options: tuple[Option, ...]  # In the order of `moves`.
    strength: float
    guide: Guide | None = None  # None where nothing is solved.
    off_tree: bool = False
    reason: str = ""  # Why there is no grade.

    @property
    def source(self) -> str:
        return self.guide.source if self.guide and not self.off_tree else "thumb"

    @property
    def notes(self) -> tuple[str, ...]:
        return self.guide.notes if self.guide and not self.off_tree else ()

    @property
    def strategy(self) -> Floats | None:
        """(moves, 1326)"""
        return by_combo(self.guide.strategy) if self.guide else None

    @property
    def evs(self) -> Floats | None:
        """(moves, 1326) In big blinds."""
        return by_combo(self.guide.evs) * self.guide.scale if self.guide else None

    @property
    def range(self) -> Floats | None:
        """(1326,) How often each hand gets here."""
        return by_combo(self.guide.range) if self.guide else None

    @property
    def equity(self) -> Floats | None:
        """(1326,) Against the opponent's range."""
        return by_combo(self.guide.equity()) if self.guide else None

    def match(self, move: Move) -> Match:
        return self.guide.match(move) if self.guide else nearest(self.turn, self.moves, move)

    def sample(self, random: Random) -> Move:
        """Options that are never played are never drawn, so a player who follows this stays on the tree."""
        return random.choices(self.moves, [o.freq * (o.freq >= c.NEVER) for o in self.options])[0]


def by_combo(values: Floats) -> Floats:
    return values[..., COMBO_CLASS] if values.shape[-1] == CLASS_COUNT else values


def option_of(turn: Turn, move: Move, freq: float, ev: float | None = None) -> Option:
    if not move.to:
        return Option(move.action, freq, ev)
    size = round(min(move.to, turn.most) / turn.start.big_blind, 3)
    return Option(
        move.action, freq, ev, "all-in" if turn.is_all_in(move) else f"{move.action} {size:g}", size
    )


def from_guide(turn: Turn, guide: Guide, hand: Hand) -> Advice:
    column = guide.column(hand)
    shares, evs = guide.strategy[:, column].tolist(), guide.evs[:, column].tolist()
    options = [
        option_of(turn, move, share, ev * guide.scale)
        for move, share, ev in zip(guide.moves, shares, evs, strict=True)
    ]
    return Advice(turn, guide.moves, tuple(options), float(guide.equity()[column]), guide)


def from_thumb(turn: Turn, hand: Hand, reason: str) -> Advice:
    situation = turn.situation(hand)
    strength = _strength(situation)
    rough = [o for o in thumb_options(situation, strength) if o.action != "fold" or turn.to_call]
    moves = tuple(_thumb_wager(turn) if o.action in ("bet", "raise") else Move(o.action) for o in rough)
    options = tuple(option_of(turn, move, option.freq) for move, option in zip(moves, rough, strict=True))
    return Advice(turn, moves, options, strength, reason=reason)


def off_tree(turn: Turn, hand: Hand, guide: Guide | None) -> Advice:
    """The tree's moves, so that the others stay on it, each as often as the rule of thumb would have it."""
    rough = replace(from_thumb(turn, hand, OFF_TREE), off_tree=True)
    if guide is None:
        return rough
    shares = dict.fromkeys(guide.moves, 0.0)
    for move, option in zip(rough.moves, rough.options, strict=True):
        shares[guide.match(move).move or guide.moves[0 if move == FOLD else -1]] += option.freq
    options = tuple(option_of(turn, move, share) for move, share in shares.items())
    return replace(rough, moves=guide.moves, options=options, guide=guide)


def _thumb_wager(turn: Turn) -> Move:
    to: float
    if turn.price:
        to = turn.price * (c.THUMB_RAISE_TO + turn.bets.count(turn.price) - 1 - (not turn.to_call))
    else:
        to = turn.pot * c.THUMB_BET
    return turn.wager(np.inf if to >= c.COMMITTED * turn.most else to)


def _strength(situation: Situation) -> float:
    if situation.board:
        return rough_strength(situation)
    hand_class = COMBO_CLASS[COMBO_INDEX[situation.hand]]
    any_hand, raiser = (float(odds[hand_class]) for odds in _odds_against())
    # Sampling would take longer than all the rest of a hand's review. Summed heads-up odds are close enough.
    return 1 / (1 + (situation.opponents - 1) * any_hand + (raiser if situation.to_call > 1 else any_hand))


@cache
def _odds_against() -> list[Floats]:
    """(169,) Each class's odds of losing to any hand, and to that of a player who raises."""
    ranges = np.ones(CLASS_COUNT), 1.0 * top_classes(100 * c.THUMB_BETTOR_PREFLOP)
    return [1 / equity_against(weights) - 1 for weights in ranges]
