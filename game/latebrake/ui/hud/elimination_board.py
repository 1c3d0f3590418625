"""What the HUD says of an elimination: when the next car goes out, and whose turn it would be."""

import math

from latebrake.race.elimination import cut_at
from latebrake.race.events import Event, EventKind
from latebrake.race.view import RaceView
from latebrake.ui.hud import gauges
from latebrake.ui.hud.calls import Call
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.canvas import Canvas

WARNING_S = 10


def seconds_to_cut(race: RaceView) -> int:
    return max(math.ceil(cut_at(len(race.cars), len(race.running())) - max(race.time, 0.0)), 0)


def draw_clock(canvas: Canvas, race: RaceView, seat: int) -> None:
    label, fill = ("Last: out in", theme.LOSS) if race.endangered() == seat else ("Next out", theme.PANEL)
    gauges.draw_readout(canvas, label, wording.clock(seconds_to_cut(race), 0), fill)


def warning(race: RaceView, seat: int) -> Call | None:
    if race.endangered() != seat or (seconds := seconds_to_cut(race)) > WARNING_S:
        return None
    advice, penalty_s = f"Pass {race.plan.entries[race.running()[-2]].name}", race.cars[seat].penalty_s
    return Call(f"Out in {seconds}", theme.LOSS, f"Last, with {penalty_s:.0f} s of penalties" if penalty_s else advice)


def news(race: RaceView, seat: int, event: Event) -> Call | None:
    place = round(event.value)
    if event.kind is EventKind.FINISH and event.car == seat:
        return Call("Winner", detail="The last car left")
    if event.kind is not EventKind.OUT:
        return None
    if event.car == seat:
        return Call("Out", theme.LOSS, f"{wording.ordinal(place)} of {len(race.cars)}")
    return Call(f"{race.plan.entries[event.car].name} is out", theme.WHITE, f"{place - 1} left", theme.HEADING)
