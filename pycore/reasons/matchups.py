"""One hand against each hand that an opponent may hold: the 169 classes before the flop, or 1,326 combos."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from pycore.arrays import Bools, Floats
from pycore.cards.boards import card_sets
from pycore.cards.combos import CLASS_NAMES, CLASS_SIZES, COMBO_BITS, COMBO_CLASS, COMBO_INDEX, unblocked
from pycore.cards.deck import RANKS, Card, card_set
from pycore.cards.evaluator import BLOCKED, combo_strengths, strengths
from pycore.cards.hand_kinds import UNPAIRED, hand_kinds
from pycore.cards.preflop_table import class_table
from pycore.reasons.claims import Names
from pycore.reasons.constants import BETTER_PREFLOP, MOST_NAMED, NAMED_FROM
from pycore.table.streets import BOARD_SIZES

HIGH_CARDS = "higher cards"  # What a better hand without a pair is called, whatever it draws to.
_HIGH, _LOW = np.array([[RANKS.index(rank) for rank in name[:2]] for name in CLASS_NAMES]).T


class Matchups:
    """Arrays are (hands,). After the flop, `possible` marks the combos whose equity will be asked for."""

    def __init__(self, hand: tuple[Card, ...], board: tuple[Card, ...], possible: Bools) -> None:
        self.hand, self.board, self._possible = hand, board, possible
        combo = COMBO_INDEX[hand[0], hand[1]]
        self._own = int(combo if board else COMBO_CLASS[combo])

    @cached_property
    def combos(self) -> Floats:
        """How many combos each hand has, as the opponent's range counts them."""
        return unblocked(self.board).astype(np.float64) if self.board else CLASS_SIZES

    @cached_property
    def left(self) -> Floats:
        """How many of those the player's cards leave."""
        if self.board:
            return self.combos * unblocked(self.hand)
        return class_table().pairs[self._own] / CLASS_SIZES[self._own]

    @cached_property
    def equity(self) -> Floats:
        """The player's. `equities` would rank every pair of hands, which takes several times as long."""
        if not self.board:
            return class_table().equity[self._own]
        live = np.flatnonzero(self._possible * self.left)
        runouts = card_sets(BOARD_SIZES[-1] - len(self.board), [*self.board, *self.hand])
        ranked = strengths(runouts | np.int64(card_set(self.board)), COMBO_BITS[np.append(self._own, live)])
        own, others = ranked[:, :1], ranked[:, 1:]
        lost, tied = (np.count_nonzero(found, axis=0) for found in (others > own, others == own))
        equity = np.zeros(len(self.left))
        equity[live] = 1 - (lost + tied / 2) / np.count_nonzero(others != BLOCKED, axis=0)
        return equity

    @cached_property
    def better(self) -> Bools:
        return self._lead < 0 if self.board else self.equity <= 1 - BETTER_PREFLOP

    @cached_property
    def worse(self) -> Bools:
        return self._lead > 0 if self.board else self.equity >= BETTER_PREFLOP

    @cached_property
    def dominating(self) -> Bools:
        """Before the flop: the hands that have one of the player's two ranks, with a better kicker."""
        high, low = _HIGH[self._own], _LOW[self._own]
        outkicks = ((high == _HIGH) & (low < _LOW)) | (high == _LOW) | ((low == _LOW) & (high < _HIGH))
        return outkicks & (_HIGH != _LOW) & (high != low)

    @cached_property
    def _lead(self) -> Floats:
        ranked = combo_strengths(self.board)
        return np.sign(ranked[self._own] - ranked).astype(np.float64)

    def name_better(self, weights: Floats) -> Names:
        """Examples of the better hands among these. Before the flop, those furthest ahead count most."""
        if not self.board:
            return _classes(weights * self.better * (0.5 - self.equity))
        shares = self._by_kind(weights * self.better)
        shares[HIGH_CARDS] = sum(shares.pop(kind) for kind in UNPAIRED if kind != "ace high")
        return _commonest(shares)

    def name_worse(self, weights: Floats) -> Names:
        return self.name(weights * self.worse)

    def name(self, weights: Floats) -> Names:
        return _commonest(self._by_kind(weights)) if self.board else _classes(weights)

    def _by_kind(self, weights: Floats) -> dict[str, float]:
        return {kind: float(weights[mask].sum()) for kind, mask in hand_kinds(self.board).items()}


def share(part: Floats | Bools, weights: Floats) -> float:
    """The mean of `part` by these weights, or 0 if there are none."""
    total = weights.sum()
    return float((weights * part).sum() / total) if total > 0 else 0.0


def _commonest(weights: Mapping[str, float]) -> Names:
    least = NAMED_FROM * sum(weights.values())
    ordered = sorted(weights, key=lambda kind: -weights[kind])
    return tuple(kind for kind in ordered[:MOST_NAMED] if weights[kind] >= least > 0)


def _classes(weights: Floats) -> Names:
    top = np.argsort(-weights, kind="stable")[:MOST_NAMED].tolist()
    return tuple(CLASS_NAMES[own] for own in top if weights[own] > NAMED_FROM * weights.max())
