"""A circuit as the editor holds it. Every edit returns a new one."""

import dataclasses
import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import tomli_w

from latebrake.track.centre_line import DEFAULT_WIDTH, OUTER_RUN_OFF
from latebrake.track.circuit import Theme
from latebrake.track.geometry import Floats
from latebrake.track.landmarks import Landmark
from latebrake.track.toml_circuit import Surface
from latebrake.track.waypoints import Waypoint

Place = tuple[float, float]

FIRST_POINT = Waypoint(0.0, 0.0, 0.0, DEFAULT_WIDTH / 2, DEFAULT_WIDTH / 2)
OWN_KEYS = {"radius": None, "jump": 0.0}  # a point takes these from no other


def width_of(point: Waypoint) -> float:
    return point.right + point.left


def point_at(x: float, y: float, like: Waypoint = FIRST_POINT) -> Waypoint:
    return replace(like, x=round(x, 1), y=round(y, 1), radius=None, jump=0.0)


@dataclass(frozen=True)
class Sketch:
    title: str = "My circuit"
    theme: Theme = Theme.MEADOW
    points: tuple[Waypoint, ...] = ()
    run_off: float = OUTER_RUN_OFF
    landmarks: tuple[Landmark, ...] = ()  # carried along, and not edited

    @property
    def places(self) -> Floats:
        return np.array([(point.x, point.y) for point in self.points], float).reshape(-1, 2)

    def with_point(self, index: int, **fields: Any) -> Self:
        changed = replace(self.points[index], **fields)
        return replace(self, points=(*self.points[:index], changed, *self.points[index + 1 :]))

    def with_all(self, **fields: Any) -> Self:
        return replace(self, points=tuple(replace(point, **fields) for point in self.points))

    def inserted(self, index: int, point: Waypoint) -> Self:
        return replace(self, points=(*self.points[:index], point, *self.points[index:]))

    def without(self, index: int) -> Self:
        return replace(self, points=self.points[:index] + self.points[index + 1 :])

    def starting_at(self, index: int) -> Self:
        return replace(self, points=self.points[index:] + self.points[:index])

    def reversed(self) -> Self:
        """The same road the other way: a surface or a tunnel now begins where it ended, and right is left."""
        turned = [
            replace(point, bank=0.0 - point.bank, dirt=before.dirt, tunnel=before.tunnel)
            for before, point in zip(self.points[-1:] + self.points[:-1], self.points, strict=True)
        ]
        return replace(self, points=(*turned[:1], *turned[:0:-1]))

    def scaled(self, factor: float) -> Self:
        """The plan, about its middle. Heights and widths stay."""
        places = self.places
        middle = (places.min(axis=0) + places.max(axis=0)) / 2
        places = (middle + (places - middle) * factor).round(1)
        points = (
            replace(point, x=x, y=y, radius=point.radius and math.floor(point.radius * factor * 10) / 10)
            for point, (x, y) in zip(self.points, places.tolist(), strict=True)
        )
        sites = np.reshape([(mark.x, mark.y) for mark in self.landmarks], (-1, 2))
        sites = (middle + (sites - middle) * factor).round(1)
        marks = (replace(mark, x=x, y=y) for mark, (x, y) in zip(self.landmarks, sites.tolist(), strict=True))
        return replace(self, points=tuple(points), landmarks=tuple(marks))

    def toml(self) -> str:
        """As a person would type it: a point names only what differs from the one before."""
        before = _keys(FIRST_POINT) | {"width": width_of(self.points[0]) if self.points else DEFAULT_WIDTH}
        lines = [tomli_w.dumps({"title": self.title, "theme": self.theme.value, "width": _plain(before["width"])})]
        if self.run_off != OUTER_RUN_OFF:
            lines[0] += tomli_w.dumps({"run_off": _plain(self.run_off)})
        lines.append("points = [")
        for keys in map(_keys, self.points):
            news = {key: value for key, value in keys.items() if key in ("x", "y") or value != (before | OWN_KEYS)[key]}
            lines.append(_row(news))
            before = keys
        if self.landmarks:
            lines += ["]", "", "landmarks = [", *(_row(_landmark_keys(mark)) for mark in self.landmarks)]
        return "\n".join([*lines, "]", ""])


def _row(keys: dict[str, Any]) -> str:
    pairs = tomli_w.dumps({key: _plain(value) for key, value in keys.items()}).splitlines()
    return f"  {{ {', '.join(pairs)} }},"


def _landmark_keys(mark: Landmark) -> dict[str, Any]:
    return {
        key.name: getattr(mark, key.name) for key in dataclasses.fields(mark) if getattr(mark, key.name) != key.default
    }


def _keys(point: Waypoint) -> dict[str, Any]:
    return {
        "x": point.x,
        "y": point.y,
        "height": point.z,
        "width": width_of(point),
        "bank": point.bank,
        "surface": (Surface.DIRT if point.dirt else Surface.ASPHALT).value,
        "tunnel": point.tunnel,
        "radius": point.radius,
        "jump": point.jump,
    }


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value
