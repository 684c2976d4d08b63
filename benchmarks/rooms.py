"""Real hand histories for the benchmarks: a folder that has one of its own for each of these rooms."""

from collections.abc import Iterable
from pathlib import Path

import pocketnash  # noqa: F401 - gives the core its compiler
from pycore import api
from pycore.api.request import Json

ROOMS = ("888", "ggpoker", "ipoker", "partypoker", "pokerstars", "winamax", "wpn")


def read_files(paths: Iterable[Path]) -> Json:
    files = [{"name": path.name, "content": path.read_bytes()} for path in paths]
    return api.call("hands.read", {"files": files})


def read_rooms(folder: Path) -> Json:
    return read_files(sorted(path for room in ROOMS for path in (folder / room).iterdir()))
