"""A table of latitudes and longitudes, as a lap timer or a spreadsheet writes it."""

import re
from itertools import islice

from latebrake.track.csv_columns import Column, Meaning, columns_named
from latebrake.track.csv_rows import number_in, rows_of
from latebrake.track.maps.lines import Line
from latebrake.track.waypoints import LayoutError

HEADER_WITHIN = 200  # rows; a logger lists its settings first
NUMBER = r"(\d+(?:[.,]\d+)?)"
ANGLE = re.compile(
    rf"([-−NSEW]?) *{NUMBER} *[°º]? *(?:{NUMBER} *['′’] *)?(?:{NUMBER} *(?:[\"″”]|'') *)?([NSEW]?)",  # noqa: RUF001
    re.IGNORECASE,
)


def degrees_lines(text: str) -> list[Line] | None:
    """None if no header names a latitude and a longitude."""
    rows = rows_of(text, least_cells=2)
    for _, header in islice(rows, HEADER_WITHIN):
        columns = columns_named(header[header[0] == "#" :])
        if wanted := _wanted(columns):
            break
    else:
        return None
    points: list[list[float | None]] = []
    for line, cells in rows:
        texts = {meaning: cells[at] if at < len(cells) else "" for meaning, at in wanted.items()}
        place = [_angle_in(texts[meaning]) for meaning in (Meaning.X, Meaning.Y)]
        if None not in place:
            if len(cells) > len(columns) and any(cells[len(columns) :]):
                raise LayoutError(f"line {line}: expected {len(columns)} values, found {len(cells)}")
            points.append([*place, *_sizes(texts, {key: columns[at] for key, at in wanted.items()}, line)])
        elif _is_damaged(texts[Meaning.X], texts[Meaning.Y], has_begun=bool(points)) and cells != header:
            meaning = Meaning.X if place[0] is None else Meaning.Y
            name = columns[wanted[meaning]].name
            if not cells[0].startswith("# "):
                raise LayoutError(f"line {line}: {name} is {texts[meaning]!r:.40}, which is not a number of degrees")
    return [Line.of(points)]


def _wanted(columns: list[Column]) -> dict[Meaning, int]:
    """Where each thing stands, with the longitude as X and the latitude as Y. Of two alike, the first counts."""
    found: dict[Meaning, int] = {}
    has_axes = any(column.meaning is Meaning.X for column in columns)  # of an accelerometer, so its Z is no height
    for at, column in enumerate(columns):
        if column.meaning is Meaning.DEGREES:
            found.setdefault(Meaning.Y if "lat" in column.name.lower() else Meaning.X, at)
        elif column.meaning in (Meaning.Z, Meaning.RIGHT, Meaning.LEFT, Meaning.WIDTH):
            is_axis = has_axes and column.meaning is Meaning.Z and column.name.lower().startswith("z")
            is_other = column.meaning in (Meaning.RIGHT, Meaning.LEFT) and not _is_a_side(column.name)
            if not (is_axis or is_other):
                found.setdefault(column.meaning, at)
    return found if {Meaning.X, Meaning.Y} <= found.keys() else {}


def _is_a_side(name: str) -> bool:
    """A logger has such columns as "Wheel speed left"."""
    return bool(re.search(r"(?i)width|^w_|^(left|right)\W*(_?m)?\W*$", name))


def _is_damaged(longitude: str, latitude: str, has_begun: bool) -> bool:
    """A row of units under the header is not, and nor is a moment with no fix."""
    is_blank = all(text.lower() in ("", "nan", "null", "na", "n/a", "-") for text in (longitude, latitude))
    is_half = _angle_in(longitude) is not None or _angle_in(latitude) is not None
    return not is_blank and (is_half or (has_begun and bool(longitude and latitude)))


def _sizes(texts: dict[Meaning, str], columns: dict[Meaning, Column], line: int) -> list[float | None]:
    """The height, and the road to the right and to the left."""
    metres = {}
    for meaning in texts.keys() - {Meaning.X, Meaning.Y}:
        if (value := number_in(texts[meaning])) is not None:
            metres[meaning] = value * columns[meaning].metres
        elif _is_damaged(texts[meaning], texts[meaning], has_begun=True):
            raise LayoutError(f"line {line}: {columns[meaning].name} is {texts[meaning]!r:.40}, which is not a number")
    half = metres[Meaning.WIDTH] / 2 if Meaning.WIDTH in metres else None
    return [metres.get(Meaning.Z), metres.get(Meaning.RIGHT, half), metres.get(Meaning.LEFT, half)]


def _angle_in(cell: str) -> float | None:
    """`-9.28`, `9.28° W` or `9°16'48"W`."""
    if (plain := number_in(cell)) is not None or not (found := ANGLE.fullmatch(cell[:40])):
        return plain
    sign = -1 if {found[1].upper(), found[5].upper()} & {*"-−SW"} else 1
    return sign * sum((number_in(found[2 + part] or "0") or 0.0) / 60.0**part for part in range(3))
