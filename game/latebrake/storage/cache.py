"""Keeps arrays that are slow to work out. Any of its files may be lost or damaged, and then the work is done again."""

import hashlib
import io
import os
import platform
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import latebrake
from latebrake.storage.paths import cache_folder, folder_of

MAX_BYTES = 200_000_000
ENDING = ".arrays"
CHECK_BYTES = 4

Arrays = dict[str, NDArray[Any]]

_is_on = False


def switch_on() -> None:
    """For the game on a screen. A headless race and `import latebrake` leave no files."""
    global _is_on
    _is_on = True


def cached(kind: str, inputs: Iterable[object], work_out: Callable[[], Arrays]) -> Arrays:
    """What `work_out` returns, or returned for the same `inputs` with the same code on this machine.

    The inputs are all that it depends on, other than the code: arrays, and values whose `repr` tells them apart.
    """
    if not _is_on:
        return work_out()
    path = None
    with suppress(OSError, ValueError):
        path = cache_folder() / f"{kind}-{digest_of([_this_program(), *inputs])}{ENDING}"
        return _read(path)
    arrays = work_out()
    if path:
        with suppress(OSError):
            _write(path, arrays)
            _drop_oldest(path.parent)
    return arrays


def digest_of(inputs: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for each in inputs:
        if isinstance(each, np.ndarray):
            digest.update(f"{each.dtype}{each.shape}".encode() + each.tobytes())
        else:
            digest.update(ascii(each).encode() + b"\0")
    return digest.hexdigest()[:32]


@cache
def _this_program() -> str:
    """Changes with any edit or upgrade. The machine counts too, since maths libraries go by the processor."""
    stamps = [*_stamps(str(folder_of(latebrake)))]
    if hasattr(sys, "frozen"):  # its code is inside it
        stamps.append((sys.executable, Path(sys.executable).stat().st_mtime_ns))
    return digest_of([latebrake.VERSION, sys.version, np.__version__, platform.node(), stamps])


def _stamps(folder: str) -> Iterator[tuple[str, int]]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not entry.is_dir():
            yield entry.path, entry.stat().st_mtime_ns
        elif entry.name != "__pycache__":
            yield from _stamps(entry.path)


def _check_of(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(CHECK_BYTES)


def _read(path: Path) -> Arrays:
    with path.open("rb") as file:
        check, data = file.read(CHECK_BYTES), file.read(MAX_BYTES)
    if not data or check != _check_of(data):
        raise ValueError("damaged")
    with suppress(OSError):
        path.touch()  # so that what is used is dropped last
    with np.load(io.BytesIO(data), allow_pickle=False) as stored:
        return dict(stored)


def _write(path: Path, arrays: Arrays) -> None:
    """A file that is half written fails its check, so nothing need wait for the disk."""
    data = io.BytesIO()
    np.savez(data, **arrays)  # type: ignore[arg-type]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.writelines([_check_of(data.getbuffer()), data.getbuffer()])


def _drop_oldest(folder: Path) -> None:
    files = {path: path.stat() for path in folder.glob(f"*{ENDING}")}
    total = 0
    for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
        total += files[path].st_size
        if total > MAX_BYTES:
            path.unlink()
