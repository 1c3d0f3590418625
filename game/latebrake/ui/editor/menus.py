"""The editor's own menu, and the list of what it can open."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from latebrake.errors import BadInput
from latebrake.input.bindings import Nav
from latebrake.ui.editor.files import open_work
from latebrake.ui.editor.sketch import Sketch
from latebrake.ui.editor.work import Work, unsaved_works
from latebrake.ui.kit import widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Link, Row
from latebrake.ui.menu import Menu
from latebrake.ui.screens.circuit_card import CircuitPicker
from latebrake.ui.shell import Shell

KEPT = "Unsaved work is kept, under Open."


class EditorHost(Protocol):
    shell: Shell
    work: Work

    @property
    def is_sound(self) -> bool: ...
    def key_list(self) -> dict[str, tuple[str, ...]]: ...
    def save(self) -> None: ...
    def ask_name(self) -> None: ...
    def race(self) -> None: ...
    def revert(self) -> None: ...
    def switch_to(self, work: Work) -> None: ...


class EditorMenu(Menu):
    title = "Editor"
    back_label = "Resume"
    column_width = 320

    def __init__(self, host: EditorHost) -> None:
        super().__init__(host.shell)
        self._host, self.subtitle = host, host.work.sketch.title

    def rows(self) -> list[Row]:
        host, shell = self._host, self.shell
        kept = KEPT * host.work.is_unsaved

        def saving(label: str, action: Callable[[], None], about: str) -> Row:
            about = about if host.is_sound else "The circuit has a problem to mend first."
            return Button(label, partial(self._close_and, action), about=about, enabled=host.is_sound)

        return [
            Button("Resume", self.back),
            saving("Save", host.save, "Among your circuits."),
            saving("Save as", host.ask_name, "Under another name."),
            saving("Save and race", host.race, "Against rivals, as in a quick race."),
            Button("New circuit", lambda: host.switch_to(Work(Sketch())), about=kept),
            Link("Open", lambda: shell.push(OpenMenu(host)), about="A copy of any circuit, or unsaved work."),
            Button(
                "Discard changes",
                partial(self._close_and, host.revert),
                about="Undo brings them back, until you leave.",
                enabled=host.work.is_unsaved,
            ),
            Button("Leave", shell.go_home, about=kept and "Unsaved work is kept for next time."),
        ]

    def _close_and(self, action: Callable[[], None]) -> None:
        self.back()
        action()

    def navigate(self, step: Nav) -> None:
        super().navigate(Nav.BACK if step is Nav.PAUSE else step)

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        widgets.key_card(canvas, self._host.key_list(), room.right, room.bottom)


class OpenMenu(Menu):
    title = "Open"

    def __init__(self, host: EditorHost) -> None:
        super().__init__(host.shell)
        self._host = host
        self._picker = CircuitPicker(host.shell, host.shell.settings.quick_race.circuit)
        self._unsaved = [work for work in unsaved_works() if work.path != host.work.path]
        self._chosen = 0

    def rows(self) -> list[Row]:
        rows = [Button("Edit a copy", self._copy, leads=True), self._picker.row()]
        if self._unsaved:
            work = self._unsaved[self._chosen]
            names = {number: each.sketch.title for number, each in enumerate(self._unsaved)}
            about = f"{self._chosen + 1} of {len(names)}, the latest first. It has {len(work.sketch.points)} points."
            rows += [
                Button("Go on with unsaved work", partial(self._host.switch_to, work), about=about),
                Choice("Unsaved", names, self._chosen, self._choose, about=about),
            ]
        return rows

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        self._picker.draw(canvas, room)

    def _choose(self, number: int) -> None:
        self._chosen = number

    def _copy(self) -> None:
        try:
            self._host.switch_to(open_work(self._picker.name))
        except BadInput as error:
            self.shell.tell(str(error))
