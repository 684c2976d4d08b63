"""Whether the reasons of verdicts are true of their solutions, and on their verdicts' side.

The argument is how many pots of each kind are played from the flop to the river.
"""

import sys
import time
from collections.abc import Iterable, Iterator
from random import Random

import numpy as np

import pocketnash  # noqa: F401  It gives the core its data and its compiler.
from benchmarks.record import Row, Rows, record
from pycore.payoffs.bounties import Bounties
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import CHIPS, Payoff
from pycore.reasons.wording import why
from pycore.strategy.follower import Follower
from tests.reasons.auditing import audit
from tests.reasons.decisions import Verdict, chart, line, push_fold, to_the_river, verdicts

PRIZES = Prizes((50, 30, 20))
CHARTS = {
    "cash": ("cash-6-100", "cash-2-100"),
    "rake": ("cash-6-100-rake-4",),
    "tournament chips": ("mtt-8-20", "spin-2-15"),
    "prizes": ("bubble", "final-table"),
}
PUSH_FOLD = {"chips": CHIPS, "prizes": Payoff(PRIZES), "bounties": Payoff(PRIZES, Bounties((10,) * 4, 1))}
POTS = {"chips": "mtt-6-25", "rake": "cash-6-40-rake-4", "prizes": "final-table"}
LINES, HANDS_PREFLOP, HANDS_POSTFLOP = 3, 4, 12


def kinds(pots: int, random: Random) -> Iterator[tuple[str, Iterable[Follower], int]]:
    def lines(starts: Iterable[Follower]) -> Iterator[Follower]:
        return (one for start in starts for _ in range(LINES) for one in line(start, random))

    for label, keys in CHARTS.items():
        yield f"Preflop, {label}", lines(map(chart, keys)), HANDS_PREFLOP
    for label, payoff in PUSH_FOLD.items():
        yield f"Push/fold, {label}", lines([push_fold([12, 6, 20, 9], payoff)]), HANDS_PREFLOP
    for label, key in POTS.items():
        played = (one for _ in range(pots) for one in to_the_river(chart(key), random))
        yield f"Flop to river, {label}", played, HANDS_POSTFLOP


def timed(met: Iterable[Verdict], spent: dict[object, float]) -> Iterator[Verdict]:
    """Adds up the CPU seconds for all the options of each hand, as the trainer spends them on a turn."""
    for verdict in met:
        began = time.process_time()
        why(verdict.evidence, verdict.record["chosen"])
        spent[verdict.evidence] = spent.get(verdict.evidence, 0) + time.process_time() - began
        yield verdict


def row(label: str, counts: Iterable[int], seconds: list[float]) -> Row:
    columns = ("Verdicts", "Claims", "False", "Against the verdict", "No reason")
    cells = {"Hands": len(seconds), **dict(zip(columns, counts, strict=True))}
    return label, {**cells, "Median, ms": 1000 * float(np.median(seconds))}


def rows(pots: int) -> Rows:
    random, totals, every = Random(0), np.zeros(5, dtype=np.int64), list[float]()
    for label, followers, hands in kinds(pots, random):
        spent: dict[object, float] = {}
        found = audit(timed((one for at in followers for one in verdicts(at, random, hands)), spent))
        for failure in (*found.false, *found.contrary):
            print(failure, file=sys.stderr)
        faults = len(found.false), len(found.contrary), found.said.count("")
        counts = [len(found.said), found.kinds.total(), *faults]
        totals, every = totals + counts, [*every, *spent.values()]
        yield row(label, counts, list(spent.values()))
    yield row("All", totals.tolist(), every)


def main(pots: int = 4) -> None:
    record("reasons", "Decisions", rows(pots))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
