"""Every connected gamepad, read as one."""

from collections.abc import Callable
from typing import Any

from panda3d.core import InputDevice

STICK_DEAD_ZONE = 0.12
TRIGGER_DEAD_ZONE = 0.04
FULL_TRAVEL = 0.97  # worn sticks and triggers stop short of 1

# The engine's type stubs take the members of these for plain numbers.
Axis: Any = InputDevice.Axis
DeviceClass: Any = InputDevice.DeviceClass
Feature: Any = InputDevice.Feature

# An axis is two inputs: the name of its positive half, of its negative half, and its dead zone.
AXES = {
    Axis.left_x: ("left_stick_right", "left_stick_left", STICK_DEAD_ZONE),
    Axis.left_y: ("left_stick_up", "left_stick_down", STICK_DEAD_ZONE),
    Axis.right_x: ("right_stick_right", "right_stick_left", STICK_DEAD_ZONE),
    Axis.right_y: ("right_stick_up", "right_stick_down", STICK_DEAD_ZONE),
    Axis.left_trigger: ("left_trigger", "", TRIGGER_DEAD_ZONE),
    Axis.right_trigger: ("right_trigger", "", TRIGGER_DEAD_ZONE),
}
ANALOGUE = {name for *names, _ in AXES.values() for name in names}
# Some pads report a trigger as a button, beside its axis or instead of it.
TRIGGER_BUTTONS = {"ltrigger": "left_trigger", "rtrigger": "right_trigger"}
LABELS = {
    "face_a": "A", "face_b": "B", "face_x": "X", "face_y": "Y",
    "lshoulder": "LB", "rshoulder": "RB", "left_trigger": "LT", "right_trigger": "RT",
    "lstick": "L3", "rstick": "R3",
    "dpad_left": "←", "dpad_right": "→", "dpad_up": "↑", "dpad_down": "↓",
}  # fmt: skip


def pad_label(name: str) -> str:
    return LABELS.get(name, name.replace("left_stick", "LS").replace("right_stick", "RS").replace("_", " "))


class Gamepads:
    def __init__(self, on_unplug: Callable[[], None]) -> None:
        self.devices: list[InputDevice] = []
        self._on_unplug = on_unplug
        self._rumble_s = 0.0

    def connect(self, device: InputDevice) -> None:
        if device.device_class == DeviceClass.gamepad and device not in self.devices:
            self.devices.append(device)

    def disconnect(self, device: InputDevice) -> None:
        if device in self.devices:
            self.devices.remove(device)
            self._on_unplug()

    def read(self, dt: float) -> dict[str, float]:
        """How far (0 to 1) each input is pressed. Those at rest are left out."""
        if self._rumble_s > 0:
            self._rumble_s -= dt
            if self._rumble_s <= 0:
                self.rumble(0.0, 0.0)
        pressed: dict[str, float] = {}
        for device in self.devices:
            device.poll()
            for button in device.buttons:
                if button.pressed:
                    pressed[TRIGGER_BUTTONS.get(button.handle.name, button.handle.name)] = 1.0
            for state in device.axes:
                if state.axis in AXES:
                    positive, negative, dead_zone = AXES[state.axis]
                    name, travel = positive if state.value > 0 else negative, abs(state.value) - dead_zone
                    if name and travel > 0:
                        pressed[name] = min(travel / (FULL_TRAVEL - dead_zone), 1.0)
        return pressed

    def rumble(self, strength: float, seconds: float) -> None:
        self._rumble_s = seconds
        for device in self.devices:
            if device.has_feature(Feature.vibration):
                device.set_vibration(strength, strength / 2)
