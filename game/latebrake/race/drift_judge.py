"""Watches the cars of a drift event: what counts as a drift, and what loses a chain."""

import math
from collections.abc import Sequence
from dataclasses import replace

from latebrake.driving.assists import Assists
from latebrake.driving.specs import Mode
from latebrake.race.car import Car
from latebrake.race.drift_score import LEAST_ANGLE, LEAST_SPEED
from latebrake.race.events import Event, EventKind

STRAIGHT, SPUN = math.radians(5), math.radians(75)  # of slip
SPINNING_SPEED = 2.0  # m/s; any slower, and the way that a car goes means nothing
GREATEST_GAIN = 1.5  # metres of the course for each one driven, as round the inside of a hairpin


def freed(assists: Assists) -> Assists:
    """Without the two that are there to prevent a drift."""
    return replace(assists, traction=False, stability=False)


def order(cars: Sequence[Car]) -> list[Car]:
    return sorted(cars, key=lambda car: (-car.drift.banked, car.timing.total_s or math.inf, -car.metres_raced()))


def react(cars: Sequence[Car], events: list[Event]) -> None:
    """To what else has happened in this tick."""
    for kind, index, _ in tuple(events):
        if kind in (EventKind.IMPACT, EventKind.RECOVERY, EventKind.FINISH):
            _end_chain(cars[index], EventKind.BANKED if kind is EventKind.FINISH else EventKind.CRASHED, events)


def watch(car: Car, mode: Mode, is_touching: bool, dt: float, events: list[Event]) -> None:
    """`is_touching` a wall or a car, however gently."""
    motion, score, slip = car.motion, car.drift, car.motion.slip_angle
    if car.route.complete or not motion.is_valid():
        return
    metres = min(score.advance(car.metres_raced()), GREATEST_GAIN * motion.speed * dt)
    is_turned_round = abs(slip) > SPUN or motion.forward_speed * car.where.pace < 0.0  # backing up is neither
    if is_touching:
        _end_chain(car, EventKind.CRASHED, events)
    elif is_turned_round and motion.speed > SPINNING_SPEED:
        _end_chain(car, EventKind.SPUN, events)
    elif metres and _is_drifting(car, mode) and car.where.is_on_road():
        score.slide(metres, slip, motion.speed)
    else:
        score.rest(dt, abs(slip) < STRAIGHT)
        if not score.link_s:
            _end_chain(car, EventKind.BANKED, events)


def _is_drifting(car: Car, mode: Mode) -> bool:
    motion = car.motion
    is_loose = mode is not Mode.ARCADE or car.handling.drifting != 0
    return (
        is_loose and abs(motion.slip_angle) >= LEAST_ANGLE and motion.speed >= LEAST_SPEED and motion.wheels_down >= 2
    )


def _end_chain(car: Car, how: EventKind, events: list[Event]) -> None:
    if points := car.drift.end_chain(banks=how is EventKind.BANKED):
        events.append(Event(how, car.index, points))
