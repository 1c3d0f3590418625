"""GeoJSON: lines and outlines wherever they are nested, or else its points in order."""

import json
from collections.abc import Iterator
from typing import Any

from latebrake.track.maps.lines import Line
from latebrake.track.waypoints import LayoutError

LINE_DEPTHS = {"linestring": 0, "multilinestring": 1, "polygon": 1, "multipolygon": 2}  # of lists round each line
POINT_DEPTHS = {"point": 0, "multipoint": 1}


def geojson_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    points: list[Any] = []
    try:
        for kind, coordinates, name in _geometries(json.loads(text), ""):
            if kind in LINE_DEPTHS:
                lines += [_line(each, name, "polygon" in kind) for each in _unnested(coordinates, LINE_DEPTHS[kind])]
            elif kind in POINT_DEPTHS:
                points += _unnested(coordinates, POINT_DEPTHS[kind])
        return lines or [_line(points, "", False)]
    except json.JSONDecodeError as error:
        raise LayoutError(f"this is not whole JSON: {error}") from error
    except RecursionError as error:
        raise LayoutError("the values are nested too deeply") from error
    except (TypeError, ValueError, LookupError, OverflowError) as error:
        raise LayoutError(f"its coordinates are not lists of [longitude, latitude]: {error!s:.100}") from error


def _geometries(node: object, name: str) -> Iterator[tuple[str, Any, str]]:
    """Each one's type, its coordinates, and the name of what holds it."""
    if isinstance(node, list):
        for each in node:
            yield from _geometries(each, name)
    elif isinstance(node, dict):
        fields = _lower_keys(node)
        properties = _lower_keys(fields.get("properties"))
        names = (properties.get("name"), properties.get("title"), name)
        name = next(each for each in names if isinstance(each, str))
        if fields.get("coordinates"):
            yield str(fields.get("type")).lower(), fields["coordinates"], name
        for key in ("features", "geometry", "geometries"):
            yield from _geometries(fields.get(key), name)


def _lower_keys(node: object) -> dict[str, Any]:
    return {key.lower(): value for key, value in node.items()} if isinstance(node, dict) else {}


def _unnested(coordinates: Any, depth: int) -> list[Any]:
    return [each for part in coordinates for each in _unnested(part, depth - 1)] if depth else [coordinates]


def _line(positions: list[Any], name: str, is_outline: bool) -> Line:
    for position in positions:
        if not isinstance(position, list) or len(position) < 2 or None in position[:2]:
            raise ValueError(f"found {json.dumps(position)}")
    return Line.of([position[:3] for position in positions], name, is_outline)
