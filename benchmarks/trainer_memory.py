"""Memory of the Train page in one Chromium tab: over 500 hands, and in the games that need the most.

Arguments: the tables to measure, of "rounds" and "games". Without any, both.
"""

import sys

from benchmarks.browser import warm_tab
from benchmarks.record import Rows, record
from benchmarks.trainer import play, start

ROUNDS = 5
# Hands in each round. Few reach the flop, since the engine takes seconds over each.
DRILLS = {
    "drill=full": 20,
    "drill=postflop&flops=solved": 10,
    "drill=preflop&stack=any": 45,
    "drill=pushfold&stack=mixed&payouts=50,30,20": 25,
}
# One after another, so that the tables against a leak are solved beside what the others have left.
GAMES = {
    "Raked cash, 4-bet pots": ("drill=postflop&stack=cash-6-100-rake-4&spot=4bet", 2),
    "Heads-up, limped pots, from the turn": ("drill=postflop&stack=spin-2-25&spot=limped&street=turn", 2),
    "Heads-up, 100 bb, from the turn": ("drill=postflop&stack=cash-2-100&street=turn", 3),
    "The final table, from the turn": ("drill=postflop&stack=final-table&street=turn", 2),
    "Six seats, against limpers": ("drill=full&opponents=limps&seat=BB", 2),
    "Nine seats, 100 bb, against limpers": ("drill=full&stack=mtt-9-100&opponents=limps&seat=BB", 2),
}
_MOST_DECISIONS = 10_000


def rounds() -> Rows:
    with warm_tab() as tab:
        devtools, played = tab.page.context.new_cdp_session(tab.page), 0
        for _ in range(ROUNDS):
            for link, hands in DRILLS.items():
                start(tab, link, seed=played)
                play(tab, _MOST_DECISIONS, hands, thinking_ms=0)
                played += hands
            devtools.send("HeapProfiler.collectGarbage")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
            nodes = devtools.send("Memory.getDOMCounters")["nodes"]
            yield str(played), {"Python, MB": tab.memory_mb(), "The page's heap, MB": heap, "Nodes": nodes}


def games() -> Rows:
    with warm_tab() as tab:
        tab.page.set_default_timeout(0)  # A table against a leak is solved before its first hand.
        for label, (link, hands) in GAMES.items():
            start(tab, link)
            play(tab, _MOST_DECISIONS, hands, thinking_ms=0)
            yield label, {"Hands": hands, "Python so far, MB": tab.memory_mb()}


if __name__ == "__main__":
    tables = sys.argv[1:] or ["rounds", "games"]
    if "rounds" in tables:
        record("trainer-memory", "Hands played", rounds())
    if "games" in tables:
        record("trainer-memory-games", "Drill", games())
