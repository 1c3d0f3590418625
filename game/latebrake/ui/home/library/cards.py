"""What stands beside the library's lists."""

from latebrake.driving.motion import TICK
from latebrake.driving.weather import Weather
from latebrake.replay import Replay
from latebrake.replay.ghost import Ghost
from latebrake.storage.files import printable
from latebrake.storage.shared_folder import shared_folder
from latebrake.ui.career import drawing
from latebrake.ui.career.words import car_name
from latebrake.ui.home.library.shelves import Content, Item
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.screens.circuit_card import CARD_HEIGHT, draw_circuit_card

UNDER_THE_MAP = 5 * theme.L + 3 * theme.M
PITCH = theme.BODY.size * widgets.LINE_SPACING
MOST_LINES = 5  # of a path, or of what was changed
ABOUT_THE_FOLDER = (
    "Drop circuits, ghosts and replays into this folder, and they appear here. A circuit may be a map: "
    "GeoJSON, GPX, KML or CSV. The game never moves or changes what you put there."
)


def draw_item(canvas: Canvas, item: Item, content: Content, room: Box) -> None:
    room = drawing.card_column(room)
    if not content.circuit:
        cause = content.trouble[:1].upper() + content.trouble[1:]
        name = printable(item.path.name) if item.path else item.label
        _draw_note(canvas, "Cannot be used", theme.LOSS, cause, name, room)
        return
    card = draw_circuit_card(
        canvas, content.circuit, room._replace(height=min(CARD_HEIGHT, room.height - UNDER_THE_MAP))
    )
    room = drawing.room_below(card, room)
    if content.ghost:
        drawing.draw_fact_card(canvas, _ghost_facts(content.ghost), room)
    elif content.replay:
        drawing.draw_fact_card(canvas, _replay_facts(content.replay), room)
    elif content.circuit.changes:
        words = f"The game {'; '.join(content.circuit.changes)}."
        lines = min(len(widgets.wrap(canvas, words, room.width - 2 * theme.L)), MOST_LINES)
        widgets.paragraph(canvas, words, widgets.card(canvas, room._replace(height=lines * PITCH + 2 * theme.M + 1)))


def draw_folder(canvas: Canvas, room: Box) -> None:
    path = printable(str(shared_folder().absolute()))
    _draw_note(canvas, "Shared folder", theme.WHITE, ABOUT_THE_FOLDER, path, drawing.card_column(room))


def _ghost_facts(ghost: Ghost) -> list[tuple[str, str]]:
    mode = ghost.mode.title() + ", rain" * (ghost.weather is Weather.RAIN)
    return [("Lap", wording.clock(ghost.lap_s)), ("Mode", mode), ("Car", car_name(ghost.car))]


def _replay_facts(replay: Replay) -> list[tuple[str, str]]:
    summary, cars = replay.summary, replay.summary.result.cars
    laps = [lap for car in cars for lap in car.laps_s]
    return [
        ("Mode", summary.mode.title()),
        ("Length", wording.clock(summary.ticks * TICK - summary.countdown, 0)),
        ("Place", f"{wording.ordinal(cars[0].position)} of {len(cars)}" if cars[0].finished else "Not finished"),
        ("Fastest lap", wording.clock(min(laps, default=None))),
    ]


def _draw_note(canvas: Canvas, heading: str, colour: theme.Colour, words: str, path: str, room: Box) -> None:
    width = room.width - 2 * theme.L
    pieces = _broken(canvas, path, width)[-MOST_LINES:]
    said = min(len(widgets.wrap(canvas, words, width)), 2 * MOST_LINES) * PITCH + 1
    inside = widgets.card(canvas, room._replace(height=theme.XL + len(pieces) * PITCH + said + 2 * theme.M + theme.S))
    canvas.text(heading, inside.left, inside.top + theme.M, theme.HEADING, colour)
    top = inside.top + theme.XL
    for piece in pieces:
        canvas.text(piece, inside.left, top + PITCH / 2, theme.BODY, theme.ACCENT)
        top += PITCH
    widgets.paragraph(canvas, words, Box(inside.left, top + theme.S, width, said))


def _broken(canvas: Canvas, path: str, width: float) -> list[str]:
    """A path has no spaces to wrap at, and must be seen whole."""
    pieces = [""]
    for letter in path:
        if canvas.width_of(pieces[-1] + letter, theme.BODY) > width:
            pieces.append("")
        pieces[-1] += letter
    return pieces
