"""The one folder that people drop circuits, ghosts and replays into. What they put there is only ever read."""

import os
from contextlib import suppress
from enum import Enum
from itertools import count, islice
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.storage.files import save
from latebrake.storage.paths import user_folder

MOST_FILES, MOST_FOLDERS = 2000, 200  # that are looked at, whatever was unpacked there
LITTER = ("desktop.ini", "thumbs.db", "__macosx")  # that systems leave in folders
HEAD_BYTES = 200


class Shared(Enum):
    """Each with the mark that its files begin with."""

    REPLAY = b"LATEBRAKE REPLAY "
    GHOST = b'"latebrake-ghost"'
    OTHER = b""


def shared_folder() -> Path:
    return user_folder() / "shared"


def outgoing_folder() -> Path:
    """Copies of the player's own things, which would only be listed twice."""
    return shared_folder() / "to send"


def shared_files(kind: Shared) -> list[Path]:
    """Those in folders within it too, as an unpacked archive leaves them."""
    files: list[Path] = []
    for folder, inner, names in islice(os.walk(shared_folder()), MOST_FOLDERS):
        inner[:] = sorted(name for name in inner if _is_shown(name) and Path(folder, name) != outgoing_folder())
        files += [Path(folder, name) for name in sorted(filter(_is_shown, names), key=str.lower)]
    return [path for path in files[:MOST_FILES] if os.path.isfile(path) and _kind_of(path) is kind]  # noqa: PTH113 - it never raises


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in LITTER


def _kind_of(path: Path) -> Shared:
    """By its content, since mail and chat programs change endings; a damaged one by its ending."""
    with suppress(OSError), path.open("rb") as file:
        head = file.read(HEAD_BYTES)
        if marked := next((kind for kind in Shared if kind.value and kind.value in head), None):
            return marked
    return {".replay": Shared.REPLAY, ".ghost": Shared.GHOST}.get(path.suffix.lower(), Shared.OTHER)


def put_out(stem: str, ending: str, data: bytes) -> Path:
    """Write a copy to send, and replace no other file."""
    for number in count(1):
        path = outgoing_folder() / f"{stem}{f'-{number}' * (number > 1)}{ending}"
        try:
            if not os.path.lexists(path):
                save(path, data)
            elif not (path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data):
                continue
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from error
        break
    return path
