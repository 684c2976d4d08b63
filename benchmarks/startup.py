"""The waits for a first answer, and whether pages jump: `python -m benchmarks.startup [PROFILES]`."""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.browser import LAYOUT_SHIFT, WARM_START_KEPT, built_site, chromium_path, serving
from benchmarks.record import Rows, record
from benchmarks.slowing import slowed

SPEEDS = {"Seconds": 1, "Slowed four times, s": 4}
# None is a page's example, so the first answer to each has to be worked out.
QUESTION, NEW_QUESTION = "tools/push-fold/#stacks=9,12", "tools/push-fold/#stacks=9,13"
FINAL_TABLE = "stacks=5,12,20,8,3,15,9,11,7&bb_ante=1&payouts=50,30,20"
CHART = "charts/push-fold/9-max/bb-ante/10bb/"
WALK = "study/#game=mtt-9-40&line=raise,fold"
REPORT = "hands/statistics/"
WITHOUT_PYTHON = {"A shipped chart": WALK, "An earlier answer": QUESTION, "An earlier report": REPORT}
DONE = "[data-phase=done]"
SHIFT = "Largest layout shift of these pages, which is a score"

_WAIT = """async (selector) => {
    while (!document.querySelector(selector)) await new Promise((later) => setTimeout(later, 5));
    return performance.now() / 1000;
}"""

_FOLLOW = """async ([url, selector]) => {
    const start = performance.now();
    await pocketnash.navigate(url);
    do await new Promise((later) => setTimeout(later, 5));
    while (!document.querySelector(selector));
    return (performance.now() - start) / 1000;
}"""

_LONGEST_TASK = """async (table) => {
    let longest = 0;
    let last = performance.now();
    location.hash = table;
    for (const phase of ["working", "done"]) {
        while (!document.querySelector(`[data-phase=${phase}]`)) {
            await new Promise((later) => setTimeout(later, 5));
            longest = Math.max(longest, performance.now() - last);
            last = performance.now();
        }
    }
    return longest / 1000;
}"""

# An analysis that went on would keep changing the hands, and so the report.
_PAUSE = """localStorage["pocketnash.analysis"] = '{"version":3,"value":{"paused":true,"request":""}}'"""

_LOOP = """() => {
    const start = performance.now();
    pyodide.runPython("sum(n * n for n in range(2_000_000))");
    return (performance.now() - start) / 1000;
}"""


def seconds_until(page: Page, url: str, selector: str) -> float:
    """From the start of the navigation, by the page's own clock."""
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    return page.evaluate(_WAIT, selector)


@contextmanager
def visit(driver: Playwright, profile: str, slowdown: float) -> Iterator[Page]:
    with driver.chromium.launch_persistent_context(profile, executable_path=chromium_path(driver)) as context:
        page = context.pages[0]
        page.set_default_timeout(240_000)
        time.sleep(3)  # The browser's own start, which keeps both cores busy, is not the site's.
        assert context.browser
        with slowed(context.browser, slowdown):
            yield page


def visits(url: str, slowdown: float) -> dict[str, float]:
    """A new profile arrives and saves the site. It returns in a newly started browser."""
    found = {SHIFT: 0.0}

    def load(name: str, path: str, selector: str = DONE) -> None:
        found[name] = seconds_until(page, url + path, selector)
        found[SHIFT] = max(found[SHIFT], page.evaluate(LAYOUT_SHIFT))

    with tempfile.TemporaryDirectory() as profile, sync_playwright() as driver:
        with visit(driver, profile, slowdown) as page:
            load("First visit", QUESTION)
            start = time.perf_counter()
            page.locator(".pn-offline[data-status=ready]").wait_for()
            found["From the first answer to ready offline"] = time.perf_counter() - start
            start = time.perf_counter()
            page.evaluate(WARM_START_KEPT)
            found["From there until the device has its own snapshot"] = time.perf_counter() - start
            page.evaluate(_PAUSE)
        with visit(driver, profile, slowdown) as page:
            load("Return visit", NEW_QUESTION)
            (python,) = (worker for worker in page.workers if worker.url.endswith("/worker.js"))
            found["A fixed loop in Python, to check the slowing"] = python.evaluate(_LOOP)
            pause = page.evaluate(_LONGEST_TASK, FINAL_TABLE)
            found["Longest pause of the page in a nine-seat solve"] = pause
            page.evaluate(_FOLLOW, [url + "hands/", "pn-import"])
            page.get_by_role("button", name="Try sample hands").click()
            page.locator(".pn-hand-list li").first.wait_for()
            page.evaluate(_FOLLOW, [url + REPORT, DONE])
            for name, path in WITHOUT_PYTHON.items():
                found[f"{name}, from within the site"] = page.evaluate(_FOLLOW, [url + path, DONE])
                load(f"{name}, as a new page", path)
            seconds_until(page, url + WALK, DONE)
            found["A step along a shipped chart"] = page.evaluate(_FOLLOW, [f"{url}{WALK},raise", DONE])
            load("Chart page, saved", CHART, ".pn-detail")
    return found


def medians(url: str, slowdown: float, profiles: int) -> dict[str, float]:
    runs = [visits(url, slowdown) for _ in range(profiles)]
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def waits(columns: dict[str, dict[str, float]]) -> Rows:
    for name in sorted(columns["Seconds"], key=SHIFT.__eq__):
        yield name, {heading: column[name] for heading, column in columns.items()}


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 3
    with built_site() as site, serving(site) as server:
        measured = {
            heading: medians(server.url, slowdown, -(-count // slowdown))
            for heading, slowdown in SPEEDS.items()
        }
    record("startup", "Wait", waits(measured))
