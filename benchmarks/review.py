"""The Hands page grades real cash hands in Chromium: `python -m benchmarks.review FOLDER [PART ...]`.

FOLDER has the seven rooms' histories. Each part starts with a new profile, and with Python running.

    quick    500 hands get the grades that need no solve.
    session  They are analysed to the end.
    opened   While they are being analysed, hands that need a solve are opened one by one.
    memory   They are copied to 100,000, whose analysis runs for a minute.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.copies import add_copies
from benchmarks.hands import Cost, Meter, duration, import_files, open_hands, tab_with_profile
from benchmarks.record import Rows, record
from benchmarks.rooms import read_rooms
from pycore import api
from pycore.api.request import Json
from pycore.hands.review import judged
from pycore.table.actions import DECISIONS
from pycore.table.streets import PREFLOP

HANDS = 500
OPENED = 8
MANY = 100_000
MEMORY_SECONDS = 60

# Notes the longest task of the page, and how far the analysis has got: it asks for a solve only once every
# hand has its quick grades, and ends by emptying its request.
_WATCH = """
window.longestTask = 0;
new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) longestTask = Math.max(longestTask, duration);
}).observe({ type: "longtask" });
const mark = (stage) => { document.documentElement.dataset.graded = stage; };
const [post, save] = [Worker.prototype.postMessage, Storage.prototype.setItem];
Worker.prototype.postMessage = function (message, ...rest) {
    const [, endpoint, request] = (message.argumentList ?? []).map(({ value }) => value);
    if (endpoint === "history.sheet" && !document.documentElement.dataset.graded) mark("quick");
    if (endpoint === "review.hands" && request.endsWith('"until":"river"}')) mark("solving");
    post.call(this, message, ...rest);
};
Storage.prototype.setItem = function (key, text) {
    save.call(this, key, text);
    if (key === "pocketnash.analysis" && text.includes('"paused":false,"request":""')) mark("all");
};
"""
_STORED = """() => new Promise((resolve) => {
    indexedDB.open("pocketnash").onsuccess = ({ target: { result: database } }) => {
        database.transaction("imported").objectStore("imported").getAll().onsuccess = ({ target }) => {
            database.close();
            resolve(target.result);
        };
    };
})"""
_SOLVED = "pn-hand .pn-timeline:not(:has(progress))"


def cash_hands(folder: Path) -> str:
    """As PHH."""
    hands = [
        one for one in read_rooms(folder)["hands"] if one["tournament"] is None and one["hero"] is not None
    ]
    return str(api.call("hands.phh", {"hands": Random(0).sample(hands, HANDS)})["text"])


def resume(meter: Meter) -> None:
    meter.tab.page.get_by_role("button", name="Resume").click()


def pause(meter: Meter) -> None:
    meter.tab.page.get_by_role("button", name="Pause").click()


def answered_before_the_flop(stored: list[Json]) -> float:
    made = sum(
        street == PREFLOP and kind in DECISIONS and player in judged(hand["record"])
        for hand in stored
        for street, player, kind, _ in hand["record"]["actions"]
    )
    return sum(not one["board"] for hand in stored for one in hand["review"]["decisions"]) / made


def quick(meter: Meter) -> Rows:
    yield duration("The grades that need no solve", meter.time(partial(resume, meter), "html[data-graded]"))
    yield "The page's longest task, ms", {"Result": meter.tab.page.evaluate("longestTask")}
    share = answered_before_the_flop(meter.tab.page.evaluate(_STORED))
    yield "Their share of the decisions before the flop, %", {"Result": 100 * share}


def session(meter: Meter) -> Rows:
    yield duration("All grades", meter.time(partial(resume, meter), "html[data-graded=all]"))
    yield "The page's longest task, ms", {"Result": meter.tab.page.evaluate("longestTask")}


def opened(meter: Meter) -> Rows:
    tab = meter.tab
    meter.time(partial(resume, meter), "html[data-graded=solving]")
    waiting = [hand for hand in tab.page.evaluate(_STORED) if "pot" in hand["row"]["summary"]]
    costs = []
    for hand in Random(0).sample(waiting, OPENED):
        tab.open("manual/")
        costs.append(meter.time(partial(tab.open, f"hands/#hand={hand['key']}"), _SOLVED))
    yield duration(f"The median of {OPENED}", Cost(*map(median, zip(*costs, strict=True))))
    yield duration(f"The slowest of {OPENED}", max(costs))


def memory(meter: Meter) -> Rows:
    tab = meter.tab
    meter.time(partial(resume, meter), "html[data-graded]")
    pause(meter)
    add_copies(tab.open("manual/"), MANY // HANDS - 1)
    tab.page.goto(tab.url + "hands/")
    meter.heap_mb = 0
    meter.time(partial(resume, meter), "html[data-graded=solving]")
    end = time.perf_counter() + MEMORY_SECONDS
    while time.perf_counter() < end:
        meter.time(partial(tab.page.wait_for_timeout, 500), "html")
    meter.note_python()
    yield "Python's peak", {"MB": meter.python_mb}
    yield "The page's peak heap", {"MB": meter.heap_mb}


PARTS: dict[str, tuple[Callable[[Meter], Rows], str]] = {
    "quick": (quick, f"{HANDS} cash hands"),
    "session": (session, f"{HANDS} cash hands"),
    "opened": (opened, "An opened hand that needs a solve"),
    "memory": (memory, f"Analysing {MANY:,} hands"),
}


def main() -> None:
    text = cash_hands(Path(sys.argv[1]))
    for name in sys.argv[2:] or PARTS:
        part, heading = PARTS[name]
        with (
            tempfile.TemporaryDirectory() as folder,
            tab_with_profile(Path(folder) / "profile", _WATCH) as tab,
        ):
            (file := Path(folder) / "hands.phhs").write_text(text, encoding="utf-8")
            meter = Meter(tab)
            open_hands(tab)
            import_files(meter, [file], HANDS)
            record(f"review-{name}", heading, part(meter))


if __name__ == "__main__":
    main()
