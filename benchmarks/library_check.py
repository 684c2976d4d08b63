"""Solves entries of the library again from nothing, as the `solve` command does, and compares the EVs.

A strategy pair's EV is within the larger of its two gains of the game's value. So two solves of one game must
agree within the sum of those. It exits 1 if an entry does not.
"""

import argparse
import sys
from dataclasses import dataclass
from random import Random
from statistics import mean

import pocketnash  # noqa: F401
from benchmarks.record import Rows, record
from pycore import api
from pycore.api.request import Json
from pycore.api.solver.spot_fields import read_spot
from pycore.cards.deck import format_cards
from pycore.postflop.library.entry import Header
from pycore.postflop.library.flops import Flop
from pycore.postflop.library.solving import MOST_GAIN
from pycore.postflop.library.spots import LibrarySpot
from pycore.postflop.library.stored import Library
from pycore.postflop.tree import PLAYER_NAMES, terminal_lines


@dataclass(frozen=True)
class Agreement:
    """In percent of the pot. The two ranges' EVs sum to the pot, so one difference is that of both."""

    name: str
    stored: float  # The EV of the range out of position.
    again: float
    allowed: float

    @property
    def difference(self) -> float:
        return abs(self.again - self.stored)

    def __str__(self) -> str:
        return (
            f"{self.name}: OOP {self.stored:.3f}% stored and {self.again:.3f}% again, "
            f"IP {100 - self.stored:.3f}% and {100 - self.again:.3f}%; "
            f"apart by {self.difference:.3f}, allowed {self.allowed:.3f}"
        )


def spot_fields(spot: LibrarySpot, flop: Flop) -> Json:
    """No list of sizes gives the library's tree, so this names its every line."""
    lines = [" ".join(map(str, line)) for line in terminal_lines(spot.tree)]
    fields = {"board": format_cards(flop), "pot": spot.pot, "stack": spot.stack, "chip": spot.menu.chip}
    fields |= dict(zip(PLAYER_NAMES, spot.ranges, strict=True)) | {"bets": {}, "lines": lines}
    if [" ".join(map(str, line)) for line in terminal_lines(read_spot(fields).tree)] != lines:
        raise RuntimeError(f"`solve` builds another tree for {spot.name}")
    return fields


def solve_again(spot: LibrarySpot, header: Header, **options: float) -> Agreement:
    answer = api.call("solver.solve", {"spot": spot_fields(spot, header.flop), **options})
    # The stored EV is that of the strategy before it was packed.
    gain = max(header.accuracy.oop_gain_unpacked, header.accuracy.ip_gain_unpacked)
    return Agreement(
        f"{spot.name} {format_cards(header.flop)}",
        100 * header.overview.ev,
        100 * answer["ev"]["oop"] / spot.pot,
        gain + max(answer["gain_pct"].values()),
    )


def summary(found: list[Agreement]) -> Rows:
    worst = max(found, key=lambda each: each.difference)
    apart, allowed = mean(each.difference for each in found), mean(each.allowed for each in found)
    yield f"Mean of {len(found)}", {"Apart, % of the pot": apart, "Allowed": allowed}
    yield f"Worst: {worst.name}", {"Apart, % of the pot": worst.difference, "Allowed": worst.allowed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--after", type=int, default=67, help="leave out so many of the first flops")
    parser.add_argument("--spot", action="append", help="only this spot; may be repeated")
    parser.add_argument("--target", type=float, default=MOST_GAIN, help="in percent of the pot")
    parser.add_argument("--memory", type=int, default=4000, help="in MB")
    parser.add_argument("--threads", type=int, default=1)
    options, library = parser.parse_args(), Library()
    later = set(library.flops[options.after :])
    entries = [
        (spot, header)
        for spot in map(library.spot, options.spot or library.spots)
        for flop, header in library.survey(spot).headers.items()
        if flop in later
    ]
    drawn = Random(options.seed).sample(entries, min(options.count, len(entries)))
    print(f"{len(drawn)} of the {len(entries)} entries after flop {options.after}, in percent of the pot")
    settings = {"target": options.target, "memory_mb": options.memory, "threads": options.threads}
    found = []
    for spot, header in drawn:
        found.append(solve_again(spot, header, **settings))
        print(found[-1], flush=True)
    if found:
        record("library-check", "Entries", summary(found), keep=not sys.argv[1:])
    if outside := [each.name for each in found if each.difference > each.allowed]:
        sys.exit(f"Outside the two solves' errors: {', '.join(outside)}")


if __name__ == "__main__":
    main()
