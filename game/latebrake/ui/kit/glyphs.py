"""Letters, drawn at their exact pixel size into one texture, so that any mix of text is one draw call."""

from typing import NamedTuple

import fontpkg_barlow_semi_condensed as barlow  # type: ignore[import-untyped]
import numpy as np
from panda3d.core import Filename, NodePath, PNMImage, PNMTextMaker, SamplerState, Texture

from latebrake.storage.paths import folder_of
from latebrake.ui.kit.theme import Style

SHEET_WIDTH = 512  # texels at a scale of 1
SOLID = 2  # the side of the opaque corner that plain shapes read


def text_maker(face: str, pixel_size: float) -> PNMTextMaker:
    path = folder_of(barlow) / "files" / f"BarlowSemiCondensed-{face}.ttf"
    maker = PNMTextMaker(Filename.from_os_specific(str(path)), 0)
    maker.set_pixel_size(pixel_size)
    return maker


class Glyph(NamedTuple):
    """In pixels. `x` and `y` lead from the pen on the baseline to the centre; `u` and `v` are that on the sheet."""

    advance: float
    x: float
    y: float
    width: int
    height: int
    u: float
    v: float


class GlyphSheet:
    def __init__(self, scale: float) -> None:
        self.texture = Texture("glyphs")
        self.texture.minfilter = self.texture.magfilter = SamplerState.FT_nearest
        self._scale = scale
        self._fonts: dict[Style, Font] = {}
        self._texels = np.zeros((128, SHEET_WIDTH << max(round(scale) - 1, 0).bit_length()), np.uint8)
        self._texels[:SOLID, :SOLID] = 255
        self._pen = (SOLID + 1, 1)
        self._shelf_bottom = SOLID
        self._changed = True

    def font(self, style: Style) -> "Font":
        if style not in self._fonts:
            self._fonts[style] = Font(self, style, self._scale)
        return self._fonts[style]

    def add(self, image: PNMImage) -> tuple[float, float]:
        """Copy a grey image onto the sheet, which grows as needed, and return its centre there."""
        width, height = image.get_x_size(), image.get_y_size()
        left, top = self._pen
        if left + width >= self._texels.shape[1]:
            left, top = 1, self._shelf_bottom + 1
        while top + height >= len(self._texels):
            self._texels = np.vstack([self._texels, np.zeros_like(self._texels)])
        carrier = Texture()
        carrier.load(image)
        rows = np.frombuffer(carrier.get_ram_image().get_data(), np.uint8).reshape(height, width)
        self._texels[top : top + height, left : left + width] = rows[::-1]
        self._pen = (left + width, top)
        self._shelf_bottom = max(self._shelf_bottom, top + height)
        self._changed = True
        return left + width / 2, top + height / 2

    def upload(self, root: NodePath) -> None:
        if self._changed:
            self._changed = False
            height, width = self._texels.shape
            # Four channels, because OpenGL and OpenGL ES agree on no format with one.
            self.texture.setup_2d_texture(width, height, Texture.T_unsigned_byte, Texture.F_rgba8)
            self.texture.set_ram_image((self._texels * np.uint32(0x01010101)).tobytes())
            root.set_texture(self.texture)
            root.set_shader_input("sheet_size", (width, height))


class Font(dict[str, Glyph]):
    """One style's glyphs by letter, each drawn when it is first asked for."""

    def __init__(self, sheet: GlyphSheet, style: Style, scale: float) -> None:
        self._sheet, self._style = sheet, style
        self._tracking = round(style.tracking * style.size * scale)  # whole pixels keep the gaps even
        self._maker = text_maker(style.face, max(style.size * scale, 1.0))

    def __missing__(self, letter: str) -> Glyph:
        drawn = self._maker.get_glyph(ord(letter))
        width, height = drawn.get_width(), drawn.get_height()
        image = PNMImage(max(width, 1), max(height, 1), 1)
        drawn.place(image, -drawn.get_left(), drawn.get_top(), (1, 1, 1, 1))
        advance = drawn.get_advance()
        # Figures all take the same room, so that a running clock stands still.
        is_figure = self._style.tabular and letter.isdecimal()
        room = self._maker.get_glyph(ord("0")).get_advance() if is_figure else advance
        x, y = drawn.get_left() + (room - advance) // 2 + width / 2, height / 2 - drawn.get_top()
        self[letter] = Glyph(room + self._tracking, x, y, width, height, *self._sheet.add(image))
        return self[letter]
