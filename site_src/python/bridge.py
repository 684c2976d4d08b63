"""The core's host inside Pyodide: it supplies data files and compiled kernels, and steps through requests."""

import gc
import io
import json
import sys
from collections.abc import Callable, Generator, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any
from zipimport import zipimporter

from pycore import api, data, kernels
from pycore.api import endpoints
from pycore.errors import quoted

KERNEL_FOLDER = Path(__file__).parent / "kernels"
DATA_FOLDER = Path("/data")
_REASONS = {"unloaded": data.MissingData, "absent": FileNotFoundError, "unreachable": data.Unreachable}

_jobs: dict[int, Generator[dict[str, Any], None, None]] = {}


def import_all() -> None:
    """Ahead of a snapshot. What is imported stays for good, so the collector need not look at it again."""
    for name in endpoints.ENDPOINTS:
        endpoints.handler(name)
    gc.collect()
    gc.freeze()


def install(instantiate: Callable[[str], Callable[..., float]], find: Callable[[str], Any]) -> None:
    """`instantiate` turns the path of a kernel's module into its exported function.

    `find` gives the bytes of a data file that is in a pack, or else a word for why the file is not here.
    """

    def compile_kernel(kernel: kernels.Kernel[..., Any]) -> Callable[..., Any]:
        run = instantiate(str(KERNEL_FOLDER / f"{kernel.name}.wasm"))

        def bind(*arguments: Any) -> Callable[[], Any]:
            flat: list[float] = []
            for parameter, value in zip(kernel.parameters, arguments, strict=True):
                if parameter.axes:
                    flat += (value.__array_interface__["data"][0], *value.shape)
                else:
                    flat.append(float(value))

            # The default keeps the arrays alive for as long as their addresses can be used.
            def bound(_arrays: object = arguments) -> Any:
                result = run(*flat)
                return kernel.returns(result) if kernel.returns else None

            return bound

        def call(*arguments: Any) -> Any:
            return bind(*arguments)()

        vars(call)["bind"] = bind
        return call

    kernels.use_compiler(compile_kernel)
    data.use_reader(lambda name: _read(name, find))
    sys.meta_path.append(_ChardetFinder())


class _ChardetFinder:
    """Treats chardet as a data file, which the worker fetches when a request first needs it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != "chardet":
            return None
        data.read("chardet.zip")
        return zipimporter(str(DATA_FOLDER / "chardet.zip")).find_spec(name)


def _read(name: str, find: Callable[[str], Any]) -> bytes:
    found = find(name)
    if not isinstance(found, str):
        return found.to_bytes()
    if found == "unloaded" and (DATA_FOLDER / name).is_file():
        return (DATA_FOLDER / name).read_bytes()
    raise _REASONS[found](name)


class _Blob(io.RawIOBase):
    """A file that the player chose, read a part at a time so that its size does not matter."""

    def __init__(self, name: str, source: Any) -> None:
        self._name, self._source, self._size, self._position = name, source, source.size, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise OSError("The position is before the start of the file.")
        self._position = position
        return position

    def read(self, size: int = -1, /) -> bytes:
        start = self._position
        end = self._size if size < 0 else min(start + size, self._size)
        if end <= start:
            return b""
        part = self._source.read(start, end)
        if not hasattr(part, "to_bytes"):
            raise api.InputError(
                f"{quoted(self._name)} has changed or moved since it was chosen. Choose it again."
            )
        self._position = end
        return bytes(part.to_bytes())


def start(job: int, endpoint: str, request: Any, blobs: Sequence[Any]) -> None:
    """Each of `blobs` becomes the `content` of the entry of the request's `files` in the same place.

    `request` is a Uint8Array of JSON. Pyodide would copy a string in more slowly, and through a buffer
    of four times its size.
    """
    fields = json.loads(request.to_bytes().decode())
    for index, blob in enumerate(blobs):
        file = fields["files"][index]
        file["content"] = _Blob(file["name"], blob)
    _jobs[job] = api.steps(endpoint, fields)


def advance(job: int) -> str:
    """The next step, as a word and a payload: `step JSON`, `done`, `missing NAME` or `refused JSON`."""
    try:
        return "step " + json.dumps(next(_jobs[job]), allow_nan=False, separators=(",", ":"))
    except StopIteration:
        return "done "
    except data.MissingData as missing:
        return "missing " + missing.name
    except api.InputError as error:
        return "refused " + json.dumps({"message": str(error), "field": error.field})
    except MemoryError:
        return "refused " + json.dumps({"message": "This device ran out of memory.", "field": None})


def finish(job: int) -> None:
    if job in _jobs:
        _jobs.pop(job).close()
