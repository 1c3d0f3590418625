"""A car's number, on plates. They find their own places on a body of any shape, by probing it for flat panels."""

import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from latebrake.scene import palette
from latebrake.scene.render.mesh import Array, Mesh, floats, join, rectangle
from latebrake.scene.scenery.lettering import lying_text

STEP = 0.03  # m between probes
HEIGHTS = range(15, 5, -1)  # of a plate, in steps: the largest that lies flat is taken
ASPECT = 1.55
FLAT = 0.035  # m by which a panel may stray from a plane
STEEPEST = 1.6  # the slope, away from facing the probes, at which a plate can still be read
READABLE = 0.06  # m², of a square as high as the plate
PROUD = 0.006  # m of the plate above the panel, and of the figures above the plate


class Side(NamedTuple):
    """A strip of the body, as seen from somewhere. A plate is put somewhere up its middle."""

    right: tuple[float, float, float]
    up: tuple[float, float, float]
    span: tuple[float, float]  # m along `up`
    middle: float = 0.0  # m along `right`


_LOOKING_DOWN = math.radians(30)
REAR_WINDOW = Side((0, -1, 0), (math.sin(_LOOKING_DOWN), 0, math.cos(_LOOKING_DOWN)), (-1.0, 1.0))
TAIL = Side((0, -1, 0), (0, 0, 1), (-0.4, 0.6))
BONNET = Side((0, 1, 0), (-1, 0, 0), (-1.85, -0.7))
DOORS = Side((-1, 0, 0), (0, 0, 1), (-0.4, 0.45), -0.05), Side((1, 0, 0), (0, 0, 1), (-0.4, 0.45), 0.05)


def find_plates(body: Array) -> list[Array]:
    """`body` is the corners of triangles. A plate is four rows: its right, up, outwards and middle."""
    window, tail, *others = (_flattest(body, side) for side in (REAR_WINDOW, TAIL, *DOORS, BONNET))
    # The tail has the lamps, so it takes the number only where that could hardly be read higher up.
    behind = tail if _area_from_behind(tail) > _area_from_behind(window) < READABLE else window
    return [plate for plate in (behind, *others) if plate is not None]


def _area_from_behind(plate: Array | None) -> float:
    return 0.0 if plate is None else -float(np.cross(plate[0], plate[1])[0])


def numbered(plates: list[Array], number: int) -> Mesh:
    figures = lying_text(str(number), 0.76, palette.INK).moved(z=1)
    face = rectangle(ASPECT, 1, palette.WHITE) + figures
    return join(Mesh(face.corners @ plate[:3] + plate[3], face.colours) for plate in plates)


def _flattest(body: Array, side: Side) -> Array | None:
    axes = floats(np.vstack([side.right, side.up, np.cross(side.right, side.up)]))
    ups = np.arange(*side.span, STEP)
    reach = ASPECT * HEIGHTS[0] * STEP / 2
    seen = body @ axes.T - floats((side.middle, 0, 0))
    across = np.arange(-4, 5) / 4 * reach + 1e-4  # beside the seam down the middle
    depths = _probe(seen, across, ups)
    for steps in HEIGHTS:
        height = steps * STEP
        within = np.abs(across) < ASPECT * height / 2 + reach / 8
        windows = sliding_window_view(depths[:, within], steps + 1, axis=0).reshape(len(ups) - steps, -1)
        x, y = np.meshgrid(across[within], (np.arange(steps + 1) - steps / 2) * STEP, indexing="ij")
        terms = np.stack([x.ravel(), y.ravel(), np.ones(x.size)])
        planes = windows @ np.linalg.pinv(terms)
        strays = windows - planes @ terms
        roughness = np.where(np.abs(planes[:, :2]).max(axis=1) < STEEPEST, np.ptp(strays, axis=1), np.inf)
        if roughness[best := roughness.argmin()] < FLAT:
            by_x, by_y, depth = planes[best]
            middle = (side.middle, ups[best] + height / 2, depth + strays[best].max() + PROUD)
            rows = [(height, 0, height * by_x), (0, height, height * by_y), (0, 0, PROUD), middle]
            return floats(floats(rows) @ axes)
    return None


def _probe(triangles: Array, across: ArrayLike, ups: ArrayLike) -> Array:
    """The greatest Z of the triangles over each point of a grid, or NaN where there is none."""
    x, y = (floats(each).reshape(-1, 1) for each in np.meshgrid(across, ups))
    edges = triangles[:, 1:] - triangles[:, :1]
    areas = edges[:, 0, 0] * edges[:, 1, 1] - edges[:, 0, 1] * edges[:, 1, 0]
    matters = (areas > 1e-6) & (triangles[..., 0].min(axis=1) < x.max()) & (triangles[..., 0].max(axis=1) > x.min())
    corner, one, other, area = triangles[matters, 0].T, edges[matters, 0].T, edges[matters, 1].T, areas[matters]
    east, north = x - corner[0], y - corner[1]
    u, v = (east * other[1] - north * other[0]) / area, (north * one[0] - east * one[1]) / area
    depths = np.where((u >= 0) & (v >= 0) & (u + v <= 1), corner[2] + u * one[2] + v * other[2], np.nan)
    return floats(np.fmax.reduce(depths, axis=1)).reshape(np.size(ups), -1)
