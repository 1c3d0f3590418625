"""The numbers that a recording holds of each car. A file names its own, so that more can be added."""

from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np
from panda3d.core import LPoint3f, LQuaternionf

from latebrake.race.view import CarView, blend_rotation

Sample = tuple[float, ...]

# Each with its whole steps to the unit. The names after the pose are those of CarView's fields.
POSE = dict.fromkeys(("x", "y", "z"), 500) | dict.fromkeys(("r", "i", "j", "k"), 2000)
BLENDED = {
    "forward_speed": 10, "side_speed": 5, "wheel_angle": 200, "steer": 10, "throttle": 10, "brake": 10,
    "nitro_charge": 100, "damage": 100, "engine_heat": 100, "brake_heat": 100, "tyre_heat": 100, "tyre_wear": 100,
    "revs": 50,
}  # fmt: skip
BY_WHEEL = {"wheel_lifts": 200, "wheel_scrubs": 10, "wheel_spins": 4}
HELD = {  # from one sample until the next, as this type
    "handbrake": (1, bool), "nitro": (1, bool), "reversing": (1, bool), "on_dirt": (1, bool), "on_ground": (1, bool),
    "place": (1, int), "laps": (1, int), "next_gate": (1, int), "missed_gate": (1, bool), "wrong_way": (1, bool),
    "wheels_off_road": (1, int), "on_kerb": (1, bool), "drifting": (1, bool), "gear": (1, int),
    "faded": (50, float), "score": (1, int), "chain": (1, int), "multiplier": (1, int), "link_s": (20, float),
    "on_limiter": (1, bool), "seeks_box": (1, bool), "pit_held_s": (10, float),
    "dents": (1, int),
    "pit_s": (10, float), "penalty_s": (10, float), "teleports": (1, int),
}  # fmt: skip

_STEPS = (
    POSE
    | BLENDED
    | {f"{name}.{wheel}": steps for name, steps in BY_WHEEL.items() for wheel in range(4)}
    | {name: steps for name, (steps, _) in HELD.items()}
)
CHANNELS = tuple(_STEPS)
STEPS = np.array(list(_STEPS.values()))
ROTATION = slice(3, len(POSE))

_blended, _held = attrgetter(*BLENDED), attrgetter(*HELD)


def sample_of(view: CarView) -> Sample:
    p, r = view.position, view.rotation
    wheels = chain.from_iterable([getattr(view, name) for name in BY_WHEEL])
    return p[0], p[1], p[2], r[0], r[1], r[2], r[3], *_blended(view), *wheels, *_held(view)


BLANK = sample_of(CarView(LPoint3f(), LQuaternionf()))  # what a channel reads where a file does not have it


def view_between(start: list[float], end: list[float], share: float) -> CarView:
    if start[-1] != end[-1]:  # a teleport
        share = 0.0
    numbers = [a + (b - a) * share for a, b in zip(start[: -len(HELD)], end, strict=False)]
    rest = iter(numbers[len(POSE) :])
    named: dict[str, Any] = {name: next(rest) for name in BLENDED}
    named |= {name: (next(rest), next(rest), next(rest), next(rest)) for name in BY_WHEEL}
    named |= {name: kind(value) for (name, (_, kind)), value in zip(HELD.items(), start[-len(HELD) :], strict=True)}
    rotation = blend_rotation(LQuaternionf(*start[ROTATION]), LQuaternionf(*end[ROTATION]), share)
    return CarView(LPoint3f(*numbers[:3]), rotation, **named)
