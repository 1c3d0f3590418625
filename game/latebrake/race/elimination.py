"""Elimination: at set times the last car goes out, until one is left. It has no set number of laps."""

from collections.abc import Sequence

from latebrake.arithmetic import clamp
from latebrake.driving.controls import Controls
from latebrake.driving.motion import TICK_RATE
from latebrake.race.car import Car
from latebrake.race.events import Event, EventKind

FIRST_S = 30  # so that the back of the grid has a chance
INTERVAL_S = 20
CROWD, CROWD_INTERVAL_S = 8, 10  # with more cars left than this, they go sooner
WARNINGS = 3  # one a second
FADE_S = 2  # from going out to being gone
COASTING_BRAKE = 0.35


def cut_at(cars: int, left: int) -> int:
    """The race time, in whole seconds, at which a field of `cars` goes from `left` to one fewer."""
    return FIRST_S + sum(CROWD_INTERVAL_S if each > CROWD else INTERVAL_S for each in range(left, cars))


def order(cars: Sequence[Car], time: float) -> list[Car]:
    """By pace on each car's own clock, so that a penalty counts. Then those that are out, the latest first."""

    def rank(car: Car) -> tuple[bool, float]:
        timing = car.timing
        if timing.total_s is not None:
            return car.is_out, -timing.total_s
        return False, -car.metres_raced() * (time / (time + timing.penalty_s) if timing.penalty_s else 1.0)

    return sorted(cars, key=rank)


def watch(cars: Sequence[Car], ticks: int, events: list[Event]) -> list[Car]:
    """Call it after every tick, with those since the start. Returns the cars that have just gone out, or gone."""
    seconds, rest = divmod(ticks, TICK_RATE)
    if rest:
        return []
    changed = [car for car in cars if car.is_out and car.timing.total_s == seconds - FADE_S]
    for car in changed:
        car.is_gone = True
    running = order([car for car in cars if not car.is_out], seconds)
    to_go, last = cut_at(len(cars), len(running)) - seconds, running[-1]
    if len(running) == 1 or to_go > WARNINGS:
        return changed
    if to_go:
        events.append(Event(EventKind.DANGER, last.index, to_go))
        return changed
    last.is_out = True
    _end(last, seconds)
    events.append(Event(EventKind.OUT, last.index, len(running)))
    if len(running) == 2:
        _end(running[0], seconds)
        events.append(Event(EventKind.FINISH, running[0].index, seconds))
    return [*changed, last]


def _end(car: Car, seconds: float) -> None:
    car.route.complete, car.timing.total_s = True, float(seconds)


def faded(car: Car, time: float) -> float:
    if not car.is_out:
        return 0.0
    return 1.0 if car.is_gone else clamp((time - (car.timing.total_s or 0.0)) / FADE_S, 0.02, 0.98)


def coasting(car: Car, controls: Controls) -> Controls:
    """A car that is out can only steer. At rest, the brake would become reverse."""
    return Controls(controls.steer, brake=COASTING_BRAKE if car.motion.forward_speed > 1.0 else 0.0)
