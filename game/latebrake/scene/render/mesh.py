"""Coloured triangles as arrays, and the few solids that everything is built from."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from latebrake.track.geometry import Pose

Array = NDArray[np.float32]
QUAD_TRIANGLES = [0, 1, 2, 0, 2, 3]
# The corners of a unit box's faces, anticlockwise from outside: top, front, back, left, right, bottom.
BOX_CORNERS = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (0, 1)], np.float32)
BOX_FACES = BOX_CORNERS[np.array([(1, 5, 7, 3), (4, 6, 7, 5), (0, 1, 3, 2), (2, 3, 7, 6), (0, 4, 5, 1), (0, 2, 6, 4)])]


def floats(values: ArrayLike) -> Array:
    return np.asarray(values, np.float32)


@dataclass(frozen=True, slots=True)
class Mesh:
    """Faces are flat, and anticlockwise from outside."""

    corners: Array  # (triangles, 3, xyz)
    colours: Array  # (triangles, 3, rgb)

    def __len__(self) -> int:
        return len(self.corners)

    def __add__(self, other: "Mesh") -> "Mesh":
        return join([self, other])

    def __getitem__(self, chosen: NDArray[np.bool_] | NDArray[np.intp] | slice) -> "Mesh":
        return Mesh(self.corners[chosen], self.colours[chosen])

    def normals(self) -> Array:
        first, second, third = self.corners.transpose(1, 0, 2)
        normals = np.cross(second - first, third - first)
        return floats(normals / np.maximum(np.sqrt(np.einsum("ij,ij->i", normals, normals)), 1e-12)[:, None])

    def moved(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Mesh":
        return Mesh(self.corners + floats((x, y, z)), self.colours)

    def scaled(self, x: float, y: float, z: float) -> "Mesh":
        """A negative factor mirrors."""
        mesh = Mesh(self.corners * floats((x, y, z)), self.colours)
        return mesh.flipped() if x * y * z < 0 else mesh

    def turned(self, angle: float, axis: int = 2) -> "Mesh":
        """Anticlockwise about X (0), Y (1) or Z (2)."""
        a, b = (axis + 1) % 3, (axis + 2) % 3
        rotation = np.eye(3, dtype=np.float32)
        rotation[[a, a, b, b], [a, b, a, b]] = np.cos(angle), np.sin(angle), -np.sin(angle), np.cos(angle)
        return Mesh(self.corners @ rotation, self.colours)

    def flipped(self) -> "Mesh":
        return Mesh(self.corners[:, ::-1], self.colours[:, ::-1])

    def two_sided(self) -> "Mesh":
        return self + self.flipped()

    def mirrored(self) -> "Mesh":
        """With its reflection across Y = 0."""
        return self + self.scaled(1, -1, 1)

    def painted(self, colour: ArrayLike) -> "Mesh":
        return triangles(self.corners, colour)

    def at(self, pose: Pose) -> "Mesh":
        return self.turned(-pose.roll, 0).turned(-pose.pitch, 1).turned(pose.heading).moved(pose.x, pose.y, pose.z)

    def copies(
        self, places: ArrayLike, headings: ArrayLike = 0.0, sizes: ArrayLike = 1.0, tints: ArrayLike | None = None
    ) -> "Mesh":
        """One copy at each place. Its tint colours the faces that are pure grey."""
        at = floats(places).reshape(-1, 1, 3)
        heading, size = floats(headings).reshape(-1, 1), floats(sizes).reshape(-1, 1)
        cos, sin = np.cos(heading) * size, np.sin(heading) * size
        x, y, z = self.corners.reshape(-1, 3).T
        corners = at + np.stack(np.broadcast_arrays(x * cos - y * sin, x * sin + y * cos, z * size), axis=-1)
        colours = np.broadcast_to(self.colours.reshape(-1, 3), corners.shape)
        if tints is not None:
            is_grey = np.ptp(self.colours.reshape(-1, 3), axis=1, keepdims=True) == 0
            colours = colours * np.where(is_grey, floats(tints).reshape(-1, 1, 3), np.float32(1))
        return Mesh(corners.reshape(-1, 3, 3), colours.reshape(-1, 3, 3))


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = [triangles([], (0, 0, 0)), *meshes]
    return Mesh(np.concatenate([part.corners for part in parts]), np.concatenate([part.colours for part in parts]))


def triangles(corners: ArrayLike, colours: ArrayLike) -> Mesh:
    points = floats(corners).reshape(-1, 3, 3)
    return Mesh(points, np.broadcast_to(floats(colours), points.shape))


def quads(corners: ArrayLike, colours: ArrayLike) -> Mesh:
    """`corners` is (..., 4, xyz), and `colours` broadcasts against it."""
    points = floats(corners)
    tints = np.broadcast_to(floats(colours), points.shape)
    return Mesh(points[..., QUAD_TRIANGLES, :].reshape(-1, 3, 3), tints[..., QUAD_TRIANGLES, :].reshape(-1, 3, 3))


def cells(grid: ArrayLike) -> Array:
    """The quads of a (rows, columns, 3) grid. They face up where rows run east and columns north."""
    points = floats(grid)
    return np.stack([points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]], axis=2)


def rectangle(length: float, width: float, colour: ArrayLike) -> Mesh:
    return quads(BOX_FACES[0] * (length, width, 0), colour)


def panel(length: float, height: float, colour: ArrayLike) -> Mesh:
    """It stands on the origin and faces +Y."""
    return quads(np.array([(0.5, 0, 0), (-0.5, 0, 0), (-0.5, 0, 1), (0.5, 0, 1)]) * (length, 0, height), colour)


def box(length: float, width: float, height: float, colour: ArrayLike, *, underside: bool = False) -> Mesh:
    """It stands on the origin."""
    return quads(BOX_FACES[: 5 + underside] * (length, width, height), colour)


def lathe(profile: ArrayLike, sides: int, colours: ArrayLike) -> Mesh:
    """Spin (radius, height) pairs, listed from the bottom up, round Z. Give one colour, or one for each band."""
    radius, height = floats(profile).T
    angles = (np.arange(sides + 1)[:, None] + 0.5) * 2 * np.pi / sides
    grid = np.stack(np.broadcast_arrays(radius * np.cos(angles), radius * np.sin(angles), height), axis=-1)
    return without_slivers(quads(cells(grid), floats(colours).reshape(-1, 1, 3)))


def beam(start: ArrayLike, end: ArrayLike, thickness: float, colour: ArrayLike) -> Mesh:
    """A square bar with open ends."""
    east, north, up = (floats(end) - floats(start)).tolist()
    run = float(np.hypot(east, north))
    bar = quads(BOX_FACES[1:5] * (thickness, thickness, np.hypot(run, up)), colour)
    return bar.turned(np.arctan2(run, up), 1).turned(np.arctan2(north, east)).moved(*floats(start).tolist())


def without_slivers(mesh: Mesh) -> Mesh:
    edges = mesh.corners[:, 1:] - mesh.corners[:, :1]
    return mesh[np.abs(np.cross(edges[:, 0], edges[:, 1])).sum(axis=1) > 1e-6]
