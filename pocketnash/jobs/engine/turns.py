"""Makes the training set's exact turn solves: `python -m pocketnash.jobs.engine.turns`.

Batch n is drawn from the seed n, so the set is the same however it is split among runs and workers.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from pocketnash.errors import BuildError
from pocketnash.files import digest, write_whole
from pocketnash.jobs.engine.batch import TOGETHER, TURNS, Solves, solve_batch
from pocketnash.jobs.engine.drawing import draw
from pocketnash.jobs.engine.pots import POTS_FILE, read_pots
from pocketnash.jobs.runner import Cluster, Done, Failed, Task, run
from pocketnash.paths import CACHE, DATA
from pycore import data
from pycore.errors import InputError
from pycore.postflop.engine.network import Network
from pycore.postflop.library.stored import Library
from pycore.postflop.spot import Spot
from pycore.postflop.tree import terminal_lines

# From each of these batches on, searches use a guide: a network trained on so many of the first batches.
# Guide 0 learned from 100,799 turn solves of raised six-max pots, for chips and with the library's betting.
GUIDES = {0: 0, 461: 461}
# From this batch on, every other one is of a kind that is rare, and hard for the network.
FOCUS_FROM, FOCUS = 461, ("heavy-icm", "limped", "heavy-icm", "deep")
RESERVED = slice(0, 50)  # The library's flops on which the engine is chosen and measured.
_TURN_STEP = 5  # A batch's search runs the network on one turn card in so many, to cost less than its solves.


def cache_folder(root: Path = DATA) -> Path:
    """Other pots, or other betting, get another folder."""
    deepest = max(read_pots(root), key=lambda pot: pot.stack / pot.pot).on((0, 1, 2), None)
    lines = json.dumps([list(map(str, line)) for line in terminal_lines(deepest.tree)])
    return CACHE / "turns" / digest((root / POTS_FILE).read_bytes(), lines)


def batch_file(folder: Path, number: int) -> Path:
    return folder / f"{number:05}.npz"


def count_solves(path: Path) -> int | None:
    """None if the batch is missing or damaged."""
    try:
        with np.load(path) as stored:
            return len(stored["ratios"])
    except (OSError, EOFError, ValueError, KeyError, BadZipFile):
        return None


def make(solves: int, folder: Path, cluster: Cluster, root: Path = DATA, turns: int = TURNS) -> list[Failed]:
    """Solves the missing batches, in order, until the folder holds this many solves."""
    pots = read_pots(root)
    reserved = set(Library(lambda name: (root / name).read_bytes()).flops[RESERVED])
    counts = {int(path.stem): count_solves(path) for path in folder.glob("[0-9]*.npz")}
    held = sum(filter(None, counts.values()))

    def tasks() -> Iterator[Task[bytes]]:
        for number in range(2 * solves // (turns * TOGETHER) + 1):
            if held < solves and counts.get(number) is None:
                rng = np.random.default_rng(number)
                spot = draw(rng, pots, reserved, _focus(number))
                yield Task(str(number), partial(_batch, spot, rng, _guide(number, root), turns))

    def keep(done: Done[bytes]) -> str:
        nonlocal held
        held += len(Solves.unpack(done.result).ratios)
        write_whole(batch_file(folder, int(done.name)), done.result)
        return f"{held:,} solves in all"

    missing = -(-(solves - held) // (turns * TOGETHER))
    return run("Solving turns", tasks(), missing, cluster, keep) if missing > 0 else []


def guide_file(batches: int) -> str:
    return f"engine/training/guide-{batches}.npz"


def _focus(number: int) -> str | None:
    return FOCUS[number // 2 % len(FOCUS)] if number >= FOCUS_FROM and number % 2 else None


def _guide(number: int, root: Path) -> bytes:
    batches = max(batches for first, batches in GUIDES.items() if first <= number)
    if not (root / guide_file(batches)).is_file():
        command = f"python -m pocketnash.jobs.engine.train --batches {batches} --guide"
        raise BuildError(f"Batch {number} needs a guide. Run {command}, then this again.")
    return (root / guide_file(batches)).read_bytes()


def _batch(
    spot: Spot, rng: np.random.Generator, guide: bytes, turns: int, _: Callable[[], int | None]
) -> bytes:
    sample = slice(int(rng.integers(_TURN_STEP)), None, _TURN_STEP)
    return solve_batch(spot, partial(Network(data.unpack(guide)).leaves, sample=sample), rng, turns).pack()


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve turns for the engine. Run it again to go on.")
    parser.add_argument("--solves", type=int, default=104_000, help="Stop at this many in the cache.")
    parser.add_argument("--workers", type=int, help="Local processes; one a core by default.")
    parser.add_argument("--scheduler", help="A Dask scheduler's address, as tcp://HOST:PORT.")
    given = parser.parse_args()
    try:
        failures = make(given.solves, cache_folder(), Cluster(given.scheduler, given.workers))
    except (BuildError, InputError) as error:
        sys.exit(str(error))
    sys.exit(f"Batches that failed: {len(failures)}." if failures else 0)


if __name__ == "__main__":
    main()
