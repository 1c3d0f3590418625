"""Splits a table of numbers into cells, however a person or a spreadsheet separated them."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator

from latebrake.track.waypoints import LayoutError


def rows_of(text: str, least_cells: int) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line that has any."""
    lines = text.splitlines()
    separator = _separator(lines, least_cells)
    for number, line in enumerate(lines, 1):
        try:
            row = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise LayoutError(f"line {number}: {error}") from error
        if any(cells := [cell.strip() for cell in row]):
            yield number, cells


def _separator(lines: list[str], least_cells: int) -> str:
    """The first that splits most lines into enough cells. Commas come late: they may be decimal commas."""
    filled = [line for line in lines[:200] if re.search(r"\d", line)]
    spaced = sum(bool(re.fullmatch(r" *([-−\d,]*\d +)+[-−\d,]*\d *", line)) for line in filled)
    for separator in ";\t|":
        if 2 * sum(line.count(separator) >= least_cells - 1 for line in filled) > len(filled):
            return separator
    return "," if 2 * spaced <= len(filled) and 2 * sum("," in line for line in filled[-3:]) > 2 else " "


def number_in(cell: str) -> float | None:
    try:
        value = float(unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-").removesuffix("m"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
