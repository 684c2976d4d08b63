"""What the browser's worker loads: Pyodide, NumPy, chardet, and the core with its kernels."""

import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from zipfile import ZipFile

from pocketnash.files import cached_folder, digest, files_under, folder_digest
from pocketnash.kernels.sources import all_kernels, compiler_fingerprint
from pocketnash.kernels.wasm import compile_wasm
from pocketnash.paths import CORE, SITE_SRC
from pocketnash.site import archives
from pocketnash.site.archives import Archive, compressed, joined, plain_zip, read_zip
from pocketnash.site.node import node_modules, run, run_esbuild
from pycore.hands.files import CODE_PAGES

_PYTHON = SITE_SRC / "python"
_SCRIPTS = SITE_SRC / "scripts"
_SNAPSHOT_CODE = [SITE_SRC / "src" / "worker" / name for name in ("archives.ts", "snapshot.ts")]
_TRIM_CHARDET = _PYTHON / "trim_chardet.py"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_WASM_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
# Those of histories, of the names in zip files, and those that chardet looks up whatever it is asked.
_CODECS = (*CODE_PAGES, "cp437", "cp037", "euc_kr", "shift_jis")
_UNUSED_LIBRARY = re.compile(
    r"(_pyio|_pyrepl|bdb|cProfile|cmd|compileall|configparser|dbm|doctest|email|filecmp|fileinput|ftplib|"
    r"http|imaplib|logging/config|logging/handlers|mailbox|modulefinder|multiprocessing|optparse|pdb|"
    r"pickletools|plistlib|poplib|profile|pstats|pyclbr|pydoc|smtplib|socketserver|sqlite3|tabnanny|trace|"
    r"unittest|wave|wsgiref|xml|xmlrpc|zipapp|"
    r"_pydatetime|_pydecimal|argparse|concurrent/futures/(process|interpreter)|concurrent/interpreters|"
    r"gettext|tarfile|urllib/(request|robotparser))[./]"
    rf"|encodings/(?!__init__|aliases|ascii|idna|latin_1|punycode|utf_|.*escape|{'|'.join(_CODECS)})"
)
_UNUSED_NUMPY = re.compile(
    r"/tests/|_tests\.|^numpy/(f2py|testing|fft|doc|distutils|_pyinstaller|random|_core/include)/"
    r"|^numpy/(conftest|core/|ctypeslib/|linalg/lapack_lite|matlib)"
)


@cache
def wheel(package: str) -> Path:
    def download(folder: Path) -> None:
        pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:")
        run(f"Downloading {package} for the browser", *pip, *_WASM_PLATFORM, "-r", pinned, "-d", folder)

    pinned = _PYTHON / f"{package}-wasm.txt"
    return next(cached_folder(package, digest(pinned.read_bytes()), download, keep=4).glob("*.whl"))


@cache
def python_folder() -> Path:
    """Pyodide's own files, the libraries as bytecode, and the memory of a Python that has imported NumPy."""

    def fill(folder: Path) -> None:
        pyodide = node_modules() / "pyodide"
        for name in _PYODIDE_FILES:
            shutil.copy(pyodide / name, folder)
        library = read_zip(pyodide / "python_stdlib.zip")
        library = {name: source for name, source in library.items() if not _UNUSED_LIBRARY.match(name)}
        (folder / "python_stdlib.zip").write_bytes(plain_zip(_precompiled(library)))
        numpy = {
            name: content
            for name, content in read_zip(wheel("numpy")).items()
            if name.endswith((".py", ".so")) and not _UNUSED_NUMPY.search(name)
        }
        (folder / "numpy.bin").write_bytes(joined(_precompiled(numpy)))
        _snapshot(folder)
        contents = {
            "memory.pack": _taken(folder / "memory.bin"),
            "stdlib.pack": _taken(folder / "python_stdlib.zip"),
            "numpy.pack": _taken(folder / "numpy.bin"),
            "chardet.pack": plain_zip(_precompiled(_chardet())),
        }
        with ThreadPoolExecutor() as threads:
            for name, pack in zip(contents, threads.map(compressed, contents.values()), strict=True):
                (folder / name).write_bytes(pack)

    libraries = (wheel("numpy").name, wheel("chardet").name, _TRIM_CHARDET.read_bytes(), *CODE_PAGES)
    shared = (path.read_bytes() for path in _SNAPSHOT_CODE)
    return cached_folder("python", digest(_tools_key(), *libraries, *shared), fill, keep=4)


def _snapshot(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as work:
        script = Path(work, "snapshot.mjs")
        run_esbuild(
            _SCRIPTS / script.name, "--bundle", "--platform=node", "--format=esm", f"--outfile={script}"
        )
        run("Starting Python for the browser", "node", script, folder)


def _taken(path: Path) -> bytes:
    content = path.read_bytes()
    path.unlink()
    return content


def _chardet() -> Archive:
    """Without the models of encodings that are not read, which are most of its size."""
    with tempfile.TemporaryDirectory() as folder, ZipFile(wheel("chardet")) as archive:
        archive.extractall(folder)
        script = shutil.copy(_TRIM_CHARDET, folder)
        run("Trimming chardet for the browser", sys.executable, script, *CODE_PAGES)
        kept = [path for path in files_under(Path(folder, "chardet")) if path.suffix in (".py", ".bin")]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in kept}


@cache
def core_archive() -> Path:
    """The core as it was when this process started."""

    def fill(folder: Path) -> None:
        sources = [path for path in files_under(CORE) if path.suffix == ".py"]
        files = {path.relative_to(CORE.parent).as_posix(): path.read_bytes() for path in sources}
        files["bridge.py"] = (_PYTHON / "bridge.py").read_bytes()
        files |= {f"kernels/{name}.wasm": module for name, module in compile_wasm(*all_kernels()).items()}
        (folder / "core.pack").write_bytes(compressed(joined(_precompiled(files))))

    sources = digest(folder_digest(CORE, _PYTHON), compiler_fingerprint())
    return cached_folder("core", digest(_tools_key(), sources), fill, keep=30) / "core.pack"


def _tools_key() -> str:
    tools = (
        Path(__file__),
        Path(archives.__file__),
        _PYTHON / "precompile.py",
        node_modules() / "pyodide" / "package.json",
    )
    return digest(folder_digest(_SCRIPTS), *(path.read_bytes() for path in tools))


def _precompiled(files: Archive) -> Archive:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "files.zip")
        archive.write_bytes(plain_zip(files))
        script = _SCRIPTS / "precompile.mjs"
        run("Compiling Python for the browser", "node", script, node_modules() / "pyodide", folder)
        return read_zip(archive)
