"""The circuit file that a person types."""

from dataclasses import dataclass
from enum import StrEnum

from latebrake.track.centre_line import DEFAULT_WIDTH, Waypoint
from latebrake.track.circuit import Theme


class Surface(StrEnum):
    ASPHALT = "asphalt"
    DIRT = "dirt"


@dataclass(frozen=True, slots=True)
class TypedPoint:
    """What a point leaves out stays as at the point before."""

    x: float
    y: float
    height: float | None = None
    width: float | None = None
    surface: Surface | None = None


@dataclass(frozen=True, slots=True)
class TypedCircuit:
    points: list[TypedPoint]
    title: str | None = None
    theme: Theme = Theme.MEADOW
    width: float = DEFAULT_WIDTH

    def waypoints(self) -> list[Waypoint]:
        height, width, surface = 0.0, self.width, Surface.ASPHALT
        waypoints = []
        for number, point in enumerate(self.points, 1):
            height = height if point.height is None else point.height
            width = width if point.width is None else point.width
            surface = point.surface or surface
            waypoint = Waypoint(point.x, point.y, height, width / 2, width / 2, surface is Surface.DIRT)
            waypoints.append(waypoint.checked(f"point {number}"))
        return waypoints
