"""The podium, set up on the grid: the first three cars on their steps, their drivers, trophies and confetti."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from panda3d.core import LPoint3f, LQuaternionf

from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.view import CarView
from latebrake.scene import palette
from latebrake.scene.cameras import Shot
from latebrake.scene.occasion import people
from latebrake.scene.occasion.people import AT_EASE, LEFT, RIGHT, STANDING, blend, held, posture
from latebrake.scene.occasion.puppet import Puppet
from latebrake.scene.occasion.start_lights import on_the_straight
from latebrake.scene.palette import Colour
from latebrake.scene.render.mesh import Mesh, beam, box, floats, join, lathe, quads, triangles
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.lettering import standing_text
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Pose

# In the podium's own frame, +X is towards the camera and +Y is to the right of the picture.
STEP_DEPTH, STEP_WIDTH = 5.6, 3.9  # m
STEPS = ((0.0, 1.35), (-STEP_WIDTH, 0.95), (STEP_WIDTH, 0.7))  # across and height, from first place down
CAR_TURNS = (-14.0, 14.0, -14.0)  # degrees
DRIVER_AT = (2.3, 1.25)  # m in front of a step's middle, and to its side
METALS = (palette.ACCENT, palette.CHROME, palette.rgb(0xCD7F42))
BEHIND_POLE = (24.0, 14.0, 5.0)  # m: the first with straight road for the camera
EYE, TARGET_HEIGHT, FIELD_OF_VIEW = (15.5, 3.3), 2.2, 25.0  # m away and up; m; degrees
SWAY, SWAY_S = 0.13, 16.0  # rad each way, and for a whole swing
CONFETTI, CONFETTI_ROOM = 420, (9.0, 16.0, 8.5)  # m
SPOTLIGHTS = {"skylight": (0.62, 0.6, 0.66), "sunlight": (0.3, 0.26, 0.16)}  # after sunset

_ALOFT = posture((0, 0, 0.9), (-0.02, 0, 1.48), AT_EASE._replace(elbow=(0.06, 0.33, 1.72), hand=(0.1, 0.12, 2.02)))
_AT_THE_BROW = posture((0, 0, 0.86), (0.02, 0, 1.43), AT_EASE._replace(elbow=(0.24, 0.36, 1.52), hand=(0.3, 0.12, 1.8)))
_CRADLING = AT_EASE._replace(elbow=(0.04, 0.34, 1.12), hand=(0.32, 0.26, 1.08))
_WAVING = [
    posture((0, 0, 0.9), (0.01, 0, 1.47), _CRADLING, AT_EASE._replace(elbow=(0.05, 0.44, 1.62), hand=(0.1, out, 1.95)))
    for out in (0.34, 0.66)
]


class Podium:
    """`teams` has the colours of the first two or three."""

    def __init__(self, stage: Stage, circuit: Circuit, teams: Sequence[Colour]) -> None:
        self.node, self._teams, self._pose = stage.root.attach_new_node("podium"), teams, _site(circuit)
        if stage.ambience.conditions.is_dark:
            self.node.set_shader_inputs(**SPOTLIGHTS)
        self._clock = 0.0
        self._feet = [
            (DRIVER_AT[0], across + math.copysign(DRIVER_AT[1], -turn), height)
            for (across, height), turn, _ in zip(STEPS, CAR_TURNS, teams, strict=False)
        ]
        Puppet(stage, "steps", parent=self.node).show(_steps(len(teams)).at(self._pose))
        Puppet(stage, "drivers' shade", Shading.STAIN, parent=self.node).show(people.shadows(self._feet).at(self._pose))
        self._drivers = Puppet(stage, "drivers", parent=self.node)
        self._confetti = Puppet(stage, "confetti", Shading.GLOWING, parent=self.node)
        self._confetti.node.set_two_sided(True)
        self._trophies = [_trophy(metal).scaled(*[1.0 if place else 1.4] * 3) for place, metal in enumerate(METALS)]
        random = np.random.default_rng(2)
        self._scraps = random.random((CONFETTI, 5))  # its place in the room, how fast it falls and how it tumbles
        self._tints = random.choice([*palette.CLOTHES[:5], palette.ACCENT, teams[0], teams[0]], CONFETTI)[:, None]

    def cars(self, winners: list[int], count: int) -> list[CarView]:
        """The whole field: the winners on their steps, and the rest gone."""
        gone = CarView(self._point(0, 0, 0), LQuaternionf(), faded=1.0)
        return [self._car(winners.index(car)) if car in winners else gone for car in range(count)]

    def _car(self, place: int) -> CarView:
        (across, height), rotation = STEPS[place], LQuaternionf()
        rotation.set_hpr((math.degrees(self._pose.heading) + CAR_TURNS[place], 0, 0))
        return CarView(self._point(-0.2, across + 0.02 * CAR_TURNS[place], height + RIDE_HEIGHT), rotation)

    def name_place(self, place: int) -> LPoint3f:
        """At the foot of its step. The winner's place is 0."""
        return self._point(STEP_DEPTH / 2, STEPS[place][0], 0.0)

    def shot(self, is_calm: bool) -> Shot:
        angle = 0.0 if is_calm else SWAY * math.sin(math.tau * self._clock / SWAY_S)
        eye = self._point(1.5 + EYE[0] * math.cos(angle), EYE[0] * math.sin(angle), EYE[1])
        return Shot(eye, self._point(1.5, 0.0, TARGET_HEIGHT), FIELD_OF_VIEW)

    def show(self, dt: float) -> None:
        self._clock += dt
        beats = [0.5 + 0.5 * math.sin((4.2, 7.0, 6.1)[place] * self._clock) for place in range(len(self._teams))]
        postures = [blend(_AT_THE_BROW, _ALOFT, beats[0]), *(blend(_WAVING[0], _WAVING[1], beat) for beat in beats[1:])]
        joints = np.array([blend(STANDING, each, min(0.4 + self._clock, 1.0)) for each in postures])
        drivers = [
            (body + held(self._trophies[place], joints[place], *((LEFT,) if place else (LEFT, RIGHT)))).moved(*feet)
            for place, (body, feet) in enumerate(zip(people.people(joints, self._teams), self._feet, strict=True))
        ]
        self._drivers.show(join(drivers).at(self._pose))
        self._confetti.show(self._falling().at(self._pose))

    def _falling(self) -> Mesh:
        ahead, across, height, pace, tumble = self._scraps.T
        spin = 40 * ahead + self._clock * (3 + 6 * tumble)
        fallen = (height - self._clock * (0.1 + 0.09 * pace)) % 1.0
        middles = np.column_stack([ahead - 0.3, across - 0.5 + 0.012 * np.sin(0.5 * spin), fallen]) * CONFETTI_ROOM
        long = 0.085 * np.column_stack([np.sin(0.7 * spin), np.cos(0.7 * spin), 0.5 * np.sin(spin)])
        short = 0.05 * np.column_stack([np.sin(spin), 0.3 * np.cos(spin), np.cos(spin)])
        grown = np.minimum(6 * (1 - fallen), 1)[:, None, None]  # so that none pops in at the top
        corners = middles[:, None] + grown * np.stack([long + short, short - long, -long - short, long - short], axis=1)
        return quads(corners, self._tints * (0.8 + 0.2 * np.cos(spin))[:, None, None])

    def _point(self, ahead: float, across: float, up: float) -> LPoint3f:
        x, y, z, *_ = self._pose.shifted(ahead, across)
        return LPoint3f(x, y, z + up)


def _site(circuit: Circuit) -> Pose:
    """Level, no lower than the road in front of it, and with its back to the lap line."""
    pose = on_the_straight(circuit, [-metres for metres in BEHIND_POLE], -EYE[0] / 2)
    z = max(pose.shifted(ahead, left).z for ahead in (-STEP_DEPTH / 2, 0) for left in (-STEP_WIDTH, STEP_WIDTH))
    return Pose(pose.x, pose.y, z, pose.heading + math.pi)


def _steps(count: int) -> Mesh:
    parts = [_backdrop()]
    for place, (across, height) in enumerate(STEPS[:count]):
        number = standing_text(str(place + 1), 0.62 * height, METALS[place]).turned(-math.pi / 2)
        parts += [
            box(STEP_DEPTH, STEP_WIDTH, height + 2.9, palette.NAVY).moved(0, across, -3),
            box(STEP_DEPTH + 0.1, STEP_WIDTH + 0.08, 0.1, palette.WHITE).moved(0, across, height - 0.1),
            number.moved(STEP_DEPTH / 2 + 0.03, across, height / 2 - 0.05),
        ]
    return join(parts)


def _backdrop() -> Mesh:
    """A wall with a chequered band, and a string of pennants."""
    half, top, side = 1.5 * STEP_WIDTH, 5.9, STEP_WIDTH / 10
    square = quads([(0, 0, 0), (0, side, 0), (0, side, side), (0, 0, side)], palette.WHITE)
    chequers = square.copies([(0.13, n * side - half, top - side * (1 + n % 2)) for n in range(30)])
    words = standing_text("LATEBRAKE", 0.95, palette.WHITE).turned(-math.pi / 2).moved(0.13, 0, top - 1.5)
    along = np.linspace(-1, 1, 23)
    string = np.column_stack([0.2 + 0 * along, half * along, 2.9 + 0.9 * along**2])
    pennant = triangles([(0, -0.24, 0), (0, 0, -0.45), (0, 0.24, 0)], 1.0)
    pennants = pennant.copies(string[1:-1], tints=floats(palette.CLOTHES * 3)[: len(string) - 2])
    masts = beam((0, half, -3), (0, half, top + 0.1), 0.3, palette.WHITE).mirrored()
    wall = box(0.2, 2 * half, top + 3, palette.NAVY).moved(z=-3)
    return join([wall, chequers, words, pennants, masts]).moved(-STEP_DEPTH / 2 - 0.15)


def _trophy(metal: Colour) -> Mesh:
    cup = [(0, -0.1), (0.11, -0.1), (0.11, 0), (0.03, 0.04), (0.03, 0.16), (0.15, 0.26), (0.19, 0.5), (0, 0.44)]
    ear = [(0, 0.13, 0.26), (0, 0.28, 0.36), (0, 0.27, 0.48), (0, 0.18, 0.46)]
    handle = join(beam(start, end, 0.035, metal) for start, end in pairwise(ear))
    return lathe(cup, 8, [palette.TRIM] * 2 + [metal] * 5) + handle.mirrored()
