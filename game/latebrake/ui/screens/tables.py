"""The tables of a result."""

from collections.abc import Sequence

from latebrake.race.penalty import Penalty
from latebrake.race.plan import Contest
from latebrake.race.timing import Timing, best_lap
from latebrake.race.view import RaceView
from latebrake.scene.cars.livery import Livery, liveries_of
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas

PITCH, LEAST_PITCH = 27, 22
NAME_WIDTH = 140  # with the place and the number
LAST_COLUMN = {Contest.RACE: "Time", Contest.ELIMINATION: "", Contest.DRIFT: "Score"}


def height_of(rows: int) -> float:
    """Of a table's card, with its heading. In less room than this, its rows close up."""
    return (rows + 1) * PITCH + theme.L


def least_height_of(rows: int) -> float:
    return (rows + 1) * LEAST_PITCH + theme.L


def draw_facts(canvas: Canvas, facts: Sequence[tuple[str, str]], room: Box) -> float:
    """Labels on the left and values on the right. Returns the bottom."""
    for number, (label, value) in enumerate(facts):
        y = room.top + (number + 0.5) * theme.L
        name = canvas.text(label, room.left, y, theme.CAPTION, theme.MUTED, fit=room.width * 0.7)
        canvas.text(value, room.right, y, theme.TIME, align=Align.RIGHT, fit=room.right - name.right - theme.S)
    return room.top + len(facts) * theme.L


def draw_frame(canvas: Canvas, room: Box, rows: int, first: str, others: Sequence[str], pitch: float) -> list[Box]:
    """Draw the card and its headings, whose columns are `pitch` apart from the right. Returns each row's box."""
    card = room._replace(height=min(height_of(rows), max(room.height, least_height_of(rows))))
    inside, each = widgets.card(canvas, card), (card.height - theme.L) / (rows + 1)
    heading, *boxes = (Box(inside.left, room.top + 12 + row * each, inside.width, each) for row in range(rows + 1))
    canvas.text(first, heading.left, heading.y, theme.CAPTION, theme.MUTED)
    for column, name in enumerate(reversed(others)):
        canvas.text(name, heading.right - column * pitch, heading.y, theme.CAPTION, theme.MUTED, Align.RIGHT)
    return boxes


def draw_driver(canvas: Canvas, row: Box, place: int, name: str, livery: Livery, is_player: bool) -> theme.Colour:
    """The left of a table's row. Returns the colour for the rest of it."""
    colour = theme.INK if is_player else theme.WHITE
    if is_player:
        widgets.panel(canvas, row.inset(-12, 1), theme.WHITE)
    canvas.text(str(place), row.left + theme.XS, row.y, theme.TIME, colour, Align.CENTRE)
    plate = widgets.number_plate(canvas, row.left + 22, row.y, livery)
    canvas.text(name, plate.right + theme.S, row.y, theme.LABEL, colour, fit=row.width / 3)
    return colour


def draw_order(canvas: Canvas, race: RaceView, room: Box, places: Sequence[int] = ()) -> float:
    """Of these places, or of all. Returns the bottom."""
    order, pitch = [race.cars[index] for index in race.order()], 104
    entries, liveries = race.plan.entries, liveries_of(race.plan.entries)
    winner_s = order[0].timing.total_s
    fastest_s = min(filter(None, (best_lap(car.timing.laps_s) for car in order)), default=0.0)
    places = places or range(1, len(order) + 1)
    boxes = draw_frame(canvas, room, len(places), "Driver", ("Best lap", LAST_COLUMN[race.plan.event]), pitch)
    for place, box in zip(places, boxes, strict=True):
        car, index = order[place - 1], race.order()[place - 1]
        colour = draw_driver(canvas, box, place, entries[index].name, liveries[index], entries[index].is_person)
        best_s, total_s = best_lap(car.timing.laps_s), car.timing.total_s
        best = canvas.text(wording.clock(best_s), box.right - pitch, box.y, theme.TIME, colour, Align.RIGHT)
        _draw_penalties(canvas, car.timing.penalties, box, best.left - theme.M, entries[index].is_person)
        if best_s == fastest_s:
            _mark_best(canvas, best)
        if race.plan.event is Contest.ELIMINATION:
            fate = f"Out {wording.clock(total_s, 0)}" if car.is_out else "Winner" if car.finished else "Racing"
            canvas.text(fate, box.right, box.y, theme.CAPTION, colour, Align.RIGHT)
        elif race.plan.event is Contest.DRIFT:
            canvas.text(wording.points(car.score), box.right, box.y, theme.TIME, colour, Align.RIGHT)
        elif total_s is None or winner_s is None:
            canvas.text(f"Lap {car.laps + 1}", box.right, box.y, theme.CAPTION, theme.MUTED, Align.RIGHT)
        else:
            time = wording.clock(total_s) if place == 1 else wording.gap(total_s - winner_s)
            canvas.text(time, box.right, box.y, theme.TIME, colour, Align.RIGHT)
    return room.top + height_of(len(places))


def _draw_penalties(canvas: Canvas, penalties: Sequence[Penalty], row: Box, right: float, is_player: bool) -> None:
    """Between the name and the times: the seconds, and the reason as well if there is room."""
    if penalties:
        seconds = f"+{sum(penalty.seconds for penalty in penalties):.0f} s"
        words = f"{seconds}  {penalties[0].reason if len(penalties) == 1 else f'{len(penalties)} fouls'}"
        words = words if canvas.width_of(words, theme.CAPTION) < right - row.left - NAME_WIDTH else seconds
        canvas.text(words, right, row.y, theme.CAPTION, theme.INK if is_player else theme.LOSS, Align.RIGHT)


def draw_laps(canvas: Canvas, timing: Timing, sectors: int, laps: range, room: Box, run_ups: int) -> None:
    """The first `run_ups` of the timing's laps have no number, and set no best."""
    names = [f"Sector {number + 1}" for number in range(sectors)] + ["Time"]
    pitch = min((room.width - 3 * theme.L) / len(names), 104)
    columns = [timing.sectors_s[number::sectors] for number in range(sectors)] + [timing.laps_s]
    for lap, box in zip(laps, draw_frame(canvas, room, len(laps), "Lap", names, pitch), strict=True):
        canvas.text(str(lap + 1 - run_ups), box.left, box.y, theme.TIME)
        for column, times in enumerate(reversed(columns)):
            words = f"{times[lap]:.3f}" if column else wording.clock(times[lap])
            place = canvas.text(words, box.right - column * pitch, box.y, theme.TIME, align=Align.RIGHT)
            best = min(times[run_ups:]) if 0 < column < sectors else best_lap(times)
            if len(times) > 1 + run_ups and times[lap] == best:
                _mark_best(canvas, place)


def _mark_best(canvas: Canvas, time: Box) -> None:
    canvas.disc(time.left - theme.S, time.y, 3, theme.ACCENT)
