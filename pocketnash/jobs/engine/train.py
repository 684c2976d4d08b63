"""Trains the value network on the cached turn solves: `python -m pocketnash.jobs.engine.train`."""

import argparse
import io
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from pocketnash.errors import BuildError
from pocketnash.files import digest, write_whole
from pocketnash.jobs.engine.batch import Solves
from pocketnash.jobs.engine.examples import Examples, by_board, examples, join, targets
from pocketnash.jobs.engine.turns import cache_folder, count_solves, guide_file
from pocketnash.jobs.manifest import code_fingerprint, store
from pocketnash.paths import DATA
from pycore import data
from pycore.postflop.engine import features, groups
from pycore.postflop.engine.groups import Turn
from pycore.postflop.engine.network import NETWORK_FILE, VERSION, Appraiser, Network, deal_chances

COMMAND = "python -m pocketnash.jobs.engine.train"
HELD_OUT = range(24, 1000, 25)  # The batches that are kept out of training.
EPOCHS = 30
RATIO_BANDS = (0, 1, 3, 8)  # Where each band of stack-to-pot ratios starts.


def train(
    folder: Path,
    name: str,
    epochs: int,
    batches: int | None = None,
    start: int | None = None,
    root: Path = DATA,
) -> dict[str, Any]:
    """Trains on the first `batches`, or all, and stores data/`name`. Gives what its manifest records.

    It starts afresh, or from the guide that was trained on the first `start` batches.
    """
    if start is not None and not (root / guide_file(start)).is_file():
        raise BuildError(f"There is no data/{guide_file(start)} to start from.")
    paths = {int(path.stem): path for path in sorted(folder.glob("[0-9]*.npz")) if count_solves(path)}
    numbers = [number for number in paths if batches is None or number < batches]
    held_out = [number for number in numbers if number in HELD_OUT]
    if not held_out:
        raise BuildError(
            f"Training needs {HELD_OUT[0] + 1} batches. Run python -m pocketnash.jobs.engine.turns."
        )
    try:
        from pocketnash.jobs.engine.model import fit
    except ImportError:
        raise BuildError("Training needs torch: pip install 'pocketnash[train]'.") from None

    training = join([_examples(paths[number]) for number in numbers if number not in held_out])
    first = data.unpack((root / guide_file(start)).read_bytes()) if start is not None else None
    model = fit(
        training, epochs, lambda epoch, loss: print(f"Epoch {epoch}: loss {loss:.2f}", flush=True), first
    )
    stored = model.export() | {"version": np.array(VERSION), "turn_solves": np.array(len(training.ratios))}
    errors = measure(Network(stored), (Solves.unpack(paths[number].read_bytes()) for number in held_out))
    inputs = {
        "set": folder.name,
        "batches": max(numbers) + 1,
        "missing_batches": sorted(set(range(max(numbers))) - set(numbers)),
        "epochs": epochs,
        "turn_solves": len(training.ratios),
        "mean_exploitability_pct": round(float(training.exploitabilities.mean()), 3),
        "worst_exploitability_pct": round(float(training.exploitabilities.max()), 4),
        "held_out": errors,
    }
    command = f"{COMMAND} --batches {inputs['batches']} --epochs {epochs}" + f" --start {start}" * (
        start is not None
    )
    store(name, data.pack(stored), command + " --guide" * (name != NETWORK_FILE), inputs, root)
    return inputs


def _examples(path: Path) -> Examples:
    """A batch's examples are kept beside it, until it or the code that makes them changes."""
    content = path.read_bytes()
    kept = path.parent / f"examples-{_examples_version()}" / f"{digest(content)}.npz"
    if not kept.is_file():
        buffer = io.BytesIO()
        np.savez(buffer, **examples(Solves.unpack(content))._asdict())
        write_whole(kept, buffer.getvalue())
    return Examples(**data.unpack(kept.read_bytes()))


@cache
def _examples_version() -> str:
    return code_fingerprint(features, groups, sys.modules[examples.__module__])


def measure(network: Network, batches: Iterable[Solves]) -> list[dict[str, float]]:
    """By band of ratios: a combo's mean absolute error in percent of the pot, as the ranges deal it."""
    rows = []
    for solves in (solves for batch in batches for solves in by_board(batch)):
        ranges, known, exact = solves.ranges.astype(np.float64), ~np.isnan(solves.values), targets(solves)
        turn = Turn(tuple(solves.boards[0].tolist()))
        found = Appraiser([turn], ranges.max(axis=0) > 0, network.weights).corrections(
            ranges, solves.prospects
        )
        errors = 50 * (np.abs([found - exact, exact]) * deal_chances(ranges) * known).sum(axis=(2, 3))
        rows.append(np.column_stack([solves.ratios, *errors]))
    table = np.concatenate(rows)
    bands = np.digitize(table[:, 0], RATIO_BANDS) - 1
    return [
        {
            "from_ratio": RATIO_BANDS[band],
            "solves": int((bands == band).sum()),
            "network_error_pct": round(float(table[bands == band, 1].mean()), 2),
            "equity_error_pct": round(float(table[bands == band, 2].mean()), 2),
        }
        for band in np.unique(bands)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the engine's network on the cached turn solves.")
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--batches", type=int, help="Use only the batches before this one.")
    parser.add_argument(
        "--guide", action="store_true", help="Store it as a checkpoint, and not as the network."
    )
    parser.add_argument("--start", type=int, help="Go on from the guide of so many batches.")
    given = parser.parse_args()
    if given.epochs < 1:
        parser.error("--epochs must be 1 or more")
    if given.guide and not given.batches:
        parser.error("--guide needs --batches")
    name = guide_file(given.batches) if given.guide else NETWORK_FILE
    try:
        inputs = train(cache_folder(), name, given.epochs, given.batches, given.start)
    except BuildError as error:
        sys.exit(str(error))
    print(f"Wrote data/{name}, from {inputs['turn_solves']:,} turn solves.")
    for band in inputs["held_out"]:
        print(
            "Held out, ratios from {from_ratio}: {network_error_pct}% of the pot, "
            "against {equity_error_pct}% for plain equity ({solves} solves).".format(**band)
        )


if __name__ == "__main__":
    main()
