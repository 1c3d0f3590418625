"""Turns what the player holds into the car's controls."""

import math

from latebrake.arithmetic import clamp
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.key_steering import ramp
from latebrake.input.bindings import Action, Bindings, Device
from latebrake.input.devices import Devices
from latebrake.input.gamepads import ANALOGUE

STICK_CURVE = 1.5  # fine near the centre, with all of the lock still at the end
STEPS = 100  # of each control: finer than a hand, and coarse enough for recordings to stay small
PRESSED = 0.5


class PlayerControls:
    def __init__(self, devices: Devices, bindings: Bindings) -> None:
        self._devices = devices
        self.rebind(bindings)
        self.release()

    def rebind(self, bindings: Bindings) -> None:
        self._actions = {
            device: {name: action for action, names in bindings.table(device).items() for name in names}
            for device in (Device.KEYBOARD, Device.PAD)
        }

    def action_of(self, device: Device, name: str) -> Action | None:
        return self._actions[device].get(name)

    def release(self) -> None:
        self.looks_back = False
        self._wanted = RELEASED
        self._stick = self._ramped = 0.0

    def read(self, finger: Controls | None = None) -> None:
        """Take this frame's input. A finger, where there is one, drives instead of keys and pads."""
        held: dict[Action | None, float] = dict.fromkeys(map(self._actions[Device.KEYBOARD].get, self._devices.keys), 1)
        stick = 0.0
        for name, travel in self._devices.pad.items():
            action = self._actions[Device.PAD].get(name)
            if action in (Action.LEFT, Action.RIGHT) and name in ANALOGUE:
                stick += travel if action is Action.RIGHT else -travel
            else:
                held[action] = max(travel, held.get(action, 0.0))
        self._stick = math.copysign(abs(stick) ** STICK_CURVE, stick)
        self.looks_back = held.get(Action.LOOK_BACK, 0.0) > PRESSED
        self._wanted = finger or Controls(
            steer=round(held.get(Action.RIGHT, 0.0) - held.get(Action.LEFT, 0.0)),
            throttle=round(held.get(Action.THROTTLE, 0.0) * STEPS) / STEPS,
            brake=round(held.get(Action.BRAKE, 0.0) * STEPS) / STEPS,
            handbrake=held.get(Action.HANDBRAKE, 0.0) > PRESSED,
            nitro=held.get(Action.NITRO, 0.0) > PRESSED,
        )

    def controls(self, speed: float) -> Controls:
        """For one tick, so that the ramp is the same at any frame rate."""
        wanted = self._wanted
        self._ramped = ramp(self._ramped, wanted.steer, speed)
        steer = self._ramped if wanted.steer or not self._stick else self._stick
        return Controls(round(clamp(steer, -1.0, 1.0) * STEPS) / STEPS, *wanted[1:])
