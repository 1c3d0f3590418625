"""The crew of one box: a mechanic for each wheel, and one with the board that holds the car."""

import math
from functools import cache

import numpy as np

from latebrake.arithmetic import clamp
from latebrake.driving.specs import WHEEL_PLACES, WHEEL_RADIUS
from latebrake.race.pit import STOP_S
from latebrake.race.view import CarView
from latebrake.scene import palette
from latebrake.scene.occasion import people
from latebrake.scene.occasion.people import AT_EASE, LEFT, RIGHT, Side, blend, held, posture
from latebrake.scene.palette import Colour
from latebrake.scene.render.mesh import Array, Mesh, beam, floats, join, lathe, quads, triangles
from latebrake.scene.scenery.props import TINTED
from latebrake.track.geometry import Patch
from latebrake.track.road import Road

RUN_S = 0.45  # between the garage and the wheels, either way
READY_S = 0.4
CALLED_FROM = 60.0  # m, at which they get ready for their car
STAND_OFF = 0.95  # m from the side of the box
KNEELS_AT = 0.95  # m from a wheel
ROUND_THE_CAR = 3.6  # m from its middle to where a path to the far side bends
ALONG_THE_BOX = (1.2, 2.3, -1.2, -2.3, 3.4)  # m: where each waits

_CARRYING = AT_EASE._replace(elbow=(0.06, 0.33, 1.12), hand=(0.36, 0.3, 0.92))
_POISED = Side((0.26, 0.2, 0.44), (0, 0.24, 0), (0.26, 0.34, 0.94), (0.54, 0.3, 0.76))
_KNEE_UP = Side((0.26, 0.3, 0.5), (0.2, 0.28, 0), (0.36, 0.34, 0.66), (0.62, 0.27, WHEEL_RADIUS))
_KNEE_DOWN = _KNEE_UP._replace(knee=(0.1, 0.18, 0.08), foot=(-0.4, 0.16, 0.08))
_PULLED = {"elbow": (-0.08, 0.38, 0.76), "hand": (0.24, 0.3, 0.62)}
_LEADING = _CARRYING._replace(knee=(0.34, 0.12, 0.56), foot=(0.36, 0.12, 0.1))
_TRAILING = _CARRYING._replace(knee=(-0.1, 0.12, 0.44), foot=(-0.52, 0.12, 0.22))
WAITING = posture((0, 0, 0.9), (0.01, 0, 1.47), _CARRYING)
READY = posture((-0.1, 0, 0.74), (0.2, 0, 1.24), _POISED)
STRIDES = [posture((0, 0, 0.86), (0.18, 0, 1.4), *legs) for legs in ((_LEADING, _TRAILING), (_TRAILING, _LEADING))]
FITTING = posture((-0.14, 0, 0.46), (0.18, 0, 0.95), _KNEE_UP, _KNEE_DOWN)
PULLING = posture((-0.2, 0, 0.46), (-0.16, 0, 1.03), _KNEE_UP._replace(**_PULLED), _KNEE_DOWN._replace(**_PULLED))
HOLDING = posture((0, 0, 0.86), (0.1, 0, 1.42), _POISED._replace(elbow=(0.24, 0.3, 1.14), hand=(0.5, 0.07, 1.08)))


def garage_side(road: Road, box: Patch) -> int:
    """The side of a box that is away from the road: +1 is its left."""
    return 1 if road.find(*box.centre[:3])[2] > 0 else -1


class PitCrew:
    """`side` is that of the box on which they wait: +1 is its left."""

    def __init__(self, box: Patch, side: int, team: Colour) -> None:
        self.box, self.team, self._side = box, team, side
        self._marks = floats([(along, side * (box.width / 2 + STAND_OFF)) for along in ALONG_THE_BOX])
        self._wheels = floats(sorted(WHEEL_PLACES, key=lambda place: (-place[0], -side * place[1])))
        self._car = (0.0, 0.0, 0.0)  # ahead, to the left and turned, in the box
        self.out = 0.0  # from 0 on their marks to 1 at the car
        self._ready = self._clock = 0.0
        self._is_going = False

    @property
    def is_busy(self) -> bool:
        return self.out > 0 or self._ready > 0

    def attend(self, car: CarView | None, dt: float) -> None:
        """To the car that has the box or is on its way there. With an infinite `dt`, they are in place at once."""
        centre = self.box.centre
        is_standing, is_called = False, False
        if car:
            east, north = car.position.x - centre.x, car.position.y - centre.y
            is_standing, is_called = car.pit_s > 0, car.seeks_box and math.hypot(east, north) < CALLED_FROM
            if is_standing:
                cos, sin, nose = math.cos(centre.heading), math.sin(centre.heading), car.rotation.get_right()
                self._car = (
                    east * cos + north * sin,
                    north * cos - east * sin,
                    math.atan2(nose.y, nose.x) - centre.heading,
                )
        # They are clear of the car by the time that it may go.
        self._is_going = bool(car and is_standing and car.pit_s < STOP_S + car.pit_held_s - RUN_S)
        self.out = clamp(self.out + (dt if self._is_going else -dt) / RUN_S, 0.0, 1.0)
        self._ready = clamp(self._ready + (dt if is_called else -dt) / READY_S, 0.0, 1.0)
        self._clock = self._clock + dt if self.out and dt < math.inf else 0.0

    def places(self) -> tuple[Array, Array]:
        """Where each is in the box's own frame, and the way that each faces."""
        ahead, left, turn = self._car
        outwards = np.sign(self._wheels[:, 1])
        posts = np.vstack([self._wheels + outwards[:, None] * (0, KNEELS_AT), (3.0, self._side * 1.3)])
        ends = np.sign(posts[:, 0]) * ROUND_THE_CAR
        bends = np.where(posts[:, 1:] * self._side < 0, np.column_stack([1.25 * ends, posts[:, 1]]), posts)
        cos, sin = math.cos(turn), math.sin(turn)
        posts, bends = (each @ ((cos, sin), (-sin, cos)) + (ahead, left) for each in (posts, bends))
        share = self.out
        places = (1 - share) ** 2 * self._marks + 2 * share * (1 - share) * bends + share**2 * posts
        way = ((1 - share) * (bends - self._marks) + share * (posts - bends)) * (1 if self._is_going else -1)
        at_rest = -self._side * math.pi / 2 if share < 0.5 else turn - np.append(outwards, self._side) * math.pi / 2
        veer = (np.arctan2(way[:, 1], way[:, 0]) - at_rest + math.pi) % math.tau - math.pi
        return floats(places), floats(at_rest + veer * self._running)

    @property
    def _running(self) -> float:
        return min(4 * self.out, 4 * (1 - self.out), 1.0)

    def _posture(self, number: int) -> Array:
        clock = self._clock + 0.09 * number
        if self.out < 0.5:
            still = blend(WAITING, READY, self._ready)
        elif number == len(self._wheels):
            still = HOLDING
        else:  # the old wheel comes off and the new one goes on, and the gun shakes
            still = blend(FITTING, PULLING, max(math.sin(7.5 * (clock - RUN_S)), 0.0) + 0.07 * math.sin(60 * clock))
        return blend(still, blend(STRIDES[0], STRIDES[1], 0.5 + 0.5 * math.sin(26 * clock)), self._running)

    def meshes(self) -> tuple[Mesh, Mesh]:
        """The crew, and the shade under their feet."""
        joints = np.array([self._posture(number) for number in range(len(self._marks))])
        board = _board(self.team).turned((self.out**3 - 1) * 1.35, 1)
        tools = [*[_tyre()] * len(self._wheels), board]
        places, headings = self.places()
        crew = join(
            (body + held(tool, own, LEFT, RIGHT)).turned(heading).moved(*place)
            for body, tool, own, place, heading in zip(
                people.people(joints, [self.team] * len(joints)), tools, joints, places.tolist(), headings, strict=True
            )
        )
        return crew.at(self.box.centre), people.shadows(np.pad(places, ((0, 0), (0, 1)))).at(self.box.centre)

    def from_afar(self) -> Mesh:
        """On their marks, in a tenth of the faces."""
        places, to_oncoming_cars = np.pad(self._marks, ((0, 0), (0, 1))), -self._side * 0.8 * math.pi
        return _outline().copies(places, to_oncoming_cars, tints=self.team).at(self.box.centre)


@cache
def _outline() -> Mesh:
    """A cut-out that faces +X."""
    leg = triangles([(0, 0.01, 0.95), (0, 0.17, -0.25), (0, 0.24, 0.95)], palette.NAVY).mirrored()
    body = quads([(0, -0.25, 0.8), (0, 0.25, 0.8), (0, 0.34, 1.44), (0, -0.34, 1.44)], TINTED)
    helmet = quads([(0, -0.17, 1.47), (0, 0.17, 1.47), (0, 0.14, 1.82), (0, -0.14, 1.82)], palette.WHITE)
    return (leg + body + helmet).two_sided()


@cache
def _tyre() -> Mesh:
    face = [(0, -0.06), (0.18, -0.1), (WHEEL_RADIUS, -0.1)]
    profile = [*face, *((radius, -height) for radius, height in reversed(face))]
    colours = [palette.CHROME, *[palette.RUBBER] * 3, palette.CHROME]
    return lathe(profile, 8, colours).turned(math.pi / 2, 1).moved(0.06)


@cache
def _board(team: Colour) -> Mesh:
    """As it is held across the car's nose."""
    disc = lathe([(0.36, 0), (0.26, 0), (0, 0)], 10, [team, palette.ACCENT]).two_sided().turned(math.pi / 2, 0)
    return beam((-0.3, 0, 0), (0.6, 0, 0), 0.05, palette.CHROME) + disc.moved(0.92)
