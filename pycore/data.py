"""The core's way to the computed tables in data/. It opens no file: the host supplies the bytes."""

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pycore.errors import InputError


class MissingData(LookupError):
    """The host does not hold this file yet. The browser fetches it, then starts the request again."""

    def __init__(self, name: str) -> None:
        super().__init__(f"the data file {name} is not loaded")
        self.name = name


class Unreachable(OSError):
    """The file is one that the host fetches on demand, and it has no network."""


_reader: Callable[[str], bytes] | None = None


def use_reader(reader: Callable[[str], bytes]) -> None:
    global _reader
    _reader = reader


def read(name: str) -> bytes:
    """The bytes of a file, named by its path under data/."""
    if _reader is None:
        raise MissingData(name)
    return _reader(name)


@contextmanager
def reading(name: str, *also: type[Exception]) -> Iterator[None]:
    """Around code that reads without checks, where damage shows as a failed lookup, or as one of `also`."""
    damage: tuple[type[Exception], ...] = (ValueError, LookupError, TypeError, *also)
    try:
        yield
    except (InputError, MissingData):
        raise
    except damage:
        raise InputError(f"{name} is damaged.") from None


def arrays(name: str) -> dict[str, NDArray[Any]]:
    return unpack(read(name))


def unpack(content: bytes) -> dict[str, NDArray[Any]]:
    with np.load(io.BytesIO(content), allow_pickle=False) as stored:
        return dict(stored)


def pack(named: Mapping[str, Any]) -> bytes:
    """Arrays as a compressed .npz file."""
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **named)
    return buffer.getvalue()
