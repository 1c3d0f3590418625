"""Turns a map, or a table that makes no road as it stands, into the text of a TOML circuit."""

import json
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import tomli_w

from latebrake.storage.cache import Arrays, cached
from latebrake.track.csv_circuit import csv_waypoints, is_in_degrees
from latebrake.track.geometry import Floats
from latebrake.track.maps.choosing import lap_among
from latebrake.track.maps.degrees_csv import degrees_lines
from latebrake.track.maps.geojson import geojson_lines
from latebrake.track.maps.lines import HEIGHT, LEFT, RIGHT, Line, X, Y, in_metres, require_within_limits
from latebrake.track.maps.mending import RESIZE, mended
from latebrake.track.maps.xml_maps import xml_lines
from latebrake.track.waypoints import MAX_COORDINATE, LayoutError

LONGEST_TITLE = 80
SIZES = ("x", "y", "height", "width", "radius", "jump")  # the keys of a TOML point that are in metres


class Conversion(NamedTuple):
    text: str
    changes: tuple[str, ...]


def converted(text: str, title: str, is_table: bool, width: float | None, scale: float) -> Conversion:
    """`title` serves where the map has no name. The result says nothing of where or when it was recorded."""

    def work_out() -> Arrays:
        conversion = _converted(text, title, is_table, width, scale)
        return {"json": np.frombuffer(json.dumps(conversion).encode(), np.uint8)}

    toml, changes = json.loads(cached("map", [text, title, is_table, width, scale], work_out)["json"].tobytes())
    return Conversion(toml, tuple(changes))


def _converted(text: str, title: str, is_table: bool, width: float | None, scale: float) -> Conversion:
    lines = _table_lines(text, width is not None or scale != 1) if is_table else _map_lines(text)
    lines = [replace(line, rows=line.rows * scale) for line in lines]
    if width is not None:
        for line in lines:
            line.rows[:, [RIGHT, LEFT]] = width / 2
    lap, choices = lap_among(lines)
    rows, changes = mended(lap.rows)
    changes = choices + changes
    return Conversion(_as_toml(rows, lap.name[:LONGEST_TITLE] or title, changes), tuple(changes))


def resized(table: dict[str, Any], width: float | None, scale: float) -> str:
    """A TOML circuit, which has been checked, at another size."""
    points = [
        {key: value * scale if key in SIZES else value for key, value in point.items() if key != "width" or not width}
        for point in table["points"]
    ]
    if width or "width" in table:
        table = table | {"width": width or table["width"] * scale}
    if marks := table.get("landmarks"):
        table = table | {"landmarks": [mark | {"x": mark["x"] * scale, "y": mark["y"] * scale} for mark in marks]}
    return tomli_w.dumps(table | {"points": points})


def _map_lines(text: str) -> list[Line]:
    lines = xml_lines(text) if text.lstrip().startswith("<") else geojson_lines(text)
    require_within_limits(lines)
    return in_metres(lines)


def _table_lines(text: str, is_resized: bool) -> list[Line]:
    if lines := degrees_lines(text):
        require_within_limits(lines)
        return in_metres(lines)
    waypoints, is_named = csv_waypoints(text, as_written=True)
    line = Line.of([(point.x, point.y, point.z, point.right, point.left) for point in waypoints])
    require_within_limits([line])
    if is_in_degrees(waypoints):
        return in_metres([line if is_named else _longitude_first(line)])
    if np.abs(line.rows[:, : HEIGHT + 1]).max() >= MAX_COORDINATE:
        raise LayoutError(f"a coordinate is over {MAX_COORDINATE:,.0f} m")
    if not is_resized:
        try:
            csv_waypoints(text)  # which names the line of a bad width
        except LayoutError as error:
            raise LayoutError(f"{error}; {RESIZE}") from error
    return [line]


def _longitude_first(line: Line) -> Line:
    """The wrong guess would give the circuit's mirror image."""
    first, second = np.abs(line.rows[:, [X, Y]]).max(axis=0) > 90
    if first == second:
        raise LayoutError("these are in degrees, but which is the latitude? Add a first row: lat,lon or lon,lat")
    return line if first else Line(line.rows[:, [Y, X, HEIGHT, RIGHT, LEFT]])


def _as_toml(rows: Floats, title: str, changes: list[str]) -> str:
    """To the millimetre, so that the layout is the same on every machine."""
    lines = [*(f"# Converting this circuit {change}." for change in changes), tomli_w.dumps({"title": title})]
    lines.append("points = [")
    before: dict[str, float] = {}
    for x, y, height, right, left in (rows - (*rows[0, :HEIGHT], 0, 0, 0)).tolist():
        kept = {"height": round(height, 3), "width": round(right + left, 2)}
        more = "".join(f", {key} = {value}" for key, value in kept.items() if before.get(key) != value)
        lines.append(f"  {{ x = {x:z.3f}, y = {y:z.3f}{more} }},")
        before = kept
    return "\n".join([*lines, "]\n"])
