"""Imported hands in Chromium, end to end: `python -m benchmarks.hands [--hands N]`.

The Hands page imports a tenth of the hands, grades them before the flop and opens the reports. Then it
does the same with the rest. The browser has a profile on disk, as a player's has.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from playwright.sync_api import sync_playwright

import pocketnash  # noqa: F401 - gives the core its compiler
from benchmarks.browser import Tab, built_site, chromium_path, serving
from tests.hands.dealing import deal
from tests.hands.writers import WRITERS

HANDS = 100_000
FOLD_SHARE = 0.65  # Makes hands about as long as real ones.
DEALS = 1000  # In each format. Further hands repeat their play under new numbers; the caches hold far fewer.
REPORTS = {
    "hands/": ".pn-hand-list li",
    "hands/results/": "pn-results .pn-figures",
    "hands/lines/": "pn-lines .pn-fork",
    "train/leaks/#from=cash": "pn-leaks ol.pn-leaks",
}
_CPU_TICK = 0.01  # Seconds.
_SAMPLE_MS = 500
_PATIENCE_MS = 900_000

# After grading before the flop, the analysis prepares Leaks and then solves flops. The first request of each
# kind ends a timing, and no solve is sent on.
_STOP_AT_THE_FLOP = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
    const [, endpoint, request] = (message.argumentList ?? []).map(({ value }) => value);
    const isSolve = endpoint === "review.hands" && request.endsWith('"until":"river"}');
    if (isSolve || endpoint === "history.sheet") document.documentElement.dataset.graded = isSolve;
    if (!isSolve) post.call(this, message, ...rest);
};
"""
_APPEARS = """([selector, patience]) => new Promise((resolve) => {
    const end = (found) => { observer.disconnect(); resolve(found); };
    const look = () => document.querySelector(selector) && end(true);
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-graded"] });
    setTimeout(end, patience, false);
    look();
})"""
_PAUSE = """localStorage["pocketnash.analysis"] = '{"version":1,"value":{"paused":true,"request":""}}'"""


class Cost(NamedTuple):
    seconds: float
    cpu: float  # The renderer's, worker included.


class Meter:
    """Times steps, and keeps the peak of the page's heap plus Python's memory."""

    def __init__(self, tab: Tab) -> None:
        self.tab, self.python_mb, self.heap_mb = tab, 0.0, 0.0
        self._devtools = tab.page.context.new_cdp_session(tab.page)

    def time(self, start: Callable[[], object], end: str) -> Cost:
        """From `start` until the page has an element that matches the selector `end`."""
        cpu, clock = self.tab.cpu_seconds(), time.perf_counter()
        start()
        while not self._appears(end):
            if time.perf_counter() - clock > _PATIENCE_MS / 1000:
                raise TimeoutError(f"{end} did not appear.")
        return Cost(time.perf_counter() - clock, self.tab.cpu_seconds() - cpu)

    def note_python(self) -> None:
        self.python_mb = max(self.python_mb, self.tab.memory_mb())

    def _appears(self, end: str) -> bool:
        found = self.tab.page.evaluate(_APPEARS, [end, _SAMPLE_MS])
        heap = self._devtools.send("Runtime.getHeapUsage")
        self.heap_mb = max(self.heap_mb, (heap["totalSize"] + heap.get("backingStorageSize", 0)) / 2**20)
        return bool(found)


def histories(folder: Path, count: int) -> tuple[dict[str, Path], dict[str, Path]]:
    """A file for each format with a tenth of its hands, and another with the rest."""
    random, each = Random(1), count // len(WRITERS)
    first, rest = dict[str, Path](), dict[str, Path]()
    for place, (form, (write, _)) in enumerate(WRITERS.items(), start=1):
        dealt = (deal(random, fold_share=FOLD_SHARE) for _ in range(min(DEALS, each // 10)))
        written = [(write(hand), hand.id) for hand in dealt]
        texts = [
            text.replace(number, str(place * 10**11 + index))
            for index in range(each)
            for text, number in [written[index % len(written)]]
        ]
        for files, name, part in ((first, "a", texts[: each // 10]), (rest, "b", texts[each // 10 :])):
            files[form] = folder / f"{place}{name}.txt"
            files[form].write_bytes("\n\n".join(part).replace("\n", "\r\n").encode())
    return first, rest


@contextmanager
def tab_with_profile(folder: Path) -> Iterator[Tab]:
    """A private window would keep its database in memory."""
    with built_site() as site, serving(site) as server, sync_playwright() as driver:
        options = {"executable_path": chromium_path(driver), "service_workers": "block"}
        with driver.chromium.launch_persistent_context(folder, **options) as context:  # type: ignore[arg-type]
            context.add_init_script(_STOP_AT_THE_FLOP)
            context.set_default_timeout(_PATIENCE_MS)
            yield Tab(context.pages[0], server.url)


def load_afresh(tab: Tab, path: str) -> None:
    tab.page.goto("about:blank")
    tab.page.goto(tab.url + path, wait_until="commit")


def import_files(meter: Meter, files: list[Path], count: int) -> Cost:
    page = meter.tab.page
    chooser, summary = page.locator("input[name=files]"), page.locator(".pn-import-summary")
    if not chooser.count():
        page.get_by_role("button", name="Import", exact=True).click()
    cost = meter.time(lambda: chooser.set_input_files(files), ".pn-import-summary")
    if f"Imported {count:,} hands." not in summary.inner_text():
        raise RuntimeError(f"Expected {count:,} hands: {summary.inner_text()}")
    summary.get_by_role("button", name="Close").click()
    page.locator(".pn-analysis").wait_for()
    return cost


def show_rate(name: str, count: int, cost: Cost) -> None:
    by_clock, by_cpu = (count / max(seconds, _CPU_TICK) for seconds in cost)
    print(f"  {name:<34}{by_clock:>9,.0f}{by_cpu:>9,.0f}  hands a second", flush=True)


def run_stage(meter: Meter, files: dict[str, Path], count: int, *, by_format: bool) -> None:
    tab, page = meter.tab, meter.tab.page
    page.goto(tab.url + "manual/")
    page.evaluate(_PAUSE)
    tab.call("hands.sample", {})
    tab.open("hands/").locator("input[name=files], .pn-hand-list").first.wait_for(state="attached")
    if by_format:
        costs = {form: import_files(meter, [file], count // len(files)) for form, file in files.items()}
        for form, cost in costs.items():
            show_rate(f"Import, {form}", count // len(files), cost)
        show_rate("Import, all formats", count, Cost(*map(sum, zip(*costs.values(), strict=True))))
    else:
        show_rate("Import, all formats", count, import_files(meter, list(files.values()), count))
    resume = page.get_by_role("button", name="Resume")
    show_rate("Grade before the flop", count, meter.time(resume.click, "html[data-graded]"))
    show_rate("Prepare Leaks", count, meter.time(lambda: None, "html[data-graded=true]"))
    page.get_by_role("button", name="Pause").click()
    meter.note_python()
    for title, go in (("by a link", Tab.open), ("after a reload", load_afresh)):
        for path, shown in REPORTS.items():
            tab.open("manual/")
            cost = meter.time(lambda: go(tab, path), shown)  # noqa: B023 - called at once
            print(
                f"  {path.partition('#')[0] + ' ' + title:<34}{cost.seconds:>9.2f}{cost.cpu:>9.2f}  seconds"
            )
        meter.note_python()
    peak = meter.python_mb + meter.heap_mb
    print(
        f"  Peak memory: {peak:.0f} MB (Python {meter.python_mb:.0f}, the page {meter.heap_mb:.0f})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=HANDS, help="a multiple of 100")
    count = parser.parse_args().hands
    with tempfile.TemporaryDirectory() as name:
        first, rest = histories(Path(name), count)
        with tab_with_profile(Path(name) / "profile") as tab:
            meter = Meter(tab)
            for start, end, files in ((0, count // 10, first), (count // 10, count, rest)):
                print(f"{f'From {start:,} to {end:,} hands':<36}{'clock':>9}{'CPU':>9}")
                run_stage(meter, files, end - start, by_format=start > 0)


if __name__ == "__main__":
    main()
