"""What can be done with one circuit, ghost or replay."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from latebrake.errors import BadInput
from latebrake.storage.files import printable
from latebrake.track.catalogue import installed_name, keep_circuit
from latebrake.ui.career.own_race import OwnRace
from latebrake.ui.editor.files import open_work
from latebrake.ui.editor.screen import Editor
from latebrake.ui.home.library.cards import draw_item
from latebrake.ui.home.library.folder import folder_row, open_folder
from latebrake.ui.home.library.shelves import Content, Item, Origin, copy_to_send
from latebrake.ui.home.quick_race import QuickRaceMenu
from latebrake.ui.home.time_trial import TimeTrialMenu
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Link, Row
from latebrake.ui.loading import line_up
from latebrake.ui.menu import Menu
from latebrake.ui.screens.replay import ReplayScreen
from latebrake.ui.shell import Shell

TIMED_LAPS = 3


class ItemMenu(Menu):
    def __init__(self, shell: Shell, item: Item, content: Content) -> None:
        super().__init__(shell)
        self.title, self.subtitle = item.label, item.origin
        self._item, self._content = item, content
        self._way_back = shell.screens[1:]  # the lists that led here
        self._can_keep = bool(content.circuit and (content.ghost or content.replay)) and not self._is_installed()

    def _is_installed(self) -> bool:
        assert self._content.circuit
        return installed_name(self._content.circuit) is not None

    def rows(self) -> list[Row]:
        content = self._content
        edit = self._button("Edit a copy", self._edit, "Open it in the editor.")
        if not content.circuit:
            may_be_mended = self._item.path and self._item.path.suffix.lower() == ".toml"
            return [*[edit] * bool(may_be_mended), folder_row(self.shell)]
        rows: list[Row]
        if content.ghost:
            rows = [self._button("Race the ghost", self._race_ghost, "In its mode, and in your own car.")]
        elif content.replay:
            rows = [self._button("Watch", self._watch)]
        else:
            menus = {"Quick race": QuickRaceMenu, "Time trial": TimeTrialMenu}
            rows = [Link(label, partial(self._choose_circuit, menu)) for label, menu in menus.items()]
            rows.append(edit)
        if self._can_keep:
            rows.append(self._button("Keep the circuit", self._keep, "Add it to your circuits, for any race."))
        if self._item.origin is not Origin.BUILT_IN and not self.shell.launch.android:
            rows.append(self._button("Share", self._share, "Make one file to send, and show it in its folder."))
        return rows

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        draw_item(canvas, self._item, self._content, room)

    def _button(self, label: str, action: Callable[[], None], about: str = "") -> Row:
        def attempt() -> None:
            try:
                action()
            except BadInput as error:
                self.shell.tell(printable(str(error)))

        return Button(label, attempt, about=about)

    def _choose_circuit(self, menu: Callable[[Shell], Menu]) -> None:
        shell = self.shell
        shell.change_settings(quick_race=replace(shell.settings.quick_race, circuit=self._item.label))
        shell.push(menu(shell))

    def _edit(self) -> None:
        self.shell.show(Editor(self.shell, open_work(self._item.label)))

    def _race_ghost(self) -> None:
        shell, circuit, ghost = self.shell, self._content.circuit, self._content.ghost
        assert circuit
        assert ghost
        car = shell.profile.load().car
        options = ghost.trial(circuit.name, TIMED_LAPS, car)
        shell.show(OwnRace(shell, line_up(shell, circuit, options), chased=ghost, way_back=self._way_back))

    def _watch(self) -> None:
        replay = self._content.replay
        assert replay
        for number in range(len(replay.reels)):  # damage is told now, and not halfway through
            replay.reel(number)
        self.shell.show(ReplayScreen(self.shell, replay, self._content.circuit, way_back=self._way_back))

    def _keep(self) -> None:
        assert self._content.circuit
        self.shell.tell(f"It is now among your circuits, as {keep_circuit(self._content.circuit)}.")
        self._can_keep = False

    def _share(self) -> None:
        path = copy_to_send(self._item, self._content)
        self.shell.tell(printable(f"{path.name} is ready, in the shared folder's “{path.parent.name}”."))
        open_folder(self.shell, path.parent)
