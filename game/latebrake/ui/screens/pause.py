"""The menu over a frozen race."""

from latebrake.input.bindings import Nav
from latebrake.race.recovery import PENALTY_S
from latebrake.ui.kit import widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.menu import Menu
from latebrake.ui.race_screen import RaceScreen
from latebrake.ui.screens.controls import NAMES
from latebrake.ui.screens.settings import SettingsMenu


class Pause(Menu):
    title = "Paused"
    back_label = "Resume"
    column_width = 280

    def __init__(self, race_screen: RaceScreen) -> None:
        super().__init__(race_screen.shell)
        self._race_screen = race_screen
        self.subtitle = race_screen.loop.race.circuit.title

    def rows(self) -> list[Row]:
        shell, race = self.shell, self._race_screen.loop.race
        can_recover = race.time >= 0 and not race.player.self_driving
        return [
            Button("Resume", self.back),
            Button("Recover", self._recover, f"+{PENALTY_S:.0f} s", enabled=can_recover),
            Button("Restart", self._restart),
            Button("Settings", lambda: shell.push(SettingsMenu(shell))),
            Button("Leave race" if shell.home else "Quit", self._race_screen.leave),
        ]

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        keys = {name: self.shell.keys_for(action) for action, name in NAMES.items()}
        widgets.key_card(canvas, keys, room.right, room.bottom)

    def navigate(self, step: Nav) -> None:
        super().navigate(Nav.BACK if step is Nav.PAUSE else step)

    def back(self) -> None:
        self.shell.pop()
        self._race_screen.loop.resume()

    def _recover(self) -> None:
        self.back()
        self._race_screen.recover()

    def _restart(self) -> None:
        self.back()
        self._race_screen.restart()
