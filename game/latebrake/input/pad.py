"""One gamepad."""

from latebrake.input.bindings import Device, Nav, step_of
from latebrake.input.controller import Controller, beyond
from latebrake.input.joystick import Joystick, Make
from latebrake.input.labels import pad_label

STICK_DEAD_ZONE = 0.12
TRIGGER_DEAD_ZONE = 0.04

# A stick's axis is two inputs: its negative half and its positive half.
STICKS = {
    "left_x": ("left_stick_left", "left_stick_right"),
    "left_y": ("left_stick_up", "left_stick_down"),
    "right_x": ("right_stick_left", "right_stick_right"),
    "right_y": ("right_stick_up", "right_stick_down"),
}
TRIGGERS = ("left_trigger", "right_trigger")
ANALOGUE = {*TRIGGERS, *(half for halves in STICKS.values() for half in halves)}

MENU_BUTTONS = {
    Nav.UP: ("dpad_up", "left_stick_up"),
    Nav.DOWN: ("dpad_down", "left_stick_down"),
    Nav.LEFT: ("dpad_left", "left_stick_left"),
    Nav.RIGHT: ("dpad_right", "left_stick_right"),
    Nav.SELECT: ("face_a",),
    Nav.BACK: ("face_b",),
    Nav.PAUSE: ("start",),
}
NINTENDO_MENU_BUTTONS = MENU_BUTTONS | {Nav.SELECT: ("face_b",), Nav.BACK: ("face_a",)}  # its A is on the right


class Pad(Controller):
    """It outlives its joystick: a pad that is unplugged and comes back is the same `Pad`."""

    device = Device.PAD

    def __init__(self, joystick: Joystick) -> None:
        super().__init__()
        self.joystick = joystick

    @property
    def connected(self) -> bool:
        return self.joystick.connected

    def rumble(self, strength: float, seconds: float) -> None:
        self.joystick.rumble(strength, seconds)

    def nav(self, name: str) -> Nav | None:
        return step_of(name, self._menu_buttons)

    def input_for(self, step: Nav) -> str:
        return self._menu_buttons[step][0]

    def label(self, name: str) -> str:
        return pad_label(self.joystick.identity.make, name)

    @property
    def _menu_buttons(self) -> dict[Nav, tuple[str, ...]]:
        return NINTENDO_MENU_BUTTONS if self.joystick.identity.make is Make.NINTENDO else MENU_BUTTONS

    def _read(self) -> dict[str, float]:
        held = dict.fromkeys(self.joystick.buttons, 1.0)
        for name, at in self.joystick.axes.items():
            if name in STICKS:
                held[STICKS[name][at > 0]] = beyond(STICK_DEAD_ZONE, abs(at))
            elif name in TRIGGERS:
                held[name] = beyond(TRIGGER_DEAD_ZONE, at)
        return held
