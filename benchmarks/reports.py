"""Opening Results and the Lines map with 10,000 and 100,000 hands stored: `python -m benchmarks.reports`.

The hands are copies of 1,000 generated ones. So that the map finds few alike, each copy that saw the flop is
given up to four more decisions with random frequencies and losses.
"""

import json
from collections.abc import Sequence
from random import Random

import pocketnash  # noqa: F401 - gives the core its compiler
from benchmarks.browser import Tab, warm_tab
from benchmarks.hands import generated
from pycore import api
from pycore.api.request import Json

DISTINCT = 1000
SIZES = (10_000, 100_000)
PAGES = {"Results": "hands/results/", "Lines map": "hands/lines/"}
BLOCK = 250  # As in site_src/src/store/collection.ts.

_STORE = """async ([text, firstCopy, copies, block]) => {
    const done = (request) => new Promise((resolve, reject) => {
        request.onerror = () => reject(request.error);
        request.onsuccess = request.oncomplete = () => resolve(request.result);
    });
    const upTo = (most) => Math.floor(Math.random() * most);
    const vary = ({ street, summary: { ...summary }, ...row }) => {
        for (let more = street && 1 + upTo(4); more; more--) {
            const folds = upTo(100);
            summary.line += `${1 + upTo(3)}${"hijklmn"[upTo(7)]}${"fcr"[upTo(3)]}`;
            if (summary.line.length > 3) summary.marks += ";";
            summary.marks += `${folds},${upTo(100 - folds)},${upTo(300) / 100}`;
        }
        return { ...row, street, summary };
    };
    const database = await done(indexedDB.open("pocketnash"));
    const hands = JSON.parse(text);
    for (let copy = firstCopy; copy < copies; copy++) {
        const saving = database.transaction(["imported", "stamps"], "readwrite", { durability: "relaxed" });
        const numbers = await Promise.all(hands.map((hand) => {
            const key = copy ? `${hand.key}${copy}` : hand.key;
            const row = { ...(copy ? vary(hand.row) : hand.row), key };
            return done(saving.objectStore("imported").put({ ...hand, key, row }));
        }));
        for (const own of new Set(numbers.map((number) => Math.floor(number / block))))
            saving.objectStore("stamps").put({ block: own, stamp: `${Math.random()}` }, ["imported", own]);
        await done(saving);
    }
    database.close();
}"""
_TIMED_OPENING = """async (url) => {
    const start = performance.now();
    await pocketnash.navigate(url);
    while (!document.querySelector("[data-phase=done] .pn-result")) {
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return (performance.now() - start) / 1000;
}"""


def analysed(text: str) -> list[Json]:
    """Hands as the page stores them once they are graded before the flop."""
    hands = [hand for step in api.steps("hands.stream", {"text": text}) for hand in step["hands"]]
    answers = api.call("review.hands", {"hands": hands, "until": "preflop"})["hands"]
    for hand, answer in zip(hands, answers, strict=True):
        hand["row"] |= {"stage": 2, "summary": answer["summary"]}
        hand["review"] = {"decisions": answer["decisions"]}
    return hands


def store(tab: Tab, hands: Sequence[Json], copies: range = range(1)) -> None:
    """Straight into the database, which is many times faster than importing."""
    tab.open(PAGES["Results"]).locator("[data-phase=done]").wait_for()  # It makes the database.
    tab.open("manual/").evaluate(_STORE, [json.dumps(hands), copies.start, copies.stop, BLOCK])


def main() -> None:
    hands = analysed(generated("PokerStars", DISTINCT, Random(0)).decode())
    with warm_tab() as tab:
        devtools = tab.page.context.new_cdp_session(tab.page)
        print(f"{'':<34}seconds  CPU seconds  page's heap, MB  Python, MB")

        def report(title: str, path: str) -> None:
            tab.open("manual/")
            devtools.send("HeapProfiler.collectGarbage")
            before = tab.cpu_seconds()
            seconds = tab.page.evaluate(_TIMED_OPENING, tab.url + path)
            cpu, heap = tab.cpu_seconds() - before, devtools.send("Runtime.getHeapUsage")["totalSize"] / 2**20
            print(
                f"  {title:<32}{seconds:>7.2f}{cpu:>13.2f}{heap:>17.0f}{tab.memory_mb():>12.0f}", flush=True
            )

        for stored, size in zip((0, *SIZES), SIZES, strict=False):
            store(tab, hands, range(stored // DISTINCT, size // DISTINCT))
            report(f"{size:,}: making the index", PAGES["Results"])
            for name, path in PAGES.items():
                report(f"{size:,}: {name}", path)


if __name__ == "__main__":
    main()
