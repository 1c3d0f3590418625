"""What the HUD says of a drift event: the score, the next target, and the chain that is at risk."""

from latebrake.career.drift_scores import place_of, targets
from latebrake.career.medals import Medal, medal_for
from latebrake.race.drift_score import LINK_S
from latebrake.race.events import Event, EventKind
from latebrake.race.view import CarView, RaceView
from latebrake.ui.hud import gauges
from latebrake.ui.hud.calls import Call
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.canvas import Canvas

LOST_TO = {EventKind.CRASHED: "Crashed", EventKind.SPUN: "Spun"}


def draw_score(canvas: Canvas, race: RaceView, car: CarView, best: int | None) -> None:
    gauges.draw_readout(canvas, "Score", wording.points(car.score))
    place = place_of(car.score, race.circuit, race.plan.laps)
    aim = medal_for(place - 1) or Medal.GOLD
    target = wording.points(targets(race.circuit, race.plan.laps)[aim])
    gauges.draw_time_strip(canvas, 0, aim, target, theme.PANEL if place > 1 else theme.ACCENT)
    if best:
        gauges.draw_time_strip(canvas, 1, "Best", wording.points(best), theme.GAIN if car.score > best else theme.PANEL)


def chain_call(car: CarView) -> Call | None:
    """Its bar is the time that is left to link another drift."""
    if not car.chain:
        return None
    linked = f"Linked ×{car.multiplier}" if car.multiplier > 1 else ""
    return Call(wording.points(car.chain), theme.WHITE, linked, theme.FIGURE, share=car.link_s / LINK_S)


def news(car: CarView, event: Event) -> Call | None:
    if event.kind in LOST_TO:
        return Call(LOST_TO[event.kind], theme.LOSS, f"{wording.points(event.value)} lost")
    if event.kind is EventKind.FINISH:
        return Call("Finish", detail=f"{wording.points(car.score)} points")
    if event.kind is EventKind.BANKED and not car.finished:
        return Call(f"+{wording.points(event.value)}", theme.GAIN)
    return None
