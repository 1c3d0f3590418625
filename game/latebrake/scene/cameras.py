"""Where the race is watched from."""

import math
from enum import StrEnum
from typing import NamedTuple

from panda3d.core import LPoint3f, LVector3f

from latebrake.arithmetic import clamp
from latebrake.race.view import CarView
from latebrake.scene.render.geoms import Node
from latebrake.track.circuit import Circuit


class CameraView(StrEnum):
    CHASE = "chase"
    FAR = "far"
    BONNET = "bonnet"
    OVERHEAD = "overhead"
    TRACKSIDE = "trackside"  # for replays and menus; nobody can drive from it

    def next(self) -> "CameraView":
        """The driving view after this one."""
        return DRIVING_VIEWS[(list(CameraView).index(self) + 1) % len(DRIVING_VIEWS)]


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
BONNET_EYE, BONNET_VIEW = LVector3f(0.55, 0, 0.66), 58.0
WIDENING, NITRO_WIDENING = 0.17, 5.0  # degrees for each m/s, and while nitro burns
LOOK_INTO_CORNER = 0.55  # of the angle by which the boom trails the car
WALL_MARGIN = 0.5  # m
TRACKSIDE_HEIGHT = 3.8  # m
TRACKSIDE_FRAME = 5.5  # m above and below the car that stay in the picture


class CameraRig:
    def __init__(self, camera: Node, circuit: Circuit) -> None:
        self._camera, self._road, self._plan = camera, circuit.road, circuit.cameras
        self._shot: tuple[object, ...] = ()
        self._heading = self._slope = self._height = self._widening = self._shake = self._clock = 0.0
        self._station = 0

    def cut(self) -> None:
        self._shot = ()

    def jolt(self, speed: float) -> None:
        self._shake = min(speed * 0.008, 0.14)

    def follow(self, car: CarView, number: int, view: CameraView, look_back: bool, dt: float) -> float:
        """Place the camera, and return its field of view."""
        position, nose = car.position, car.rotation.get_right()
        heading = math.atan2(nose.y, nose.x)
        widening = WIDENING * abs(car.forward_speed) + NITRO_WIDENING * car.nitro
        if (shot := (number, view, car.teleports)) != self._shot:
            self._shot, self._shake = shot, 0.0
            self._heading, self._slope, self._height, self._widening = heading, nose.z, position.z, widening
            self._station = self._road.nearest_station(*position)
        self._station = self._road.locate(position.x, position.y, self._station)[0]
        self._widening += (widening - self._widening) * _share(4.0, dt)
        if view is CameraView.TRACKSIDE:
            return self._stand_by_the_road(position)
        if view is CameraView.BONNET and not look_back:
            self._camera.set_pos(position + car.rotation.xform(BONNET_EYE))
            self._camera.set_hpr(math.degrees(heading) - 90, 57 * nose.z - 3, -25 * car.rotation.get_forward().z)
            self._heading, self._height = heading, position.z
            return BONNET_VIEW + self._widening

        boom = BOOMS.get(view, BOOMS[CameraView.CHASE])
        trail = math.remainder(heading - self._heading, math.tau)
        self._heading += trail * _share(boom.stiffness, dt)
        self._slope += (nose.z - self._slope) * _share(2.5, dt)
        self._height += (position.z - self._height) * _share(14.0, dt)
        self._clock += dt
        self._shake *= 1 - _share(7.0, dt)
        self._swing(boom, position, math.remainder(heading - self._heading, math.tau), -1.0 if look_back else 1.0)
        return boom.field_of_view + self._widening

    def _swing(self, boom: Boom, car: LPoint3f, trail: float, forwards: float) -> None:
        pivot = LPoint3f(car.x, car.y, self._height + self._shake * math.sin(45 * self._clock))
        # Closing in as the view widens keeps the car the same size.
        behind = forwards * boom.behind * (1 - 0.011 * self._widening)
        eye = pivot - self._along(self._heading) * behind
        eye.z += boom.above
        if boom is not BOOMS[CameraView.OVERHEAD]:
            self._keep_inside(eye)
        self._camera.set_pos(eye)
        self._camera.look_at(pivot + self._along(self._heading + LOOK_INTO_CORNER * trail) * (forwards * boom.ahead))

    def _along(self, heading: float) -> LVector3f:
        return LVector3f(math.cos(heading), math.sin(heading), self._slope)

    def _keep_inside(self, eye: LPoint3f) -> None:
        """Between the barriers, and above the road."""
        road = self._road
        station, distance, offset = road.locate(eye.x, eye.y, self._station)
        share = road.gap(station * road.spacing, distance) / road.spacing
        other = (station + (1 if share > 0 else -1)) % road.count
        right, left = (
            side.item(station) + abs(share) * (side.item(other) - side.item(station))
            for side in (self._plan.right, self._plan.left)
        )
        outside = offset - clamp(offset, right + WALL_MARGIN, left - WALL_MARGIN)
        _, _, east, north = road.frames[station]
        eye.x += north * outside
        eye.y -= east * outside
        eye.z = max(eye.z, road.points.item(station, 2) + 1.0)

    def _stand_by_the_road(self, car: LPoint3f) -> float:
        x, y, z = self._plan.stands[((self._plan.watched - tuple(car)) ** 2).sum(axis=1).argmin()].tolist()
        eye = LPoint3f(x, y, z + TRACKSIDE_HEIGHT)
        self._camera.set_pos(eye)
        self._camera.look_at(car + LVector3f(0, 0, 1.0))
        return min(2 * math.degrees(math.atan2(TRACKSIDE_FRAME, (car - eye).length())), 55.0)


def _share(rate: float, dt: float) -> float:
    """How much of a gap closes in `dt`, whatever the frame rate."""
    return 1 - math.exp(-rate * dt)
