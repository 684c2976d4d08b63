"""Packs the library for the site: one file for each spot, so that a request reveals no more than the spot.

A pack is the length of its index as four bytes, little-endian; the index, a JSON list of each file's name and
size; and then the files.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from pocketnash.files import digest
from pocketnash.paths import DATA
from pocketnash.site.offline import PACK_SUFFIX, integrity
from pycore.postflop.library.shelf import Shelf, entry_file


@dataclass(frozen=True)
class Pack:
    content: bytes

    @cached_property
    def address(self) -> str:
        """It changes with the content, so no build can be given another's pack."""
        return f"assets/library/{digest(self.content)}{PACK_SUFFIX}"

    @property
    def listing(self) -> dict[str, str | int]:
        return {"address": self.address, "bytes": len(self.content), "integrity": integrity(self.content)}


def library_packs(root: Path = DATA) -> dict[str, Pack]:
    """By the folder under data/ that each stands for. Stale and damaged entries are left out."""
    shelf = Shelf(lambda name: (root / name).read_bytes())
    packs = {}
    for spot in shelf.spots.values():
        names = [entry_file(spot, flop) for flop in shelf.survey(spot).headers]
        files = {PurePosixPath(name).name: (root / name).read_bytes() for name in names}
        index = json.dumps([[name, len(content)] for name, content in files.items()]).encode()
        packs[f"library/{spot.name}"] = Pack(
            b"".join([len(index).to_bytes(4, "little"), index, *files.values()])
        )
    return packs
