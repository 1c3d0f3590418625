"""A saved value that survives crashes, full disks, damage, newer versions and a second game.

    store = Store(user_folder() / "settings.json", Format("settings", Settings))
    settings = store.load()
    settings = store.update(lambda old: replace(old, vsync=False))
    for notice in store.take_notices(): ...

Neither call fails because of the file: the game goes on from memory, and a notice says why.
"""

import itertools
import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import reduce
from pathlib import Path
from typing import Generic, TypeVar

from latebrake.errors import BadInput
from latebrake.storage.files import real_path, write_atomically
from latebrake.storage.formats import Format, NewerVersion

T = TypeVar("T")
LOCK_WAIT_S = 5.0

log = logging.getLogger(__name__)


def spare_of(path: Path) -> Path:
    """Where the last good copy is kept."""
    return path.with_name(f"{path.name}.good")


def _taking_turns(path: Path) -> AbstractContextManager[object]:
    """Hold off other games that would write `path`. The system frees the lock of a game that dies."""
    from filelock import FileLock  # slow to import, and only writers need it

    path.parent.mkdir(parents=True, exist_ok=True)
    path = real_path(path)
    return FileLock(path.with_name(f".{path.name}.lock")).acquire(LOCK_WAIT_S, poll_interval=0.005)


class Store(Generic[T]):
    """Keeps a frozen dataclass whose fields all have defaults."""

    def __init__(self, path: Path, form: Format[T]) -> None:
        self.path = path
        self.spare = spare_of(path)
        self._form = form
        self._saved = form.kind()
        self._unsaved: list[Callable[[T], T]] = []
        self._notices: list[str] = []
        self._trouble = ""
        self._busy = threading.RLock()  # a lap is saved from a second thread, so that the race never waits

    @property
    def value(self) -> T:
        """What was last read or written, with any changes that could not be saved yet."""
        with self._busy:
            return reduce(lambda value, change: change(value), self._unsaved, self._saved)

    def load(self) -> T:
        try:
            with self._busy:
                if self.path.exists() or self.spare.exists():
                    self._saved = self._read_or_repair()
        except (NewerVersion, OSError) as error:
            self._report(error, "read")
            if isinstance(error, OSError):  # it could not be mended, but its copy can still be shown
                with suppress(BadInput):
                    self._saved = self._form.read(self.spare)
        return self.value

    def update(self, change: Callable[[T], T]) -> T:
        """Apply `change` to what is on disk now, so that another game's changes stay.

        A change that cannot be saved is applied again at the next update or flush, so it must only compute its result.
        """
        with self._busy:
            self._unsaved.append(change)
            self.flush()
            return self.value

    def flush(self) -> None:
        """Save any change that is waiting."""
        with self._busy:
            try:
                if self._unsaved:
                    self._save()
            except (NewerVersion, OSError) as error:
                self._report(error, "saved" if self._unsaved else "copied")

    def take_notices(self) -> list[str]:
        """What the player has not been told yet."""
        notices, self._notices = self._notices, []
        return notices

    def _save(self) -> None:
        with _taking_turns(self.path):
            self._saved = self._read_under_lock()
            value = self.value
            data = self._form.encode(value)
            write_atomically(self.path, data)
            self._saved, self._unsaved, self._trouble = value, [], ""
            write_atomically(self.spare, data)

    def _read(self, path: Path) -> T:
        try:
            return self._form.read(path)
        except BadInput as error:
            # A file that is only out of reach is not damaged, and must not be replaced.
            if isinstance(error.__cause__, OSError) and path.exists():
                raise error.__cause__ from None
            raise

    def _read_or_repair(self) -> T:
        try:
            return self._read(self.path)
        except NewerVersion:
            raise
        except BadInput:
            with _taking_turns(self.path):
                return self._read_under_lock()

    def _read_under_lock(self) -> T:
        """The file's value; failing that the last good copy's, which is then restored; failing that a new one."""
        news = []
        for path in filter(Path.exists, (self.path, self.spare)):
            try:
                value = self._read(path)
            except NewerVersion:
                raise
            except BadInput as error:
                log.warning("%s", error)
                news.append(f"{path.name} was damaged and is kept as {_set_aside(path).name}.")
                continue
            if path == self.spare:
                write_atomically(self.path, self._form.encode(value))
                self._tell(*news or [f"{self.path.name} was missing."], "The last good copy is restored.")
            return value
        if news:
            self._tell(*news, "There is no good copy, so it starts afresh.")
        return self._form.kind()

    def _report(self, error: Exception, verb: str) -> None:
        if isinstance(error, NewerVersion):
            trouble = f"{self.path.name} is from a newer LateBrake. It is left as it is, and changes are not saved."
        else:
            cause = getattr(error, "strerror", None) or "another LateBrake is holding it"
            trouble = f"{self.path.name} could not be {verb}: {cause}."
        if trouble != self._trouble:
            self._trouble = trouble
            self._tell(trouble)

    def _tell(self, *sentences: str) -> None:
        self._notices.append(" ".join(sentences))
        log.warning("%s: %s", self.path.parent, self._notices[-1])


def _set_aside(path: Path) -> Path:
    path = real_path(path)  # a link stays, and leads to the restored file
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
