"""A steering wheel and its pedals, read as the player has set them up."""

from dataclasses import dataclass

from latebrake.arithmetic import clamp
from latebrake.input.bindings import Device, Nav
from latebrake.input.controller import Controller, beyond
from latebrake.input.joystick import Joystick
from latebrake.input.labels import wheel_label

PEDAL_DEAD_ZONE = 0.04
NUDGE = 0.03  # of full lock: a turn that shows a hand on the wheel
TURNS = ("turn_left", "turn_right")
DPAD = {Nav.UP: "dpad_up", Nav.DOWN: "dpad_down", Nav.LEFT: "dpad_left", Nav.RIGHT: "dpad_right"}
PAUSE = "start"  # the pause button goes by the name that no binding can take


@dataclass(frozen=True, slots=True)
class Axis:
    """Either end can be the greater, and two pedals can share an axis that rests in the middle."""

    device: str  # a joystick's model
    name: str
    rest: float
    full: float  # a pedal on the floor, or full lock to the right

    def __post_init__(self) -> None:
        if self.rest == self.full or max(abs(self.rest), abs(self.full)) > 1:
            raise ValueError("rest and full must differ, and be from -1 to 1")

    def share(self, at: float) -> float:
        return (at - self.rest) / (self.full - self.rest)


@dataclass(frozen=True, slots=True)
class WheelSetup:
    steering: Axis
    throttle: Axis | None
    brake: Axis | None
    menu: dict[Nav, str]  # buttons on the device that steers

    @property
    def models(self) -> set[str]:
        return {axis.device for axis in (self.steering, self.throttle, self.brake) if axis}


class Wheel(Controller):
    device = Device.WHEEL

    def __init__(self, setup: WheelSetup, joysticks: dict[str, Joystick]) -> None:
        """`joysticks` are those of the set-up that are connected, by model. The one that steers must be."""
        super().__init__()
        self.setup, self.joysticks = setup, joysticks
        self.rim = joysticks[setup.steering.device]
        self._menu = DPAD | {step: self._renamed(name) for step, name in setup.menu.items()}
        self._left_at: float | None = None
        self.let_go()
        self.poll()  # the button that ended the set-up is no press
        self.is_used = False

    @property
    def connected(self) -> bool:
        return all(joystick.connected for joystick in self.joysticks.values())

    @property
    def steering(self) -> float:
        """From −1 to 1, in proportion to the angle."""
        axis = self.setup.steering
        at = self.rim.axes.get(axis.name, self.rim.first_axes.get(axis.name, axis.rest))
        return clamp(axis.share(at), -1.0, 1.0)

    @property
    def throttle(self) -> float | None:
        return self._pedal(self.setup.throttle)

    @property
    def brake(self) -> float | None:
        return self._pedal(self.setup.brake)

    def let_go(self) -> None:
        """Steer no more until it is turned: a wheel with no spring stays wherever it was left."""
        self._left_at = self.steering

    def nav(self, name: str) -> Nav | None:
        return next((step for step, button in self._menu.items() if button == name), None)

    def input_for(self, step: Nav) -> str | None:
        return self._menu.get(step)

    def label(self, name: str) -> str:
        return wheel_label(self.setup.menu.get(Nav.PAUSE, "") if name == PAUSE else name)

    def _pedal(self, axis: Axis | None) -> float | None:
        """None if there is no such pedal, or it is unplugged."""
        if axis is None or axis.device not in self.joysticks:
            return None
        return beyond(PEDAL_DEAD_ZONE, axis.share(self.joysticks[axis.device].axes.get(axis.name, axis.rest)))

    def _renamed(self, name: str) -> str:
        return PAUSE if name == self.setup.menu.get(Nav.PAUSE) else name

    def _read(self) -> dict[str, float]:
        held = dict.fromkeys(map(self._renamed, self.rim.buttons), 1.0)
        steering = self.steering
        if self._left_at is None or abs(steering - self._left_at) > NUDGE:
            self._left_at = None
            held[TURNS[steering > 0]] = abs(steering)
        return held | {"accelerator": self.throttle or 0.0, "brake_pedal": self.brake or 0.0}
