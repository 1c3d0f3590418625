"""The `ghosts` folder: the player's own, which the game writes, and everyone else's, which it only reads."""

import itertools
from contextlib import suppress
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.replay.ghost import GHOST, GhostFile
from latebrake.storage.formats import NewerVersion
from latebrake.storage.paths import user_folder
from latebrake.storage.shared_folder import Shared, shared_files
from latebrake.storage.store import Store

SUFFIX = ".ghost"


def ghosts_folder() -> Path:
    return user_folder() / "ghosts"


def friends_folder() -> Path:
    return ghosts_folder() / "friends"


def own_ghost_store(circuit: str, ending: str, record_s: float | None) -> Store[GhostFile]:
    """Like a record, a ghost stays with its layout, which `ending` names, when the circuit's file is renamed."""
    folder = ghosts_folder()
    names = itertools.chain([circuit], (f"{circuit}-{number}" for number in itertools.count(2)))
    own = (path for path in sorted(folder.glob(f"*-{ending}{SUFFIX}")) if _is_own(path, record_s))
    free = (path for name in names if not (path := folder / f"{name}-{ending}{SUFFIX}").exists())
    store = Store(next(itertools.chain(own, free)), GHOST)
    store.load()
    return store


def _is_own(path: Path, record_s: float | None = None) -> bool:
    """A friend's has the same kind of name. But the game keeps a good copy beside its own, and knows their times."""
    spare = Store(path, GHOST).spare
    with suppress(OSError):
        if path.read_bytes() == spare.read_bytes():
            return True
    try:
        ghost = GHOST.read(path).ghost
    except BadInput as error:
        return spare.exists() and not isinstance(error, NewerVersion)
    return ghost is not None and ghost.lap_s == record_s


def friends_ghost_files() -> list[Path]:
    strays = [path for path in ghosts_folder().glob("*") if path.suffix.lower() == SUFFIX and not _is_own(path)]
    friends = [path for path in friends_folder().glob("*") if path.suffix.lower() == SUFFIX]
    return sorted([*strays, *friends, *shared_files(Shared.GHOST)])
