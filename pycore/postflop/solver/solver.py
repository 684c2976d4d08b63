"""Solves a spot in short steps: first in a merged game, then, if the target asks for it, in the real one."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pycore.arrays import Floats, Ints
from pycore.cards.combos import COMBO_COUNT
from pycore.errors import InputError
from pycore.postflop.solver import head_start
from pycore.postflop.solver.layout import Layout, Merging
from pycore.postflop.solver.pace import Pace
from pycore.postflop.solver.plan import Plan
from pycore.postflop.solver.unmerging import carry_regrets, carry_sums
from pycore.postflop.solver.walk import LEARN, RESPOND, VALUE, WARM_UP
from pycore.postflop.solver.walker import Store, Walker
from pycore.postflop.spot import Spot, facing
from pycore.postflop.tree import Menu
from pycore.table.streets import RIVER

ALPHA, KEEP_NEGATIVE, GAMMA = 1.5, 0.5, 5
# The foresight before the river and on it, and what is best kept of negative regrets along with it.
FORESIGHT, FORESEEING_KEEP = (0.45, 0.5), 0.65
MAX_ITERATIONS = 20_000
CELLS_PER_STEP = 20_000_000  # A few hundredths of a second.


@dataclass(frozen=True)
class Progress:
    iterations: int
    exploitability: float  # The mean of the two best-response gains, in percent of the pot.
    measured: bool  # True: in the real game, at this iteration. False: an estimate for a progress bar.
    reached: bool = False  # Measured, and within the target.


@dataclass(frozen=True)
class Memory:
    """Bytes."""

    least: int  # To solve the merged game and measure it.
    most: int  # If the target is too fine for the merged game.


class Solver:
    """Making one allocates little: read `memory` first. With a `budget` in bytes it never takes more.

    Plain rivers add only every `stride`-th iteration to their average, which spares memory traffic.
    """

    def __init__(
        self,
        spot: Spot,
        *,
        threads: int = 1,
        budget: int | None = None,
        merge: bool = True,
        isomorphism: bool = True,
        stride: int = 1,
    ) -> None:
        self.spot, self.threads, self.budget, self.stride = spot, threads, budget, stride
        self.iterations = self.rough_iterations = 0
        self._rough: Walker | None = None
        self._locks = [(spot.follow(lock.path), lock.strategy) for lock in spot.locks]
        self.plan = Plan(
            spot.tree, spot.menu.pot, {position.node for position, _ in self._locks}, stakes=spot.stakes
        )
        self.layout = Layout(spot, None, isomorphism)
        self._real = self.store = Store(self.layout, self.plan)
        # A class of several hands, or a board for several cards, cannot be locked in part.
        if merge and spot.street < RIVER and all(at.board == spot.board for at, _ in self._locks):
            merging = Merging(first_street=not spot.locks, missed_draws=False)
            self.store = Store(Layout(spot, merging, isomorphism), self.plan)
            if not self._fits(self.store):
                coarser = Store(Layout(spot, merging._replace(missed_draws=True), isomorphism), self.plan)
                self.store = coarser if self._fits(coarser) else self.store
        self.memory = self._estimate(self.store)
        self._deals = float(self.layout.weights[0] @ facing(self.layout.weights[1]))
        self._known: dict[tuple[bool, int, int], Floats] = {}

    @property
    def merged(self) -> bool:
        return self.store is not self._real

    @property
    def cramped(self) -> bool:
        """Whether the budget has no room for the real game's regrets."""
        return self.budget is not None and self.memory.most > self.budget

    def solve(self, target: float = 0.5, *, each: bool = False, limit: int = MAX_ITERATIONS) -> Progress:
        return deque(self.steps(target, each=each, limit=limit), maxlen=1)[0]

    def steps(
        self, target: float = 0.5, *, each: bool = False, limit: int = MAX_ITERATIONS
    ) -> Iterator[Progress]:
        """Go on until exploitability, or with `each` both players' gains, is within `target` percent.

        The last step is measured. It has not `reached` the target if `limit` iterations came first, or if
        the budget has no room for the real game. Stop at any step, and call again to go on.
        """

        def error(real: bool) -> float:
            return max(self._gains(real)) if each else self._exploitability(real)

        pace = Pace(target)
        while True:
            own = error(real=not self.merged)
            if self.iterations >= limit or pace.should_measure(own, self.merged):
                real = error(real=True)
                pace.learn(own, real)
                yield Progress(self.iterations, self.exploitability(), True, real <= target)
                if real <= target or self.iterations >= limit or (self.cramped and pace.exhausted(own)):
                    return
                if pace.stalled(own) and not self.cramped:
                    self.unmerge()
                    own, pace = real, Pace(target)
            estimate = pace.expected(self._exploitability(real=not self.merged))
            for _ in self.start_roughly():
                yield Progress(self.iterations, estimate, False)
            wait = pace.wait(own, self._age, self.merged, self.rough_iterations > 0)
            stop = min(self.iterations + wait, limit)
            while self.iterations < stop:
                yield Progress(self.iterations, estimate, False)
                self.iterate(min(stop - self.iterations, _per_step(self.learner)))

    def iterate(self, count: int = 1, *, warming_up: bool = False) -> None:
        """Iterations that are `warming_up` may leave no average, so they need ordinary ones after them."""
        learner = self.learner
        self._leave_rough_game()
        self._known.clear()
        gamma = head_start.GAMMA if self.rough_iterations else GAMMA
        for _ in range(count):
            of_regrets = discounts(self.iterations + self.rough_iterations, FORESEEING_KEEP)[:2]
            averaging = self.iterations % self.stride == 0
            # A stride's discount is taken all at once, so that it is the same on every street.
            of_average = _average_kept(self._age, gamma, self.stride) if averaging else 1
            mode = LEARN if averaging and not warming_up else WARM_UP
            self._learn(learner, (*of_regrets, of_average), mode)
            self.iterations += 1

    def start_roughly(self) -> Iterator[None]:
        """Give a new solver of a large flop its `head_start`, in short steps. Any other has none to take."""
        if self.merged and not self.iterations and not self.rough_iterations:
            self._rough = self._rough or head_start.rough_learner(self.spot, self.learner)
        while self._rough and self.rough_iterations < head_start.ITERATIONS:
            self._learn(self._rough, discounts(self.rough_iterations, FORESEEING_KEEP), WARM_UP)
            self.rough_iterations += 1
            if self.rough_iterations % _per_step(self._rough) == 0:
                yield
        self._leave_rough_game()

    def exploitability(self) -> float:
        """The mean of the two gains, in percent of the pot."""
        return self._exploitability(real=True)

    def gains(self) -> tuple[float, float]:
        """What each player's best response wins in the real game, in percent of the pot. Locks bind it."""
        return self._gains(real=True)

    def evs(self) -> tuple[float, float]:
        """Each range's EV in chips. Without rake or prizes they sum to the pot."""
        spot = self.spot
        first, second = (
            value / 100 * spot.pot + spot.lost_by_folding(spot.tree, player)
            for player, value in enumerate(self._values(real=True))
        )
        return first, second

    def best_values(self, player: int) -> Floats:
        """(1326,) Each combo's best response in pots above half, times the `layout.weights` that it faces.

        It costs nothing just after a measurement.
        """
        values = self._root_values(True, player, RESPOND)
        return np.append(values, 0)[self.layout.positions(self.spot.board, player)[1]]

    def unmerge(self) -> None:
        """Go on in the real game, from the merged game's regrets and average."""
        if not self.merged:
            return
        self._leave_rough_game()
        merged, real = self.store, self._real
        real.allocate()
        carry_regrets(self.plan, merged, real, self.sources, into=real.regrets)
        carry_sums(self.plan, merged, real, self.sources)
        self.store = real
        for name in ("learner", "judge", "sources"):
            vars(self).pop(name, None)

    @cached_property
    def learner(self) -> Walker:
        if self.budget is not None and not self._fits(self.store):
            raise InputError(too_large(self.memory.least, self.budget), "bets")
        self.store.layout.fill()
        if not len(self.store.sums):
            self.store.allocate()
        self._apply_locks()
        return Walker(self.store.layout, self.plan, self.store, self.threads)

    @cached_property
    def sources(self) -> Ints:
        source = self.learner.layout
        self.layout.fill()
        return self.layout.trace_to(source)

    @cached_property
    def judge(self) -> Walker:
        """Walks the real game with the strategies as they stand."""
        return Walker(self.layout, self.plan, self.store, self.threads, self.sources)

    @property
    def _age(self) -> int:
        return self.iterations + head_start.WORTH * self.rough_iterations // head_start.ITERATIONS

    def _learn(self, learner: Walker, keep: tuple[float, float, float], mode: int) -> None:
        learner.keep[:], learner.foresight[:] = keep, FORESIGHT
        for player in (0, 1):
            learner.run(player, mode)
            self._apply_locks()

    def _leave_rough_game(self) -> None:
        if self._rough:
            head_start.hand_over(self._rough, self.learner)
            self._rough = None

    def _estimate(self, store: Store) -> Memory:
        real = self.layout.bytes + 2 * Walker.bytes(self.layout, self.plan, self.threads)
        merged = 0 if store is self._real else store.bytes + store.layout.bytes
        return Memory(real + (merged or self._real.bytes), real + merged + self._real.bytes)

    def _fits(self, store: Store) -> bool:
        return self.budget is None or self._estimate(store).least <= self.budget

    def _exploitability(self, real: bool) -> float:
        played = sum(self._values(real)) if self.spot.stakes else 0
        return max((self._worth(real, 0, RESPOND) + self._worth(real, 1, RESPOND) - played) / 2, 0)

    def _gains(self, real: bool) -> tuple[float, float]:
        first, second = self._values(real)
        return max(self._worth(real, 0, RESPOND) - first, 0), max(self._worth(real, 1, RESPOND) - second, 0)

    def _values(self, real: bool) -> tuple[float, float]:
        """Of both strategies as they stand. In a zero-sum game one walk tells both."""
        first = self._worth(real, 0, VALUE)
        return first, self._worth(real, 1, VALUE) if self.spot.stakes else -first

    def _worth(self, real: bool, player: int, mode: int) -> float:
        """A range's value in percent of the pot, above half of it."""
        values, layout = self._root_values(real, player, mode), self.layout if real else self.store.layout
        return 100 * float(values @ layout.masses[layout.classes_on(0, player)]) / self._deals

    def _root_values(self, real: bool, player: int, mode: int) -> Floats:
        if (real, player, mode) not in self._known:
            walker = self.judge if real else self.learner
            self._known[real, player, mode] = walker.run(player, mode)[0].astype(np.float64)
        return self._known[real, player, mode]

    def _apply_locks(self) -> None:
        """Regrets in proportion to a strategy make the kernel play it. Negative sums mark it as locked."""
        store = self.store
        for position, strategy in self._locks:
            node = position.node
            board, classes = store.layout.positions(position.board, node.player)
            locked = (classes >= 0) & strategy.any(axis=0)
            shares: Floats = strategy[:, locked] / strategy[:, locked].sum(axis=0)
            if len(shares) > 1:
                cells = store.cells(board, node.player, classes[locked], node)
                store.regrets[cells], store.sums[cells] = shares, -shares


def discounts(done: int, keep_negative: float = KEEP_NEGATIVE) -> tuple[float, float, float]:
    """What is kept of positive regrets, of negative ones and of the average, after so many iterations."""
    return done**ALPHA / (done**ALPHA + 1), keep_negative, _average_kept(done, GAMMA, 1)


def _average_kept(done: int, gamma: float, iterations: int) -> float:
    return (done / (done + iterations)) ** gamma


def _per_step(learner: Walker) -> int:
    return max(1, CELLS_PER_STEP // learner.cells // 2)


def too_large(needed: int, budget: int) -> str:
    return (
        f"This solve needs about {needed / 1e6:,.0f} MB, and the limit is {budget / 1e6:,.0f} MB. Use fewer "
        "bet sizes (the river's count most), cap the raises, narrow the ranges, or start from the turn."
    )


def compile_kernels() -> None:
    """Solve a trivial spot, so that the next solve can be timed without the host's compiling and loading."""
    Solver(Spot((0, 5, 10, 15, 20), np.ones((2, COMBO_COUNT)), Menu(pot=1, stack=1))).exploitability()
