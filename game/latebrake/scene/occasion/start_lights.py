"""A gantry over the road ahead of the grid. Its lamps come on in pairs, and turn into arrows at the start."""

import math
from collections.abc import Sequence

import numpy as np

from latebrake.scene import palette
from latebrake.scene.occasion.puppet import Puppet, fixture
from latebrake.scene.render.geoms import Node, attach
from latebrake.scene.render.glows import glows
from latebrake.scene.render.mesh import Mesh, beam, box, join, lathe, quads
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Pose
from latebrake.track.pit_lane import WALL_BACK, WALL_FACE

PAIRS = 3  # one for each of the last seconds
GO, DARK = PAIRS + 1, 0
GO_S = 4.0  # for which the arrows stay, so that the back of the grid sees them go by
AHEAD = (19.0, 16.0, 13.0, 10.0, 8.0)  # m from pole
MOST_TURN = 0.15  # rad
CLEARANCE, HOUSING = 5.1, 1.35  # m: over the far chase camera, and seen from the grid under the lap line's banner
PITCH, RADIUS = 1.5, 0.53  # m, of the lamps
LAMPS = np.array([(-0.24, PITCH * (n - PAIRS + 0.5), CLEARANCE + HOUSING / 2) for n in range(2 * PAIRS)])
UNLIT = palette.rgb(0x3A2A30)


def step_at(time: float) -> int:
    """How many pairs are lit at this race time, or GO."""
    if time < 0:
        return max(PAIRS + 1 - math.ceil(round(-time, 6)), DARK)
    return GO if time < GO_S else DARK


def on_the_straight(circuit: Circuit, distances: Sequence[float], margin: float = 0.0) -> Pose:
    """The road's middle, at the first of these distances from pole where `margin` further on it has not turned."""
    road, pole = circuit.road, circuit.grid[0]
    start = road.find(*pole[:3])[1]
    turns = (math.remainder(road.pose_at(start + each + margin).heading - pole.heading, math.tau) for each in distances)
    chosen = next((each for each, turn in zip(distances, turns, strict=True) if abs(turn) < MOST_TURN), distances[-1])
    return road.pose_at(start + chosen, road.middle(road.station_at(start + chosen)))


def gantry_pose(circuit: Circuit) -> Pose:
    return on_the_straight(circuit, AHEAD)._replace(pitch=0.0, roll=0.0)


class StartLights:
    def __init__(self, stage: Stage, circuit: Circuit) -> None:
        self._pose, self.step = gantry_pose(circuit), DARK
        fixture(stage, "start gantry", _gantry(*_legs(circuit, self._pose)).at(self._pose))
        self._lamps = Puppet(stage, "start lamps", Shading.GLOWING)
        self._halos: Node | None = None
        if stage.ambience.conditions.is_dark:
            self._halos = stage.layer("start halos", Shading.GLOW)
            self._halos.set_shader_input("running", (0.0, 0.0))

    def show(self, time: float) -> None:
        if (step := step_at(time)) == self.step:
            return
        self.step = step
        lit = LAMPS if step == GO else np.vstack([LAMPS[:step], LAMPS[::-1][:step]])
        self._lamps.show((_arrow() if step == GO else _lit_lamp()).moved(-0.04).copies(lit).at(self._pose))
        if self._halos:
            self._halos.get_children().detach()
            if step:
                places = [self._pose.shifted(x, y)[:3] + np.array((0, 0, z)) for x, y, z in lit.tolist()]
                colour = palette.GO if step == GO else palette.TAIL_GLOW
                attach(self._halos, "halos", glows(places, (*colour, 0.4), 1.2, sides=10))


def _legs(circuit: Circuit, pose: Pose) -> tuple[float, float]:
    """Metres to the left of the pose: behind each barrier, or on the pit wall."""
    road, lane = circuit.road, circuit.pit_lane
    station, distance, offset = road.find(*pose[:3])
    walls = {side: road.barrier(side).item(station) + 0.6 * side for side in (-1, 1)}
    if lane and lane.limit_begins <= (along := lane.along(distance)) <= lane.limit_ends:
        walls[lane.side] = lane.offset_at(lane.out((WALL_FACE + WALL_BACK) / 2), along)
    return walls[-1] - offset, walls[1] - offset


def _gantry(right: float, left: float) -> Mesh:
    top = CLEARANCE + HOUSING
    legs = box(0.3, 0.3, top + 3, palette.NAVY).copies([(0.4, side, -3) for side in (right, left)])
    chords = [beam((0.4, right, z), (0.4, left, z), 0.13, palette.WHITE) for z in (top - 0.8, top - 0.1)]
    bays = round((left - right) / 2.2)
    half = (left - right) / bays / 2
    brace = beam((0.4, 0, top - 0.1), (0.4, half, top - 0.8), 0.07, palette.WHITE).mirrored()
    braces = brace[np.abs(brace.normals()[:, 0]) > 0.9].copies(
        [(0, right + half * (2 * n + 1), 0) for n in range(bays)]
    )
    housing = box(0.42, 2 * PAIRS * PITCH + 0.2, HOUSING, palette.TRIM, underside=True).moved(z=CLEARANCE)
    return join([legs, *chords, braces, housing, _lens([(RADIUS, 0), (0, 0)], [UNLIT], 10).copies(LAMPS)])


def _lens(profile: list[tuple[float, float]], colours: list[palette.Colour], sides: int) -> Mesh:
    """It faces the grid."""
    return lathe(profile, sides, colours).turned(-math.pi / 2, 1)


def _lit_lamp() -> Mesh:
    """Its pale middle tells it from a dark one by brightness alone."""
    rings = [(radius, 0.0) for radius in (RADIUS + 0.04, 0.38, 0.2, 0.0)]
    return _lens(rings, [palette.TAIL_GLOW, palette.BRAKE_LIGHT, palette.LAMP], 14)


def _arrow() -> Mesh:
    """Two chevrons that point up."""
    wing = quads([(0, 0, 0.02), (0, 0, 0.4), (0, 0.62, -0.06), (0, 0.62, -0.44)], palette.GO).mirrored()
    return wing.moved(z=0.24).painted(palette.SUN) + wing.moved(z=-0.2)
