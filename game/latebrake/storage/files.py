"""Reading within a limit and writing all or nothing, with errors that name the file."""

import os
from pathlib import Path

from latebrake.errors import BadInput


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if len(data) > max_bytes:
        raise BadInput(f"{path}: the file is larger than the limit of {max_bytes / 1e6:g} MB")
    return data


def read_text(path: Path, max_bytes: int) -> str:
    try:
        return read_bytes(path, max_bytes).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: this is not UTF-8 text; save it as UTF-8") from error


def write_atomically(path: Path, data: bytes) -> None:
    """Leave the old file or the new one, whenever the process dies. Writers of one path must take turns."""
    draft = path.with_name(f"{path.name}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def save(path: Path, data: bytes) -> None:
    """Write a file that the user asked for, making its folder."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
