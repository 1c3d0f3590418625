"""The centre-line CSV of racing research: x_m, y_m, w_tr_right_m, w_tr_left_m."""

import csv
import math
import re

from game.track.centre_line import LayoutError, Waypoint

COLUMNS = ("x_m", "y_m", "w_tr_right_m", "w_tr_left_m")
HEADER_WORDS = (r"^x(\b|_)", r"^y(\b|_)", "right", "left")  # what marks each column in a header


def parse_csv(text: str) -> list[Waypoint]:
    """Titles, comments and empty rows are passed over; a header, if there is one, gives the columns' order."""
    lines = text.splitlines()
    columns: list[int] | None = None
    waypoints: list[Waypoint] = []
    separator = _separator(lines)
    for number, line in enumerate(lines, 1):
        cells = _cells(line, separator, number)
        if not any(cells):
            continue
        if header := _header(cells):
            columns = header
        elif not cells[0].startswith("#") and (waypoints or _looks_like_data(cells)):
            waypoints.append(_waypoint(cells, columns, number))
    return waypoints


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


def _header(cells: list[str]) -> list[int] | None:
    names = [cell.lstrip("# ").lower() for cell in cells if cell != "#"]
    columns = []
    for word in HEADER_WORDS:
        column = next((at for at, name in enumerate(names) if re.search(word, name)), None)
        if column is None:
            return None
        columns.append(column)
    return columns


def _looks_like_data(cells: list[str]) -> bool:
    return sum(_number(cell) is not None for cell in cells) >= 2


def _number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _waypoint(cells: list[str], columns: list[int] | None, number: int) -> Waypoint:
    filled = [cell for cell in cells if cell]
    if (len(filled) != len(COLUMNS)) if columns is None else (len(cells) <= max(columns)):
        raise LayoutError(f"line {number}: expected {', '.join(COLUMNS)}, but found {len(filled)} values")
    values = []
    for name, cell in zip(COLUMNS, filled if columns is None else [cells[at] for at in columns], strict=True):
        if (value := _number(cell)) is None:
            raise LayoutError(f"line {number}: {name} is {cell!r:.40}, which is not a number")
        values.append(value)
    x, y, right, left = values
    return Waypoint(x, y, 0.0, right, left).checked(f"line {number}")
