"""The sizes of the library's packs, the wheel and the built site."""

import gzip
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.browser import built_site
from benchmarks.record import Row, Rows, record
from pocketnash.files import files_under
from pocketnash.paths import PROJECT
from pocketnash.site.offline import offline_files
from pocketnash.site.packs import library_packs

# GitHub Pages publishes no larger site, and GitHub takes no larger file into a branch.
MOST_SITE_BYTES, MOST_FILE_BYTES = 1_000_000_000, 100_000_000
MOST_OFFLINE_BYTES = 25_000_000  # With gzip, as a host sends them.


def gzipped_bytes(files: list[Path]) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files)


def total_bytes(files: list[Path]) -> int:
    return sum(path.stat().st_size for path in files)


def wheel_bytes() -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
        subprocess.run(command, cwd=PROJECT, check=True, capture_output=True)
        return total_bytes(files_under(Path(folder)))


def sizes() -> Rows:
    def row(name: str, size: int) -> Row:
        return name, {"MB": size / 1e6}

    packs = [pack.path.stat().st_size for pack in library_packs().values()]
    yield row("The smallest pack", min(packs))
    yield row("The largest pack", max(packs))
    yield row("All packs", sum(packs))
    yield row("The wheel", wheel_bytes())
    with built_site() as site:
        offline = offline_files(site)
        yield row("The built site", total_bytes(files_under(site)))
        yield row("The offline set", total_bytes(offline))
        yield row("The offline set with gzip", gzipped_bytes(offline))


if __name__ == "__main__":
    record("sizes", "Size", sizes())
