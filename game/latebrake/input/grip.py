"""What one player holds in split screen: a pad, the wheel, or a half of the keyboard."""

from dataclasses import dataclass

from latebrake.input.bindings import SHIFT_IS_SAFE, Action, Bindings, Device, Nav, Table
from latebrake.input.controller import Controller
from latebrake.input.controllers import Controllers
from latebrake.input.devices import Devices, Press
from latebrake.input.pad import Pad

LEFT_KEYS: Table = {
    Action.THROTTLE: ("w",),
    Action.BRAKE: ("s",),
    Action.LEFT: ("a",),
    Action.RIGHT: ("d",),
    Action.HANDBRAKE: ("space",),
    Action.NITRO: ("lshift", "x") if SHIFT_IS_SAFE else ("x",),
    Action.LOOK_BACK: ("z",),
    Action.CAMERA: ("c",),
    Action.RECOVER: ("r",),
    Action.GEAR_UP: ("e",),
    Action.GEAR_DOWN: ("q",),
}
RIGHT_KEYS: Table = {
    Action.THROTTLE: ("arrow_up",),
    Action.BRAKE: ("arrow_down",),
    Action.LEFT: ("arrow_left",),
    Action.RIGHT: ("arrow_right",),
    Action.HANDBRAKE: ("enter", "rcontrol"),
    Action.NITRO: ("rshift", "/") if SHIFT_IS_SAFE else ("/",),
    Action.LOOK_BACK: ("m",),
    Action.CAMERA: ("k",),
    Action.RECOVER: ("l",),
    Action.GEAR_UP: (".",),
    Action.GEAR_DOWN: (",",),
}
HALVES = {"Left keys": LEFT_KEYS, "Right keys": RIGHT_KEYS}


@dataclass
class Grip:
    device: Device
    pad: Pad | None = None
    half: str = ""  # one of HALVES

    @classmethod
    def of(cls, press: Press) -> "Grip | None":
        """None for a key in neither half."""
        if press.controller:
            return cls(press.device, press.controller if isinstance(press.controller, Pad) else None)
        halves = (half for half, keys in HALVES.items() if any(press.name in names for names in keys.values()))
        return next((cls(Device.KEYBOARD, half=half) for half in halves), None)

    @property
    def title(self) -> str:
        return self.pad.joystick.identity.name if self.pad else self.half or "Wheel"

    def controller(self, controllers: Controllers) -> Controller | None:
        """While it is plugged in."""
        held = controllers.wheel if self.device is Device.WHEEL else self.pad
        return held if held in controllers.connected else None

    def is_unplugged(self, controllers: Controllers) -> bool:
        return not (self.half or self.controller(controllers))

    def table(self, device: Device, bindings: Bindings) -> Table:
        """Its inputs on this kind of device. No one thumb can restart everyone's race."""
        if device is not self.device:
            return {}
        return HALVES[self.half] if self.half else bindings.table(device) | {Action.RESTART: ()}

    def labels(self, actions: tuple[Action, ...], devices: Devices, bindings: Bindings) -> tuple[str, ...]:
        table = self.table(self.device, bindings)
        names = [name for action in actions for name in table.get(action, ())[:1]]
        return tuple(self.pad.label(name) if self.pad else devices.label(self.device, name) for name in names)

    def select_label(self, devices: Devices) -> str:
        """Of what says yes in a menu."""
        if self.pad:
            return self.pad.label(self.pad.input_for(Nav.SELECT))
        if self.half:
            return devices.label(self.device, HALVES[self.half][Action.HANDBRAKE][0])
        return devices.menu_label(self.device, Nav.SELECT)
