"""What the names in a circuit's header mean."""

import re
from dataclasses import dataclass
from enum import StrEnum

from latebrake.track.waypoints import LayoutError


class Meaning(StrEnum):
    X = "x_m"
    Y = "y_m"
    Z = "z_m"
    RIGHT = "w_tr_right_m"
    LEFT = "w_tr_left_m"
    WIDTH = "width"
    DEGREES = "degrees"
    CONES = "cones"


# Each pattern is for a whole name, as lower-case words with its unit and any filler taken out.
NAMES = {
    Meaning.X: "x|px|east|easting",
    Meaning.Y: "y|py|north|northing",
    Meaning.Z: "z|pz|h|height|elevation|elev|ele|altitude|alt",
    Meaning.RIGHT: r"(w |width |half |half width )?(r|right)( w| width| half width)?|wr|rw|rightwidth|widthright",
    Meaning.LEFT: r"(w |width |half |half width )?(l|left)( w| width| half width)?|wl|lw|leftwidth|widthleft",
    Meaning.WIDTH: "w|(total |full )?width|trackwidth|roadwidth",
    Meaning.DEGREES: "(gps |gnss )?(lat|latitude|lon|long|lng|longitude)( deg| degrees| dd| decimal| wgs84)*",
    Meaning.CONES: ".*cone.*",
}
# A name that only mentions its meaning, such as x_ref_opt, serves where no column has the meaning outright.
MENTIONS = {
    Meaning.X: r"x\b.*",
    Meaning.Y: r"y\b.*",
    Meaning.Z: r"z\b.*",
    Meaning.RIGHT: ".*right.*",
    Meaning.LEFT: ".*left.*",
}
FILLER = {"tr", "track", "road", "pos", "position", "coord", "coordinate", "centre", "center", "in"}
METRES_IN = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1.0),
    **dict.fromkeys(("ft", "feet"), 0.3048),
    "km": 1000.0,
    "cm": 0.01,
    "mm": 0.001,
}
BY_COUNT = {2: (Meaning.X, Meaning.Y), 4: (Meaning.X, Meaning.Y, Meaning.RIGHT, Meaning.LEFT)}


@dataclass(frozen=True, slots=True)
class Column:
    name: str  # as written
    meaning: Meaning | None
    metres: float = 1.0  # in its unit


def columns_named(cells: list[str]) -> list[Column]:
    names = [cell.lstrip("# ") for cell in cells]
    words = [re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) for name in names]
    plain = [" ".join(word for word in each if word not in FILLER and word not in METRES_IN) for each in words]
    meanings = [next((key for key, pattern in NAMES.items() if re.fullmatch(pattern, name)), None) for name in plain]
    for meaning, pattern in MENTIONS.items():
        for at, name in enumerate(plain):
            if meaning not in meanings and meanings[at] is None and re.fullmatch(pattern, name):
                meanings[at] = meaning
    units = [next((METRES_IN[word] for word in each if word in METRES_IN), 1.0) for each in words]
    return list(map(Column, names, meanings, units))


def unnamed_columns(count: int) -> list[Column]:
    if count not in BY_COUNT:
        raise LayoutError(
            f"with no header, a row holds x and y, or {', '.join(BY_COUNT[4])}; "
            f"these have {count} values, so name the columns in a first row"
        )
    return [Column(meaning, meaning) for meaning in BY_COUNT[count]]


def require_usable(columns: list[Column]) -> None:
    """Other columns may stand beside ours, but none may be a guess at one that is missing."""
    meanings = [column.meaning for column in columns if column.meaning]
    if Meaning.CONES in meanings:
        raise LayoutError("this lists cones; a circuit is the points of a centre line, in driving order")
    if Meaning.DEGREES in meanings and Meaning.X not in meanings:
        raise LayoutError("a circuit in degrees needs a column for the latitude and one for the longitude")
    for meaning in set(meanings) - {Meaning.DEGREES}:
        if len(twins := [column.name for column in columns if column.meaning is meaning]) > 1:
            raise LayoutError(f"the columns {' and '.join(twins)} both mean {meaning}; remove one")
    unknown = [repr(column.name)[:40] for column in columns if column.name and not column.meaning][:5]
    has_sides = {Meaning.RIGHT, Meaning.LEFT} & {*meanings}
    needs_sides = has_sides or (unknown and Meaning.WIDTH not in meanings)
    if missing := [meaning for meaning in BY_COUNT[4 if needs_sides else 2] if meaning not in meanings]:
        not_understood = f"; not understood: {', '.join(unknown)}" * bool(unknown)
        raise LayoutError(f"no column is named {' or '.join(missing)}{not_understood}")
