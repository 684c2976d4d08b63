"""The files from which a page walks a shipped game without Python. site_src/src/core/charts/ reads them."""

import json
from pathlib import Path
from typing import Any

from pocketnash.files import cached_folder, digest, folder_digest
from pocketnash.paths import CORE, DATA
from pocketnash.site import archives
from pycore import api, data
from pycore.cards.combos import CLASS_COUNT
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.charts.shipped import solution_file

# The packages of the core that shape a walk.
_SOURCES = ("api/preflop", "preflop", "payoffs", "table", "cards", "text")


def walk_files() -> dict[str, Path]:
    """By the key of each game."""

    def fill(folder: Path) -> None:
        for key in SHIPPED:
            content = json.dumps(_walk(key), separators=(",", ":")).encode()
            (folder / key).write_bytes(archives.compressed(content, pb=0, dict_size=1 << 21))

    sources = folder_digest(DATA / "preflop", *(CORE / name for name in _SOURCES))
    tools = (Path(path).read_bytes() for path in (__file__, archives.__file__))
    folder = cached_folder("walks", digest(sources, *tools), fill, keep=10)
    return {key: folder / key for key in SHIPPED}


def _walk(key: str) -> dict[str, Any]:
    """With where each decision's figures are in the solution's file, as the site serves that."""
    walk = api.call("preflop.walk", {"game": key})
    stored = data.arrays(solution_file(key))
    served = archives.plain_zip(archives.read_zip(DATA / solution_file(key)))
    freq, ev = (served.index(stored[name].tobytes()) for name in ("freq", "ev"))
    lines = stored["lines"].tobytes().decode().replace(" ", ",").split("\n")
    wanted = {",".join(own["turn"]["line"]) for own in walk["turns"] if own["decision"]}
    places = {}
    for line, (moves, folds, pot) in zip(lines, stored["figures"][:3].T.tolist(), strict=True):
        if line in wanted:
            places[line] = freq, ev, int(folds), pot
        freq += int(moves - 1) * CLASS_COUNT
        ev += int(moves + 1 - folds) * CLASS_COUNT
    return walk | {"places": places, "highBytes": stored["ev"][0].size}
