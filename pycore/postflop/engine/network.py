"""The value network: what each hand is worth at the start of the turn, beyond its equity."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore import data
from pycore.arrays import Bools, Floats, Floats32, Ints
from pycore.cards.combos import COMBO_COUNT
from pycore.cards.deck import SUIT_RENAMINGS
from pycore.errors import InputError
from pycore.lanes import LANES, vectors
from pycore.postflop.engine.dense import interleave
from pycore.postflop.engine.features import FEATURES, FEATURES_SIZE, MASSES_SIZE, TOTALS
from pycore.postflop.engine.forward import CONTEXT, RATIO_STEPS, WORK_SIZE, Weights, run_turns
from pycore.postflop.engine.game import FlopGame, Leaves
from pycore.postflop.engine.groups import MOST_GROUPS, Turn, tabulate
from pycore.postflop.engine.prospects import Prospects
from pycore.postflop.engine.showdowns import faced
from pycore.postflop.solver.layout import COMBO_RENAMINGS

NETWORK_FILE, VERSION = "engine/network.npz", 2
LAYERS = 7
DEEPEST = 20  # A stack-to-pot ratio. The betting that the network learns cannot reach a deeper stack.
_STEP_EDGES = np.geomspace(0.2, DEEPEST, RATIO_STEPS + 1)
_LEAST_SHARE = 1e-7  # Of a range. Less counts as none, which keeps clear of slow subnormal numbers.
_NO_WEIGHTS = Weights(np.zeros((0, 4), np.int32), vectors(0), vectors(0))


class Network:
    """`stored` has each layer's `weights<n>` (outputs, inputs) and `biases<n>`, as `forward` orders them."""

    def __init__(self, stored: Mapping[str, NDArray[Any]]) -> None:
        if stored["version"] != VERSION:
            raise InputError(f"This network is in format {stored['version']}, and this reads {VERSION}.")
        self.turn_solves = int(stored["turn_solves"])  # That it was trained on.
        matrices = [stored[f"weights{layer}"] for layer in range(LAYERS)]
        biases = np.concatenate([stored[f"biases{layer}"] for layer in range(LAYERS)]).astype(np.float32)
        sizes: Ints = np.array([(matrix.size, len(matrix)) for matrix in matrices], dtype=np.int32)
        layers = np.column_stack([[matrix.shape[::-1] for matrix in matrices], sizes.cumsum(axis=0) - sizes])
        self.size = int(sizes.sum())
        flat = np.concatenate([interleave(matrix) for matrix in matrices])
        self.weights = Weights(np.ascontiguousarray(layers, np.int32), flat, np.repeat(biases, LANES))

    def leaves(self, game: FlopGame, sample: slice = slice(None)) -> Leaves:
        """For a search: the mean over the turn cards, or over a `sample` of them for a cheap, rough search.

        Cards that a symmetry exchanges run once.
        """
        flop, renamed = game.spot.board, SUIT_RENAMINGS[game.symmetries].min(axis=0)
        copies = Counter(renamed[game.spot.next_cards(flop)].tolist())
        turns = [Turn((*flop, card), count) for card, count in copies.items()]
        return Appraiser(turns[sample], game.hands, self.weights, game.symmetries).corrections


@cache
def load_network() -> Network:
    return Network(data.arrays(NETWORK_FILE))


class Appraiser:
    """Runs the network on some turns, for any ranges within `hands` (2, 1326)."""

    def __init__(
        self,
        turns: Sequence[Turn],
        hands: Bools,
        weights: Weights = _NO_WEIGHTS,
        symmetries: Sequence[int] = (0,),
    ) -> None:
        self.tables, self._hands = tabulate(turns, hands), hands
        self._images = COMBO_RENAMINGS[list(symmetries)]
        self._ranges, self._steps = vectors(2 * COMBO_COUNT), vectors(CONTEXT)
        self._work, self._totals = vectors(WORK_SIZE), vectors(4 * COMBO_COUNT)
        self._run = run_turns.bind(
            *self.tables, *weights, self._ranges, self._steps, self._work, self._totals
        )

    def corrections(self, ranges: Floats, prospects: Prospects) -> Floats:
        """(count, 2, 1326) In pots, for `ranges` of that shape."""
        shares = ranges / ranges.sum(axis=2, keepdims=True)
        outputs = np.empty_like(shares)
        for first in range(0, len(shares), LANES):
            batch = slice(first, first + LANES)
            self._start(shares[batch], prospects.take(batch))
            totals = self._totals.reshape(2, COMBO_COUNT, 2, LANES)
            if len(self._images) > 1:
                totals = totals.take(self._images, axis=1).sum(axis=1)
            means = totals[:, :, 0] / np.maximum(totals[:, :, 1], np.float32(1e-20))
            outputs[batch] = means.transpose(2, 0, 1)[: len(shares[batch])]
        return (
            balanced(outputs * output_scale(prospects.ratios)[:, None, None], shares, prospects) * self._hands
        )

    def features(self, ranges: Floats) -> tuple[Floats32, Floats32]:
        """Masses (count, 2, groups) and features (count, 2, groups, FEATURES) of up to eight, on one turn."""
        self._start(ranges / ranges.sum(axis=2, keepdims=True), Prospects.for_chips(np.ones(len(ranges))))
        lanes = self._work.reshape(-1, LANES).T[: len(ranges)]
        masses, features = lanes[:, :TOTALS], lanes[:, MASSES_SIZE : MASSES_SIZE + FEATURES_SIZE]
        return masses.reshape(-1, 2, MOST_GROUPS).copy(), features.reshape(
            -1, 2, MOST_GROUPS, FEATURES
        ).copy()

    def _start(self, shares: Floats, prospects: Prospects) -> None:
        count = len(shares)
        self._ranges.reshape(-1, LANES)[:, :count] = (shares * (shares > _LEAST_SHARE)).reshape(count, -1).T
        self._steps.reshape(-1, LANES)[:, :count] = context(prospects).T
        self._totals[:] = 0
        self._run()


def context(prospects: Prospects) -> Floats:
    """(count, CONTEXT) Steps, each from 0 to 1 over its own stretch of stack-to-pot ratios, then bends."""
    steps = np.clip((prospects.ratios[:, None] - _STEP_EDGES[:-1]) / np.diff(_STEP_EDGES), 0, 1)
    return np.column_stack([steps, prospects.bends])


def output_scale(ratios: Floats) -> Floats:
    """Pots for each unit of output. Corrections grow with the stack, and vanish with it."""
    return np.log1p(np.minimum(ratios, DEEPEST)) / 4


def deal_chances(ranges: Floats) -> Floats:
    """(count, 2, 1326) How likely each combo is, card removal included. Each row sums to 1, or to 0."""
    joint = ranges * faced(ranges)[:, ::-1]
    return joint / np.maximum(joint.sum(axis=2, keepdims=True), 1e-300)


def balanced(corrections: Floats, ranges: Floats, prospects: Prospects) -> Floats:
    """In a game for plain chips, shifts all hands alike until what one range gains the other loses."""
    surplus = (deal_chances(ranges) * corrections).sum(axis=(1, 2)) * ~prospects.bends.any(axis=1)
    return corrections - surplus[:, None, None] / 2
