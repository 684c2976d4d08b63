"""The npm packages that the site bundles, installed once in the cache."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

from pocketnash.errors import BuildError
from pocketnash.files import cached_folder, digest
from pocketnash.paths import SITE_SRC


def run(step: str, *command: str | Path, cwd: Path | None = None) -> None:
    program = shutil.which(command[0])  # On Windows this finds npm.cmd.
    if program is None:
        raise BuildError(f"{step} needs {command[0]}, which is not on PATH. Install Node.js 20 or newer.")
    result = subprocess.run(
        [program, *command[1:]], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        raise BuildError(f"{step} failed:\n{result.stderr.strip() or result.stdout.strip()}")


@cache
def node_modules() -> Path:
    def install(folder: Path) -> None:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(SITE_SRC / name, folder)
        run("Installing the browser libraries", "npm", "ci", "--omit=dev", "--ignore-scripts", cwd=folder)

    key = digest((SITE_SRC / "package-lock.json").read_bytes())
    return cached_folder("node", key, install, keep=4) / "node_modules"


def run_esbuild(*arguments: str | Path, cwd: Path | None = None) -> None:
    # What npm puts in .bin is a link on Unix and a batch file on Windows.
    program = node_modules() / "esbuild" / "bin" / "esbuild"
    run("Bundling the browser code", "node", program, *arguments, cwd=cwd)
