"""The centre-line CSV of racing research, and tables like it."""

import re

import numpy as np

from latebrake.track.centre_line import DEFAULT_WIDTH, MIN_POINTS, distinct
from latebrake.track.csv_columns import Column, Meaning, columns_named, require_usable, unnamed_columns
from latebrake.track.csv_rows import number_in, rows_of
from latebrake.track.geometry import bends
from latebrake.track.waypoints import LayoutError, Waypoint

SPREADSHEET_ERROR = re.compile(r"#([A-Z/0]+[!?]|N/A|NV|#+)")  # such as #REF!, in any language
LEAST_GAP = 10.0  # m from the last point to the first that could hide a missing stretch
GENTLE_TURN, HARSH_TURN = np.radians([30, 100])

Row = tuple[int, list[str]]  # its line, and its cells


def parse_csv(text: str) -> list[Waypoint]:
    """One whole lap in metres."""
    waypoints, _ = csv_waypoints(text)
    if is_in_degrees(waypoints):
        raise LayoutError("these look like latitudes and longitudes in degrees")
    _require_whole_lap(waypoints)
    return waypoints


def csv_waypoints(text: str, as_written: bool = False) -> tuple[list[Waypoint], bool]:
    """The points, and whether a header names their columns. Titles, comments and empty rows are passed over.

    `as_written` lets any width pass, and gives NaN where there is none.
    """
    above: list[Row] = []
    columns: list[Column] = []
    waypoints = []
    for line, cells in rows_of(text, least_cells=2):
        if not columns and _begins_the_data(cells):
            columns, is_named = _columns(above, (line, cells))
        if not columns:
            above.append((line, cells))
        elif not (_is_comment(cells) or _repeats_the_header(cells, columns)):
            waypoints.append(_waypoint(cells, columns, line, as_written))
    if not waypoints:
        raise LayoutError("it has no rows of numbers; a circuit is a CSV of centre-line points, or TOML with `points`")
    return waypoints, is_named


def _is_comment(cells: list[str]) -> bool:
    is_error = SPREADSHEET_ERROR.fullmatch(cells[0]) and any(cells[1:])
    return cells[0].startswith("#") and not is_error


def _repeats_the_header(cells: list[str], columns: list[Column]) -> bool:
    return all(number_in(cell) is None for cell in cells) and columns_named(cells) == columns


def _begins_the_data(cells: list[str]) -> bool:
    """A title may hold a number or two among its words."""
    values = sum(number_in(cell) is not None or bool(SPREADSHEET_ERROR.fullmatch(cell)) for cell in cells)
    return not _is_comment(cells) and values >= 2 and 2 * values >= len(list(filter(None, cells)))


def _columns(above: list[Row], first: Row) -> tuple[list[Column], bool]:
    """The header is the last row above the data to name two of our columns, or else one of as many bare words."""
    count = len(list(filter(None, first[1])))
    named = [(line, columns_named(cells[cells[0] == "#" :])) for line, cells in reversed(above[-20:])]
    headers = [(line, row) for line, row in named if len({column.meaning for column in row} - {None}) >= 2]
    headers += [
        (line, row)
        for line, row in named[:1]
        if len(row) == len(first[1]) > 2 and all(re.fullmatch(r"\S+( \S+)?", column.name) for column in row)
    ]
    line = headers[0][0] if headers else first[0]
    try:
        columns = headers[0][1] if headers else unnamed_columns(count)
        require_usable(columns)
    except LayoutError as error:
        raise LayoutError(f"line {line}: {error}") from error
    return columns, bool(headers)


def _waypoint(cells: list[str], columns: list[Column], line: int, as_written: bool) -> Waypoint:
    if len(cells) != len(columns):  # perhaps only by empty columns
        cells, columns = list(filter(None, cells)), [column for column in columns if column.name]
    if len(cells) != len(columns):
        names = ", ".join(column.name for column in columns)
        raise LayoutError(f"line {line}: expected {len(columns)} values ({names:.200}), found {len(cells)}")
    values = {}
    for cell, column in zip(cells, columns, strict=True):
        if column.meaning and column.meaning is not Meaning.DEGREES:
            if (value := number_in(cell)) is None:
                raise LayoutError(f"line {line}: {column.name} is {cell!r:.40}, which is not a number")
            values[column.meaning] = value * column.metres
    half = values.get(Meaning.WIDTH, np.nan if as_written else DEFAULT_WIDTH) / 2
    right, left = values.get(Meaning.RIGHT, half), values.get(Meaning.LEFT, half)
    waypoint = Waypoint(values[Meaning.X], values[Meaning.Y], values.get(Meaning.Z, 0.0), right, left)
    return waypoint if as_written else waypoint.checked(f"line {line}")


def is_in_degrees(waypoints: list[Waypoint]) -> bool:
    places = np.array([(point.x, point.y) for point in waypoints])
    return bool(len(places) >= MIN_POINTS and np.abs(places).max() <= 180 and 0 < np.ptp(places, axis=0).max() < 0.5)


def _require_whole_lap(waypoints: list[Waypoint]) -> None:
    """A file that was cut short would be closed by a straight that is far too long, or that joins at a kink."""
    places = np.array([(point.x, point.y) for point in waypoints])
    is_closed = np.hypot(*(places[-1] - places[0])) <= LEAST_GAP
    places = distinct(places)
    if is_closed or len(places) < MIN_POINTS:
        return
    steps, curvature = bends(places)
    turns = np.abs(curvature) * (steps + np.roll(steps, 1)) / 2
    is_kinked = max(turns[0], turns[-1]) > np.clip(1.5 * turns[1:-1].max(), GENTLE_TURN, HARSH_TURN)
    if steps[-1] > 10 * steps[:-1].max() or (is_kinked and steps[-1] > 2 * np.median(steps)):
        raise LayoutError(
            f"the last point is {steps[-1]:,.0f} m from the first, so this is not a whole lap; "
            "if the road really runs straight between them, repeat the first point as the last row"
        )
