"""How soon the report across flops opens in Chromium once its pack is on the device."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

from benchmarks.browser import Tab, warm_tab
from benchmarks.record import Rows, record

SPOT, OTHER = "100bb-btn-bb", "100bb-sb-bb"
RUNS = 3
_DRAWN = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def timed(tab: Tab, act: Callable[[], object], shown: str) -> tuple[float, float]:
    """Seconds by the clock and on the processor, until `shown` is drawn."""
    cpu, start = tab.cpu_seconds(), perf_counter()
    act()
    tab.page.wait_for_function(
        "shown => document.querySelector(shown)", arg=f".pn-study-report:has(> [data-phase=done]) {shown}"
    )
    tab.page.evaluate(_DRAWN)
    return perf_counter() - start, tab.cpu_seconds() - cpu


def visit(tab: Tab) -> dict[str, tuple[float, float]]:
    """Each reload starts a new Python, which has read nothing yet."""
    page = tab.page

    def tap(name: str) -> Callable[[], None]:
        return lambda: page.locator("button", has_text=name).first.dispatch_event("click")

    def choose() -> None:
        page.select_option("select[name=spot]", OTHER)

    tab.open("tools/flop/")
    tab.forget_answers()
    page.reload()
    page.locator("pn-study[data-phase=example]").wait_for()
    # Python starts while the player reads the example.
    tab.call("preflop.explore", {})
    times = {
        "Opening it from the flop page": timed(tab, tap("All solved flops"), "[data-flop]"),
        "A filter": timed(tab, tap("Ace-high"), "td + td"),
    }
    tap("Show all")()
    tab.settle()
    times["Another spot"] = timed(tab, choose, "[data-flop]")
    times["Loading a report that was seen before"] = timed(tab, page.reload, "[data-flop]")
    tab.forget_answers()
    times["Loading a new link, Python's start included"] = timed(tab, page.reload, "[data-flop]")
    return times


def steps(tab: Tab) -> Rows:
    reports = [tab.call("flop.show", {"spot": name, "view": "report"})["report"] for name in (SPOT, OTHER)]
    visits = [visit(tab) for _ in range(RUNS)]
    for name in visits[0]:
        seconds, cpu = (median(each) for each in zip(*(times[name] for times in visits), strict=True))
        yield name, {"Flops": len(reports[0]["flops"]), "CPU seconds": cpu, "Seconds": seconds}


if __name__ == "__main__":
    with warm_tab() as browser:
        record("flop-report", "Step", steps(browser))
