"""Where the race is watched from."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from panda3d.core import LPoint3f, LVector3f

from latebrake.arithmetic import clamp
from latebrake.race.view import CarView
from latebrake.scene.render.geoms import Node
from latebrake.scene.rush import Rush, share_closed
from latebrake.track.circuit import Circuit
from latebrake.track.cover import covered
from latebrake.track.geometry import ramp
from latebrake.track.road import Road


class CameraView(StrEnum):
    CHASE = "chase"
    FAR = "far"
    BONNET = "bonnet"
    OVERHEAD = "overhead"
    TRACKSIDE = "trackside"  # for replays and menus; nobody can drive from it

    def next(self) -> "CameraView":
        """The driving view after this one."""
        return DRIVING_VIEWS[(list(CameraView).index(self) + 1) % len(DRIVING_VIEWS)]


class Shot(NamedTuple):
    eye: LPoint3f
    target: LPoint3f
    field_of_view: float  # degrees from top to bottom


class Boom(NamedTuple):
    behind: float  # m
    above: float
    ahead: float  # m in front of the car that it looks at
    field_of_view: float  # degrees from top to bottom, at rest
    stiffness: float  # 1/s at which it swings in behind


DRIVING_VIEWS = (CameraView.CHASE, CameraView.FAR, CameraView.BONNET, CameraView.OVERHEAD)
BOOMS = {
    CameraView.CHASE: Boom(7.3, 2.55, 11.0, 49.0, 7.0),
    CameraView.FAR: Boom(11.5, 4.3, 12.0, 48.0, 5.0),
    CameraView.OVERHEAD: Boom(15.0, 30.0, 7.0, 44.0, 2.5),
}
DUCKED = Boom(10.5, 3.4, 7.0, 48.0, 5.0)  # what a higher camera comes down to, under a bridge or in a tunnel
DUCKED_M, DUCKING_M = 18.0, 50.0  # before and after it: how far the camera stays down, and how far it takes
LEAN = 0.55  # of the road's bank that a chasing camera follows
KERB_SHAKE = 0.022  # m
BONNET_EYE, BONNET_VIEW = LVector3f(0.55, 0, 0.66), 58.0
CLOSING, DROPPING = 0.012, 0.016  # of the boom's length and height, for each degree that the view widens
BONNET_WIDENING = 0.7  # of a boom's, since it is wide already
LOOK_INTO_CORNER = 0.55  # of the angle by which the boom trails the car
MOST_TRAIL = 0.5  # rad of it that count, so that a spinning car stays in the picture
WALL_MARGIN = 0.5  # m
TRACKSIDE_HEIGHT = 3.8  # m
TRACKSIDE_FRAME = 5.5  # m above and below the car that stay in the picture
WIDEST_ZOOM = 55.0  # degrees


class CameraRig:
    """While `is_calm`, it only follows the car: nothing widens, drops, leans or shakes."""

    def __init__(self, camera: Node, circuit: Circuit) -> None:
        self.is_calm, self._rush = False, Rush()
        self._camera, self._circuit, self._road = camera, circuit, circuit.road
        self._following: tuple[object, ...] = ()
        self._heading = self._slope = self._height = self._shake = self._clock = 0.0
        self._station, self._lean = 0, 0.0
        self._ducking = _ducking(circuit.road)

    def cut(self) -> None:
        self._following = ()

    def jolt(self, speed: float) -> None:
        self._shake = min(speed * 0.01, 0.25)

    def take(self, shot: Shot) -> float:
        """As `follow`, for a camera that somebody else has placed."""
        self._camera.set_pos(shot.eye)
        self._camera.look_at(shot.target)
        self.cut()
        return shot.field_of_view

    def follow(self, car: CarView, number: int, view: CameraView, look_back: bool, dt: float) -> float:
        """Place the camera, and return its field of view."""
        position, nose = car.position, car.rotation.get_right()
        heading = math.atan2(nose.y, nose.x)
        if view is CameraView.TRACKSIDE:
            return self.take(zoomed(stand_for(self._circuit, position), position))
        following, rush = (number, view, car.teleports), self._rush
        rush.follow(car, dt, is_calm=self.is_calm, is_cut=following != self._following)
        if following != self._following:
            self._following, self._shake = following, 0.0
            self._heading, self._slope, self._height = heading, nose.z, position.z
            self._station = self._road.nearest_station(*position)
            self._lean = self._bank(heading)
        self._station, distance, _ = self._road.locate(position.x, position.y, self._station)
        if view is CameraView.BONNET and not look_back:
            self._camera.set_pos(position + car.rotation.xform(BONNET_EYE))
            roll = 0.0 if self.is_calm else -25 * car.rotation.get_forward().z
            self._camera.set_hpr(math.degrees(heading) - 90, 57 * nose.z - 3, roll)
            self._camera.set_hpr(self._camera, rush.shiver())
            self._heading, self._height = heading, position.z
            return BONNET_VIEW + BONNET_WIDENING * rush.widening

        boom = BOOMS.get(view, BOOMS[CameraView.CHASE])
        if boom.above > DUCKED.above and (ducking := self._ducking_at(distance)):
            boom = Boom(*(high + (low - high) * ducking for high, low in zip(boom, DUCKED, strict=True)))
        trail = math.remainder(heading - self._heading, math.tau)
        self._heading += trail * share_closed(boom.stiffness, dt)
        self._slope += (nose.z - self._slope) * share_closed(2.5, dt)
        self._height += (position.z - self._height) * share_closed(14.0, dt)
        self._clock += dt
        self._shake *= 1 - share_closed(7.0, dt)
        if car.on_kerb and car.on_ground:
            self._shake = max(self._shake, KERB_SHAKE * min(car.speed / 15, 1.0))
        forwards = -1.0 if look_back else 1.0
        self._swing(boom, position, math.remainder(heading - self._heading, math.tau), forwards)
        self._lean += (self._bank(heading) - self._lean) * share_closed(5.0, dt)
        if self._lean and view is not CameraView.OVERHEAD and not self.is_calm:
            self._camera.set_r(-LEAN * forwards * self._lean)
        self._camera.set_hpr(self._camera, rush.shiver())
        return boom.field_of_view + rush.widening

    def _bank(self, heading: float) -> float:
        """Degrees by which the road rises to the right of that heading."""
        _, _, east, north = self._road.frames[self._station]
        along = east * math.cos(heading) + north * math.sin(heading)
        return math.degrees(math.atan(self._road.banks.item(self._station) * along))

    def _ducking_at(self, distance: float) -> float:
        station, share = divmod(distance / self._road.spacing, 1.0)
        before, after = (self._ducking[(int(station) + step) % self._road.count] for step in (0, 1))
        return before + (after - before) * share

    def _swing(self, boom: Boom, car: LPoint3f, trail: float, forwards: float) -> None:
        rush, shake = self._rush, 0.0 if self.is_calm else self._shake
        pivot = LPoint3f(car.x, car.y, self._height + shake * math.sin(45 * self._clock))
        # Closing in as the view widens keeps the car the same size.
        behind = forwards * (boom.behind * (1 - CLOSING * rush.widening) + rush.stretch)
        eye = pivot - self._along(self._heading) * behind
        eye.z += boom.above * (1 - DROPPING * rush.widening)
        if boom.above <= BOOMS[CameraView.FAR].above:
            keep_inside(self._circuit, eye, self._station)
        trail = clamp(trail, -MOST_TRAIL, MOST_TRAIL)
        self._camera.set_pos(eye)
        self._camera.look_at(pivot + self._along(self._heading + LOOK_INTO_CORNER * trail) * (forwards * boom.ahead))

    def _along(self, heading: float) -> LVector3f:
        return LVector3f(math.cos(heading), math.sin(heading), self._slope)


def stand_for(circuit: Circuit, place: LPoint3f) -> LPoint3f:
    """The trackside camera that watches this place."""
    plan = circuit.cameras
    x, y, z = plan.stands[((plan.watched - tuple(place)) ** 2).sum(axis=1).argmin()].tolist()
    return LPoint3f(x, y, z + TRACKSIDE_HEIGHT)


def zoomed(eye: LPoint3f, subject: LPoint3f, frame: float = TRACKSIDE_FRAME) -> Shot:
    """`frame` is the metres above and below the subject that stay in the picture."""
    field_of_view = min(2 * math.degrees(math.atan2(frame, (subject - eye).length())), WIDEST_ZOOM)
    return Shot(eye, subject + LVector3f(0, 0, frame / TRACKSIDE_FRAME), field_of_view)


def keep_inside(circuit: Circuit, eye: LPoint3f, station: int) -> None:
    """Between the barriers, and above the road."""
    road = circuit.road
    station, distance, offset = road.locate(eye.x, eye.y, station)
    share = road.gap(station * road.spacing, distance) / road.spacing
    other = (station + (1 if share > 0 else -1)) % road.count
    right, left = (
        side.item(station) + abs(share) * (side.item(other) - side.item(station))
        for side in (circuit.cameras.right, circuit.cameras.left)
    )
    outside = offset - clamp(offset, right + WALL_MARGIN, left - WALL_MARGIN)
    _, _, east, north = road.frames[station]
    eye.x += north * outside
    eye.y -= east * outside
    eye.z = max(eye.z, road.points.item(station, 2) - road.banks.item(station) * (offset - outside) + 1.0)


def _ducking(road: Road) -> list[float]:
    """For each station, from 0 under the open sky to 1 where something is overhead."""
    under = np.flatnonzero(covered(road))
    if not len(under):
        return [0.0] * road.count
    laps, stations = np.concatenate([under[-1:] - road.count, under, under[:1] + road.count]), np.arange(road.count)
    after = np.searchsorted(laps, stations)
    away = road.spacing * np.minimum(laps[after] - stations, stations - laps[after - 1])
    shares: list[float] = ramp(away, DUCKED_M + DUCKING_M, DUCKED_M).tolist()
    return shares
