"""What pads and wheels have in common."""

from abc import ABC, abstractmethod

from latebrake.arithmetic import clamp
from latebrake.input.bindings import Device, Nav

PRESS, RELEASE = 0.6, 0.3  # of an analogue input's travel
FULL_TRAVEL = 0.97  # worn sticks, triggers and pedals stop short of 1


def beyond(dead_zone: float, travel: float) -> float:
    """0 inside the dead zone, and 1 a little before the end."""
    return clamp((travel - dead_zone) / (FULL_TRAVEL - dead_zone), 0.0, 1.0)


class Controller(ABC):
    """What one player holds, with its inputs named as the bindings name them."""

    device: Device

    def __init__(self) -> None:
        self.held: dict[str, float] = {}  # how far, up to 1; those at rest are left out
        self.down: set[str] = set()  # held far enough to count as a button
        self.is_used = False  # since it was plugged in

    def poll(self) -> list[str]:
        """Take in what its joysticks report, and return the inputs that have just gone down."""
        self.held = {name: travel for name, travel in self._read().items() if travel > 0}
        was_down = self.down
        self.down = {name for name, travel in self.held.items() if travel > (RELEASE if name in was_down else PRESS)}
        self.is_used |= bool(self.held)
        return sorted(self.down - was_down)

    def forget(self) -> None:
        """It has been unplugged."""
        self.held, self.down, self.is_used = {}, set(), False

    @property
    @abstractmethod
    def connected(self) -> bool: ...

    @abstractmethod
    def nav(self, name: str) -> Nav | None:
        """What an input means in a menu."""

    @abstractmethod
    def input_for(self, step: Nav) -> str | None:
        """The input that a prompt shows for a menu step."""

    @abstractmethod
    def label(self, name: str) -> str:
        """What is printed on an input."""

    @abstractmethod
    def _read(self) -> dict[str, float]: ...
