"""Shapes and text, gathered into one mesh that is drawn with one call until it is painted again."""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    OmniBoundingVolume,
)

from latebrake.ui.kit.box import Box
from latebrake.ui.kit.plane import Plane
from latebrake.ui.kit.theme import BODY, WHITE, Colour, Style

CAP_HEIGHT = 0.7  # of the font's size
FILLED = 1e5  # an outline so wide that it fills any shape
# Joining these with a record puts a copy of it after each of the six corners.
CORNERS = [struct.pack("2f", *corner) for corner in ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))] + [b""]

_record = struct.Struct("16f").pack  # shaders/interface.vert names the fields


class Align(float, Enum):
    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


def _vertex_format() -> GeomVertexFormat:
    columns = GeomVertexArrayFormat()
    columns.add_column("corner", 2, Geom.NT_float32, Geom.C_other)
    for name in ("vertex", "form", "source", "paint"):
        columns.add_column(name, 4, Geom.NT_float32, Geom.C_point if name == "vertex" else Geom.C_other)
    return GeomVertexFormat.register_format(GeomVertexFormat(columns))


class Canvas:
    """Draw inside `with canvas.painting():`. Later shapes, and canvases of a higher layer, lie on top."""

    def __init__(self, plane: Plane, layer: int = 0) -> None:
        self.plane = plane
        geom = Geom(GeomVertexData("canvas", _vertex_format(), Geom.UH_dynamic))
        geom.add_primitive(GeomTriangles(Geom.UH_static))
        self._mesh = GeomNode("canvas")
        for part in (geom, self._mesh):
            part.set_bounds(OmniBoundingVolume())
        self._mesh.add_geom(geom)
        self._mesh.set_final(True)
        self.node = plane.root.attach_new_node(self._mesh)
        self.node.set_bin("fixed", layer)
        self._records: list[bytes] = []
        self._room: Box | None = None

    @property
    def area(self) -> Box:
        """The whole window, unless it is confined."""
        return self._room or self.plane.box

    def confine(self, room: Box) -> None:
        """Draw from now on as if this part of the window were all of it."""
        self._room = room._replace(left=0, top=0)
        self.node.set_pos(round(room.left * self.plane.scale), 0, round(room.top * self.plane.scale))

    @contextmanager
    def painting(self) -> Iterator[None]:
        """Replace everything on the canvas."""
        self._records.clear()
        yield
        geom = self._mesh.modify_geom(0)
        vertices = b"".join([record.join(CORNERS) for record in self._records])
        geom.modify_vertex_data().modify_array_handle(0).copy_data_from(vertices)
        geom.modify_primitive(0).set_nonindexed_vertices(0, 6 * len(self._records))
        self.plane.glyphs.upload(self.plane.root)

    def destroy(self) -> None:
        self.node.remove_node()

    def box(
        self, box: Box, colour: Colour, slant: float = 0.0, radius: float = 0.0, outline: float = 0.0, fade: float = 0.0
    ) -> None:
        """`outline` is the width of its edge, if that is all there is to draw; `fade` is the alpha lost rightwards."""
        scale = self.plane.scale
        left, top = round(box.left * scale), round(box.top * scale)
        across, down = max(round(box.right * scale) - left, 1) / 2, max(round(box.height * scale), 1) / 2
        form = (0.0, slant, min(radius * scale, across, down), (outline and max(outline * scale, 1)) or FILLED)
        self._records.append(_record(left + across, top + down, across, down, *form, 1, 1, 0, fade, *colour))

    def line(self, start: tuple[float, float], end: tuple[float, float], width: float, colour: Colour) -> None:
        """With round ends."""
        scale, (x, y) = self.plane.scale, start
        run, drop, radius = end[0] - x, end[1] - y, width * scale / 2
        place = ((x + run / 2) * scale, (y + drop / 2) * scale, math.hypot(run, drop) * scale / 2 + radius, radius)
        self._records.append(_record(*place, math.atan2(drop, run), 0, radius, FILLED, 1, 1, 0, 0, *colour))

    def disc(self, x: float, y: float, radius: float, colour: Colour, outline: float = 0.0) -> None:
        scale = self.plane.scale
        radius *= scale
        form = (0, 0, radius, outline * scale or FILLED)
        self._records.append(_record(x * scale, y * scale, radius, radius, *form, 1, 1, 0, 0, *colour))

    def width_of(self, words: str, style: Style) -> float:
        font = self.plane.glyphs.font(style)
        letters = words.upper() if style.capitals else words
        return sum([font[letter].advance for letter in letters]) / self.plane.scale

    def text(
        self,
        words: str,
        x: float,
        y: float,
        style: Style = BODY,
        colour: Colour = WHITE,
        align: Align = Align.LEFT,
        fit: float = math.inf,
    ) -> Box:
        """Write one line with its capitals centred on `y`, cut short to `fit`, and return the room that it took."""
        scale, font = self.plane.scale, self.plane.glyphs.font(style)
        glyphs = [font[letter] for letter in (words.upper() if style.capitals else words)]
        width = sum([glyph.advance for glyph in glyphs])
        if width > fit * scale + 0.5:
            width += font["…"].advance
            while glyphs and width > fit * scale:
                width -= glyphs.pop().advance
            glyphs.append(font["…"])
        height = style.size * CAP_HEIGHT
        pen = left = x * scale - width * align
        baseline = round((y + height / 2) * scale)
        for advance, ahead, down, wide, high, u, v in glyphs:
            if wide:
                place = (round(pen) + ahead, baseline + down, wide / 2, high / 2)
                self._records.append(_record(*place, 0, 0, 0, FILLED, u, v, 1, 0, *colour))
            pen += advance
        return Box(left / scale, y - height / 2, width / scale, height)
