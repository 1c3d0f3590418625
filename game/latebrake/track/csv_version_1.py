"""Migrates the CSV circuits that release 0.1.0 stored, in replays and among the imported circuits.

That release ignored heights, passed over a header unless it named all four columns, and dropped rows that begin with #.
"""

import math
import re
from contextlib import suppress

from latebrake.track.centre_line import SAME_PLACE
from latebrake.track.csv_rows import number_in, rows_of
from latebrake.track.waypoints import LayoutError

COLUMN_WORDS = (r"^x(\b|_)", r"^y(\b|_)", "right", "left")


def migrate_csv(text: str) -> str:
    """A file that builds the layout which 0.1.0 built from `text`; `text` itself if that built none."""
    with suppress(LayoutError, LookupError, TypeError):
        points = _points(text)
        kept = [a for a, b in zip(points, points[1:] + points[:1], strict=True) if math.dist(a[:2], b[:2]) > SAME_PLACE]
        return "".join(",".join(map(repr, point)) + "\n" for point in [*kept, kept[0]])
    return text


def _points(text: str) -> list[list[float]]:
    points: list[list[float]] = []
    names, wanted = ["x", "y", "right", "left"], ["x", "y", "right", "left"]
    for _, cells in rows_of(text, least_cells=len(wanted)):
        numbers = sum(number_in(cell) is not None for cell in cells)
        if numbers < len(cells) and (header := _header(cells)):
            names, wanted = header
        elif not cells[0].startswith("#") and (points or numbers >= 2):
            row = zip(names, cells, strict=False)
            if len(cells) != len(names):
                row = zip(filter(None, names), filter(None, cells), strict=False)
            by_name = dict(reversed(list(row)))
            points.append([value for name in wanted if (value := number_in(by_name[name])) is not None])
    return points


def _header(cells: list[str]) -> tuple[list[str], list[str]] | None:
    """The row's names, and the four of them that were used."""
    names, wanted = [cell.lstrip("# ").lower() for cell in cells], list[str]()
    for word in COLUMN_WORDS:
        wanted += [name for name in names if re.search(word, name) and name not in wanted][:1]
    return (names, wanted) if len(wanted) == len(COLUMN_WORDS) else None
