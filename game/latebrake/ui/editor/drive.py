"""Driving what is on the board, and coming back to it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from latebrake.input.bindings import Device, Nav
from latebrake.input.devices import Press
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.rival.roster import plan_for
from latebrake.rival.run_up import line_of, start_on
from latebrake.track.circuit import Circuit
from latebrake.track.road import Road
from latebrake.ui.career.own_race import OwnRace
from latebrake.ui.hud import touch_layout
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.loading import line_up
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.shell import Shell

LAPS = 10
LEAD_IN = 50.0, 130.0  # m before the place that is to be tried
SETTLING_M = 30.0
GENTLE_SPEED = 14.0  # m/s
SIGN_LAYER = 4  # over the HUD


def _straightest_before(road: Road, distance: float) -> int:
    """A station where a driver who has just been put down has little to do."""
    ahead = np.arange(round(SETTLING_M / road.spacing))
    stations = (road.station_at(distance - back) for back in np.arange(*LEAD_IN, road.spacing).tolist())
    return min(stations, key=lambda station: np.abs(road.curvature.take(station + ahead, mode="wrap")).sum().round(1))


class TrialDrive(RaceScreen):
    """Alone, on the move from just before `distance` into the lap. It earns nothing, and no lap is kept."""

    def __init__(self, shell: Shell, circuit: Circuit, distance: float, go_back: Callable[[], None]) -> None:
        options = RaceOptions(circuit.name, shell.settings.quick_race.mode, 1 + LAPS, rivals=0, countdown=0)
        plan = plan_for(replace(options, car=shell.profile.value.car), circuit)
        start = start_on(line_of(plan, circuit), _straightest_before(circuit.road, distance))
        entry = replace(plan.entries[0], start=replace(start, speed=min(start.speed, GENTLE_SPEED)))
        super().__init__(shell, RaceLoop(circuit, replace(plan, entries=(entry,))))
        self._go_back = go_back

    def open(self) -> None:
        super().open()
        self._sign = Canvas(self.shell.plane, SIGN_LAYER)
        self._draw_sign()

    def close(self) -> None:
        self._sign.destroy()
        super().close()

    def refresh(self) -> None:
        super().refresh()
        self._draw_sign()

    def set_on_top(self, on_top: bool) -> None:
        super().set_on_top(on_top)
        (self._sign.node.show if on_top else self._sign.node.hide)()

    def _draw_sign(self) -> None:
        shell, canvas = self.shell, self._sign
        keys = () if shell.device is Device.TOUCH else (shell.devices.menu_label(shell.device, Nav.PAUSE),)
        above = touch_layout.button_boxes(canvas.area)["Pause"]  # or without touch, the key that retries
        box = above._replace(top=above.bottom + theme.S)
        self._sign_box = box = Box.around(box.x, box.y - theme.M, 116, 30) if keys and not shell.touch else box
        with canvas.painting():
            widgets.panel(canvas, box)
            if keys and not shell.touch:
                widgets.hint(canvas, keys, "Editor", box.x - widgets.hint_width(canvas, keys, "Editor") / 2, box.y)
            else:
                canvas.text("Editor", box.x, box.y, theme.CAPTION, theme.ACCENT, Align.CENTRE)

    def press(self, press: Press) -> None:
        if press.nav in (Nav.BACK, Nav.PAUSE) and not self._player_controls.action_of(press.device, press.name):
            self.leave()
        else:
            super().press(press)

    def click(self, x: float, y: float) -> None:
        if self._sign_box.contains(x, y):
            self.leave()
        else:
            super().click(x, y)

    def leave(self) -> None:
        self._go_back()


class RaceFromEditor(OwnRace):
    """On a circuit that has been saved, with the quick race's mode, laps and difficulty."""

    def __init__(self, shell: Shell, circuit: Circuit, go_back: Callable[[], None]) -> None:
        usual, car = shell.settings.quick_race, shell.profile.value.car
        options = RaceOptions(circuit.name, usual.mode, usual.laps, difficulty=usual.difficulty, car=car)
        super().__init__(shell, line_up(shell, circuit, options), fly_over=False)
        self._go_back = go_back

    def leave(self) -> None:
        self._go_back()
