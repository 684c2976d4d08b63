"""What a player who follows the solver exactly scores over 2,000 decisions of each drill.

Turn solves make 2,000 decisions slow to deal, so each drill deals fewer, and each run draws from those.
"""

import sys
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import median, quantiles

import pocketnash  # noqa: F401  It gives the core its data and its compiler.
from benchmarks.record import Rows, record
from pycore.grading.records import decision_of, is_graded
from pycore.grading.score import Played, score
from pycore.preflop.charts.games import GAMES
from pycore.preflop.charts.shipped import load_six_max
from pycore.trainer import simulate
from pycore.trainer.drills import Drill, FullHands, Postflop, Preflop
from pycore.trainer.pots import library_pots

DECISIONS, RUNS = 2000, 41


def dealt(drill: Drill, hands: int) -> list[Played]:
    played = islice(simulate.hands(drill, simulate.follows_the_solver), hands)
    records = [record for _, made in played for record in made if is_graded(record)]
    return [Played(decision_of(record), record["street"], record["strength"]) for record in records]


def followed(met: Played, random: Random) -> Played:
    chosen = simulate.follows_the_solver(met.decision.options, met.strength, met.street, random)
    return replace(met, decision=replace(met.decision, chosen=chosen))


def scores(times: int = 1) -> Rows:
    """`times` deals that many times as many hands."""
    drills = [
        ("Preflop", Preflop([load_six_max(100)]), 1000),
        ("Postflop", Postflop(library_pots()), 60),
        ("Full hands", FullHands(GAMES[100]), 150),
    ]
    for name, drill, hands in drills:
        pool, random = dealt(drill, hands * times), Random(0)
        runs = [
            score(followed(met, random) for met in random.choices(pool, k=DECISIONS)) for _ in range(RUNS)
        ]
        low, *_, high = quantiles([run.total for run in runs], n=20, method="inclusive")
        yield (
            name,
            {
                "Decisions dealt": len(pool),
                "Median score": median(run.total for run in runs),
                "Nine in ten": f"{low:.0f} to {high:.0f}",
                "Median range-balance penalty": median(run.penalty("range_balance") for run in runs),
            },
        )


if __name__ == "__main__":
    record("follower", "Drill", scores(*map(int, sys.argv[1:])))
