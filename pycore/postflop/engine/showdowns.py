"""Exact equity and card removal on a flop or a turn, for many ranges of the same hands."""

import math

import numpy as np

from pycore.arrays import Bools, F32x1, F32x2, F64x1, F64x2, Floats, Floats32, I32x2, Longs
from pycore.cards.boards import card_sets
from pycore.cards.combos import COMBO_BITS, COMBO_COUNT, COMBOS
from pycore.cards.deck import Card, card_set
from pycore.cards.evaluator import strengths
from pycore.kernels import kernel
from pycore.lanes import LANES, if_positive, load, splat, store, vectors
from pycore.postflop.engine.dense import BLOCK, interleave, multiply
from pycore.table.streets import BOARD_SIZES, RIVER

# Positive integers keep their order when their bits are read as floats. This lifts them clear of subnormals.
_LIFT = 1 << 29


class Showdowns:
    """`hands` (2, 1326) are the combos to value, and `held` those of them that a range can hold."""

    def __init__(self, board: tuple[Card, ...], hands: Bools, held: Bools, with_ties: bool = False) -> None:
        self._hands = [np.flatnonzero(row) for row in hands]
        self._held = [np.flatnonzero(row) for row in held]
        edges, ties = _outcomes(board, self._hands[0], self._hands[1], held, with_ties)
        rows, columns = held[0, self._hands[0]], held[1, self._hands[1]]
        self._edges = [interleave(edges[:, columns]), interleave(-edges[rows].T)]
        self._ties = [interleave(ties[:, columns]), interleave(ties[rows].T)] if with_ties else []

    def edges(self, player: int, reach: Floats) -> Floats:
        """(ranges, 1326) Wins less losses over all runouts, against each row of the opponent's `reach`."""
        return self._against(self._edges[player], player, reach)

    def ties(self, player: int, reach: Floats) -> Floats:
        """Likewise the split pots, if it was made `with_ties`."""
        return self._against(self._ties[player], player, reach)

    def _against(self, matrix: F32x1, player: int, reach: Floats) -> Floats:
        hands, rivals = self._hands[player], self._held[1 - player]
        scale = np.maximum(reach.max(axis=1, keepdims=True), 1e-300)
        scaled = reach[:, rivals] / scale
        scaled[scaled < 1e-20] = 0  # Subnormal numbers are slow.
        totals = np.zeros_like(reach)
        for first in range(0, len(reach), LANES):
            rows = scaled[first : first + LANES]
            given = np.zeros((len(rivals), LANES), dtype=np.float32)
            result = np.zeros((len(hands) + -len(hands) % BLOCK, LANES), dtype=np.float32)
            given[:, : len(rows)] = rows.T
            multiply(matrix, given.reshape(-1), result.reshape(-1))
            totals[first : first + LANES, hands] = result[: len(hands), : len(rows)].T
        return totals * scale


def faced(reach: Floats) -> Floats:
    """`spot.facing` for any number of ranges (..., 1326) at once."""
    rows = np.ascontiguousarray(reach).reshape(-1, COMBO_COUNT)
    left = np.empty_like(rows)
    remove_cards(COMBOS, rows, np.empty(52), left)
    return left.reshape(reach.shape)


def _outcomes(
    board: tuple[Card, ...], first: Longs, second: Longs, held: Bools, with_ties: bool
) -> tuple[Floats32, Floats32]:
    """(first, second) The chance of a win less that of a loss, and of a tie, if wanted.

    They are given where either combo is held and both can be dealt.
    """
    unseen, to_come = 52 - len(board), BOARD_SIZES[RIVER] - len(board)
    runouts = card_sets(to_come, board) | np.int64(card_set(board))
    own, rivals = (
        (strengths(COMBO_BITS[combos], runouts) + _LIFT).view(np.float32) for combos in (first, second)
    )
    apart = COMBO_BITS[first, None] & COMBO_BITS[second] == 0
    edges = (apart & (held[0, first, None] | held[1, second])).astype(np.float32)
    possible = math.comb(unseen - 4, to_come)
    ties = np.zeros(edges.shape if with_ties else (0, 0), np.float32)
    blocking_one = 2 * (math.comb(unseen - 2, to_come) - possible)
    compare(own.reshape(-1), rivals.reshape(-1), possible, blocking_one, vectors(2), edges, ties)
    return edges, ties


@kernel
def compare(
    own: F32x1, rivals: F32x1, possible: int, blocking_one: int, tally: F32x1, edges: F32x2, ties: F32x2
) -> None:
    """Fill the `edges` that are not 0, and `ties` unless it is empty, from the strengths on the runouts.

    Those fill whole vectors. A hand that a runout blocks counts as the weakest there. That befalls both hands
    equally often, and `blocking_one` runouts seem decided by it.
    """
    width = len(own) // LANES // len(edges)
    one, zero = splat(1), splat(0)
    for hand in range(len(edges)):
        for rival in range(edges.shape[1]):
            if not edges[hand, rival]:
                continue
            wins = losses = zero
            for k in range(width):
                lead = load(own, hand * width + k) - load(rivals, rival * width + k)
                wins, losses = (
                    wins + if_positive(lead, one, zero),
                    losses + if_positive(zero - lead, one, zero),
                )
            store(tally, 0, wins - losses)
            store(tally, 1, wins + losses)
            ahead = decided = 0.0
            for lane in range(LANES):
                ahead += tally[lane]
                decided += tally[LANES + lane]
            edges[hand, rival] = ahead / possible
            if len(ties):
                ties[hand, rival] = 1 - (decided - blocking_one) / possible


@kernel
def remove_cards(combos: I32x2, reach: F64x2, by_card: F64x1, left: F64x2) -> None:
    for row in range(len(reach)):
        for card in range(52):
            by_card[card] = 0
        total = 0.0
        for combo in range(len(combos)):
            weight = reach[row, combo]
            if weight:
                total += weight
                by_card[combos[combo, 0] & 63] += weight
                by_card[combos[combo, 1] & 63] += weight
        for combo in range(len(combos)):
            blocked = by_card[combos[combo, 0] & 63] + by_card[combos[combo, 1] & 63]
            left[row, combo] = max(total - blocked + reach[row, combo], 0.0)
