"""Counterfactual regret minimization over one tree, a seat at a time.

Early rounds wander down lines that later ones all but abandon, and the regrets gathered then would outweigh
everything learnt there afterwards. So a solve runs in stages, each on a tree that has grown. A stage starts
from the last one's average, and its round t has weight t squared in its own.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pycore.arrays import Floats, Floats32, Ints
from pycore.cards.combos import CLASS_COUNT
from pycore.preflop import slips
from pycore.preflop.passes import LEARN, LOCKED, PARTLY_LOCKED, PLAY, RESPOND, STYLED
from pycore.preflop.ranges import Ranges, new_rows
from pycore.preflop.styles import STYLES
from pycore.preflop.tables import SHARES
from pycore.preflop.tree import ACTOR, FIRST, PREVIOUS, Block
from pycore.preflop.values import Values
from pycore.preflop.walks import Walks

# Rounds between one settling of the values and the next: at the common decisions, everywhere, and finely.
_STEP, _WHOLE_STEP, _FINE_STEP = 5, 30, 90
_SELDOM = 3  # Decisions that are not common learn in one round of so many.
# In pots, at these depths. It is the inverse of a step, and with more chips behind each step moves more.
_DEPTHS, _STARTING_REGRETS = (60, 150), (4, 6)
_STARTING_AGE = 5  # The rounds that a stage's starting strategy counts for in its average.


@dataclass(frozen=True)
class Play:
    """What one stage hands to the next. Each is (rows, WIDTH)."""

    freq: Floats32
    slips: Floats32


class Stage:
    """`freq` (rows, WIDTH) is the strategy. After `measure`, so are the `evs` of its moves."""

    def __init__(
        self, values: Values, starts: Floats, common: float, former: Play | None, stray: slips.Stray | None
    ) -> None:
        """`starts` (seats, 169) are the ranges at the root. Decisions are `common` from that weight."""
        self.tree, self.values, self._stray = values.tree, values, stray
        tree = self.tree
        self.freq, self.evs, slipping = (new_rows(tree.rows) for _ in range(3))
        self._kinds = np.zeros(tree.rows, dtype=np.int32)
        self._kinds[tree.moves] = [
            slips.KINDS[own.spot.history[-1].action] for own in tree.arrivals[tree.moves]
        ]
        self.freq[:] = np.array([own.share for own in tree.arrivals], dtype=np.float32)[:, None]
        slipping[:] = slips.SLIP
        if former:
            # A move that is new at an old decision starts unplayed.
            known = tree.former >= 0
            self.freq[known[tree.links[tree.parents, FIRST]]] = 0
            self.freq[known] = former.freq[tree.former[known]]
            slipping[known] = former.slips[tree.former[known]]
        self._locks, self._likings = (
            np.zeros(tree.rows, dtype=np.int32),
            np.zeros(tree.rows, dtype=np.float32),
        )
        # (rows,) The moves that are not made to win: locked ones, and those of a styled seat.
        self.given = np.zeros(tree.rows, dtype=np.bool_)
        self._lock()
        self._normalize()
        self.ranges = Ranges(tree, values.contested, slipping)
        for seat, start in enumerate(starts):
            self.ranges.start(seat, start)
        self._common = tree.weights >= common
        self._common[tree.root] = True
        self._walks = Walks(
            values, self.ranges, self._common, self._locks, self._likings, self.freq, self.evs
        )
        self._show = self.ranges.spreading(tree.decisions, self.freq)

    def run(self, rounds: int, regret: float | None = None) -> Iterator[int]:
        """Improve on `freq`, yielding the rounds done. The starting `regret` usually suits the depth."""
        tree, ranges, walks, stray = self.tree, self.ranges, self._walks, self._stray
        self._settle(whole=True, finely=True)
        walks.usual_masses[:], walks.mode[0] = ranges.masses, LEARN
        weights = new_rows(tree.rows)
        weights[:] = self.freq
        regret = regret or float(np.interp(tree.game.stack, _DEPTHS, _STARTING_REGRETS))
        np.multiply(self.freq, regret * tree.pots[tree.parents, None].astype(np.float32), out=self.evs)
        for rows, _, _ in tree.blocks:
            self.freq[rows] *= (self._arriving(tree.parents[rows]) + 1e-3) * _STARTING_AGE**3 / 3
        whole, short = self._turns(weights, short=False), self._turns(weights, short=True)
        for done in range(rounds):
            if done and not done % _STEP:
                yield done
                everywhere = not done % _WHOLE_STEP
                self._settle(everywhere, finely=not done % _FINE_STEP)
                for _, show in whole if everywhere else short:
                    show()
            walks.age[0] = (_STARTING_AGE + done) ** 2
            for seat, (walk, show) in enumerate(short if done % _SELDOM else whole):
                walk()
                if stray and seat == stray.seat:
                    stray.respond(walks.root(seat), (1 - 1 / (_STARTING_AGE + done)) ** 3)
                    ranges.start(seat, stray.current)
                show()
        self._normalize()
        self._settle(whole=True, finely=True)

    def hand_over(self) -> Play:
        """After `run`. The tree's branches learn how often they are played, and the slips what they lose."""
        tree, slipping = self.tree, self.ranges.slips.copy()
        tree.note_shares(self.values.likely)
        self.measure()
        for rows, starts, owners in tree.blocks:
            freq, evs = self.freq[rows, :CLASS_COUNT], self.evs[rows, :CLASS_COUNT]
            leaning = np.zeros_like(freq)
            for kind, affinity in enumerate(slips.AFFINITY.T):
                made = np.add.reduceat(freq * (self._kinds[rows, None] == kind), starts)
                leaning += affinity[self._kinds[rows], None] * made[owners]
            fresh = slips.tilted(
                leaning,
                np.maximum.reduceat(evs, starts)[owners] - evs,
                slips.temperature(tree.pots[tree.parents[rows]], tree.pots[rows]),
            )
            held = self._arriving(tree.parents[rows]) * SHARES
            fresh *= slips.SLIP / np.einsum("mh,mh->m", fresh, held[:, :CLASS_COUNT])[:, None]
            slipping[rows, :CLASS_COUNT] = np.clip(fresh, 1e-12, 50 * slips.SLIP)
        return Play(self.freq.copy(), slipping)

    def measure(self) -> None:
        """Set `evs`, by the values as last settled."""
        self._show()
        self._walk(PLAY)
        if self._stray:
            self._stray.values = self._walks.root(self._stray.seat)[:CLASS_COUNT].astype(np.float64)

    def gains(self) -> Floats:
        """(rows,) What the best response gains from each decision on, each time that play gets there.

        It leaves the others' play, and each hand's realization, as they are. It also sets `evs`.
        """
        self._show()
        self._walk(RESPOND)
        best = self._worth(respond=True)
        self.measure()
        return np.maximum(best - self._worth(respond=False), 0)

    def best_evs(self, block: Block) -> Floats32:
        """(decisions, WIDTH) Of the moves that are not `given`, where there are any."""
        evs = self.evs[block.rows]
        if (given := self.given[block.rows, None]).any():
            evs = np.where(given, np.minimum.reduceat(evs, block.starts)[block.owners], evs)
        return np.maximum.reduceat(evs, block.starts)

    def _turns(self, weights: Floats32, short: bool) -> list[tuple[Callable[[], None], Callable[[], None]]]:
        """For each seat, a call that learns and one that shows its new ranges."""
        decisions = self._decisions(whole=not short)
        actors = self.tree.links[decisions, ACTOR]
        return [
            (
                self._walks.bound(seat, weights, short),
                self.ranges.spreading(decisions[actors == seat], weights),
            )
            for seat in range(self.tree.root)
        ]

    def _decisions(self, whole: bool) -> Ints:
        return self.tree.decisions[whole | self._common[self.tree.decisions]]

    def _settle(self, whole: bool, finely: bool) -> None:
        """Show the ranges of `freq`, and settle the values by them, everywhere or at the common decisions."""
        if self._stray:
            self.ranges.start(self._stray.seat, self._stray.average)
        self.ranges.spreading(self._decisions(whole), self.freq)()
        if whole:
            self.values.settle(self.ranges, finely)
        else:
            self.values.realize(self.ranges, self._common)

    def _arriving(self, decisions: Ints) -> Floats32:
        """(decisions, WIDTH) The range of the seat to act."""
        return self.ranges.held[self.tree.links[decisions, PREVIOUS]]

    def _normalize(self) -> None:
        for rows, starts, owners in self.tree.blocks:
            self.freq[rows] += np.float32(1e-20)
            self.freq[rows] /= np.add.reduceat(self.freq[rows], starts)[owners]

    def _worth(self, respond: bool) -> Floats:
        """(rows,) The mean value of each decision to its range."""
        tree, worth = self.tree, np.zeros(self.tree.rows)
        for block in tree.blocks:
            rows, starts, _ = block
            decisions = tree.parents[rows][starts]
            freq = self.freq[rows] * self.given[rows, None] if respond else self.freq[rows]
            by_hand = np.add.reduceat(self.evs[rows] * freq, starts)
            if respond:
                by_hand += (1 - np.add.reduceat(freq, starts)) * self.best_evs(block)
            worth[decisions] = np.einsum(
                "dh,dh->d", by_hand, self._arriving(decisions) * SHARES, dtype=np.float64
            )
        return worth

    def _walk(self, mode: int) -> None:
        self._walks.mode[0] = mode
        for seat in range(self.tree.root):
            self._walks.bound(seat, self.freq)()

    def _lock(self) -> None:
        tree, game = self.tree, self.tree.game
        locks, all_ins, styles = dict(game.locks), dict(game.all_ins), dict(game.styles)
        for decision in tree.decisions.tolist() if locks or all_ins or styles else ():
            spot, rows = tree.branches[decision].spot, tree.moves_at(decision)
            moves = spot.moves[: rows.stop - rows.start]
            if style := STYLES.get(styles.get(spot.seat, "")):
                self._locks[decision], self.given[rows] = STYLED, True
                self._likings[rows] = [
                    spot.pot * style.liking(move.action, bool(spot.raisers)) for move in moves
                ]
            if locks and spot.sized_line in locks:
                given = dict(locks[spot.sized_line])
                if lacking := given.keys() - {move.word for move in spot.moves}:
                    raise ValueError(f"a lock names {sorted(lacking)}, which must be added to the game")
                freq = np.array(
                    [given.get(move.word, (0,) * CLASS_COUNT) for move in moves], dtype=np.float32
                )
                freq[0] += np.maximum(1 - freq.sum(axis=0), 0)
                self.freq[rows, :CLASS_COUNT], self._locks[decision] = freq, LOCKED
                self.given[rows] = True
            if all_ins and spot.sized_line in all_ins:
                freq = self.freq[rows, :CLASS_COUNT]
                freq[-1] = all_ins[spot.sized_line]
                freq[:-1] += np.float32(1e-12)
                freq[:-1] *= np.maximum(1 - freq[-1], 1e-12) / freq[:-1].sum(axis=0)
                self._locks[decision], self.given[rows.stop - 1] = PARTLY_LOCKED, True
