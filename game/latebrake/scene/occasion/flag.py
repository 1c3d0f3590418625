"""The chequered flag, waved from a rostrum that hangs beside the lap line."""

import math

import numpy as np

from latebrake.scene import palette
from latebrake.scene.occasion import people
from latebrake.scene.occasion.people import AT_EASE, HAND, RIGHT, posture
from latebrake.scene.occasion.puppet import fixture
from latebrake.scene.render.geoms import Node
from latebrake.scene.render.mesh import Mesh, beam, box, cells, floats, join, quads
from latebrake.scene.render.stage import Stage
from latebrake.track.geometry import Pose
from latebrake.track.scenery import BANNER_CLEARANCE, Start

FLOOR = 2.9  # m over the road
OFF_THE_ROAD = 2.0  # m
STAFF, CLOTH = 2.3, (2.1, 1.5)  # m; the cloth's length and its side along the staff
SQUARES = (6, 4)
WAVES, FRAMES = 1.15, 48  # a second, and in each


def rostrum_pose(start: Start) -> Pose:
    """On its floor, on the right of the road, facing across it."""
    line = start.line.centre._replace(pitch=0.0, roll=0.0)
    pose = line.shifted(-0.9, -start.line.width / 2 - OFF_THE_ROAD)
    return pose._replace(z=start.banner.base.z - BANNER_CLEARANCE + FLOOR, heading=pose.heading + math.pi / 2)


class ChequeredFlag:
    def __init__(self, stage: Stage, start: Start) -> None:
        self.pose, self._clock = rostrum_pose(start), 0.0
        fixture(stage, "rostrum", _rostrum().at(self.pose))
        self._stage = stage
        self._frames: dict[int, Node] = {}  # each is made when it is first needed
        self._shown: int | None = None

    @property
    def is_waved(self) -> bool:
        return self._shown is not None

    def show(self, is_waved: bool, dt: float) -> None:
        self._clock += dt
        frame = int(self._clock * WAVES * FRAMES) % FRAMES if is_waved else None
        if frame == self._shown:
            return
        if self._shown is not None:
            self._frames[self._shown].stash()
        self._shown = frame
        if frame in self._frames:
            self._frames[frame].unstash()
        elif frame is not None:
            self._frames[frame] = fixture(self._stage, "flag", _waving(math.tau * frame / FRAMES).at(self.pose))


def _rostrum() -> Mesh:
    hangers = [
        beam((x, -0.7, 0.8), (x, -0.9, BANNER_CLEARANCE - FLOOR + 0.3), 0.09, palette.WHITE) for x in (-0.65, 0.65)
    ]
    rim = box(1.6, 1.6, 0.14, palette.ACCENT, underside=True).moved(z=0.66)
    return join([box(1.5, 1.5, 0.8, palette.BLUE, underside=True).moved(z=-0.1), rim, *hangers])


def _waving(phase: float) -> Mesh:
    """The staff swings up and down over the road, so that the cloth is broadside to the cars."""
    lift = 0.45 + 0.5 * math.sin(phase)
    staff = floats((math.cos(lift), 0.25 * math.cos(phase), math.sin(lift)))
    elbow, hand = (floats((0.16, 0.25, 1.4)) + staff * floats((reach, -reach, reach)) for reach in (0.28, 0.6))
    arm = AT_EASE._replace(elbow=tuple(elbow), hand=tuple(hand))
    joints = posture((0.08, 0, 0.9), (0.18 - 0.05 * math.sin(phase), 0, 1.46), AT_EASE, arm)
    grip = joints[RIGHT + HAND]
    out, along = np.meshgrid(*(np.linspace(0, 1, count + 1) for count in SQUARES), indexing="ij")
    trail = lift - math.pi / 2 + 0.55 - 0.5 * np.cos(phase - 1.6 * out)  # the further out, the more it lags
    ripple = 0.2 * np.sin(7 * out + 2 * along - 3 * phase) + 0.15
    fly = np.stack([np.cos(trail), ripple, np.sin(trail)], axis=-1) * (CLOTH[0] * out[..., None])
    cloth = grip + staff * (STAFF - CLOTH[1] * along[..., None]) + fly
    is_dark = np.indices(SQUARES).sum(axis=0)[..., None, None] % 2
    flag = quads(cells(cloth), np.where(is_dark, palette.INK, palette.WHITE)).two_sided()
    marshal = people.people(joints[None], [palette.RED])
    return join([*marshal, flag, beam(grip - 0.2 * staff, grip + STAFF * staff, 0.05, palette.CHROME)])
