"""Small parts that the HUD and the menus share. Each is a function that draws on a canvas."""

import math
from collections.abc import Mapping
from itertools import pairwise

from latebrake.driving.design import Paint
from latebrake.scene import palette
from latebrake.scene.cars.livery import Livery
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.theme import Colour, Style

KEYCAP_HEIGHT = 22
NUMBER_WIDTH, NUMBER_PAINT = 31, 7  # of a number plate, and of the colour at each end
LINE_SPACING = 1.3
RIGHT, DOWN, LEFT, UP = 0.0, math.pi / 2, math.pi, -math.pi / 2  # angles on the screen


def paint_colour(paint: Paint) -> Colour:
    return (*palette.PAINTS[paint], 1.0)


def number_plate(canvas: Canvas, left: float, y: float, livery: Livery) -> Box:
    """A car's number between its colours, as on its door."""
    plate = Box(left, y - 7.5, NUMBER_WIDTH, 15)
    first, second = livery.colours
    canvas.box(plate.inset(-1), theme.MUTED, theme.SLANT)  # or a dark paint would be lost in the panel
    end = NUMBER_PAINT + 2  # the white hides its inner edge
    canvas.box(plate._replace(width=end), (*first, 1.0), theme.SLANT)
    canvas.box(plate._replace(left=plate.right - end, width=end), (*second, 1.0), theme.SLANT)
    canvas.box(plate.inset(NUMBER_PAINT, 0), theme.WHITE, theme.SLANT)
    canvas.text(str(livery.number), plate.x, y, theme.NUMBER, theme.INK, Align.CENTRE)
    return plate


def panel(canvas: Canvas, box: Box, colour: Colour = theme.PANEL) -> None:
    """The leaning plate behind most things."""
    canvas.box(box, colour, theme.SLANT, radius=2)


def card(canvas: Canvas, box: Box) -> Box:
    """An upright plate for a table or a picture. Returns the room inside it."""
    canvas.box(box, theme.SCRIM, radius=theme.XS)
    return box.inset(theme.L, theme.M)


def bar(canvas: Canvas, box: Box, share: float, colour: Colour = theme.ACCENT, rest: Colour = theme.FAINT) -> None:
    canvas.box(box, rest, theme.SLANT)
    if share > 0:
        canvas.box(box._replace(width=box.width * min(share, 1.0)), colour, theme.SLANT)


def chevron(canvas: Canvas, x: float, y: float, angle: float, colour: Colour, size: float = 5) -> None:
    """An arrowhead that points along `angle`."""
    ahead, aside = math.cos(angle) * size, math.sin(angle) * size
    for side in (-1, 1):
        wing = (x - ahead / 2 - side * aside, y - aside / 2 + side * ahead)
        canvas.line((x + ahead / 2, y + aside / 2), wing, size / 2, colour)


def paragraph(canvas: Canvas, words: str, box: Box, style: Style = theme.BODY, colour: Colour = theme.MUTED) -> float:
    """Wrap text into a box, cutting it short if it must. Returns the bottom of the last line."""
    lines = wrap(canvas, words, box.width, style)
    pitch = style.size * LINE_SPACING
    room = max(int(box.height / pitch), 1)
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    for number, line in enumerate(lines):
        canvas.text(line, box.left, box.top + (number + 0.5) * pitch, style, colour, fit=box.width)
    return box.top + len(lines) * pitch


def wrap(canvas: Canvas, words: str, width: float, style: Style = theme.BODY) -> list[str]:
    """A word that is longer than a line, as a path may be, is broken."""
    lines: list[str] = []
    for word in words.split():
        if lines and canvas.width_of(f"{lines[-1]} {word}", style) <= width:
            lines[-1] += f" {word}"
        elif canvas.width_of(word, style) <= width:
            lines.append(word)
        else:
            lines.append("")
            for letter in word:
                if canvas.width_of(lines[-1] + letter, style) > width:
                    lines.append("")
                lines[-1] += letter
    return lines


def height_of(canvas: Canvas, words: str, width: float, most: float) -> float:
    """Of a box that holds them as a paragraph, or as many whole lines as fit in `most`."""
    pitch = theme.BODY.size * LINE_SPACING
    return min(len(wrap(canvas, words, width)), max(most // pitch, 1)) * pitch + 1


def note_card(
    canvas: Canvas, room: Box, words: str, heading: str = "", colour: Colour = theme.WHITE, path: str = ""
) -> None:
    """At the top of the room, and as tall as its words need. `colour` is the heading's."""
    width = room.width - 2 * theme.L
    above = theme.XL * bool(heading)
    between = height_of(canvas, path, width, room.height / 3) + theme.S if path else 0.0
    said = height_of(canvas, words, width, room.height - above - between - 2 * theme.M)
    inside = card(canvas, room._replace(height=above + between + said + 2 * theme.M))
    canvas.text(heading, inside.left, inside.top + theme.M, theme.HEADING, colour)
    paragraph(canvas, path, Box(inside.left, inside.top + above, width, between), colour=theme.ACCENT)
    paragraph(canvas, words, Box(inside.left, inside.bottom - said, width, said))


ARROWS = {"←": LEFT, "→": RIGHT, "↑": UP, "↓": DOWN}  # the font has none
# Nor has it PlayStation's shapes. Each is a path through points around the middle of the keycap.
SHAPES = {
    "✕": ((-4, -4), (4, 4), (0, 0), (4, -4), (-4, 4)),
    "□": ((-4, -4), (4, -4), (4, 4), (-4, 4), (-4, -4)),
    "△": ((0, -5.2), (4.9, 3.3), (-4.9, 3.3), (0, -5.2)),
    "○": tuple((5 * math.cos(n * math.tau / 16), 5 * math.sin(n * math.tau / 16)) for n in range(17)),
}


def keycap_width(canvas: Canvas, label: str) -> float:
    is_drawn = label in ARROWS or label in SHAPES
    return KEYCAP_HEIGHT if is_drawn else max(canvas.width_of(label, theme.CAPTION) + 12, KEYCAP_HEIGHT)


def keycap(canvas: Canvas, label: str, left: float, y: float, colour: Colour = theme.WHITE) -> Box:
    box = Box(left, y - KEYCAP_HEIGHT / 2, keycap_width(canvas, label), KEYCAP_HEIGHT)
    canvas.box(box, theme.faded(colour, 0.55), radius=theme.XS, outline=1.2)
    if label in ARROWS:
        chevron(canvas, box.x, y, ARROWS[label], colour, 4)
    elif label in SHAPES:
        for start, end in pairwise((box.x + across, y + down) for across, down in SHAPES[label]):
            canvas.line(start, end, 1.6, colour)
    else:
        canvas.text(label, box.x + 0.5, y, theme.CAPTION, colour, Align.CENTRE)
    return box


def keycaps_from_right(
    canvas: Canvas, labels: tuple[str, ...], right: float, y: float, colour: Colour = theme.WHITE
) -> float:
    """Returns where the room to their left ends."""
    for label in reversed(labels):
        right = keycap(canvas, label, right - keycap_width(canvas, label), y, colour).left - theme.XS
    return right


def hint_width(canvas: Canvas, keys: tuple[str, ...], meaning: str) -> float:
    caps = sum(keycap_width(canvas, key) + theme.XS for key in keys)
    return caps + theme.XS * bool(keys) + canvas.width_of(meaning, theme.CAPTION)


def hint(canvas: Canvas, keys: tuple[str, ...], meaning: str, left: float, y: float) -> Box:
    """Keys and what they do."""
    x = left
    for key in keys:
        x = keycap(canvas, key, x, y).right + theme.XS
    right = canvas.text(meaning, x + theme.XS * bool(keys), y, theme.CAPTION, theme.MUTED).right
    return Box(left, y - KEYCAP_HEIGHT / 2, right - left, KEYCAP_HEIGHT)


def touch_button(canvas: Canvas, label: str, left: float, y: float) -> Box:
    box = Box(left, y - 18, canvas.width_of(label, theme.LABEL) + 2 * theme.M, 36)
    panel(canvas, box, theme.FAINT)
    canvas.text(label, box.x, y, theme.LABEL, theme.WHITE, Align.CENTRE)
    return box


def key_card(canvas: Canvas, keys: Mapping[str, tuple[str, ...]], right: float, bottom: float) -> None:
    """What can be done, and with which keys. Whatever has none is left out."""
    keys = {meaning: labels for meaning, labels in keys.items() if labels}
    if not keys:
        return
    pitch = KEYCAP_HEIGHT + theme.XS
    width = max(hint_width(canvas, labels, meaning) for meaning, labels in keys.items()) + theme.XL
    height = len(keys) * pitch + theme.M
    card = Box(right - width, bottom - height, width, height)
    canvas.box(card, theme.PANEL, radius=theme.XS)
    for row, (meaning, labels) in enumerate(keys.items()):
        y = card.top + theme.S + (row + 0.5) * pitch
        canvas.text(meaning, card.left + 12, y, theme.CAPTION, theme.MUTED)
        keycaps_from_right(canvas, labels, card.right - 10, y)
