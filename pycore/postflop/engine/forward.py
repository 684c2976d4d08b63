"""The network's kernels. Each lane holds one pair of ranges with its `Prospects`.

Each group of hands goes through a small layer. The means of the results over each range go, with the
prospects and the board's texture, through three large layers. Those give the biases of a second small layer,
and the coefficients by which a group's two results add up to its value. So most weights are used once for a
turn, not once for each hand.
"""

from typing import NamedTuple

from pycore.arrays import F32x1, F32x2, F32x3, I32x2, I32x3
from pycore.cards.combos import COMBO_COUNT
from pycore.kernels import helper, inlined, kernel
from pycore.lanes import LANES, larger, load, splat, store
from pycore.postflop.engine.dense import BLOCK, add_product
from pycore.postflop.engine.features import (
    FEATURES,
    FEATURES_SIZE,
    MASSES_SIZE,
    SUMS_SIZE,
    TOTALS,
    describe,
    place,
)
from pycore.postflop.engine.groups import COPIES, GROUPS, HELD, MOST_GROUPS, TEXTURES, Tables
from pycore.postflop.engine.prospects import BENDS

# Rows of `layers`: each player's first small layer, each player's second, and the three large ones.
FIRST, SECOND, LARGE = 0, 2, 4
INPUTS, OUTPUTS, WEIGHTS, BIASES = range(4)  # Its columns.
RATIO_STEPS = 16
CONTEXT = RATIO_STEPS + BENDS  # Inputs that tell the prospects.
MOST_WIDTH, MOST_LARGE_WIDTH = 64, 512
# Places in `work`, in vectors.
_MASSES, _FEATURES = 0, MASSES_SIZE
_SUMS = _FEATURES + FEATURES_SIZE
_VALUES = _SUMS + SUMS_SIZE
_EVEN = _VALUES + MOST_GROUPS
_ODD = _EVEN + MOST_LARGE_WIDTH
_HIDDEN = _ODD + MOST_LARGE_WIDTH
WORK_SIZE = _HIDDEN + 2 * MOST_GROUPS * MOST_WIDTH


class Weights(NamedTuple):
    layers: I32x2
    weights: F32x1
    biases: F32x1  # A vector for each.


@kernel
def run_turns(
    sizes: I32x2,
    group_of: I32x2,
    members: I32x3,
    traits: F32x3,
    order: I32x3,
    tie_ends: I32x3,
    left: F32x3,
    chances: F32x2,
    textures: F32x2,
    layers: I32x2,
    weights: F32x1,
    biases: F32x1,
    ranges: F32x1,
    steps: F32x1,
    work: F32x1,
    totals: F32x1,
) -> None:
    """Add the network's outputs on every turn to `totals`, weighted by the chance of that turn.

    `totals` has two vectors for each player and combo: the weighted sum, and the sum of the weights. With no
    `layers`, this only leaves the last turn's masses and features at the start of `work`.
    """
    t = Tables(sizes, group_of, members, traits, order, tie_ends, left, chances, textures)
    net = Weights(layers, weights, biases)
    for turn in range(len(sizes)):
        describe(t, turn, ranges, work, work[_FEATURES * LANES :], work[_SUMS * LANES :])
        if len(layers):
            _summarize(t, turn, net, steps, work)
            for player in range(2):
                _value(t, turn, net, player, work)
                _add(t, turn, player, work, totals)


@inlined
def _layer(net: Weights, layer: int, given: F32x1, biases: F32x1, result: F32x1) -> None:
    shape = net.layers[layer]
    add_product(net.weights[shape[WEIGHTS] :], int(shape[INPUTS]), int(shape[OUTPUTS]), given, biases, result)


@inlined
def _rectified(net: Weights, layer: int, given: F32x1, result: F32x1) -> None:
    _layer(net, layer, given, net.biases[net.layers[layer, BIASES] * LANES :], result)
    for index in range(net.layers[layer, OUTPUTS]):
        store(result, index, larger(load(result, index), splat(0)))


@inlined
def _hidden(width: int, player: int, group: int) -> int:
    """Where a group's results of the first layer start, in numbers."""
    return (_HIDDEN + (player * MOST_GROUPS + group) * width) * LANES


@helper
def _summarize(t: Tables, turn: int, net: Weights, steps: F32x1, work: F32x1) -> None:
    """Run the first small layer and the large ones, whose outputs are left at _ODD."""
    width, even, odd = int(net.layers[FIRST, OUTPUTS]), work[_EVEN * LANES :], work[_ODD * LANES :]
    pooled = width + FEATURES
    for player in range(2):
        means = even[player * pooled * LANES :]
        for index in range(pooled):
            store(means, index, splat(0))
        for group in range(t.sizes[turn, GROUPS]):
            if not t.members[turn, group, HELD + player]:
                continue
            features = work[(_FEATURES + place(player, group)) * LANES :]
            hidden, mass = work[_hidden(width, player, group) :], load(work, player * MOST_GROUPS + group)
            _rectified(net, FIRST + player, features, hidden)
            for index in range(width):
                store(means, index, load(means, index) + load(hidden, index) * mass)
            for index in range(FEATURES):
                store(means, width + index, load(means, width + index) + load(features, index) * mass)
    for step in range(CONTEXT):
        store(even, 2 * pooled + step, load(steps, step))
    for texture in range(TEXTURES):
        store(even, 2 * pooled + CONTEXT + texture, splat(t.textures[turn, texture]))
    _rectified(net, LARGE, even, odd)
    _rectified(net, LARGE + 1, odd, even)
    _layer(net, LARGE + 2, even, net.biases[net.layers[LARGE + 2, BIASES] * LANES :], odd)


@helper
def _value(t: Tables, turn: int, net: Weights, player: int, work: F32x1) -> None:
    """A player's outputs of the large layers are biases, two sets of coefficients, and a constant."""
    width, second = int(net.layers[FIRST, OUTPUTS]), work[_EVEN * LANES :]
    given = work[(_ODD + player * (3 * width + BLOCK)) * LANES :]
    for group in range(t.sizes[turn, GROUPS]):
        by_first, by_second = load(given, 3 * width), splat(0)
        if t.members[turn, group, HELD + player]:
            first = work[_hidden(width, player, group) :]
            _layer(net, SECOND + player, first, given, second)
            for index in range(width):
                by_first = by_first + load(first, index) * load(given, width + index)
                by_second = by_second + larger(load(second, index), splat(0)) * load(given, 2 * width + index)
        store(work, _VALUES + group, by_first + by_second)


@helper
def _add(t: Tables, turn: int, player: int, work: F32x1, totals: F32x1) -> None:
    """A turn card is less likely, the more of the opponent's range holds it."""
    chance, group_of = load(work, TOTALS + 1 - player) * splat(t.sizes[turn, COPIES]), t.group_of[turn]
    for combo in range(COMBO_COUNT):
        group, at = int(group_of[combo]), 2 * (player * COMBO_COUNT + combo)
        if group >= 0:
            store(totals, at, load(totals, at) + load(work, _VALUES + group) * chance)
            store(totals, at + 1, load(totals, at + 1) + chance)
