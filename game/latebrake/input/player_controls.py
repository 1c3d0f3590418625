"""Turns what the player holds into the car's controls."""

import math
from collections import deque

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.key_steering import Keys, in_steps
from latebrake.input.bindings import DEFAULTS, Action, Bindings, Device
from latebrake.input.controller import Controller
from latebrake.input.devices import Devices
from latebrake.input.grip import Grip
from latebrake.input.pad import ANALOGUE
from latebrake.input.wheel import TURNS
from latebrake.race.car import Car

STICK_CURVE = 1.5  # fine near the centre, with all of the lock still at the end
WHEEL_STEPS = 1000  # a wheel's lock can be more than a whole turn of the rim
PRESSED = 0.5
STEERING = {Action.LEFT: -1, Action.RIGHT: 1}
SHIFTS = {Action.GEAR_DOWN: -1, Action.GEAR_UP: 1}


class PlayerControls:
    """From every device, or only from `grip`."""

    def __init__(self, devices: Devices, bindings: Bindings, grip: Grip | None = None) -> None:
        self._devices, self._grip = devices, grip
        self.rebind(bindings)
        self.release()

    def rebind(self, bindings: Bindings) -> None:
        tables = {
            device: self._grip.table(device, bindings) if self._grip else bindings.table(device) for device in DEFAULTS
        }
        self._actions = {
            device: {name: action for action, names in table.items() for name in names}
            for device, table in tables.items()
        }

    def _controllers(self) -> list[Controller]:
        controllers = self._devices.controllers
        return list(filter(None, [self._grip.controller(controllers)])) if self._grip else controllers.connected

    def action_of(self, device: Device, name: str) -> Action | None:
        return self._actions[device].get(name)

    def release(self) -> None:
        self.looks_back = False
        self._wanted = RELEASED
        self._analogue, self._keys = 0.0, Keys()
        self._recovering = self._by_finger = False
        self._lever: deque[int] = deque()  # where it will be in the coming ticks

    def ask_for_shift(self, step: int) -> None:
        """Every press counts, even two in one frame, so the lever comes back between them."""
        self._lever += (step, 0)

    def ask_for_recovery(self) -> None:
        """In the next tick's controls."""
        self._recovering = True

    def read(self, finger: Controls | None = None) -> None:
        """Take this frame's input. A finger, where there is one, drives instead of keys and pads."""
        held: dict[Action | None, float] = dict.fromkeys(map(self._actions[Device.KEYBOARD].get, self._devices.keys), 1)
        turned = {Device.PAD: 0.0, Device.WHEEL: 0.0}
        for controller in (controllers := self._controllers()):
            for name, travel in controller.held.items():
                action = self._actions[controller.device].get(name)
                if action in STEERING and (name in ANALOGUE or name in TURNS):
                    turned[controller.device] += STEERING[action] * travel
                else:
                    held[action] = max(travel, held.get(action, 0.0))
        if stick := turned[Device.PAD]:
            self._analogue = in_steps(math.copysign(abs(stick) ** STICK_CURVE, stick))
        else:
            self._analogue = in_steps(turned[Device.WHEEL], WHEEL_STEPS)
        if (
            (wheel := self._devices.controllers.wheel)
            and wheel in controllers
            and (stick or held.keys() & STEERING.keys())
        ):
            wheel.let_go()
        self.looks_back = held.get(Action.LOOK_BACK, 0.0) > PRESSED
        self._by_finger = finger is not None
        self._wanted = finger or Controls(
            steer=round(held.get(Action.RIGHT, 0.0) - held.get(Action.LEFT, 0.0)),
            throttle=in_steps(held.get(Action.THROTTLE, 0.0)),
            brake=in_steps(held.get(Action.BRAKE, 0.0)),
            handbrake=held.get(Action.HANDBRAKE, 0.0) > PRESSED,
            nitro=held.get(Action.NITRO, 0.0) > PRESSED,
        )

    def controls(self, car: Car) -> Controls:
        """For one tick, so that the ramp is the same at any frame rate."""
        wanted = self._wanted
        ramped = self._keys.steer(wanted.steer, car.motion.speed)
        steer = ramped if wanted.steer or not self._analogue else self._analogue
        recover, self._recovering = self._recovering, False
        return wanted._replace(steer=steer, recover=recover, shift=self._shift(car))

    def _shift(self, car: Car) -> int:
        if self._by_finger:
            return car.handling.wanted_shift(car.motion)
        return self._lever.popleft() if self._lever else 0
