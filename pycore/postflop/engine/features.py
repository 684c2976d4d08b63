"""What the network sees of each group of hands on a turn. Each lane holds one pair of ranges.

A hand's *standing* in a range is the share of it that the hand beats, with ties as half. Most features say
how its standing in each range is spread over the rivers, so they mean the same on any board.
"""

from pycore.arrays import F32x1
from pycore.cards.combos import COMBO_COUNT
from pycore.kernels import helper, inlined
from pycore.lanes import LANES, Lanes, larger, load, splat, store
from pycore.postflop.engine.groups import (
    FIRST_TRAIT,
    GROUPS,
    HIGH_RANK,
    LOW_RANK,
    MOST_GROUPS,
    PER_HIGH,
    PER_LOW,
    ROWS,
    TRAITS,
    Tables,
)

# A player's features of a group. A spread is the mean standing, and its mean excess over six levels.
SPREAD = 7
RIVAL_SPREAD, OWN_SPREAD, RIVAL_NOW, OWN_NOW, TIES, OWN_SHARE, BLOCKS = 0, 7, 14, 15, 16, 17, 18
FIXED, FEATURES = 21, 24
_STRONG = 3  # The place in a spread of the excess over 0.7.
# Sizes in vectors. `masses` has each player's groups, then both players' totals before they were scaled to 1.
TOTALS = 2 * MOST_GROUPS
MASSES_SIZE, FEATURES_SIZE, SUMS_SIZE = TOTALS + 2, 2 * MOST_GROUPS * FEATURES, 13
_TINY = 1e-9


@inlined
def place(player: int, group: int) -> int:
    """Where a group's features start."""
    return (player * MOST_GROUPS + group) * FEATURES


@helper
def describe(t: Tables, turn: int, ranges: F32x1, masses: F32x1, features: F32x1, sums: F32x1) -> None:
    """Fill `masses` and `features` from `ranges`, which has a vector for each player and combo."""
    groups = int(t.sizes[turn, GROUPS])
    for player in range(2):
        _gather(t, turn, player, ranges, masses)
        for group in range(groups):
            for feature in range(SPREAD):
                store(features, place(player, group) + feature, splat(0))
        for row in range(t.sizes[turn, ROWS]):
            _sweep(t, turn, row, player, masses, features)
    for player in range(2):
        for group in range(groups):
            own, other = place(player, group), place(1 - player, group)
            for feature in range(SPREAD):
                store(features, own + OWN_SPREAD + feature, load(features, other + RIVAL_SPREAD + feature))
            store(features, own + OWN_NOW, load(features, other + RIVAL_NOW))
            mass = load(masses, player * MOST_GROUPS + group)
            store(features, own + OWN_SHARE, mass / (mass + splat(0.02)))
            for trait in range(TRAITS):
                store(features, own + FIXED + trait, splat(t.traits[turn, group, FIRST_TRAIT + trait]))
        for part in range(3):
            _block(t, turn, player, part, masses, features, sums)


@helper
def _gather(t: Tables, turn: int, player: int, ranges: F32x1, masses: F32x1) -> None:
    """The groups' masses in the range that `player` faces."""
    rival, groups, total = 1 - player, int(t.sizes[turn, GROUPS]), splat(0)
    own, group_of = masses[rival * MOST_GROUPS * LANES :], t.group_of[turn]
    for group in range(groups):
        store(own, group, splat(0))
    for combo in range(COMBO_COUNT):
        group = int(group_of[combo])
        if group >= 0:
            weight = load(ranges, rival * COMBO_COUNT + combo)
            store(own, group, load(own, group) + weight)
            total = total + weight
    store(masses, TOTALS + rival, total)
    scale = splat(1) / larger(total, splat(_TINY))
    for group in range(groups):
        store(own, group, load(own, group) * scale)


@helper
def _sweep(t: Tables, turn: int, row: int, player: int, masses: F32x1, features: F32x1) -> None:
    """Each group's standing in the opponent's range, on the turn itself or added in for one river."""
    order, tie_ends, left = t.order[turn, row], t.tie_ends[turn, row], t.left[turn, row]
    rivals, groups = masses[(1 - player) * MOST_GROUPS * LANES :], int(t.sizes[turn, GROUPS])
    total = splat(_TINY)
    for position in range(groups):
        total = total + load(rivals, int(order[position])) * splat(left[position])
    scale, weaker, first = splat(1) / total, splat(0), 0
    while first < groups:
        end, tied = int(tie_ends[max(first, 0)]), splat(0)
        for position in range(max(first, 0), end):
            tied = tied + load(rivals, int(order[position])) * splat(left[position])
        standing = (weaker + tied * splat(0.5)) * scale
        for position in range(max(first, 0), end):
            at = place(player, int(order[position]))
            if row:
                _spread(features, at, standing, splat(t.chances[turn, row] * left[position]))
            else:
                store(features, at + RIVAL_NOW, standing)
                store(features, at + TIES, tied)
        weaker, first = weaker + tied, end


@inlined
def _spread(features: F32x1, at: int, standing: Lanes, chance: Lanes) -> None:
    store(features, at, load(features, at) + standing * chance)
    _add_excess(features, at + 1, standing, chance, 0.3)
    _add_excess(features, at + 2, standing, chance, 0.5)
    _add_excess(features, at + _STRONG, standing, chance, 0.7)
    _add_excess(features, at + 4, standing, chance, 0.82)
    _add_excess(features, at + 5, standing, chance, 0.92)
    _add_excess(features, at + 6, standing, chance, 0.975)


@inlined
def _add_excess(features: F32x1, at: int, standing: Lanes, chance: Lanes, level: float) -> None:
    excess = larger(standing - splat(level), splat(0)) * splat(1 / (1 - level))
    store(features, at, load(features, at) + excess * chance)


@helper
def _block(t: Tables, turn: int, player: int, part: int, masses: F32x1, features: F32x1, sums: F32x1) -> None:
    """The share that a group's ranks remove from the opponent's range, its strong part or its weak part."""
    rival, groups, total = 1 - player, int(t.sizes[turn, GROUPS]), splat(1e-3)
    members, traits = t.members[turn], t.traits[turn]
    for rank in range(SUMS_SIZE):
        store(sums, rank, splat(0))
    for group in range(groups):
        mass = load(masses, rival * MOST_GROUPS + group)
        if part == 1:
            mass = mass * load(features, place(rival, group) + RIVAL_SPREAD + _STRONG)
        elif part == 2:
            weakness = splat(1) - load(features, place(rival, group) + RIVAL_SPREAD)
            mass = mass * weakness * weakness
        high, low = int(members[group, HIGH_RANK]), int(members[group, LOW_RANK])
        store(sums, high, load(sums, high) + mass)
        store(sums, low, load(sums, low) + mass)
        total = total + mass
    for group in range(groups):
        by_high = load(sums, int(members[group, HIGH_RANK])) * splat(traits[group, PER_HIGH])
        by_low = load(sums, int(members[group, LOW_RANK])) * splat(traits[group, PER_LOW])
        store(features, place(player, group) + BLOCKS + part, (by_high + by_low) / total)  # type: ignore[arg-type]
