"""A sketch being edited, with its undo, and the draft that keeps it until it is saved."""

import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from latebrake.errors import BadInput
from latebrake.storage.files import save
from latebrake.storage.formats import Format
from latebrake.storage.paths import user_folder
from latebrake.ui.editor.sketch import Sketch

MOST_STEPS = 500

log = logging.getLogger(__name__)


class Step(NamedTuple):
    sketch: Sketch
    selected: int | None = None  # a point


@dataclass(frozen=True)
class Draft:
    sketch: Sketch
    original: Sketch  # as it was opened, or last saved
    saved_as: str | None = None  # its name among the user's circuits

    def __post_init__(self) -> None:
        for number, point in enumerate(self.sketch.points + self.original.points, 1):
            point.checked(f"point {number}")


DRAFT = Format("draft", Draft, max_bytes=20_000_000)


def drafts_folder() -> Path:
    return user_folder() / "drafts"


def _new_path() -> Path:
    return drafts_folder() / f"{secrets.token_hex(4)}.json"


class Work:
    """Each has a draft file of its own, so neither another circuit nor a second game displaces it."""

    def __init__(self, original: Sketch) -> None:
        self.original = original
        self.saved_as: str | None = None
        self.path = _new_path()
        self.sketch, self.selected = Step(original)
        self._past: list[Step] = []
        self._future: list[Step] = []
        self._run: object = None
        self._kept = Draft(original, original)

    @classmethod
    def resumed(cls, path: Path) -> Self:
        """One undo leads back to the original."""
        draft = DRAFT.read(path)
        work = cls(draft.original)
        work.change(draft.sketch, None)
        work.path, work.saved_as, work._kept = path, draft.saved_as, draft
        return work

    @property
    def is_unsaved(self) -> bool:
        return self.sketch != self.original

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, sketch: Sketch, selected: int | None, run: object = None) -> None:
        """Changes that follow each other with the same `run`, as those of one drag do, are undone together."""
        if sketch != self.sketch:
            if run is None or run is not self._run:
                self._past = [*self._past[-MOST_STEPS:], Step(self.sketch, self.selected)]
            self._future, self._run = [], run
        self.sketch, self.selected = sketch, selected

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, towards: list[Step], away_from: list[Step]) -> None:
        if towards:
            away_from.append(Step(self.sketch, self.selected))
            (self.sketch, self.selected), self._run = towards.pop(), None

    def retitle(self, title: str) -> None:
        """The title names the file, so no undo takes it back."""
        self.sketch = replace(self.sketch, title=title)
        for steps in (self._past, self._future):
            steps[:] = [Step(replace(sketch, title=title), selected) for sketch, selected in steps]

    @property
    def is_kept(self) -> bool:
        return self._kept.sketch is self.sketch and self._kept.original is self.original

    def keep(self) -> None:
        """Bring the draft up to date. Raises BadInput if it cannot be written."""
        if self.path.is_file() and not self._owns_its_file():
            self.path = _new_path()
        draft = Draft(self.sketch, self.original, self.saved_as)
        if self.is_unsaved:
            save(self.path, DRAFT.encode(draft))
        elif self.path.is_file():
            with suppress(OSError):  # one draft too many loses nothing
                self.path.unlink()
        self._kept = draft

    def _owns_its_file(self) -> bool:
        """A second game may have gone on with the same draft."""
        with suppress(BadInput):
            return DRAFT.read(self.path) == self._kept
        return False


def unsaved_works() -> list[Work]:
    """The latest first. A draft that cannot be read is left as it is."""
    works = []
    for path in drafts_folder().glob("*.json"):
        try:
            works.append((path.stat().st_mtime_ns, Work.resumed(path)))
        except (BadInput, OSError) as error:
            log.warning("%s", error)
    return [work for _, work in sorted(works, key=lambda pair: -pair[0])]
