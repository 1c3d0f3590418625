"""Which keys or buttons do what, and changing them."""

from functools import partial

from latebrake.input.bindings import RESERVED, Action, Device, Nav
from latebrake.input.devices import Press
from latebrake.sound.mixer import Cue
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.menu import Menu
from latebrake.ui.page import Hint
from latebrake.ui.shell import Shell

NAMES = {
    Action.THROTTLE: "Accelerate",
    Action.BRAKE: "Brake and reverse",
    Action.LEFT: "Steer left",
    Action.RIGHT: "Steer right",
    Action.HANDBRAKE: "Handbrake",
    Action.NITRO: "Nitro",
    Action.GEAR_UP: "Gear up",
    Action.GEAR_DOWN: "Gear down",
    Action.LOOK_BACK: "Look back",
    Action.CAMERA: "Change camera",
    Action.RECOVER: "Recover",
    Action.RESTART: "Restart",
}
TITLES = {Device.KEYBOARD: "Keyboard", Device.PAD: "Gamepad", Device.WHEEL: "Wheel buttons"}


class ControlsMenu(Menu):
    subtitle = "Settings"

    def __init__(self, shell: Shell, device: Device) -> None:
        super().__init__(shell)
        self._device = device
        self.title = TITLES[device]
        self._asking: Action | None = None

    def rows(self) -> list[Row]:
        table, label = self.shell.settings.bindings.table(self._device), self.shell.devices.label
        rows: list[Row] = []
        for action, name in NAMES.items():
            ask = partial(self._ask, action)
            if action is self._asking:
                rows.append(Button(name, ask, "Press a key" if self._device is Device.KEYBOARD else "Press a button"))
            else:
                rows.append(Button(name, ask, keys=tuple(label(self._device, bound) for bound in table[action])))
        return [*rows, Button("Restore defaults", self._restore)]

    def hints(self, focused: Row) -> list[Hint]:
        if self._asking:
            return [Hint(self.keys_for(Nav.PAUSE), "Cancel", lambda: None)]  # any click cancels
        return super().hints(focused)

    def press(self, press: Press) -> None:
        if self._asking is None:
            super().press(press)
        elif press.name in RESERVED:
            self._ask(None)
        elif press.device is self._device and not press.repeat:
            bindings = self.shell.settings.bindings.rebound(self._device, self._asking, press.name)
            self._ask(None)
            self.shell.devices.release_all()  # or an arrow would go on to move the focus
            self.shell.mixer.play(Cue.CONFIRM)
            self.shell.change_settings(bindings=bindings)

    def hover(self, x: float, y: float) -> None:
        if self._asking is None:
            super().hover(x, y)

    def click(self, x: float, y: float) -> None:
        if self._asking is None:
            super().click(x, y)
        else:
            self._ask(None)

    def _ask(self, action: Action | None) -> None:
        self._asking = action
        self.refresh()

    def _restore(self) -> None:
        self.shell.change_settings(bindings=self.shell.settings.bindings.with_table(self._device, {}))
