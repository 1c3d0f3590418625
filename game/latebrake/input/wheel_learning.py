"""Works out a wheel's set-up from what the player turns and presses when asked."""

from enum import Enum, auto

from latebrake.input.bindings import Nav
from latebrake.input.gestures import Gesture, Stroke, Turn
from latebrake.input.joystick import Joystick
from latebrake.input.wheel import DPAD, Axis, WheelSetup

SHARED_REST = 0.25  # of one pedal's travel: how far from its rest the other on that axis may rest


class Part(Enum):
    STEERING = auto()
    THROTTLE = auto()
    BRAKE = auto()


class WheelLearning:
    """Ask for `wanted`, and call `watch` in each frame, until there is a `setup`."""

    def __init__(self) -> None:
        self.rim: Joystick | None = None  # the device that steers, once that is known
        self._axes: dict[Part, Axis] = {}
        self._questions: list[Part | Nav] = [*Part]
        self._menu: dict[Nav, str] = {}
        self._gestures: dict[tuple[Joystick, str], Gesture] = {}
        self._buttons: set[str] = set()

    @property
    def wanted(self) -> Part | Nav | None:
        return self._questions[0] if self._questions else None

    @property
    def setup(self) -> WheelSetup | None:
        if self._questions:
            return None
        return WheelSetup(
            self._axes[Part.STEERING], self._axes.get(Part.THROTTLE), self._axes.get(Part.BRAKE), self._menu
        )

    @property
    def progress(self) -> float:
        """Of the axis that has moved most, from 0 to 1."""
        return max((gesture.moved for gesture in self._gestures.values()), default=0.0)

    def skip(self) -> None:
        """Anything but the steering can be done without."""
        if self.wanted is not Part.STEERING:
            self._next()

    def watch(self, joysticks: list[Joystick], dt: float) -> None:
        if isinstance(self.wanted, Part):
            self._watch_axes(self.wanted, joysticks, dt)
        elif self.wanted and self.rim:
            free = self.rim.buttons - {*self._menu.values(), *DPAD.values()}
            if pressed := free - self._buttons:
                self._menu[self.wanted] = min(pressed)
                self._next()
        self._buttons = self.rim.buttons if self.rim else set()

    def _watch_axes(self, part: Part, joysticks: list[Joystick], dt: float) -> None:
        steers = part is Part.STEERING
        for joystick in joysticks:
            # A wheel that has reported nothing is in the middle, but a pedal could be anywhere.
            for name, at in (joystick.first_axes | joystick.axes if steers else joystick.axes).items():
                gesture = self._gestures.setdefault((joystick, name), Turn(at) if steers else Stroke(at))
                if ends := gesture.follow(at, dt):
                    axis = Axis(joystick.identity.model, name, round(ends[0], 4), round(ends[1], 4))
                    if all(_leaves_free(*known, axis) for known in self._axes.items()):
                        self._learn(part, joystick, axis)
                        return
                    del self._gestures[joystick, name]

    def _learn(self, part: Part, joystick: Joystick, axis: Axis) -> None:
        self._axes[part] = axis
        if part is Part.STEERING:
            self.rim = joystick
            self._questions += [Nav.SELECT, Nav.BACK, Nav.PAUSE, *(() if joystick.identity.has_dpad else DPAD)]
        self._next()

    def _next(self) -> None:
        self._questions, self._gestures = self._questions[1:], {}


def _leaves_free(part: Part, known: Axis, new: Axis) -> bool:
    """Two pedals may share an axis, each with one half."""
    if (known.device, known.name) != (new.device, new.name):
        return True
    return part is not Part.STEERING and abs(known.share(new.rest)) < SHARED_REST and known.share(new.full) < 0
