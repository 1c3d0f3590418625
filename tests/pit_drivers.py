"""A person's pit stop, and a field that is all called in on one lap."""

import math

import numpy as np

from latebrake.driving.damage import MAX_DAMAGE
from latebrake.track import geometry
from latebrake.track.circuit import CircuitFile
from latebrake.track.circuit_files import build_circuit
from latebrake.track.pit_lane import BOXES, FAST_LANE, SLIP_STATIONS
from tests.keyboard_driver import KeyboardDriver, Pressed


class PittingKeyboardDriver(KeyboardDriver):
    """Follows the arrows in, leaves its speed to the limiter, and turns in and stops when the HUD says."""

    def __init__(self, race, lane, after_s=0, **style):
        super().__init__(race, **style)
        self._lane, self._after_s, self.is_served = lane, after_s, False
        bends = np.abs(geometry.bends(lane.points(lane.path))[1][2:SLIP_STATIONS])
        self._entry_speed = min(19, self.pace * math.sqrt(self._grip / bends.max()))

    def _aim(self, me, row):
        lane = self._lane
        along = lane.along(row * self._spacing)
        if me.t < self._after_s or not -70 < along < lane.length:
            return super()._aim(me, row)
        turning_in = not self.is_served and along > lane.stops[self.car] - 9
        return lane.offset_at(lane.path, along) + lane.side * (BOXES - FAST_LANE) * turning_in

    def _wanted_speed(self, me, here, steering):
        lane, racing = self._lane, super()._wanted_speed(me, here, steering)
        along = lane.along(here * self._spacing)
        if me.t < self._after_s or self.is_served or not -150 < along < lane.length:
            return racing
        entry = math.sqrt(self._entry_speed**2 + 2 * self._braking * max(-along, 0))
        entry = entry if along < lane.limit_begins else math.inf
        return min(racing, entry, math.sqrt(2 * 3.5 * max(lane.stops[self.car] - along, 0)))

    def _decide(self, me):
        to_box = self._lane.stops[self.car] - self._lane.along(me.distance)
        if me.t > self._after_s and not self.is_served and -4 < to_box < 2:
            return Pressed(brake=self._speed_to_come(me) > 1)
        return super()._decide(me)


def call_everyone_in(rig):
    """Line the field up, wrecked, on the way to the pit lane. Returns the events until all are out again."""
    race, lane = rig.race, rig.race.circuit.pit_lane
    for car in race.cars:
        put(race, car, lane.distance(-50 - 5.5 * car.entry.slot), (-2, 2)[car.entry.slot % 2])
        car.handling.damage.amount = MAX_DAMAGE
    waiting = set(race.cars)

    def are_all_out(race):
        waiting.difference_update([car for car in waiting if 0 < lane.along(car.where.distance) - lane.length < 9])
        return not waiting

    return rig.run(are_all_out, limit_s=120)


def ring(radius, clockwise=False, wobble=(0, 0, 0), points=24):
    """A user's circuit: a circle, pushed out of shape by waves with these shares of its radius."""
    angles = np.arange(points) * math.tau / points * (-1 if clockwise else 1)
    radii = radius * (1 + sum(share * np.sin((n + 2) * angles + n) for n, share in enumerate(wobble)))
    rows = ", ".join(
        f"{{ x = {r * math.cos(a):.2f}, y = {r * math.sin(a):.2f} }}" for r, a in zip(radii, angles, strict=True)
    )
    return build_circuit("ring", CircuitFile("Ring", True, f"points = [{rows}]"), "ring")


def put(race, car, distance, offset=0.0, speed=0.0):
    """Somewhere on its first lap, with the gates before that earned."""
    road, course = race.circuit.road, race.circuit.course
    distance %= road.length
    car.route.gates = car.route.next_gate = sum(gate < distance for gate in course.distances[:-1])
    car.route.load(car.route.state())
    race.place(car, road.pose_at(distance, offset), speed)
