"""A ribbon circuit's road, run-off, barriers, embankments and bridges."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from latebrake.rival.racing_line import racing_line
from latebrake.scene import palette
from latebrake.scene.render.mesh import Mesh, cells, floats, quads, triangles, without_slivers
from latebrake.scene.scenery.arches import draw_arches
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.tunnels import lamplit
from latebrake.track.geometry import Floats, ramp, smooth_loop
from latebrake.track.road import Road
from latebrake.track.verges import verge_of

EDGE_LINE = 0.22  # m
BARRIER_HEIGHT, BARRIER_THICKNESS = 0.95, 0.38
DECK_DEPTH = 0.9
NEAR_BRIDGE = 30.0  # m from a lower road, within which every station is drawn
RAMP_FOOT = 0.1  # m of height from which a jump is marked
SIDEWAYS_ERROR, UPWARD_ERROR = 0.1, 0.006  # m by which a straight piece may stray from the true curve
LONGEST_PIECE = 7  # stations
RUBBERED = (0.2, 0.4)  # how much darker the racing line is: on a straight, and in a bend
RUBBER = (-2.0, -0.8, 0.8, 2.0)  # m to its left: where it fades in, and out
SHOULDER = np.multiply(palette.ASPHALT, 1.55)
LAMPLIGHT = (1.15, 0.92, 0.55)


class Roadway:
    def __init__(self, builder: SceneryBuilder, road: Road) -> None:
        self._builder, self._road = builder, road
        self._lane = builder.circuit.pit_lane
        corners = _corners_of(road)
        self._room = builder.survey.room_over_lower_road(road.points)
        self._over_lake = builder.terrain.water_at(road.points) > builder.terrain.sea_level
        is_detailed = (self._room < NEAR_BRIDGE) | self._over_lake | (road.ramps > RAMP_FOOT)
        if self._lane:
            is_detailed[self._lane.stations] = True
        self._stations: NDArray[np.intp] = np.append(np.union1d(corners, np.flatnonzero(is_detailed)), 0)
        self._is_odd = np.searchsorted(corners, self._stations[:-1], "right")[:, None, None, None] % 2 == 0

    def build(self) -> None:
        road = self._road
        self._add(Layer.GROUND, self._surface())
        for side, edge, barrier in ((-1, road.right_edge, road.right_barrier), (1, road.left_edge, road.left_barrier)):
            inner, outer, is_garage = edge.copy(), edge.copy(), np.zeros(road.count, bool)
            if (lane := self._lane) and lane.side == side:
                inner[lane.stations], outer[lane.stations] = lane.inner, lane.outer
                is_garage[lane.stations[lane.built_up][:-1]] = True
            verge = self._band(side, [self._line(edge), self._line(inner)], self._grass())
            self._add(Layer.GROUND, verge)
            self._add(Layer.GROUND, self._run_off(side, outer, barrier))
            self._barrier(side, barrier, ~(is_garage | road.tunnels)[self._stations[:-1]])
            self._embankment(side, barrier + side * BARRIER_THICKNESS)

    def _line(self, offsets: Floats, up: Floats | float = 0.0) -> Floats:
        line = self._road.beside(offsets)
        line[:, 2] += up
        return line[self._stations]

    def _band(self, side: int, lines: list[Floats], colours: ArrayLike) -> Mesh:
        """Between lines listed from the middle of the road outwards."""
        band = quads(cells(np.stack(lines, axis=1)), colours)
        return band if side > 0 else band.flipped()

    def _surface(self) -> Mesh:
        road, landscape = self._road, self._builder.landscape
        right, left = road.right_edge + EDGE_LINE, road.left_edge - EDGE_LINE
        line = racing_line(self._builder.circuit)
        rubber = [np.clip(line + offset, right, left) for offset in RUBBER]
        offsets = (road.right_edge, right, *rubber, left, road.left_edge)
        wear = 1 + 0.025 * self._builder.random.standard_normal((len(self._stations), 1, 1))
        wear[-1] = wear[0]
        # Tyres leave most where they work hardest: in a bend, and braking for it.
        work = ramp(smooth_loop(np.abs(road.curvature), 14.0), 0.0, 0.012)[self._stations, None]
        laid = (RUBBERED[0] + (RUBBERED[1] - RUBBERED[0]) * work) * floats([0, 0, 0, 1, 1, 0, 0, 0])
        tones = cells(wear * (1.06 - laid)[..., None])
        paved = tones * palette.ASPHALT
        paved[:, [0, -1]] = palette.WHITE
        is_dirt = road.dirt[self._stations[:-1], None, None, None]
        colours = np.where(is_dirt, tones**0.7 * landscape.dirt, paved)
        # A ramp is striped, as its slope alone cannot be seen from a car.
        stations = self._stations[:-1]
        is_striped = (road.ramps[stations] > RAMP_FOOT) & (stations % 2 == 0)
        colours[is_striped] = tones[is_striped] ** 0.5 * palette.ACCENT
        return self._band(1, [self._line(line) for line in offsets], colours)

    def _add(self, layer: Layer, band: Mesh) -> None:
        """A whole band. In a tunnel it has no sun, but the lamps' light."""
        stations = self._stations[:-1].repeat(len(band) // (len(self._stations) - 1))
        is_inside = self._road.tunnels[stations]
        inside = band[is_inside]
        self._builder.add(layer, without_slivers(band[~is_inside]))
        self._builder.add(
            layer, without_slivers(inside.painted(lamplit(self._builder, inside.colours * LAMPLIGHT))), 0.0
        )

    def _grass(self) -> Floats:
        mown: Floats = np.where(self._is_odd, 1.03, 0.96) * self._builder.landscape.verge
        return mown

    def _run_off(self, side: int, edge: Floats, barrier: Floats) -> Mesh:
        """Mown grass and gravel, or a paved shoulder."""
        verge = verge_of(self._road, side, self._lane)
        near = np.where(verge.is_paved[self._stations[:-1], None, None, None], SHOULDER, self._grass())
        colours = np.concatenate([near, np.broadcast_to(self._builder.landscape.dirt, near.shape)], axis=1)
        return self._band(side, [self._line(line) for line in (edge, verge.gravel, barrier)], colours)

    def _barrier(self, side: int, face: Floats, is_there: NDArray[np.bool_]) -> None:
        back, upright = face + side * BARRIER_THICKNESS, 1 + self._road.banks**2  # it stands square to the banking
        profile = ((face, 0.0), (face + side * 0.1, BARRIER_HEIGHT), (back, BARRIER_HEIGHT), (back, 0.0))
        lines = [self._line(offsets + up * self._road.banks, up * upright) for offsets, up in profile]
        paint = np.where(self._is_odd, palette.WHITE, self._builder.landscape.barrier)
        grime = cells(np.broadcast_to(floats([0.78, 1, 1, 0.78])[:, None], (len(self._stations), 4, 1)))
        barrier = self._band(side, lines, paint * grime)[np.repeat(is_there, 6)]
        self._builder.add(Layer.LANDMARKS, barrier)
        sheet = self._band(side, [(lines[0] + lines[3]) / 2, (lines[1] + lines[2]) / 2], 0)
        faces = sheet.corners.reshape(-1, 2, 3, 3)[is_there]
        outline = triangles(np.concatenate([faces, faces[:, :, ::-1]], axis=1), 0)  # whichever side is sunny casts it
        self._builder.cast_shadows(outline, (lines[0][:-1] + lines[0][1:])[is_there] / 2)

    def _embankment(self, side: int, top: Floats) -> None:
        """A bank down to the land. It steepens to a wall beside a lower road, and becomes a bridge above one."""
        builder, road = self._builder, self._road
        brink = road.beside(top)
        drop = np.maximum(brink[:, 2] - builder.terrain.plane_at(brink)[:, 0], 0)
        room = builder.survey.room_over_lower_road(brink)
        over_road = self._room < (road.left_barrier - road.right_barrier) / 2 + 4
        is_bridge = (over_road | self._over_lake) & (drop > 4.0) | (room < 0)
        spread = np.where(is_bridge, 0, np.clip(room - 1, 0, 1.8 * drop + 2))
        spread = np.minimum(spread, np.maximum(0.9 / np.maximum(side * road.curvature, 1e-6) - np.abs(top), 0))
        fall = np.maximum(brink[:, 2] - builder.terrain.plane_at(road.beside(top + side * spread))[:, 0], 0) + 0.5
        foot = self._line(top + side * spread, -np.where(is_bridge, DECK_DEPTH, fall))
        is_wall = ((spread < 0.8 * drop) | is_bridge)[self._stations]
        is_concrete = is_wall[:-1] & is_wall[1:] | is_bridge[self._stations[:-1]] | is_bridge[self._stations[1:]]
        colours = np.where(is_concrete[:, None, None, None], palette.CONCRETE, builder.landscape.verge)
        bank = self._band(side, [brink[self._stations], foot], colours)
        builder.add(Layer.LAND, bank + bank[np.repeat(is_wall[:-1] | is_wall[1:], 2)].flipped())
        if is_bridge.any():
            self._bridge(side, foot, is_bridge[self._stations])
            draw_arches(builder, brink, is_bridge & ~road.tunnels, self._over_lake)

    def _bridge(self, side: int, edge: Floats, is_bridge: NDArray[np.bool_]) -> None:
        """Half of the deck's underside, and of the wall at each end."""
        middle = self._line(np.zeros(self._road.count), -DECK_DEPTH)
        deck = self._band(side, [middle, edge], palette.CONCRETE).flipped()
        ends = np.flatnonzero(is_bridge[:-1] != is_bridge[1:])
        ends += is_bridge[ends]
        walls = np.stack([middle[ends], edge[ends], edge[ends], middle[ends]], axis=1)
        walls[:, 1, 2], walls[:, 3, 2] = walls[:, 0, 2], walls[:, 2, 2]
        spans = np.repeat(is_bridge[:-1] & is_bridge[1:], 2)
        self._builder.add(Layer.LANDMARKS, deck[spans] + quads(walls, palette.CONCRETE).two_sided())


def _corners_of(road: Road) -> NDArray[np.intp]:
    """The stations where the drawn road needs a corner: few on a straight."""
    crest = np.abs(np.roll(road.slopes, -1) - road.slopes) / road.spacing
    twist = np.abs(road.slopes * road.curvature) * 4 + np.abs(road.banks * road.curvature)
    twist += 4 * np.abs(np.roll(road.banks, -1) - road.banks) / road.spacing
    bend = np.maximum(np.abs(road.curvature) / SIDEWAYS_ERROR, (crest + twist) / UPWARD_ERROR)
    need = np.clip(road.spacing * np.sqrt(bend / 8), 1 / LONGEST_PIECE, 1)
    is_corner = np.diff(np.floor(need.cumsum()), prepend=-1) > 0
    return np.flatnonzero(is_corner | (road.dirt != np.roll(road.dirt, 1)) | (road.tunnels != np.roll(road.tunnels, 1)))
