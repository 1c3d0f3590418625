"""The keys and pad buttons of the editor. Letters go by what is printed on the key, as Ctrl+Z does everywhere."""

import sys
from enum import StrEnum

from latebrake.input.bindings import Device
from latebrake.input.devices import Devices, Press

CONTROL = {"lcontrol", "rcontrol", "lmeta", "rmeta"}
SHIFT = {"lshift", "rshift"}
CONTROL_LABEL = "Cmd" if sys.platform == "darwin" else "Ctrl"


class Command(StrEnum):
    DRIVE = "Drive"
    SAVE = "Save"
    UNDO = "Undo"
    REDO = "Redo"
    PREVIOUS = "Previous point"
    NEXT = "Next point"
    ADD = "Add a point"
    DELETE = "Delete the point"
    TOOL = "Draw or shape"
    BRIDGE = "Make a bridge"
    ZOOM_IN = "Zoom in"
    ZOOM_OUT = "Zoom out"
    FIT = "Show it all"


KEYS = {
    "t": Command.DRIVE, "ctrl s": Command.SAVE, "ctrl z": Command.UNDO, "ctrl y": Command.REDO,
    "ctrl shift z": Command.REDO, "q": Command.PREVIOUS, "e": Command.NEXT, "n": Command.ADD, "insert": Command.ADD,
    "delete": Command.DELETE, "backspace": Command.DELETE, "p": Command.TOOL, "b": Command.BRIDGE,
    "+": Command.ZOOM_IN, "=": Command.ZOOM_IN, "-": Command.ZOOM_OUT, "f": Command.FIT,
}  # fmt: skip
PAD = {
    "face_y": Command.DRIVE, "back": Command.UNDO, "rstick": Command.REDO, "lshoulder": Command.PREVIOUS,
    "rshoulder": Command.NEXT, "face_x": Command.ADD, "lstick": Command.BRIDGE,
    "right_trigger": Command.ZOOM_IN, "left_trigger": Command.ZOOM_OUT,
}  # fmt: skip


def command_of(press: Press, devices: Devices) -> Command | None:
    if press.device is not Device.KEYBOARD:
        return PAD.get(press.name) if press.device is Device.PAD else None
    key = devices.label(press.device, press.name).lower()
    if press.held & CONTROL:
        key = f"ctrl shift {key}" if press.held & SHIFT else f"ctrl {key}"
    return KEYS.get(key)


def labels_of(command: Command, device: Device, devices: Devices) -> tuple[str, ...]:
    table = {Device.KEYBOARD: KEYS, Device.PAD: PAD}.get(device, {})
    name = next((name for name, each in table.items() if each is command), "")
    if device is Device.PAD and name:
        return (devices.label(device, name),)
    return tuple(CONTROL_LABEL if part == "ctrl" else part for part in name.split())
