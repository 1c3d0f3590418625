"""The centre-line CSV of racing research: x_m, y_m, w_tr_right_m, w_tr_left_m."""

import csv
import math
import re

from latebrake.track.centre_line import MIN_POINTS, LayoutError, Waypoint

COLUMNS = ("x_m", "y_m", "w_tr_right_m", "w_tr_left_m")
HEADER_WORDS = (r"^x(\b|_)", r"^y(\b|_)", "right", "left")  # what marks each column in a header


def parse_csv(text: str) -> list[Waypoint]:
    """Titles, comments and empty rows are passed over; a header, if there is one, gives the columns' order."""
    lines = text.splitlines()
    header = list(COLUMNS)
    waypoints: list[Waypoint] = []
    separator = _separator(lines)
    for number, line in enumerate(lines, 1):
        cells = _cells(line, separator, number)
        if not any(cells):
            continue
        if names := _header(cells):
            header = names
        elif not cells[0].startswith("#") and (waypoints or _looks_like_data(cells)):
            waypoints.append(_waypoint(cells, header, number))
    _require_whole_lap(waypoints)
    return waypoints


def _require_whole_lap(waypoints: list[Waypoint]) -> None:
    """A file that was cut short would otherwise be closed by one enormous straight."""
    places = [(point.x, point.y) for point in waypoints]
    if len(places) >= MIN_POINTS:
        gap = math.dist(places[-1], places[0])
        if gap > 10 * max(map(math.dist, places, places[1:])):
            raise LayoutError(f"the last point is {gap:,.0f} m from the first; the file must hold a whole lap")


def _separator(lines: list[str]) -> str:
    """The first that splits most lines into enough cells. Commas come late: they may be decimal commas."""
    filled = [line for line in lines[:200] if re.search(r"\d", line)]
    for separator in ";\t|,":
        if 2 * sum(line.count(separator) >= len(COLUMNS) - 1 for line in filled) > len(filled):
            return separator
    return "," if any("," in line for line in filled[-1:]) else " "


def _cells(line: str, separator: str, number: int) -> list[str]:
    try:
        row = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise LayoutError(f"line {number}: {error}") from error
    return [cell.strip() for cell in row]


def _header(cells: list[str]) -> list[str] | None:
    """The row's names, with ours in the place of those that mean the same; None if it is no header."""
    if all(_number(cell) is not None for cell in cells):
        return None
    names = [cell.lstrip("# ").lower() for cell in cells]
    for found, (column, word) in enumerate(zip(COLUMNS, HEADER_WORDS, strict=True)):
        at = next((at for at, name in enumerate(names) if re.search(word, name) and name not in COLUMNS[:found]), None)
        if at is None:
            return None
        names[at] = column
    return names


def _looks_like_data(cells: list[str]) -> bool:
    return sum(_number(cell) is not None for cell in cells) >= 2


def _number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _waypoint(cells: list[str], header: list[str], number: int) -> Waypoint:
    if len(cells) != len(header):  # perhaps only by empty columns
        cells, header = list(filter(None, cells)), list(filter(None, header))
    if len(cells) != len(header):
        raise LayoutError(f"line {number}: expected {len(header)} values ({', '.join(COLUMNS)}), found {len(cells)}")
    values = []
    for name in COLUMNS:
        cell = cells[header.index(name)]
        if (value := _number(cell)) is None:
            raise LayoutError(f"line {number}: {name} is {cell!r:.40}, which is not a number")
        values.append(value)
    x, y, right, left = values
    return Waypoint(x, y, 0.0, right, left).checked(f"line {number}")
