"""Lays out the site's own files. Their addresses carry fingerprints, so two builds never mix in a cache."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pocketnash.files import cached_folder, digest, files_under
from pocketnash.paths import DATA, SITE_SRC
from pocketnash.site import archives
from pocketnash.site.bundle import bundle
from pocketnash.site.licences import licence_notices
from pocketnash.site.packs import library_packs
from pocketnash.site.runtime import core_archive, python_folder
from pocketnash.site.walks import walk_files
from pycore.postflop.engine.network import NETWORK_FILE
from pycore.preflop.charts.shipped import solution_file

# What only the build and the data jobs read, by its path under data/, stays out of the site.
_BUILD_ONLY = ("manifest.json", "pushfold/*", "realization/*", "engine/training/*")
# Like the pages' answers, the packs stay as `mkdocs serve` first found them.
_packs = cache(library_packs)


@dataclass(frozen=True)
class Assets:
    app: str  # The address of the folder that holds main.js and site.css.
    files: dict[str, Path | str | bytes]  # Each address, and the file or content that it serves.
    service_worker: str  # Its code, still without the list of files.


def _compressed_data(path: Path) -> Path:
    # The engine's measured accuracy counts only beside the very bytes that were measured.
    is_fingerprinted = path == DATA / NETWORK_FILE

    def fill(folder: Path) -> None:
        is_repacked = path.suffix == ".npz" and not is_fingerprinted
        content = archives.plain_zip(archives.read_zip(path)) if is_repacked else path.read_bytes()
        (folder / "data.pack").write_bytes(archives.compressed(content))

    key = digest(path.read_bytes(), Path(archives.__file__).read_bytes(), *[path.name] * is_fingerprinted)
    return cached_folder("data", key, fill, keep=1000) / "data.pack"


def collect() -> Assets:
    python = f"assets/python-{python_folder().name}"
    core = f"assets/core-{digest(core_archive().read_bytes())}.pack"
    # The library's folders hold thousands of entries, which go into packs.
    others = (folder for folder in sorted(DATA.iterdir()) if folder.name != "library")
    data = {
        path.relative_to(DATA).as_posix(): _compressed_data(path)
        for path in [*files_under(*others), *sorted(DATA.glob("library/*.json"))]
        if not any(path.match(pattern) for pattern in _BUILD_ONLY)
    }
    data_addresses = {name: f"assets/data/{digest(path.read_bytes())}.pack" for name, path in data.items()}
    packs = _packs()
    listed = {folder: pack.listing for folder, pack in packs.items()}
    data_addresses["chardet.zip"] = f"{python}/chardet.pack"  # Fetched when first imported, as data is.
    index = json.dumps({"python": python, "core": core, "data": data_addresses, "packs": listed})
    walks = walk_files()
    walk_addresses = {key: f"assets/data/{digest(path.read_bytes())}.pack" for key, path in walks.items()}
    games = json.dumps({key: [walk_addresses[key], data_addresses[solution_file(key)]] for key in walks})
    code = bundle()
    app = f"assets/app-{digest(code.name, index, games)}"
    return Assets(
        app,
        {
            **{path.name: path for path in files_under(SITE_SRC / "static")},
            **{f"{app}/{path.name}": path for path in files_under(code) if path.name != "sw.js"},
            **{f"{python}/{path.name}": path for path in files_under(python_folder())},
            **{data_addresses[name]: path for name, path in data.items()},
            **{pack.address: pack.path for pack in packs.values()},
            **{walk_addresses[key]: path for key, path in walks.items()},
            core: core_archive(),
            f"{app}/runtime.json": index,
            f"{app}/walks.json": games,
            "licences.txt": licence_notices(),
        },
        (code / "sw.js").read_text(encoding="utf-8"),
    )
