"""A flop search in Chromium: time and memory, from the widest and deepest spots to the smallest."""

from benchmarks.browser import Tab, warm_tab

SECONDS, MEGABYTES = 3, 256
# A rainbow flop has the most turns that differ. The last column asks for the hands outside the ranges too.
CASES = (
    ("100bb-btn-bb", "Ks9d4c", False),
    ("100bb-btn-bb", "Ks9d4c", False),
    ("100bb-btn-bb", "Ks9d4c", True),
    ("100bb-btn-bb", "JhTh5c", False),
    ("100bb-btn-bb", "Qs8s3s", False),
    ("40bb-btn-bb", "Ks9d4c", False),
    ("20bb-btn-bb", "Ks9d4c", False),
    ("100bb-btn-sb-3bet", "Ks9d4c", False),
)
_SEARCH = """
from dataclasses import replace
import numpy as np
from pycore.cards.deck import parse_cards
from pycore.postflop.engine.search import search
from pycore.postflop.library.shelf import Shelf
spot = Shelf().spot({name!r}).on(parse_cards({flop!r}))
spot = replace(spot, extra=np.full((2, 1326), {everything}))
result = search(spot).at().frequencies.tolist()
"""


def search_seconds(tab: Tab, name: str, flop: str, everything: bool) -> float:
    """The renderer's processor time, which other programs do not disturb."""
    start = tab.cpu_seconds()
    tab.python(_SEARCH.format(name=name, flop=flop, everything=everything))
    return tab.cpu_seconds() - start


if __name__ == "__main__":
    with warm_tab() as browser:
        print(f"Targets: {SECONDS} s and {MEGABYTES} MB. The first search also loads the engine.")
        for case in CASES:
            seconds, hands = search_seconds(browser, *case), ", all hands" * case[2]
            print(
                f"{case[0]} {case[1]}{hands}: {seconds:.2f} s, peak {browser.memory_mb():.0f} MB", flush=True
            )
