"""The `ghosts` folder: the player's own, which the game writes, and everyone else's, which it only reads."""

import itertools
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.replay.ghost import GHOST, GhostFile
from latebrake.storage.files import is_shown, stamp_of
from latebrake.storage.formats import NewerVersion
from latebrake.storage.names import numbered
from latebrake.storage.paths import user_folder
from latebrake.storage.shared_folder import MOST_FILES, Shared, shared_files
from latebrake.storage.store import Store, spare_of

SUFFIX = ".ghost"


def ghosts_folder() -> Path:
    return user_folder() / "ghosts"


def friends_folder() -> Path:
    return ghosts_folder() / "friends"


def own_ghost_store(circuit: str, ending: str, record_s: float | None) -> Store[GhostFile]:
    """Like a record, a ghost stays with its layout, which `ending` names, when the circuit's file is renamed."""
    folder = ghosts_folder()
    own = (path for path in sorted(folder.glob(f"*-{ending}{SUFFIX}")) if _is_own(path, record_s))
    free = (path for name in numbered(circuit) if not (path := folder / f"{name}-{ending}{SUFFIX}").exists())
    store = Store(next(itertools.chain(own, free)), GHOST)
    store.load()
    return store


def friends_ghost_files() -> list[Path]:
    strays = [path for path in _ghosts_in(ghosts_folder()) if not _is_own(path)]
    return sorted([*strays, *_ghosts_in(friends_folder()), *shared_files(Shared.GHOST)], key=str)


def _ghosts_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if is_shown(path.name) and path.suffix.lower() == SUFFIX]


def _is_own(path: Path, record_s: float | None = None) -> bool:
    """A friend's has the same kind of name. But the game keeps a good copy beside its own, and knows their times."""
    spare = spare_of(path)
    if not (spare_stamp := stamp_of(spare)) and record_s is None:
        return False
    return _matches(path, spare, record_s, (stamp_of(path), spare_stamp))


@lru_cache(maxsize=MOST_FILES)  # menus ask again and again
def _matches(path: Path, spare: Path, record_s: float | None, _stamps: object) -> bool:
    with suppress(OSError):
        if path.read_bytes() == spare.read_bytes():
            return True
    try:
        ghost = GHOST.read(path).ghost
    except BadInput as error:
        return spare.exists() and not isinstance(error, NewerVersion)
    return ghost is not None and ghost.lap_s == record_s
