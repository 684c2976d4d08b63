"""Bundles the browser code and the styles with esbuild."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from pocketnash.files import cached_folder, digest, folder_digest
from pocketnash.paths import SITE_SRC
from pocketnash.site import constants
from pocketnash.site.browsers import REQUIREMENT, TARGETS
from pocketnash.site.node import node_modules, run_esbuild

SCRIPTS = "scripts.json"  # For `main` and each tool's element: its file, then all that that imports.
_OPTIONS = (
    "--bundle",
    "--minify",
    f"--target={TARGETS}",
    '--define:process.env.NODE_ENV="production"',
    f"--define:BROWSER_REQUIREMENT={json.dumps(REQUIREMENT)}",
)


def bundle() -> Path:
    """A folder with main.js and its chunks, the workers, site.css and sw.js (without its list of files)."""
    key = digest(
        folder_digest(SITE_SRC / "src", SITE_SRC / "styles"),
        node_modules().parent.name,
        (SITE_SRC / "tsconfig.json").read_bytes(),
        Path(__file__).read_bytes(),
        constants.constants(),
        *_OPTIONS,
    )
    return cached_folder("bundle", key, _build, keep=30)


def _scripts(outputs: dict[str, Any]) -> dict[str, list[str]]:
    def needs(output: str) -> list[str]:
        imported = (own["path"] for own in outputs[output]["imports"] if own["kind"] == "import-statement")
        return [Path(output).name, *(name for path in imported for name in needs(path))]

    entries = {Path(own["entryPoint"]).stem: output for output, own in outputs.items() if "entryPoint" in own}
    return {
        name: list(dict.fromkeys(needs(output)))
        for name, output in entries.items()
        if name == "main" or name.startswith("pn-")
    }


def _build(out: Path) -> None:
    # Chunk names depend on relative paths, so every build runs at the same place beside node_modules.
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

        pages = ("main=src/main.ts", "early=src/early.ts", "site=site.css")
        esbuild(*pages, "--format=esm", "--splitting", "--metafile=meta.json")
        outputs = json.loads((work / "meta.json").read_bytes())["outputs"]
        (out / SCRIPTS).write_text(json.dumps(_scripts(outputs)))
        esbuild("worker=src/worker/python.ts", "warm=src/worker/warm.ts", "--format=esm")
        esbuild("sw=src/worker/offline.ts", "--format=iife")
