"""The one folder that people drop circuits, ghosts and replays into. What they put there is only ever read."""

import os
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import islice
from pathlib import Path

from latebrake.storage.files import Stamp, is_shown, naming, save, stamp_of
from latebrake.storage.names import numbered
from latebrake.storage.paths import user_folder

MOST_FILES, MOST_FOLDERS = 2000, 200  # that are looked at, whatever was unpacked there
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
    files: list[str] = []
    for folder, inner, names in islice(os.walk(shared_folder()), MOST_FOLDERS):
        inner[:] = sorted(name for name in inner if is_shown(name) and Path(folder, name) != outgoing_folder())
        files += [folder + os.sep + name for name in sorted(filter(is_shown, names), key=str.lower)]
    found = (_identified(file, stamp) for file in files[:MOST_FILES] if (stamp := stamp_of(file)))
    return [path for path, its_kind in found if its_kind is kind]


@lru_cache(maxsize=MOST_FILES)  # the library looks every second
def _identified(file: str, _stamp: Stamp) -> tuple[Path, Shared]:
    """By its content, since mail and chat programs change endings; a damaged one by its ending."""
    path = Path(file)
    with suppress(OSError), path.open("rb") as opened:
        head = opened.read(HEAD_BYTES)
        if marked := next((kind for kind in Shared if kind.value and kind.value in head), None):
            return path, marked
    return path, {".replay": Shared.REPLAY, ".ghost": Shared.GHOST}.get(path.suffix.lower(), Shared.OTHER)


def put_out(stem: str, ending: str, data: bytes) -> Path:
    """Write a copy to send, and replace no other file."""
    paths = (outgoing_folder() / (name + ending) for name in numbered(stem))
    path = next(path for path in paths if not os.path.lexists(path) or _holds(path, data))
    if not os.path.lexists(path):
        save(path, data)
    return path


def _holds(path: Path, data: bytes) -> bool:
    with naming(path):
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
