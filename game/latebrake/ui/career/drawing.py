"""Words and small pictures that the career's screens share."""

from collections.abc import Iterable

from latebrake.career.cups import CareerEvent, Cup, Kind
from latebrake.career.medals import Medal, MedalTimes
from latebrake.career.profile import Profile
from latebrake.career.progress import PLAYER, cup_standings
from latebrake.driving.design import Paint
from latebrake.driving.setup import CarSetup
from latebrake.rival.roster import rivals_for
from latebrake.scene.cars.livery import Livery
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.theme import Colour
from latebrake.ui.screens import tables
from latebrake.ui.screens.circuit_card import MOST_CARD_WIDTH

MEDAL_COLOURS: dict[Medal, Colour] = {
    Medal.GOLD: theme.ACCENT,
    Medal.SILVER: (0.8, 0.84, 0.9, 1.0),
    Medal.BRONZE: (0.82, 0.5, 0.28, 1.0),
}
WALLET_HEIGHT, MEDAL_CARD_HEIGHT = 40, 64


def money(credits: int) -> str:
    return f"{credits:,} cr"


def car_name(car: CarSetup) -> str:
    return f"{'Tuned ' * bool(car.power or car.brakes or car.tyres)}{car.design.title}"


def reward_facts(label: str, rewards: Iterable[Cup | str | Paint]) -> list[tuple[str, str]]:
    return [("" if number else label, _name_of(reward)) for number, reward in enumerate(rewards)]


def _name_of(reward: Cup | str | Paint) -> str:
    if isinstance(reward, Cup):
        return reward.title
    return f"{reward.title()} {'paint' if isinstance(reward, Paint) else 'for sale'}"


def length_of(event: CareerEvent) -> str:
    if event.kind is Kind.ELIMINATION:
        return "until one is left"
    return f"{event.laps - 1} timed laps" if event.kind is Kind.TRIAL else f"{event.laps} laps"


def draw_medal(canvas: Canvas, medal: Medal, x: float, y: float, radius: float = 11) -> None:
    """It bears its place, so that the colour is not the only sign."""
    canvas.disc(x, y, radius + 1.5, theme.INK)
    canvas.disc(x, y, radius, MEDAL_COLOURS[medal])
    canvas.text(str(list(Medal).index(medal) + 1), x, y, theme.TIME, theme.INK, Align.CENTRE)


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


def draw_fact_card(canvas: Canvas, facts: list[tuple[str, str]], room: Box) -> Box:
    """At the top of the room. Returns the card."""
    card = room._replace(height=len(facts) * theme.L + 2 * theme.M)
    tables.draw_facts(canvas, facts, widgets.card(canvas, card))
    return card


def draw_standings(canvas: Canvas, profile: Profile, cup: Cup, room: Box) -> Box:
    """At the top of the room. Returns the card."""
    table = cup_standings(profile, cup)
    rivals = enumerate(rivals_for(len(table) - 1, profile.car.paint), start=2)
    liveries = {PLAYER: Livery(profile.car.paint)} | {
        rival.name: Livery(rival.paint, number) for number, rival in rivals
    }
    boxes = tables.draw_frame(canvas, room, len(table), cup.title, ("Points",), 0)
    for place, ((name, points), box) in enumerate(zip(table, boxes, strict=True), start=1):
        colour = tables.draw_driver(canvas, box, place, name, liveries[name], name == PLAYER)
        canvas.text(str(points), box.right, box.y, theme.TIME, colour, Align.RIGHT)
    return room._replace(height=tables.height_of(len(table)))


def card_column(room: Box) -> Box:
    """The right of the room, as wide as a circuit's card."""
    width = min(room.width, MOST_CARD_WIDTH)
    return room._replace(left=room.right - width, width=width)
