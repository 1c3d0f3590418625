"""Gamepads through Panda3D, for Android, which has no SDL."""

from typing import Any

from direct.showbase.DirectObject import DirectObject
from panda3d.core import ClockObject, InputDevice, InputDeviceManager

from latebrake.input.joystick import Identity, Joystick, Kind

# The engine's type stubs take the members of these for plain numbers.
DeviceClass: Any = InputDevice.DeviceClass
Feature: Any = InputDevice.Feature

UPWARD_AXES = ("left_y", "right_y")
TRIGGER_BUTTONS = {"ltrigger": "left_trigger", "rtrigger": "right_trigger"}


class EnginePad(Joystick):
    def __init__(self, device: Any) -> None:
        usb_id = f"{device.vendor_id:04x}:{device.product_id:04x}"
        super().__init__(Identity(device.name, usb_id, Kind.PAD, serial=device.serial_number))
        self._device = device
        self._rumble_s = 0.0

    def _read(self) -> tuple[dict[str, float], set[str]]:
        if self._rumble_s > 0:
            self._rumble_s -= ClockObject.get_global_clock().dt
            if self._rumble_s <= 0:
                self.rumble(0.0, 0.0)
        self._device.poll()
        buttons = {button.handle.name for button in self._device.buttons if button.pressed}
        # A trigger's button stands in for its axis only on a pad that has no such axis.
        axes = {axis: float(button in buttons) for button, axis in TRIGGER_BUTTONS.items()}
        for state in self._device.axes:
            axes[state.axis.name] = -state.value if state.axis.name in UPWARD_AXES else state.value
        return axes, buttons - TRIGGER_BUTTONS.keys()

    def rumble(self, strength: float, seconds: float) -> None:
        self._rumble_s = seconds
        if self._device.connected and self._device.has_feature(Feature.vibration):
            self._device.set_vibration(strength, strength / 2)


class EngineDriver(DirectObject):
    def __init__(self) -> None:
        self._pads: dict[InputDevice, Joystick] = {}
        self.accept("connect-device", self._connect)
        self.accept("disconnect-device", self._disconnect)
        for device in InputDeviceManager.get_global_ptr().get_devices():
            self._connect(device)

    def poll(self) -> list[Joystick]:
        for pad in self._pads.values():
            pad.poll()
        return list(self._pads.values())

    def close(self) -> None:
        self.ignore_all()

    def _connect(self, device: InputDevice) -> None:
        if device.device_class == DeviceClass.gamepad and device not in self._pads:
            self._pads[device] = EnginePad(device)

    def _disconnect(self, device: InputDevice) -> None:
        if pad := self._pads.pop(device, None):
            pad.unplug()
