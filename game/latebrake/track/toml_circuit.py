"""The circuit file that a person types."""

from dataclasses import dataclass
from enum import StrEnum

from latebrake.track.centre_line import DEFAULT_WIDTH, LEAST_RUN_OFF, MOST_RUN_OFF, OUTER_RUN_OFF
from latebrake.track.circuit import Theme
from latebrake.track.landmarks import MAX_LANDMARKS, Landmark
from latebrake.track.waypoints import Waypoint


class Surface(StrEnum):
    ASPHALT = "asphalt"
    DIRT = "dirt"


@dataclass(frozen=True, slots=True)
class TypedPoint:
    """What a point leaves out stays as at the point before, but for `radius` and `jump`, which are its own."""

    x: float
    y: float
    height: float | None = None
    width: float | None = None
    surface: Surface | None = None
    bank: float | None = None
    tunnel: bool | None = None
    radius: float | None = None
    jump: float = 0.0


@dataclass(frozen=True, slots=True)
class TypedCircuit:
    points: list[TypedPoint]
    title: str | None = None
    theme: Theme = Theme.MEADOW
    width: float = DEFAULT_WIDTH
    run_off: float = OUTER_RUN_OFF
    landmarks: tuple[Landmark, ...] = ()

    def __post_init__(self) -> None:
        if len(self.landmarks) > MAX_LANDMARKS:
            raise ValueError(f"there are {len(self.landmarks)} landmarks, and the limit is {MAX_LANDMARKS}")
        if not LEAST_RUN_OFF <= self.run_off <= MOST_RUN_OFF:
            raise ValueError(f"run_off is {self.run_off:g} m; it must be from {LEAST_RUN_OFF:g} to {MOST_RUN_OFF:g} m")

    def waypoints(self) -> list[Waypoint]:
        height, width, surface, bank, tunnel = 0.0, self.width, Surface.ASPHALT, 0.0, False
        waypoints = []
        for number, point in enumerate(self.points, 1):
            height = height if point.height is None else point.height
            width = width if point.width is None else point.width
            surface = point.surface or surface
            bank = bank if point.bank is None else point.bank
            tunnel = tunnel if point.tunnel is None else point.tunnel
            shape = surface is Surface.DIRT, bank, tunnel, point.radius, point.jump
            waypoint = Waypoint(point.x, point.y, height, width / 2, width / 2, *shape)
            waypoints.append(waypoint.checked(f"point {number}"))
        return waypoints
