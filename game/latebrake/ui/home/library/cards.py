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
ABOUT_THE_FOLDER = (
    "Drop circuits, ghosts and replays into this folder, and they appear here. A circuit may be a map: "
    "GeoJSON, GPX, KML or CSV. The game never moves or changes what you put there."
)


def draw_item(canvas: Canvas, item: Item, content: Content, room: Box) -> None:
    room = drawing.card_column(room)
    if not content.circuit:
        name = printable(item.path.name) if item.path else item.label
        widgets.note_card(canvas, room, wording.sentence(content.trouble), "Cannot be used", theme.LOSS, name)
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
        widgets.note_card(canvas, room, f"The game {'; '.join(content.circuit.changes)}.")


def draw_folder(canvas: Canvas, room: Box) -> None:
    path = printable(str(shared_folder().absolute()))
    widgets.note_card(canvas, drawing.card_column(room), ABOUT_THE_FOLDER, "Shared folder", path=path)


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
