"""Soft discs that face the camera: the halo of a lamp, and its streak on a wet road."""

import numpy as np
from numpy.typing import ArrayLike

from latebrake.scene.render.geoms import Rows
from latebrake.scene.render.mesh import Array, floats

LAMPS_FROM = 0.3  # m from the middle of a car
GLOW = np.dtype([("vertex", "f4", 3), ("color", "f4", 4), ("rim", "f4", 3), ("halo", "f4", 4)])


def disc(sides: int, middle: float = 1.0) -> np.typing.NDArray[np.float64]:
    """Triangles whose corners are across, up, and how solid the disc is there."""
    angles = (np.arange(sides)[:, None] + (0, 1)) * 2 * np.pi / sides
    rim = np.zeros((sides, 3, 3))
    rim[:, 1:, 0], rim[:, 1:, 1], rim[:, 0, 2] = np.cos(angles), np.sin(angles), middle
    return rim


def glows(
    places: ArrayLike,
    colour: ArrayLike,
    radius: float,
    *,
    sides: int = 8,
    facing: float = 0.0,
    brake_gain: float = 0.0,
    mirrored_from: float = 0.0,
) -> Rows:
    """`facing` is 1 or −1 for a lamp that shines along X. A streak is `mirrored_from` a lamp so far above its place."""
    at = floats(places).reshape(-1, 1, 1, 3)
    rows = np.zeros((len(at), sides, 3), GLOW)
    rows["vertex"], rows["color"], rows["rim"] = at, colour, disc(sides)
    rows["halo"] = radius, facing, brake_gain, mirrored_from
    return rows.reshape(-1, 3)


def glowing_faces(corners: ArrayLike, colour: ArrayLike, facing: float, brake_gain: float) -> Rows:
    """A lamp's own glass."""
    rows = np.zeros(np.shape(corners)[:2], GLOW)
    rows["vertex"], rows["color"], rows["rim"], rows["halo"] = corners, colour, (0, 0, 1), (0, facing, brake_gain, 0)
    return rows


def lamp_places(glass: Array, facing: int) -> list[tuple[float, ...]]:
    """The middle of the lamp on each side of a car that still has one, from the corners of their glass."""
    corners = glass.reshape(-1, 3)
    sides = [corners[side * corners[:, 1] > LAMPS_FROM] for side in (-1, 1)]
    return [
        (facing * float((facing * side[:, 0]).max()), *side[:, 1:].mean(axis=0).tolist()) for side in sides if len(side)
    ]
