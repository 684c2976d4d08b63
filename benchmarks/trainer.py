"""The Train page in Chromium, played at a phone's size by a script that follows the solver.

`python -m benchmarks.trainer [pace] [memory]` runs one part alone.
"""

import sys
from typing import Any

import numpy as np

from benchmarks.browser import Tab, warm_tab

THINKING_MS = 3000
PACED = {
    "Full hands": ("drill=full", 60),
    "Postflop, from the flop": ("drill=postflop", 40),
    "Postflop, from the turn": ("drill=postflop&street=turn", 20),
    "Preflop": ("drill=preflop&stack=any", 30),
    "Push/fold, mixed stacks, ICM": ("drill=pushfold&stack=mixed&payouts=50,30,20", 30),
}
HANDS, HANDS_A_READING = 500, 100

# Thinking is cut short once Python has nothing left to do, since the rest of it could change no wait.
_PLAY = """async ({ decisions, hands, thinking }) => {
    const page = document.querySelector("pn-play"), session = page.session;
    const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const times = { grades: [], waits: [] };
    window.luck ??= 1;
    const random = () => (luck = (luck * 48271) % 2147483647) / 2147483647;
    while (session.phase === "waiting") await sleep(5);
    while (times.grades.length < decisions && session.hands <= hands) {
        await page.updateComplete;
        await Promise.race([session.ahead, sleep(thinking)]);
        let left = random();
        const offers = session.turn.question.offers;
        const { id } = offers.find(({ freq }) => (left -= freq) < 0) ?? offers[0];
        const clicked = performance.now();
        page.querySelector(`[data-option="${id}"]`).click();
        const graded = painted().then(() => {
            if (!page.querySelector(".pn-grade-name")) throw new Error("No grade is shown.");
            return performance.now() - clicked;
        });
        let waited = 0;
        while (session.phase !== "deciding") {
            if (session.phase === "failed") throw new Error(session.problem);
            if (["paused", "over"].includes(session.phase)) session.proceed();
            const [phase, start] = [session.phase, performance.now()];
            await sleep(0);
            if (phase === "waiting") waited += performance.now() - start;
        }
        times.grades.push((await graded) / 1000);
        times.waits.push(waited / 1000);
    }
    return times;
}"""


def start(tab: Tab, link: str) -> None:
    """Without animation or any time to read a verdict, both of which would hide some of a wait."""
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.page.emulate_media(reduced_motion="reduce")
    tab.open("train/").get_by_label("Pause after good decisions too").check()
    tab.open(f"train/#{link}&seed=1").locator("pn-play[data-phase=deciding]").wait_for()


def report(label: str, times: dict[str, Any]) -> None:
    grades, waits = np.array(times["grades"]), np.array(times["waits"])
    print(
        f"{label}, {len(waits)} decisions: grade {np.median(grades):.3f} s, at most {grades.max():.3f} s; "
        f"wait under 1 s in {(waits < 1).mean():.0%}, at most {waits.max():.2f} s",
        flush=True,
    )


def pace(tab: Tab) -> None:
    everything: dict[str, list[float]] = {"grades": [], "waits": []}
    for label, (link, decisions) in PACED.items():
        start(tab, link)
        times = tab.page.evaluate(
            _PLAY, {"decisions": decisions, "hands": decisions, "thinking": THINKING_MS}
        )
        report(label, times)
        everything = {key: values + times[key] for key, values in everything.items()}
    report("All", everything)
    print(f"Python's peak memory: {tab.memory_mb():.0f} MB")


def memory(tab: Tab) -> None:
    start(tab, "drill=full")
    devtools = tab.page.context.new_cdp_session(tab.page)
    for hands in range(HANDS_A_READING, HANDS + 1, HANDS_A_READING):
        tab.page.evaluate(_PLAY, {"decisions": 100 * HANDS, "hands": hands, "thinking": 0})
        devtools.send("HeapProfiler.collectGarbage")
        heap = devtools.send("Runtime.getHeapUsage")["usedSize"] / 2**20
        nodes = devtools.send("Memory.getDOMCounters")["nodes"]
        print(
            f"{hands} full hands: Python {tab.memory_mb():.0f} MB, page {heap:.1f} MB, {nodes} nodes",
            flush=True,
        )


if __name__ == "__main__":
    for part in (pace, memory):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            with warm_tab() as fresh:
                part(fresh)
