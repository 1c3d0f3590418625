"""Keeps arrays that are slow to work out. Any of its files may be lost or damaged, and then the work is done again."""

import hashlib
import os
import platform
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

import latebrake
from latebrake.storage.paths import cache_folder, folder_of

MAX_BYTES = 200_000_000
ENDING = ".arrays"
CHECK_BYTES, PIECE_BYTES = 4, 2**16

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
    with suppress(OSError, ValueError, EOFError, BadZipFile):  # another game may be writing it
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


def _check_of(file: BinaryIO) -> bytes:
    """Of all that follows the check itself. It is read in pieces, so that a large entry is never in memory twice."""
    file.seek(CHECK_BYTES)
    check = 1
    while piece := file.read(PIECE_BYTES):
        check = zlib.crc32(piece, check)
    return check.to_bytes(CHECK_BYTES)


def _read(path: Path) -> Arrays:
    with path.open("rb") as file:
        if file.read(CHECK_BYTES) != _check_of(file):
            raise ValueError("damaged")
        with suppress(OSError):
            path.touch()  # so that what is used is dropped last
        file.seek(CHECK_BYTES)
        with np.load(file, allow_pickle=False) as stored:
            return dict(stored)


def _write(path: Path, arrays: Arrays) -> None:
    """A file that is half written fails its check, so nothing need wait for the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w+b") as file:
        file.write(bytes(CHECK_BYTES))
        np.savez(file, **arrays)  # type: ignore[arg-type]
        check = _check_of(file)
        file.seek(0)
        file.write(check)


def _drop_oldest(folder: Path) -> None:
    files = {path: path.stat() for path in folder.glob(f"*{ENDING}")}
    total = 0
    for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
        total += files[path].st_size
        if total > MAX_BYTES:
            path.unlink()
