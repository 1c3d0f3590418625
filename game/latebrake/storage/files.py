"""Reading within a limit and writing all or nothing, with errors that name the file."""

import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from latebrake.errors import BadInput

# Left to guess among all code pages, the library takes Spanish for Polish and some UTF-8 for Korean.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
HEAD_BYTES = 8192
LITTER = ("desktop.ini", "thumbs.db", "__macosx")  # that systems leave in folders

Stamp = tuple[int, int, int]  # it changes when the file does


class OutputKind(NamedTuple):
    """Something that the game writes where a user says."""

    name: str
    mark: bytes  # a pattern that the head of every such file matches


PICTURE = OutputKind("a picture", rb"\x89PNG|\xff\xd8\xff")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn the system's refusal into a message that names this file."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error


def stamp_of(path: str | Path) -> Stamp | None:
    """None for anything but a plain file."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG((status := os.stat(path)).st_mode):  # noqa: PTH116 - a folder's worth of Paths is slow to make
            return status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return None


def read_bytes(path: Path, max_bytes: int) -> bytes:
    with naming(path):
        try:
            with path.open("rb") as file:
                data = file.read(max_bytes + 1)
        except ValueError as error:
            raise BadInput(f"{str(path)!r:.80} cannot be the name of a file") from error
    if len(data) > max_bytes:
        raise BadInput(f"{path}: the file is larger than the limit of {max_bytes / 1e6:g} MB")
    return data


def read_text(path: Path, max_bytes: int) -> str:
    """A file that a person saved, in whatever encoding their program chose."""
    return as_text(read_bytes(path, max_bytes), path)


def as_text(data: bytes, path: Path) -> str:
    from charset_normalizer import from_bytes  # slow to import, and the game's own files do not need it

    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    # It ranks them by how usual the words look, which rare Chinese loses. Valid UTF-8 is never an accident.
    text = str(min(readings, key=lambda reading: reading.encoding != "utf_8" or "\0" in str(reading)))
    if "\0" in text:
        raise BadInput(f"{path}: this is not a text file; export it from its program as text or CSV")
    return text


def printable(name: str) -> str:
    """A file's name as text that can be stored and drawn, though its bytes may be in no known encoding."""
    return re.sub("[\\ud800-\\udfff]", "_", name)


def is_shown(name: str) -> bool:
    """Whether a person put this in its folder: macOS leaves a `._lap.toml` beside each file that it copies."""
    return not name.startswith(".") and name.lower() not in LITTER


def real_path(path: Path) -> Path:
    """Where a chain of links leads, whether or not a file is there."""
    return Path(os.path.realpath(path))


def write_atomically(path: Path, data: bytes) -> None:
    """Leave the old file or the new one, whenever the process dies. A link stays, and its target is written."""
    path = real_path(path)
    draft = path.with_name(f".latebrake-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, and some file systems have no modes
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def require_replaceable(path: Path, kind: OutputKind) -> None:
    """A slip on the command line must not cost a file: an output replaces only one of its own kind."""
    with naming(path):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(HEAD_BYTES)
            if head and not re.match(kind.mark, head, re.DOTALL):
                raise BadInput(f"{path}: this file is not {kind.name}, so it is not replaced; choose another name")


def save(path: Path, data: bytes, kind: OutputKind | None = None) -> None:
    """Write a file that the user asked for, making its folder."""
    if kind:
        require_replaceable(path, kind)
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device is written to, and never replaced
        else:
            write_atomically(path, data)
