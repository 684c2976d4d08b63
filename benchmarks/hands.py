"""Imported hands in Chromium, end to end: `python -m benchmarks.hands [PART ...]`.

The Hands page imports a tenth of the hands, grades them before the flop and opens the reports. Then it
does the same with the rest, and exports a backup. Last, the database is filled to five times as many with
copies of the stored hands, which are not imported, and the reports open again.
The browser has a profile on disk, as a player's has.

Named parts (import, grade, copy, reports, backup) run once, on all the hands. Each but `copy` is needed by
those after it, in the same run or in an earlier one that kept its profile in the same folder.
"""

import argparse
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from playwright.sync_api import sync_playwright

import pocketnash  # noqa: F401 - gives the core its compiler
from benchmarks.browser import Tab, built_site, chromium_path, serving
from benchmarks.copies import add_copies, add_tournaments
from benchmarks.record import Row, Rows, record
from tests.hands.dealing import deal
from tests.hands.writers import WRITERS

HANDS = 100_000
PARTS = ("import", "grade", "copy", "reports", "backup")
COPIES = 4
HANDS_A_TOURNAMENT = 50
FOLD_SHARE = 0.65  # Makes hands about as long as real ones.
DEALS = 1000  # In each format. Further hands repeat their play under new numbers; the caches hold far fewer.
# A report first shows its last answer, which may be that of fewer hands. The wait is for the new one.
REPORTS = {
    "hands/#sort=lost": ".pn-hand-list li",
    "hands/results/": "pn-results[data-phase=done] .pn-figures",
    "hands/lines/": "pn-lines[data-phase=done] .pn-fork",
    "hands/statistics/": "pn-stats[data-phase=done] .pn-stats",
    "hands/spots/": "pn-spots[data-phase=done] pn-grid",
    "hands/sittings/": "pn-sittings[data-phase=done] .pn-report-list",
    "hands/opponents/": "pn-opponents[data-phase=done] .pn-opponents",
    "hands/tournaments/": "pn-tournaments[data-phase=done] .pn-figures",
    "train/leaks/#from=cash": "pn-leaks[data-phase=done] ol.pn-leaks",
}
# A report's filter passes every hand, which leaves it the most to do.
_FILTER = """(key) => {
    document.querySelector("[data-phase=done]")?.removeAttribute("data-phase");
    return pocketnash.navigate(`${location.href}${location.hash ? "&" : "#"}${key}`, { stay: true });
}"""
_FILTERED_LIST = ("position=BB", "pn-hands .pn-figures > :first-child small")
_EXPORTED = "pn-your-data [role=status]:not(:has(progress))"
_CPU_TICK = 0.01  # Seconds.
_SAMPLE_MS = 500
_PATIENCE_MS = 1_800_000

# After grading before the flop, the analysis prepares the reports and then solves flops. The first request of
# each kind ends a timing, and no solve is sent on.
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
    const attributeFilter = ["data-graded", "data-phase"];
    observer.observe(document, { subtree: true, childList: true, attributeFilter });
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
def tab_with_profile(folder: Path, script: str = _STOP_AT_THE_FLOP) -> Iterator[Tab]:
    """A private window would keep its database in memory. A database belongs to one port, so that is kept."""
    folder.mkdir(parents=True, exist_ok=True)
    noted = folder / "port"
    port = int(noted.read_text()) if noted.exists() else 0
    with built_site() as site, serving(site, port) as server, sync_playwright() as driver:
        noted.write_text(str(server.server_address[1]))
        options = {"executable_path": chromium_path(driver), "service_workers": "block"}
        with driver.chromium.launch_persistent_context(folder, **options) as context:  # type: ignore[arg-type]
            context.add_init_script(script)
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


def rate(name: str, count: int, cost: Cost) -> Row:
    by_clock, by_cpu = (count / max(seconds, _CPU_TICK) for seconds in cost)
    return f"{name}, hands a second", {"Result": by_clock, "By CPU time": by_cpu}


def duration(name: str, cost: Cost) -> Row:
    return f"{name}, seconds", {"Result": cost.seconds, "By CPU time": cost.cpu}


def open_hands(tab: Tab) -> None:
    """With Python started and the analysis paused."""
    tab.page.goto(tab.url + "manual/")
    tab.page.evaluate(_PAUSE)
    tab.call("hands.sample", {})
    tab.open("hands/").locator("input[name=files], .pn-hand-list").first.wait_for(state="attached")


def time_import(meter: Meter, sets: Sequence[dict[str, Path]], count: int, *, by_format: bool) -> Rows:
    files = {form: [each[form] for each in sets] for form in WRITERS}
    if not by_format:
        yield rate("Import, all formats", count, import_files(meter, [*chain(*files.values())], count))
        return
    costs = {form: import_files(meter, own, count // len(files)) for form, own in files.items()}
    for form, cost in costs.items():
        yield rate(f"Import, {form}", count // len(files), cost)
    yield rate("Import, all formats", count, Cost(*map(sum, zip(*costs.values(), strict=True))))


def time_grading(meter: Meter) -> Rows:
    page = meter.tab.page
    waiting = re.search(r"([\d,]+) hands to grade", page.locator("pn-hands").inner_text())
    if not waiting:
        raise SystemExit("No hands wait to be graded. Run the part `import` first, with --keep.")
    count, resume = int(waiting[1].replace(",", "")), page.get_by_role("button", name="Resume")
    yield rate("Grade before the flop", count, meter.time(resume.click, "html[data-graded]"))
    yield rate("Prepare the reports", count, meter.time(lambda: None, "html[data-graded=true]"))
    page.get_by_role("button", name="Pause").click()


def time_copies(meter: Meter, copies: int) -> Rows:
    """The copies have no digests, as after an upgrade, so the first report of each kind reads every hand."""
    tab = meter.tab
    add_copies(tab.open("manual/"), copies)
    for path in ("hands/statistics/", "hands/#sort=lost", "train/leaks/#from=cash"):
        tab.open("manual/")
        cost = meter.time(partial(tab.open, path), REPORTS[path])
        yield duration(f"`{path.partition('#')[0]}` the first time", cost)


def time_reports(meter: Meter, count: int) -> Rows:
    tab = meter.tab
    add_tournaments(tab.open("manual/"), count // HANDS_A_TOURNAMENT)
    # Each report is timed as if it were the first to open: no answer is kept, and Python holds no table.
    tab.forget_answers()
    last = {}
    for path, shown in REPORTS.items():
        name = f"`{path.partition('#')[0]}`"
        tab.open("manual/")
        tab.call("reports.hold", {"stamps": []})
        yield duration(f"{name} by a link", meter.time(partial(tab.open, path), shown))
        if path.startswith("hands/"):
            tab.page.locator(".pn-result progress").wait_for(state="detached")  # A spot's chart comes later.
            key, end = _FILTERED_LIST if "#" in path else ("from=2000-01-01", shown)
            yield duration(f"{name} filtered", meter.time(partial(tab.page.evaluate, _FILTER, key), end))
        last[name] = tab.page.url.removeprefix(tab.url), shown
    meter.note_python()
    for name, (path, shown) in last.items():
        yield duration(f"{name} after a reload", meter.time(partial(load_afresh, tab, path), shown))


def time_backup(meter: Meter) -> Rows:
    page = meter.tab.open("settings/")
    with page.expect_download() as download:
        cost = meter.time(page.get_by_role("button", name="Export a backup").click, _EXPORTED)
    yield duration("Export a backup", cost)
    yield "The backup, MB", {"Result": download.value.path().stat().st_size / 2**20}


def run_stage(
    meter: Meter,
    parts: Sequence[str],
    sets: Sequence[dict[str, Path]],
    start: int,
    end: int,
    *,
    by_format: bool,
    copies: int = 0,
) -> Rows:
    """`sets` has the files that take the stored hands from `start` to `end`."""
    open_hands(meter.tab)
    if "import" in parts:
        yield from time_import(meter, sets, end - start, by_format=by_format)
        meter.tab.page.get_by_text(f"For all {end:,} hands").wait_for()
    if "grade" in parts:
        yield from time_grading(meter)
        meter.tab.page.get_by_text("hands to solve").wait_for()
    meter.note_python()
    if {"copy", "reports"} & set(parts) and not meter.tab.page.get_by_text("hands to solve").count():
        raise SystemExit("No hands are graded. Run the parts `import` and `grade` first, with --keep.")
    if "copy" in parts:
        yield from time_copies(meter, copies)
    if "reports" in parts:
        yield from time_reports(meter, end * (1 + copies))
    if "backup" in parts:
        yield from time_backup(meter)
    yield "Python's peak memory, MB", {"Result": meter.python_mb}
    yield "The page's peak heap, MB", {"Result": meter.heap_mb}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--hands", type=int, default=HANDS, help="how many to import, a multiple of 100")
    parser.add_argument("--copies", type=int, default=COPIES, help="of each hand; 0 skips the last stage")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keeps the browser's profile here")
    asked = parser.parse_args()
    parts, count = asked.parts or PARTS, asked.hands
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as name:
        sets = histories(Path(name), count) if "import" in parts else ()
        with tab_with_profile(asked.keep or Path(name) / "profile") as tab:
            meter = Meter(tab)
            if asked.parts:
                copies = asked.copies * ("copy" in parts)
                rows = run_stage(meter, parts, sets, 0, count, by_format=True, copies=copies)
                record("hands", "", rows, keep=False)
                return
            tenth, keep = count // 10, count == HANDS
            first = run_stage(meter, ("import", "grade", "reports"), sets[:1], 0, tenth, by_format=False)
            record("hands-first", f"Up to {tenth:,} hands", first, keep=keep)
            rest = run_stage(
                meter, ("import", "grade", "reports", "backup"), sets[1:], tenth, count, by_format=True
            )
            record("hands", f"From {tenth:,} to {count:,} hands", rest, keep=keep)
            if not asked.copies:
                return
            most = run_stage(
                meter, ("copy", "reports"), (), count, count, by_format=False, copies=asked.copies
            )
            heading = f"With copies, {count * (1 + asked.copies):,} hands"
            record("hands-copied", heading, most, keep=keep and asked.copies == COPIES)


if __name__ == "__main__":
    main()
