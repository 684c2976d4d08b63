"""Passes one seat's values up the tree, to learn from them or to measure a strategy.

A value is what a hand wins given that play gets there. Arrays of rows are flat, as in `spread`.

The rule of learning is predictive CFR+ (Farina, Kroer and Sandholm, AAAI 2021): regrets never fall below 0,
and the next strategy counts the latest regret twice.
"""

from pycore.arrays import F32x1, F32x2, F64x1, I32x1, I32x2
from pycore.kernels import helper, inlined, kernel
from pycore.lanes import LANES, larger, load, splat, store
from pycore.preflop.spread import VECTORS
from pycore.preflop.tree import ACTOR, END, FIRST, PREVIOUS

# What a visit is, unless it is the number of a claim to a pot.
DECIDED, OPEN = -1, -2  # The seat's cards no longer matter; somebody is to act.
COPY = -3  # Its first number is not a row of the tree, but another of the values.
LEARN, PLAY, RESPOND = range(3)
# A styled seat learns, but by what it imagines that its moves win. Of a partly locked decision's moves, the
# last is locked, and the weights of them all sum to 1.
FREE, LOCKED, STYLED, PARTLY_LOCKED = range(4)
_LEAST_CROWD = 0.25
_ABSENT = 1e-3  # What a hand that is out of a range counts for in the average.


@inlined
def _fill(out: F32x1, here: int, value: float) -> None:
    for at in range(here, here + VECTORS):
        store(out, at, splat(value))


@helper
def _gain(
    rivals: I32x1, steps: F32x1, crowds: F32x1, equities: F32x1, out: F32x1, here: int, spare: int
) -> None:
    """What a showdown wins over losing it: each step times the chance of beating all the rivals so far."""
    one, rival, step = splat(1), rivals[0] * VECTORS, splat(steps[0])
    for at in range(VECTORS):
        store(out, here + at, step * load(equities, rival + at))
    if len(rivals) == 1 or rivals[1] < 0:
        return
    for at in range(VECTORS):
        store(out, spare + at, one / load(equities, rival + at) - one)
    for place in range(1, len(rivals)):
        if rivals[place] < 0:
            break
        rival, row = rivals[place] * VECTORS, 2 * place * VECTORS
        step, count = splat(steps[place]), splat(place + 1)
        for at in range(VECTORS):
            odds = load(out, spare + at) + one / load(equities, rival + at) - one
            store(out, spare + at, odds)
            level, slope = load(crowds, row + at), load(crowds, row + VECTORS + at)
            crowd = larger(level + slope * count / (count + odds), splat(_LEAST_CROWD))
            gain = load(out, here + at) + step / (one + odds * crowd)
            store(out, here + at, gain)  # type: ignore[arg-type]


@kernel
def showdown_gains(rivals: I32x2, steps: F32x2, crowds: F32x1, equities: F32x1, gains: F32x1) -> None:
    """`gains` has a row for each claim, and a spare one."""
    for claim in range(len(rivals)):
        _gain(rivals[claim], steps[claim], crowds, equities, gains, claim * VECTORS, len(rivals) * VECTORS)


@helper
def _watch(
    first: int, end: int, here: int, spare: int, odds: F32x1, shares: F64x1, met: F32x1, values: F32x1
) -> None:
    """Another seat acts. The values of its moves follow `here`."""
    _fill(values, here, 0)
    _fill(values, spare, 0)
    for move in range(first, end):
        likely, there, below = (
            splat(shares[move] * odds[move]),
            move * VECTORS,
            here + (move - first + 1) * VECTORS,
        )
        for at in range(VECTORS):
            chance = likely * load(met, there + at)
            store(values, here + at, load(values, here + at) + chance * load(values, below + at))
            store(values, spare + at, load(values, spare + at) + chance)
    for at in range(VECTORS):
        store(values, here + at, load(values, here + at) / load(values, spare + at))


@helper
def _mix(first: int, end: int, here: int, parts: int, weights: F32x1, values: F32x1) -> None:
    """The seat itself acts. `parts` is set to 1 over each hand's total weight."""
    _fill(values, here, 0)
    _fill(values, parts, 1e-35)
    for move in range(first, end):
        there, below = move * VECTORS, here + (move - first + 1) * VECTORS
        for at in range(VECTORS):
            weight = load(weights, there + at)
            store(values, here + at, load(values, here + at) + weight * load(values, below + at))
            store(values, parts + at, load(values, parts + at) + weight)
    for at in range(VECTORS):
        part = splat(1) / load(values, parts + at)
        store(values, parts + at, part)
        store(values, here + at, load(values, here + at) * part)


@helper
def _imagine(
    first: int, end: int, here: int, parts: int, likings: F32x1, weights: F32x1, values: F32x1
) -> None:
    """Add to each move's value how much more the seat likes it than its mix. The mix keeps its true value."""
    for at in range(VECTORS):
        liked = splat(0)
        for move in range(first, end):
            liked += splat(likings[move]) * load(weights, move * VECTORS + at) * load(values, parts + at)
        for move in range(first, end):
            below = here + (move - first + 1) * VECTORS + at
            store(values, below, load(values, below) + splat(likings[move]) - liked)


@helper
def _learn(
    first: int,
    end: int,
    here: int,
    held: int,
    pull: float,
    weights: F32x1,
    regrets: F32x1,
    average: F32x1,
    values: F32x1,
) -> None:
    for move in range(first, end):
        there, below = move * VECTORS, here + (move - first + 1) * VECTORS
        for at in range(VECTORS):
            store(
                average,
                there + at,
                load(average, there + at) + load(values, held + at) * load(weights, there + at),
            )
            missed = splat(pull) * (load(values, below + at) - load(values, here + at))
            regret = larger(load(regrets, there + at) + missed, splat(0))
            store(regrets, there + at, regret)
            store(weights, there + at, larger(regret + missed, splat(1e-12)))


@helper
def _compare_the_free(first: int, last: int, here: int, weights: F32x1, values: F32x1) -> None:
    """Shift the values of the moves before `last`, so that their own mix is worth what the whole one is."""
    for at in range(VECTORS):
        total, mixed = splat(1e-35), splat(0)
        for move in range(first, last):
            weight = load(weights, move * VECTORS + at)
            total += weight
            mixed += weight * load(values, here + (move - first + 1) * VECTORS + at)
        for move in range(first, last):
            below = here + (move - first + 1) * VECTORS + at
            store(values, below, load(values, below) + load(values, here + at) - mixed / total)


@helper
def _keep_last(first: int, last: int, held: int, weights: F32x1, average: F32x1, values: F32x1) -> None:
    """Once the moves before `last` have learnt, they share what it leaves."""
    for at in range(VECTORS):
        there, total = last * VECTORS + at, splat(0)
        store(average, there, load(average, there) + load(values, held + at) * load(weights, there))
        for move in range(first, last):
            total += load(weights, move * VECTORS + at)
        scale = larger(splat(1) - load(weights, there), splat(1e-12)) / total
        for move in range(first, last):
            store(weights, move * VECTORS + at, scale * load(weights, move * VECTORS + at))


@helper
def _respond_beside_last(first: int, last: int, here: int, weights: F32x1, values: F32x1) -> None:
    for at in range(VECTORS):
        best = load(values, here + VECTORS + at)
        for move in range(first + 1, last):
            best = larger(best, load(values, here + (move - first + 1) * VECTORS + at))
        locked = load(values, here + (last - first + 1) * VECTORS + at)
        store(values, here + at, best + load(weights, last * VECTORS + at) * (locked - best))


@helper
def _report(first: int, end: int, here: int, responds: bool, evs: F32x1, values: F32x1) -> None:
    for move in range(first, end):
        below = here + (move - first + 1) * VECTORS
        for at in range(VECTORS):
            own = load(values, below + at)
            store(evs, move * VECTORS + at, own)
            if responds:
                store(values, here + at, larger(load(values, here + at), own))


@kernel
def pass_up(
    seat: int,
    mode: I32x1,
    age: F32x1,
    visits: I32x2,
    links: I32x2,
    latest: I32x2,
    locks: I32x1,
    likings: F32x1,
    odds: F32x1,
    worth: F32x1,
    rivals: I32x2,
    steps: F32x2,
    stakes: F32x1,
    crowds: F32x1,
    shares: F64x1,
    masses: F64x1,
    usual_masses: F64x1,
    ranges: F32x1,
    met: F32x1,
    equities: F32x1,
    weights: F32x1,
    regrets: F32x1,
    average: F32x1,
    values: F32x1,
) -> None:
    """Work out the seat's value at each visit, which is a row, what it is, and its height.

    `values` has a row for each height, any that are copied to, and last a spare one.

    With the `mode` LEARN, it sets the next `weights`, and adds the last to the `average`, `age` times. With
    PLAY or RESPOND, it writes each move's value into `regrets`, if the seat goes on by its weights or by its
    best moves.

    `odds` (rows,) is the bunching that the seat sees, and `worth` (rows,) its value where its cards do not
    count. A claim is worth the first of its two rows of `stakes`, and the second times its showdown's gain.
    `usual_masses` only scale the regrets, which at a rare decision would otherwise be too small for float32.
    """
    spare = len(values) // LANES - VECTORS
    for visit in range(len(visits)):
        row, kind, here = visits[visit, 0], visits[visit, 1], visits[visit, 2] * VECTORS
        if kind == DECIDED:
            _fill(values, here, worth[row])
            continue
        if kind == COPY:
            for at in range(VECTORS):
                store(values, here + at, load(values, row * VECTORS + at))
            continue
        if kind != OPEN:
            _gain(rivals[kind], steps[kind], crowds, equities, values, here, spare)
            sure, factor = 2 * kind * VECTORS, (2 * kind + 1) * VECTORS
            for at in range(VECTORS):
                gain = load(stakes, factor + at) * load(values, here + at)
                store(values, here + at, load(stakes, sure + at) + gain)
            continue
        first, end, previous = links[row, FIRST], links[row, END], links[row, PREVIOUS]
        if links[row, ACTOR] != seat:
            _watch(first, end, here, spare, odds, shares, met, values)
            continue
        _mix(first, end, here, spare, weights, values)
        if mode[0] != LEARN:
            _report(first, end, here, mode[0] == RESPOND and locks[row] == FREE, regrets, values)
            if mode[0] == RESPOND and locks[row] == PARTLY_LOCKED:
                _respond_beside_last(first, end - 1, here, weights, values)
        elif locks[row] != LOCKED:
            if locks[row] == PARTLY_LOCKED:
                end -= 1
                _compare_the_free(first, end, here, weights, values)
            if locks[row] == STYLED:
                _imagine(first, end, here, spare, likings, weights, values)
            faced = 1.0
            for other in range(latest.shape[1]):
                if other != seat:
                    faced *= masses[latest[row, other]] / usual_masses[latest[row, other]]
            counted = splat(age[0] * masses[previous] / usual_masses[previous])
            for at in range(VECTORS):
                held = load(ranges, previous * VECTORS + at) + splat(_ABSENT)
                store(values, spare + at, counted * held * load(values, spare + at))
            _learn(first, end, here, spare, min(max(faced, 1e-3), 1e4), weights, regrets, average, values)
            if locks[row] == PARTLY_LOCKED:
                _keep_last(first, end, spare, weights, average, values)


@kernel
def pass_chances(decisions: I32x1, links: I32x2, likely: F64x1, chances: F64x1) -> None:
    """Scale each decision's `likely` to sum to 1, and set the chance of every row from the root's."""
    for decision in decisions:
        first, end = links[decision, FIRST], links[decision, END]
        total = 0.0
        for move in range(first, end):
            total += likely[move]
        for move in range(first, end):
            likely[move] /= total
            chances[move] = chances[decision] * likely[move]


@kernel
def pass_worth(decisions: I32x1, links: I32x2, likely: F64x1, worth: F32x2) -> None:
    """Fill in `worth` (seats, rows) at the decisions, as the mean of what follows."""
    for seat in range(len(worth)):
        for index in range(len(decisions) - 1, -1, -1):
            decision, total = decisions[index], 0.0
            for move in range(links[decision, FIRST], links[decision, END]):
                total += likely[move] * worth[seat, move]
            worth[seat, decision] = total
