"""The cards and plates that the career's screens share, and how they stack."""

from collections.abc import Sequence

from latebrake.career.drift_scores import targets
from latebrake.career.medals import Medal, MedalTimes
from latebrake.track.circuit import Circuit
from latebrake.ui.career.emblems import MEDAL_COLOURS, draw_medal
from latebrake.ui.career.words import Facts, money
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.theme import Colour
from latebrake.ui.screens import tables
from latebrake.ui.screens.circuit_card import MOST_CARD_WIDTH, card_box

WALLET_HEIGHT, MEDAL_CARD_HEIGHT, TAG_HEIGHT = 40, 64, 26


def draw_tags(canvas: Canvas, tags: Sequence[str], left: float, top: float, colour: Colour = theme.PANEL) -> float:
    """In a line, the first in the accent. Returns their bottom."""
    for number, tag in enumerate(tags):
        plate = Box(left, top, canvas.width_of(tag, theme.CAPTION) + theme.M, TAG_HEIGHT)
        widgets.panel(canvas, plate, colour if number else theme.ACCENT)
        canvas.text(tag, plate.x, plate.y, theme.CAPTION, theme.WHITE if number else theme.INK, Align.CENTRE)
        left = plate.right + theme.XS
    return top + TAG_HEIGHT


def draw_medal_card(canvas: Canvas, times: MedalTimes | None, best_s: float | None, room: Box) -> Box:
    """At the top of the room: each medal's time, and whether this lap has won it. Returns the card."""
    card = room._replace(height=MEDAL_CARD_HEIGHT)
    inside = widgets.card(canvas, card)
    for number, medal in enumerate(Medal):
        left = inside.left + number * (inside.width + theme.M) / len(Medal)
        is_won = times and best_s and best_s <= times.of(medal)
        draw_medal(canvas, medal, left + 11, card.y)
        name, colour = ("Won", MEDAL_COLOURS[medal]) if is_won else (medal, theme.MUTED)
        canvas.text(name, left + 30, card.y - 10, theme.CAPTION, colour)
        canvas.text(wording.clock(times.of(medal) if times else None, 1), left + 30, card.y + 9, theme.TIME)
    return card


def draw_wallet(canvas: Canvas, credits: int, room: Box) -> Box:
    """At the top right. Returns the room below it."""
    width = min(canvas.width_of(money(credits), theme.HEADING) + 2 * theme.M, room.width)
    plate = Box(room.right - width, room.top, width, WALLET_HEIGHT)
    widgets.panel(canvas, plate)
    canvas.text(money(credits), plate.x, plate.y, theme.HEADING, theme.ACCENT, Align.CENTRE, width - theme.M)
    return room_below(plate, room)


def room_below(box: Box, room: Box) -> Box:
    return room._replace(top=box.bottom + theme.S, height=room.bottom - box.bottom - theme.S)


def draw_fact_card(canvas: Canvas, facts: Facts, room: Box) -> Box:
    """At the top of the room. Returns the card."""
    card = room._replace(height=len(facts) * theme.L + 2 * theme.M)
    tables.draw_facts(canvas, facts, widgets.card(canvas, card))
    return card


def draw_targets(canvas: Canvas, circuit: Circuit, laps: int, best: int | None, room: Box) -> None:
    """Under the circuit's card, in the same room."""
    facts = [(medal.value, wording.points(target)) for medal, target in targets(circuit, laps).items()]
    facts.append(("Your best", wording.points(best)))
    draw_fact_card(canvas, facts, room_below(card_box(room), card_column(room)))


def card_column(room: Box) -> Box:
    """The right of the room, as wide as a circuit's card."""
    width = min(room.width, MOST_CARD_WIDTH)
    return room._replace(left=room.right - width, width=width)
