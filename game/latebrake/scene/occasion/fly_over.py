"""The flight before a race: over the circuit's best stretches, and then down the grid to one car."""

import math
from typing import NamedTuple

import numpy as np
from panda3d.core import LPoint3f, LVector3f

from latebrake.arithmetic import eased
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.scene.cameras import BOOMS, CameraView, Shot
from latebrake.scene.occasion.shots import on_middle, over
from latebrake.scene.palette import SUN_BEARING
from latebrake.track.circuit import Circuit
from latebrake.track.cover import covered
from latebrake.track.geometry import smooth_loop
from latebrake.track.landmarks import SPANNING, Kind

SIGHT_S, GRID_S, SWING_S = 2.8, 2.6, 1.9
# Each sight has a flight of its own: metres before it and up, from the first frame to the last, and the view's degrees.
FLIGHTS = (((112, 27), (72, 20), 44.0), ((52, 5), (26, 10), 52.0), ((80, 20), (48, 11), 50.0))
STEEPEST = 0.22  # of the camera's glance
APPROACH = 115.0  # m before a sight that must be open to the sky
LAP_FOR_EACH = 250.0  # m; a shorter circuit is shown whole
MOST_ASIDE = 14.0  # m by which the camera looks off the road towards a landmark
LANDMARK_REACH = 110.0  # m from the road, within which one is worth a look
SWING_ACROSS = 4.6  # m from the car, as the camera passes its side


class Sight(NamedTuple):
    distance: float  # along the road
    subject: LPoint3f


def best_sights(circuit: Circuit) -> list[Sight]:
    """In driving order: where the road bends, climbs, banks or jumps most, or passes a landmark."""
    road = circuit.road
    drama = 45 * np.abs(road.curvature) + 6 * np.abs(road.slopes) + 3 * np.abs(road.banks) + 2 * road.ramps
    worth, subjects = smooth_loop(drama, 20 / road.spacing), road.points.copy()
    is_roofed = covered(road)
    for mark in circuit.landmarks:
        station = mark.station(road)
        if mark.kind in SPANNING:
            is_roofed[station] = True
        elif math.dist((mark.x, mark.y), road.points[station, :2]) < LANDMARK_REACH:
            worth[station] += 0.3 if mark.kind is Kind.GRANDSTAND else 0.6 * math.sqrt(mark.size) + 0.4
            away = np.array((mark.x, mark.y)) - road.points[station, :2]
            subjects[station, :2] += away * min(0.4, MOST_ASIDE / np.hypot(*away))
            subjects[station, 2] += 0.0 if mark.kind is Kind.LAKE else 8.0
    is_roofed[0] = True  # the start has a flight of its own
    for step in range(-5, round(APPROACH / road.spacing)):
        worth[np.roll(is_roofed, step)] = -np.inf
    stations: list[int] = []
    while len(stations) < min(road.length // LAP_FOR_EACH, len(FLIGHTS)) and worth.max() > -np.inf:
        stations.append(int(worth.argmax()))
        worth[np.abs(road.gaps_from(stations[-1])) < road.length / 6] = -np.inf
    return [Sight(station * road.spacing, LPoint3f(*subjects[station])) for station in sorted(stations)]


class FlyOver:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self.sights = best_sights(circuit)
        self._grid_from = max(len(self.sights), 1) * SIGHT_S
        self.duration = self._grid_from + GRID_S + SWING_S

    def is_over_grid(self, seconds: float) -> bool:
        return seconds >= self._grid_from

    def subject_at(self, seconds: float) -> tuple[float, float]:
        """The place on the map that is on show."""
        if self.is_over_grid(seconds) or not self.sights:
            return self._circuit.grid[0][:2]
        return self._circuit.road.pose_at(self.sights[int(seconds / SIGHT_S)].distance)[:2]

    def shot_at(self, seconds: float, slot: int, is_calm: bool) -> Shot:
        """It ends behind the car in that slot. A calm one is a few still pictures."""
        if not self.is_over_grid(seconds):
            number, share = divmod(seconds / SIGHT_S, 1.0)
            share = 0.5 if is_calm else share
            return self._sight(int(number), share) if self.sights else self._whole(share)
        seconds -= self._grid_from
        if seconds < GRID_S:
            return self._down_the_grid(slot, 0.0 if is_calm else eased(seconds / GRID_S))
        return self._round_the_car(slot, 0.0 if is_calm else eased((seconds - GRID_S) / SWING_S))

    def _above(self, distance: float, height: float) -> LPoint3f:
        return on_middle(self._circuit.road, distance) + LVector3f(0, 0, height)

    def _sight(self, number: int, share: float) -> Shot:
        sight, (first, last, field_of_view) = self.sights[number], FLIGHTS[number]
        before, height = (start + (end - start) * share for start, end in zip(first, last, strict=True))
        eye = self._above(sight.distance - before, height)
        # Over a hairpin it would look straight down, and miss the horizon.
        away = sight.subject - eye
        run = math.hypot(away.x, away.y)
        return Shot(eye, eye + LVector3f(away.x, away.y, max(away.z, -STEEPEST * run)), field_of_view)

    def _whole(self, share: float) -> Shot:
        """With the sun behind the camera."""
        points = self._circuit.road.points
        middle, reach = LPoint3f(*points.mean(axis=0)), float(np.ptp(points[:, :2], axis=0).max()) / 2 + 20
        bearing = SUN_BEARING + 0.35 * share
        eye = middle + LVector3f(1.5 * math.cos(bearing), 1.5 * math.sin(bearing), 0.72) * reach
        return Shot(eye, middle - LVector3f(0, 0, 0.08 * reach), 44.0)

    def _down_the_grid(self, slot: int, share: float) -> Shot:
        """Backwards over the cars' noses, from the line to where the swing begins."""
        road, grid, last = self._circuit.road, self._circuit.grid, self._round_the_car(slot, 0.0)
        pole, own = (road.find(*grid[each][:3])[1] for each in (0, slot))
        to_go = (road.gap(own, pole) + 9) * (1 - share)
        eye = last.eye + (self._above(own + 6 + to_go, 1.7 * (1 - share)) - self._above(own + 6, 0))
        eye += (self._above(own + 6, 2.3) - last.eye) * (1 - share**3)
        down_the_road = self._above(own + to_go - 9, 0.5)
        return Shot(eye, down_the_road + (last.target - down_the_road) * share**3, last.field_of_view)

    def _round_the_car(self, slot: int, share: float) -> Shot:
        """From its nose, past its side that has the more road, to the chase camera's place."""
        road, pose, boom = self._circuit.road, self._circuit.grid[slot], BOOMS[CameraView.CHASE]
        station, _, offset = road.find(*pose[:3])
        side, angle = 1 if offset < road.middle(station) else -1, 0.6 + (math.pi - 0.6) * share
        eye = pose.shifted(boom.behind * math.cos(angle), side * SWING_ACROSS * math.sin(angle))
        height = 2.1 + (RIDE_HEIGHT + boom.above - 2.1) * share
        target = over(pose.shifted(boom.ahead * share**6), RIDE_HEIGHT)
        return Shot(over(eye, height), target, 40 + (boom.field_of_view - 40) * share)
