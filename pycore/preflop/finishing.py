"""Measures a stage's average strategy, and keeps the decisions that it has answered soundly."""

import numpy as np

from pycore.arrays import Floats, Floats32
from pycore.cards.combos import CLASS_COUNT
from pycore.preflop.part import COSTLY, OFTEN, SETTLED_GAIN, STRAY_SHARE, Answer, Part
from pycore.preflop.solver import Stage
from pycore.preflop.tables import SHARES
from pycore.preflop.tree import ACTOR, PREVIOUS, Block
from pycore.table.actions import FOLD

_TRACE = 0.01  # Averaging leaves a little of every move that a hand ever tried.
_TRACE_LOSS = 0.002  # Of the pot. A trace that loses less may be part of a mix.
_CRUMB = 1e-12  # A frequency below this is only what keeps the solver from dividing by 0.
_MARGIN = 0.85  # Of OFTEN and COSTLY, so that what is mended stays so once it is stored.
_UNFELT = 0.02  # Of a move's range. Traces of more than this stay.
_SLIGHT = 0.08  # Of a move's range. If mending changes more, the replies were solved against something else.
_FEW = 0.002  # Of the seat's range. So little may always change.
_MOST_MENDED = 0.03  # Of the seat's range. A decision that needs more is solved afresh.


def seat_gains(stage: Stage, gains: Floats) -> Floats:
    """(seats,) From the `gains` of the decisions."""
    tree = stage.tree
    first = tree.decisions[tree.links[tree.decisions, PREVIOUS] < tree.root]
    weighted = stage.values.chances[first] * gains[first]
    return np.bincount(tree.links[first, ACTOR], weighted, tree.root).astype(np.float64)


def part_of(stage: Stage, least_chance: float, is_sketch: bool = False) -> Part:
    """The open decisions from that chance. Unless it is a sketch, those far from settled are left out."""
    tree, chances, gains = stage.tree, stage.values.chances, stage.gains()
    freqs, sound = {}, gains <= SETTLED_GAIN * tree.pots
    is_made = np.ones(tree.rows, dtype=np.bool_)
    for block in tree.blocks:
        mended, changes, shares = _mended(stage, block)
        rows = tree.parents[block.rows][block.starts]
        sound[rows] &= np.add.reduceat(changes, block.starts) <= 2 * _MOST_MENDED
        sound[block.rows] &= changes <= _SLIGHT * shares + _FEW
        is_made[block.rows] = shares >= STRAY_SHARE
        kept = (chances[rows] >= least_chance) & (sound[rows] | is_sketch | (rows == tree.root))
        for row, start in zip(rows[kept].tolist(), block.starts[kept].tolist(), strict=True):
            branch = tree.branches[row]
            if len(branch.children) == len(branch.spot.moves):
                freqs[row] = mended[start : start + len(branch.children), :CLASS_COUNT].copy()
    due = tree.decisions[1:]
    left_out = float(chances[due[is_made[due] & ~sound[due]]].max(initial=0))
    answers = {}
    for row, freq in freqs.items():
        spot, evs = tree.branches[row].spot, stage.evs[tree.moves_at(row), :CLASS_COUNT]
        origin = float(evs[0, 0]) if spot.moves[0].action == FOLD else stage.values.payer.given_up(spot)
        answers[spot.line] = Answer(
            freq, evs - np.float32(origin), float(chances[row]), float(gains[row]), origin
        )
    return Part(
        answers, seat_gains(stage, gains), stage.values.worth[:, tree.root].astype(np.float64), left_out
    )


def _mended(stage: Stage, block: Block) -> tuple[Floats32, Floats32, Floats32]:
    """The block's frequencies; and for each move, as shares of the range, what has changed and who makes it.

    A hand's best move gets its traces, what its EVs contradict, and all of it if the hand never gets there.
    Traces that are a real part of a rare move's range stay, since the replies were solved against them.
    """
    tree, (rows, starts, owners) = stage.tree, block
    decisions, freq, evs = tree.parents[rows], stage.freq[rows], stage.evs[rows]
    held = stage.ranges.held[tree.links[decisions, PREVIOUS]] * SHARES
    losses = (stage.best_evs(block)[owners] - evs) / tree.pots[decisions, None].astype(np.float32)
    kept = np.where(losses > _MARGIN * COSTLY, np.minimum(freq, np.float32(_MARGIN * OFTEN)), freq)
    traces = (freq < _TRACE) & (losses > _TRACE_LOSS)
    whole, left = (np.einsum("mh,mh->m", own, held) for own in (freq, freq * ~traces))
    traces &= ((left > (1 - _UNFELT) * whole) | (left < STRAY_SHARE))[:, None]
    kept[traces | (held == 0)] = 0
    given = stage.given[rows]
    kept[given] = freq[given] * (freq[given] > _CRUMB)
    best = (losses == 0) & ~given[:, None]
    spare = np.maximum(1 - np.add.reduceat(kept, starts), 0)
    kept += best * (spare / np.maximum(np.add.reduceat(best, starts, dtype=np.float32), 1))[owners]
    return kept, np.einsum("mh,mh->m", np.abs(kept - freq), held), np.einsum("mh,mh->m", kept, held)
