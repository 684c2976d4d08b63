"""The engine's accuracy against the library, as `pocketnash measure-engine` stored it."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from statistics import fmean
from typing import NamedTuple, TypedDict

from pycore import data
from pycore.errors import InputError
from pycore.postflop.engine.network import NETWORK_FILE
from pycore.postflop.library.stored import Library

ACCURACY_FILE, VERSION = "library/engine.json", 1
# Of the library's order. The engine's training deals none of either, and its model is chosen on the first.
CHOICE_FLOPS, HELD_OUT_FLOPS = slice(0, 10), slice(10, 50)
# Ways to play the flop. The library's own shows how much of each figure is only the entries' inexactness.
METHODS = {
    "engine": "The engine",
    "equity": "The same search with plain equity",
    "passive": "Always check or call",
    "exact": "The library's own strategy",
}


class SpotAccuracy(NamedTuple):
    """One method's means over a spot's flops. `pocketnash.jobs.comparison` defines the first three."""

    flops: int
    loss_pct: float
    loss_error_pct: float
    grade_agreement: float
    locked_flops: int
    locked_gain_pct: float | None  # Of the pot: what an opponent gains on a locked flop strategy.


@dataclass(frozen=True)
class Measurement:
    weights: str | None  # The network's fingerprint.
    spots: dict[str, str]  # Each spot's fingerprint.
    methods: dict[str, dict[str, SpotAccuracy]]  # By method and spot.

    def covers(self, library: Library, name: str) -> bool:
        """Whether the spot had the library's ranges and tree when it was measured."""
        return name in library.spots and self.spots.get(name) == library.spots[name].fingerprint.hex()


def current_accuracy(library: Library) -> dict[str, dict[str, SpotAccuracy]]:
    """By method and spot, without what was measured for other weights, ranges or trees."""
    stored = _current_weights(library)
    return {
        method: {
            name: spot
            for name, spot in stored.methods.get(method, {}).items()
            if stored.covers(library, name)
        }
        for method in METHODS
    }


def _current_weights(library: Library) -> Measurement:
    stored = _read_measurement(library.read)
    if stored.methods.get("engine") and stored.weights != weights_fingerprint(
        optional(library.read, NETWORK_FILE)
    ):
        return replace(stored, methods=stored.methods | {"engine": {}})
    return stored


class OverallAccuracy(TypedDict):
    """Every spot counts the same. A figure that nothing has measured is None."""

    entries: int
    mean_loss_pct: float | None
    worst_spot_loss_pct: float | None
    loss_error_pct: float | None
    grade_agreement: float | None
    locked_entries: int
    locked_gain_pct: float | None
    worst_spot_locked_gain_pct: float | None


def overall(spots: Mapping[str, SpotAccuracy]) -> OverallAccuracy:
    each = list(spots.values())
    gains = [spot.locked_gain_pct for spot in each if spot.locked_gain_pct is not None]
    return {
        "entries": sum(spot.flops for spot in each),
        "mean_loss_pct": _mean([spot.loss_pct for spot in each]),
        "worst_spot_loss_pct": max((spot.loss_pct for spot in each), default=None),
        "loss_error_pct": _mean([spot.loss_error_pct for spot in each]),
        "grade_agreement": _mean([spot.grade_agreement for spot in each]),
        "locked_entries": sum(spot.locked_flops for spot in each),
        "locked_gain_pct": _mean(gains),
        "worst_spot_locked_gain_pct": max(gains, default=None),
    }


def weights_fingerprint(network: bytes | None) -> str | None:
    return None if network is None else hashlib.sha256(network).hexdigest()[:16]


def optional(read: Callable[[str], bytes], name: str) -> bytes | None:
    try:
        return read(name)
    except FileNotFoundError:
        return None


def write_measurement(measurement: Measurement) -> bytes:
    methods = {
        method: {name: spot._asdict() for name, spot in spots.items()}
        for method, spots in measurement.methods.items()
    }
    stored = {"version": VERSION, **asdict(measurement), "methods": methods}
    return json.dumps(stored, indent=1).encode() + b"\n"


def _read_measurement(read: Callable[[str], bytes]) -> Measurement:
    if (content := optional(read, ACCURACY_FILE)) is None:
        return Measurement(None, {}, {})
    with data.reading(ACCURACY_FILE):
        stored = json.loads(content)
        if stored["version"] != VERSION:
            raise InputError(f"{ACCURACY_FILE} is in format {stored['version']}, and this reads {VERSION}.")
        methods = {
            method: {name: SpotAccuracy(**figures) for name, figures in dict(spots).items()}
            for method, spots in dict(stored["methods"]).items()
        }
        return Measurement(stored["weights"], dict(stored["spots"]), methods)


def _mean(figures: list[float]) -> float | None:
    return round(fmean(figures), 4) if figures else None
