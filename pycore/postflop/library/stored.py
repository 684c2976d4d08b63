"""The library as it is stored: its spots, its order of flops, and whichever entries are solved."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pycore import data
from pycore.arrays import Floats
from pycore.cards.deck import Card, format_cards, parse_cards
from pycore.errors import InputError, quoted
from pycore.postflop.library.entry import DamagedEntry, Entry, Header, StaleEntry, read_header
from pycore.postflop.library.flops import Flop, canonical, weights
from pycore.postflop.library.spots import LibrarySpot, read_spots

SPOTS_FILE, FLOPS_FILE = "library/spots.json", "library/flops.json"


def entry_file(spot: LibrarySpot, flop: Sequence[Card]) -> str:
    return f"library/{spot.name}/{format_cards(canonical(flop)[0])}.flop"


def write_flops(flops: Sequence[Flop]) -> bytes:
    """Each flop in order, with its weight."""
    shares = {
        format_cards(flop): round(share, 7)
        for flop, share in zip(flops, weights(flops).tolist(), strict=True)
    }
    return json.dumps({"flops": shares}, indent=1).encode() + b"\n"


@dataclass
class Survey:
    """What one spot's files hold, in the library's order."""

    headers: dict[Flop, Header] = field(default_factory=dict)  # Of the entries that can be used.
    sizes: list[int] = field(default_factory=list)  # Theirs, in bytes.
    stale: int = 0
    damaged: int = 0


class Library:
    """`read` gives a file by its path under data/, and raises FileNotFoundError if there is none."""

    def __init__(self, read: Callable[[str], bytes] = data.read) -> None:
        self.read = read

    @cached_property
    def spots(self) -> dict[str, LibrarySpot]:
        with data.reading(SPOTS_FILE):
            return read_spots(self.read(SPOTS_FILE))

    @cached_property
    def flops(self) -> list[Flop]:
        """In the order of solving."""
        return list(self._shares)

    @cached_property
    def _shares(self) -> dict[Flop, float]:
        with data.reading(FLOPS_FILE):
            stored = json.loads(self.read(FLOPS_FILE))["flops"]
            return {canonical(parse_cards(text))[0]: share for text, share in stored.items()}

    def weights(self, flops: Sequence[Flop]) -> Floats:
        """As `flops.weights`, which is slow in a browser. Those of the whole library are stored."""
        return np.array(list(self._shares.values())) if list(flops) == list(self._shares) else weights(flops)

    def spot(self, name: str) -> LibrarySpot:
        if name not in self.spots:
            raise InputError(
                f"There is no spot {quoted(name)}. The spots are {', '.join(self.spots)}.", "spot"
            )
        return self.spots[name]

    def holds(self, name: str, flop: Sequence[Card]) -> bool:
        return self._content(self.spot(name), flop) is not None

    def lookup(self, name: str, flop: Sequence[Card]) -> Entry | None:
        """In any order and under any naming of suits. None if it is not solved; a bad entry raises."""
        spot = self.spot(name)
        content = self._content(spot, flop)
        return None if content is None else Entry(content, spot, flop)

    def survey(self, spot: LibrarySpot) -> Survey:
        survey = Survey()
        for flop in self.flops:
            if (content := self._content(spot, flop)) is None:
                continue
            try:
                survey.headers[flop] = read_header(content, spot, flop)
                survey.sizes.append(len(content))
            except StaleEntry:
                survey.stale += 1
            except DamagedEntry:
                survey.damaged += 1
        return survey

    def _content(self, spot: LibrarySpot, flop: Sequence[Card]) -> bytes | None:
        try:
            return self.read(entry_file(spot, flop))
        except FileNotFoundError:
            return None
