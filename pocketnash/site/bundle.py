"""Bundles the browser code and the styles with esbuild."""

import json
import shutil
import tempfile
from pathlib import Path

from pocketnash.files import cached_folder, digest, folder_digest
from pocketnash.paths import SITE_SRC
from pocketnash.site import constants
from pocketnash.site.browsers import REQUIREMENT, TARGETS
from pocketnash.site.node import node_modules, run_esbuild

_OPTIONS = (
    "--bundle",
    "--minify",
    f"--target={TARGETS}",
    '--define:process.env.NODE_ENV="production"',
    f"--define:BROWSER_REQUIREMENT={json.dumps(REQUIREMENT)}",
)


def bundle() -> Path:
    """A folder with main.js, the workers, site.css and sw.js (without its list of files)."""
    key = digest(
        folder_digest(SITE_SRC / "src", SITE_SRC / "styles"),
        node_modules().parent.name,
        (SITE_SRC / "tsconfig.json").read_bytes(),
        Path(__file__).read_bytes(),
        constants.constants(),
        *_OPTIONS,
    )
    return cached_folder("bundle", key, _build, keep=30)


def _build(out: Path) -> None:
    # Beside node_modules, where esbuild looks for the libraries.
    with tempfile.TemporaryDirectory(dir=node_modules().parent) as name:
        work = Path(name)
        for folder in ("src", "styles"):
            shutil.copytree(SITE_SRC / folder, work / folder)
        shutil.copy(SITE_SRC / "tsconfig.json", work)
        (work / constants.PATH).write_text(constants.constants(), encoding="utf-8")
        # The shared styles come first, so that a feature's own can override them.
        sheets = [
            sheet
            for pattern in ("styles/*.css", "src/features/*/*.css")
            for sheet in sorted(work.glob(pattern), key=lambda path: path.name)
        ]
        imports = (f'@import "./{sheet.relative_to(work).as_posix()}";' for sheet in sheets)
        (work / "site.css").write_text("\n".join(imports), encoding="utf-8")

        def esbuild(*arguments: str) -> None:
            run_esbuild(*arguments, *_OPTIONS, f"--outdir={out}", cwd=work)

        # Not split: the tools would share dozens of chunks, and each request holds up a page, even offline.
        esbuild("main=src/main.ts", "site=site.css", "--format=esm")
        esbuild("worker=src/worker/python.ts", "warm=src/worker/warm.ts", "--format=esm")
        esbuild("sw=src/worker/offline.ts", "--format=iife")
