"""Slanted capitals made of a few strokes, for signs. A real font's curves would cost a hundred times the faces."""

from functools import cache
from itertools import pairwise

import numpy as np

from latebrake.scene.palette import Colour
from latebrake.scene.render.mesh import Mesh, join, quads

# Strokes through the points of a keypad: 7 is top left and 3 is bottom right.
GLYPHS = {
    "A": "1793 46", "B": "17931 46", "E": "9713 46", "F": "971 46", "G": "971365", "H": "17 39 46", "I": "28",
    "J": "9314", "M": "17593",
    "K": "17 953 45", "L": "713", "N": "1739", "O": "17931", "P": "17964", "R": "17964 53", "S": "974631",
    "T": "79 82", "U": "7139", "X": "19 73", "0": "17931", "1": "287 13", "2": "796413", "3": "7931 56", "4": "746 93",
    "5": "974631", "6": "971364", "7": "792", "8": "17931 46", "9": "647931", " ": "", ">": "761", "<": "943",
}  # fmt: skip
WIDTH, WEIGHT, GAP, SLANT = 0.62, 0.21, 0.17, 0.2  # in letter heights


@cache
def _glyph(character: str) -> Mesh:
    strokes = []
    for path in GLYPHS[character].split():
        keys = np.array([int(key) - 1 for key in path])
        for start, end in pairwise(np.column_stack([keys % 3 * WIDTH / 2, (keys // 3 - 1) * (1 - WEIGHT) / 2])):
            along = (end - start) / np.abs(end - start).max()
            if along.all():  # a diagonal ends level, within the letter's box
                start, end = (point * (1, 1 / (1 - WEIGHT)) for point in (start, end))
                side = np.array([-np.sign(along[1]) * WEIGHT * 0.62, 0])
            else:
                start, end, side = (
                    start - along * WEIGHT / 2,
                    end + along * WEIGHT / 2,
                    along[::-1] * (-1, 1) * WEIGHT / 2,
                )
            strokes.append([(*corner, 0) for corner in (start - side, end - side, end + side, start + side)])
    return quads(np.reshape(strokes, (-1, 4, 3)), 0)


def lying_text(text: str, height: float, colour: Colour) -> Mesh:
    """Centred on the origin, face up, reading along X."""
    letters, cursor = [], 0.0
    for character in text:
        width = 0.0 if GLYPHS[character] == "28" else WIDTH
        letters.append(_glyph(character).moved(cursor - (WIDTH - width) / 2))
        cursor += width + WEIGHT + GAP
    line = join(letters).moved(-(cursor - WEIGHT - GAP) / 2)
    line.corners[..., 0] += SLANT * line.corners[..., 1] * text.replace(" ", "").isalnum()
    return line.scaled(height, height, 1).painted(colour)


def standing_text(text: str, height: float, colour: Colour) -> Mesh:
    """Centred on the origin, and read from +Y."""
    return lying_text(text, height, colour).turned(np.pi / 2, 0).turned(np.pi)
