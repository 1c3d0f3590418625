"""Anything with axes and buttons that is plugged in, as its driver reports it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

JITTER = 0.002  # of half an axis: a degree of a wheel that turns through 900


class Kind(StrEnum):
    PAD = "pad"
    WHEEL = "wheel"
    OTHER = "other"  # pedals on a cable of their own, a flight stick, a wheel that nobody has listed


class Make(StrEnum):
    """Whose names a pad's buttons carry."""

    XBOX = "xbox"
    PLAYSTATION = "playstation"
    NINTENDO = "nintendo"


@dataclass(frozen=True)
class Identity:
    name: str
    usb_id: str  # "046d:c24f"
    kind: Kind
    make: Make = Make.XBOX
    serial: str = ""  # few have one
    port: str = ""
    has_dpad: bool = True

    @property
    def model(self) -> str:
        """The same in any socket and on any day."""
        return f"{self.usb_id} {self.name}"

    def may_be(self, other: "Identity") -> bool:
        return (self.model, self.serial) == (other.model, other.serial)


class Joystick(ABC):
    """A pad's inputs are named `left_x`, `face_a` and so on; any other's `axis_1`, `button_1` and `dpad_up`.

    Many devices report the middle of each axis until it is first moved, which for a pedal is half way down, and some
    have switches that are always on. So an input counts only once it has changed.
    """

    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self.connected = True
        self.axes: dict[str, float] = {}  # −1 to 1, with right and down positive; a pad's triggers 0 to 1
        self.buttons: set[str] = set()
        self.first_axes: dict[str, float] = {}
        self._latched: set[str] | None = None

    def poll(self) -> None:
        axes, buttons = self._read()
        if self._latched is None:
            self.first_axes, self._latched = axes, set(buttons)
        self._latched &= buttons
        self.buttons = buttons - self._latched
        self.axes = {
            name: at for name, at in axes.items() if name in self.axes or abs(at - self.first_axes[name]) > JITTER
        }

    def unplug(self) -> None:
        self.connected, self.axes, self.buttons = False, {}, set()

    @abstractmethod
    def rumble(self, strength: float, seconds: float) -> None:
        """From 0 to 1. Nothing happens if it has no motor, or has gone."""

    @abstractmethod
    def _read(self) -> tuple[dict[str, float], set[str]]:
        """Every axis, and the buttons that are down."""


class Driver(Protocol):
    def poll(self) -> list[Joystick]:
        """What is plugged in now, freshly read. Those that have gone are unplugged."""

    def close(self) -> None: ...
