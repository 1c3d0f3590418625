"""What a tick reports."""

from enum import StrEnum
from typing import NamedTuple

EVERYONE = -1  # in place of a car's number


class EventKind(StrEnum):
    COUNTDOWN = "countdown"  # value: seconds left, and 0 for go
    GATE = "gate"  # value: the gate's index
    SECTOR = "sector"  # value: its time
    LAP = "lap"  # value: its time
    MISSED_GATE = "missed_gate"  # value: the gate's index
    IMPACT = "impact"  # value: m/s
    RECOVERY = "recovery"  # value: the penalty in seconds
    PENALTY = "penalty"  # for contact; value: its seconds
    PIT = "pit"  # the stop is complete
    FINISH = "finish"  # value: the total time
    DANGER = "danger"  # it is last in an elimination; value: the seconds until it would go out
    OUT = "out"  # value: its place
    BANKED = "banked"  # a chain of drifts has ended well; value: its points
    CRASHED = "crashed"  # or was lost to contact or a recovery
    SPUN = "spun"  # or to turning round


class Event(NamedTuple):
    kind: EventKind
    car: int  # its number, or EVERYONE
    value: float = 0.0
