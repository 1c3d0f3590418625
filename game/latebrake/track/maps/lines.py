"""The lines that a map file holds, and their way from degrees into metres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pymap3d
from numpy.typing import NDArray

from latebrake.storage.names import one_line
from latebrake.track.geometry import Floats
from latebrake.track.waypoints import LayoutError

X, Y, HEIGHT, RIGHT, LEFT = range(5)  # a line's columns. The last three are NaN where the file does not say
MAX_POINTS, MAX_LINES = 200_000, 2000
HEIGHTS = (-500.0, 9000.0)  # m; beyond them, a number stands for "unknown"

Plan = NDArray[np.complex128]  # places seen from above: east + north × i


@dataclass(frozen=True, slots=True)
class Line:
    rows: Floats
    name: str = ""
    is_outline: bool = False  # of an area

    @classmethod
    def of(cls, points: Sequence[Sequence[float | None]], name: str | None = "", is_outline: bool = False) -> "Line":
        """Each point has the first two columns, or more."""
        rows = np.array([(*point, None, None, None)[: LEFT + 1] for point in points], dtype=float)
        return cls(rows.reshape(-1, LEFT + 1), one_line(name or ""), is_outline)


def plan_of(rows: Floats) -> Plan:
    plan: Plan = rows[:, X] + 1j * rows[:, Y]
    return plan


def with_plan(rows: Floats, plan: Plan) -> Floats:
    return np.column_stack([plan.real, plan.imag, rows[:, HEIGHT:]])


def distances(rows: Floats) -> Floats:
    """From the first point to each."""
    return np.concatenate([[0.0], np.abs(np.diff(plan_of(rows))).cumsum()])


def gap_of(rows: Floats) -> float:
    """From the last point straight to the first."""
    return float(distances(rows[[0, -1]])[-1])


def rows_at(rows: Floats, wanted: Floats) -> Floats:
    """At these distances from the first point."""
    along = distances(rows)
    return np.column_stack([np.interp(wanted, along, column) for column in rows.T])


def require_within_limits(lines: list[Line]) -> None:
    if len(lines) > MAX_LINES:
        raise LayoutError(f"it has {len(lines):,} lines, and the limit is {MAX_LINES:,}; export the circuit alone")
    require_few_points(sum(len(line.rows) for line in lines))


def require_few_points(count: int) -> None:
    if count > MAX_POINTS:
        raise LayoutError(f"it has {count:,} points, and the limit is {MAX_POINTS:,}; export a few laps only")


def in_metres(lines: list[Line]) -> list[Line]:
    """From longitude and latitude to east and north of the middle of the file."""
    for line in lines:
        _require_degrees(line.rows)
    # A receiver writes 0, 0 until it has a fix.
    lines = [replace(line, rows=rows) for line in lines if len(rows := line.rows[plan_of(line.rows) != 0]) > 1]
    if not lines:
        raise LayoutError("it holds no line; a circuit is a track, route or path along the middle of the road")
    places = np.vstack([line.rows for line in lines])
    longitude, latitude = places[np.argsort(places[:, Y], kind="stable")[len(places) // 2], :HEIGHT]
    projected = []
    for line in lines:
        east, north, _ = pymap3d.geodetic2enu(line.rows[:, Y], line.rows[:, X], 0.0, latitude, longitude, 0.0)
        rows = with_plan(line.rows, east + 1j * north)
        rows[(rows[:, HEIGHT] < HEIGHTS[0]) | (rows[:, HEIGHT] > HEIGHTS[1]), HEIGHT] = np.nan
        projected.append(replace(line, rows=rows))
    return projected


def _require_degrees(rows: Floats) -> None:
    is_on_earth = (np.abs(rows[:, X]) <= 360) & (np.abs(rows[:, Y]) <= 90)
    if not is_on_earth.all():
        longitude, latitude = rows[at := int(is_on_earth.argmin()), :HEIGHT]
        is_swapped = abs(longitude) <= 90 and abs(latitude) <= 180
        advice = "the two seem to be swapped" if is_swapped else "export it in degrees (WGS 84, EPSG:4326)"
        raise LayoutError(f"point {at + 1} has longitude {longitude:.9g} and latitude {latitude:.9g}; {advice}")
