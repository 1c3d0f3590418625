"""The menu over a frozen race."""

from latebrake.input.bindings import Action, Nav
from latebrake.input.player_controls import SHIFTS
from latebrake.race.recovery import PENALTY_S
from latebrake.ui.kit import widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.menu import Menu
from latebrake.ui.screens.controls import NAMES
from latebrake.ui.screens.race_host import RaceHost
from latebrake.ui.screens.settings import SettingsMenu


class Pause(Menu):
    title = "Paused"
    back_label = "Resume"
    column_width = 280
    idle_actions: tuple[Action, ...] = ()  # that do nothing in this race

    def __init__(self, host: RaceHost) -> None:
        super().__init__(host.shell)
        self._host = host
        self.subtitle = host.view.circuit.title

    def rows(self) -> list[Row]:
        shell, race = self.shell, self._host.view
        can_recover = race.time >= 0 and self._host.is_driving
        return [
            Button("Resume", self.back),
            Button("Recover", self._recover, f"+{PENALTY_S:.0f} s", enabled=can_recover),
            Button("Restart", self._restart),
            Button("Settings", lambda: shell.push(SettingsMenu(shell))),
            Button("Leave race" if shell.home else "Quit", self._host.leave),
        ]

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        unused = (*self.idle_actions, *(() if self._host.view.plan.has_manual_gearbox(self._host.seat) else SHIFTS))
        keys = {name: self._host.place.keys_for(action) for action, name in NAMES.items() if action not in unused}
        widgets.key_card(canvas, keys, room.right, room.bottom)

    def navigate(self, step: Nav) -> None:
        super().navigate(Nav.BACK if step is Nav.PAUSE else step)

    def back(self) -> None:
        self.shell.pop()
        self._host.resume()

    def _recover(self) -> None:
        self.back()
        self._host.recover()

    def _restart(self) -> None:
        self.back()
        self._host.restart()
