"""The preflop explorer in Chromium, on tables that are not shipped. Name some to run only those.

Each table gets a new browser, for its memory. Its clock starts once the page has loaded the solver.
"""

import sys
from urllib.parse import urlencode

from benchmarks.browser import Tab, warm_tab
from benchmarks.record import Rows, record

# A label, the table, and a line that its solution never plays.
TABLES = {
    "heads-up": ("Heads-up, 80 bb", {"stacks": "80,80"}, "raise:6"),
    "six": (
        "Six seats, 100 bb, rake",
        {"stacks": "100,100,100,100,100,100", "rake": "5%", "rake_cap": "3"},
        "call,call",
    ),
    "nine": (
        "Nine seats, ICM, 8 to 50 bb",
        {"stacks": "21,8,34,50,13,27,17,42,11", "bb_ante": "1", "payouts": "30/20/14/10.5/8/6/4.5/4/3"},
        "call,call",
    ),
}

# Seconds from an edit to the first grid that is for it, and to the end of the work.
_WATCH = """fragment => new Promise((resolve, reject) => {
    const tool = document.querySelector("pn-study"), start = performance.now();
    let first;
    new MutationObserver((_, observer) => {
        const seconds = (performance.now() - start) / 1000, { phase, answer } = tool.dataset;
        if (answer === "current" && tool.querySelector("pn-grid")) first ??= seconds;
        if (phase === "working") return;
        observer.disconnect();
        phase === "done" ? resolve([first, seconds]) : reject(new Error(tool.problem?.message));
    }).observe(tool, { attributes: true, childList: true, subtree: true });
    tool.step(Object.fromEntries(new URLSearchParams(fragment)));
})"""


def follow(tab: Tab, fields: dict[str, str]) -> tuple[float, float, float]:
    """Seconds to the first picture and to the answer, and the processor's seconds."""
    cpu = tab.cpu_seconds()
    first, seconds = tab.page.evaluate(_WATCH, urlencode(fields))
    return first, seconds, tab.cpu_seconds() - cpu


def rows(names: list[str]) -> Rows:
    for name in names:
        label, table, line = TABLES[name]
        with warm_tab() as tab:
            tab.open("tools/preflop/")
            tab.call("preflop.explore", {"stacks": [9, 9]})  # As the page does on Edit table.
            first, seconds, cpu = follow(tab, {"game": "", "line": "", **table})
            _, rare, rare_cpu = follow(tab, {"line": line})
            table_times = {"Seconds to the first picture": first, "Seconds": seconds, "CPU seconds": cpu}
            line_times = {"Seconds for a rare line": rare, "CPU seconds for it": rare_cpu}
            yield label, {**table_times, **line_times, "Peak MB": tab.memory_mb()}


if __name__ == "__main__":
    record("preflop-page", "Table", rows(sys.argv[1:] or list(TABLES)), keep=not sys.argv[1:])
