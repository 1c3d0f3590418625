"""The land round a circuit: level with the road beside it, and hills further off. It exists only within sight."""

from collections.abc import Iterator

import numpy as np

from latebrake.scene import palette
from latebrake.scene.land.cutting import outside_of, without_hidden_land
from latebrake.scene.land.lakes import lakes_of
from latebrake.scene.land.survey import BELOW_ROAD, SQUARE, Survey, square_keys
from latebrake.scene.render.mesh import Mesh, cells, floats, quads
from latebrake.track.circuit import Circuit, Theme
from latebrake.track.geometry import Floats, ramp

CELLS = 8  # along each side of a square
CELL = SQUARE / CELLS
SQUARES_IN_SIGHT = 3
SQUARES_AT_ONCE = 100  # keeps the working arrays small
HILL_HEIGHTS = {Theme.MEADOW: 30.0, Theme.COAST: 26.0, Theme.DESERT: 16.0, Theme.ALPINE: 72.0, Theme.AUTUMN: 36.0}
HILL_HEIGHTS |= {Theme.PRAIRIE: 5.0, Theme.CITY: 0.0, Theme.LAVENDER: 34.0, Theme.JUNGLE: 55.0}
HILL_HEIGHTS |= {Theme.SNOW: 85.0, Theme.BLOSSOM: 24.0}
SHORE = 36.0  # m from the road's furthest point to the sea
QUAY_HEIGHT = 1.6


def waves(places: Floats, wavelength: float, seed: int) -> Floats:
    """Smooth noise, mostly from 0 to 1."""
    random = np.random.default_rng(seed)
    angles, phases = np.arange(6) * 2.4 + random.random(), random.random(6) * 2 * np.pi
    stretch = 1.3 ** np.arange(6)
    directions = np.array([np.cos(angles), np.sin(angles)]) * stretch * 2 * np.pi / wavelength
    noise: Floats = 0.5 + np.sin(floats(places[..., :2] @ directions + phases)) @ (0.24 / stretch)
    return noise


def blend(shares: Floats, colours: tuple[palette.Colour, ...]) -> Floats:
    """The colours spread evenly from 0 to 1."""
    stops = np.linspace(0, 1, len(colours))
    return np.stack([np.interp(shares, stops, channel) for channel in zip(*colours, strict=True)], axis=-1)


def ground_tones(places: Floats) -> Floats:
    """Where among a theme's ground colours each place is."""
    return waves(places, 260, 4)


def seaward_of(circuit: Circuit) -> Floats | None:
    """The way to the sea, where there is one."""
    return circuit.road.normals[0] * (1 if circuit.is_reversed else -1) if circuit.theme is Theme.COAST else None


class Terrain:
    def __init__(self, circuit: Circuit, survey: Survey) -> None:
        self._circuit, self._survey = circuit, survey
        road = circuit.road
        self.seaward = seaward_of(circuit)
        self.sea_level = -np.inf if self.seaward is None else float(road.points[:, 2].min()) - QUAY_HEIGHT
        self.lakes = lakes_of(circuit)

        self.corners = self._squares_in_sight(survey)  # the south-west corner of each, in the order of their keys
        self._keys = square_keys(self.corners + CELL, SQUARE)
        steps = np.arange(CELLS + 1) * CELL
        grid = self.corners[:, None, None] + np.stack(np.meshgrid(steps, steps, indexing="ij"), axis=-1)
        heights = self._shape(grid.reshape(-1, 2), survey).reshape(*grid.shape[:3], 1)
        self._points = np.concatenate([grid, heights], axis=-1)

    def _squares_in_sight(self, survey: Survey) -> Floats:
        seen_from = survey.probes[:, :2] // SQUARE
        for yard in self._circuit.scenery.yards:
            low, high = yard.floor.corners // SQUARE
            seen_from = np.vstack([seen_from, np.mgrid[low[0] : high[0] + 1, low[1] : high[1] + 1].reshape(2, -1).T])
        steps = range(-SQUARES_IN_SIGHT, SQUARES_IN_SIGHT + 1)
        squares = {
            (x + east, y + north) for x, y in set(map(tuple, seen_from.tolist())) for east in steps for north in steps
        }
        return np.array([(x * SQUARE, y * SQUARE) for x, y in sorted(squares)])

    def _shape(self, places: Floats, survey: Survey) -> Floats:
        level, ceiling = survey.levels(places, CELL * 2**0.5)
        remoteness = ramp(survey.nearest(places)[0], CELL, 150)
        hills = np.maximum(waves(places, 520, 1), 0) ** 1.5 + 0.2 * (waves(places, 130, 2) - 0.5)
        heights = level - BELOW_ROAD + remoteness * hills * HILL_HEIGHTS[self._circuit.theme]
        if self.seaward is not None:
            offshore = places @ self.seaward - (self._circuit.road.points[:, :2] @ self.seaward).max() - SHORE
            offshore -= 60 * remoteness * waves(places, 300, 3)
            heights = level - BELOW_ROAD + (heights - level + BELOW_ROAD) * ramp(-offshore, 0, 120)
            heights += (self.sea_level - 5 - heights) * ramp(offshore, -12, 36)
        for lake in self.lakes:
            heights = lake.dug(places, heights)
        return np.minimum(heights, ceiling)

    def water_at(self, places: Floats) -> Floats:
        """The level of the sea or a lake at each place, even where the land is above it."""
        levels = np.full(len(places), self.sea_level)
        for lake in self.lakes:
            levels[lake.covers(places)] = lake.level
        return levels

    def plane_at(self, places: Floats) -> Floats:
        """The height of the land at each place, and its gradient."""
        square = np.minimum(np.searchsorted(self._keys, square_keys(places, SQUARE)), len(self._keys) - 1)
        within = np.clip((places[:, :2] - self.corners[square]) / CELL, 0, CELLS - 1e-6)
        (i, j), (u, v) = within.astype(int).T, (within % 1).T
        a, b, c, d = (self._points[square, i + east, j + north, 2] for east, north in ((0, 0), (1, 0), (1, 1), (0, 1)))
        east, north = np.where(u > v, (b - a, c - b), (c - d, d - a))
        return np.column_stack([a + u * east + v * north, east / CELL, north / CELL])

    def meshes(self) -> Iterator[Mesh]:
        for start in range(0, len(self._points), SQUARES_AT_ONCE):
            yield self._mesh(self._points[start : start + SQUARES_AT_ONCE])
        for lake in self.lakes:
            yield lake.mesh()

    def _mesh(self, squares: Floats) -> Mesh:
        landscape = palette.LANDSCAPES[self._circuit.theme]
        faces = cells(squares.transpose(1, 2, 0, 3)).transpose(0, 1, 3, 2, 4).reshape(-1, 4, 3)
        depths = self.sea_level - faces[..., 2]
        dry, wet = faces[(depths < 0).any(axis=1)], faces[(depths > 0).any(axis=1)]
        land = quads(dry, 0)
        middles = land.corners.mean(axis=1, dtype=float)
        tones = ground_tones(middles) + 0.14 * np.random.default_rng(0).random(len(land)) - 0.07
        colours = blend(tones, landscape.ground)
        colours += (landscape.rock - colours) * ramp(land.normals()[:, 2:].astype(float), 0.88, 0.8)
        beach = land.corners[..., 2].min(axis=1) < self.sea_level + 0.7
        colours[beach] = landscape.dirt
        sea = blend((self.sea_level - wet[..., 2].astype(float)) / 5, palette.SEA)
        wet[..., 2] = self.sea_level
        return self._uncovered(land.painted(colours[:, None])) + quads(wet, sea)

    def _uncovered(self, land: Mesh) -> Mesh:
        for yard in self._circuit.scenery.yards:
            land = outside_of(land, *yard.floor.corners)
        for road in self._circuit.ribbons:
            land = without_hidden_land(land, road, self._survey)
        return land
