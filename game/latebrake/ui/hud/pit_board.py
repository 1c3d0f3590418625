"""What the HUD says of the pits: the way in, the limiter, the way to the box and the stop."""

from latebrake.driving.tyres import CLIFF
from latebrake.race.pit import STOP_S
from latebrake.race.plan import Contest
from latebrake.race.view import CarView, RaceView
from latebrake.track.pit_lane import BOX_SIZE, SPEED_LIMIT
from latebrake.ui.hud.calls import Call
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.settings import Units

NOTICE_M = 220.0  # before the lane, from where a car in need is told of it
MOUTH_M = 20.0  # along the lane, up to where it can still be entered
DAMAGED = 0.4  # from which a car is in need, as it is with tyres past their cliff
AT_BOX_M = 14.0  # short of it, from where the driver is to turn in
STEP_M = 5  # so that the figure can be read


def pit_call(race: RaceView, seat: int) -> Call | None:
    car, lane = race.cars[seat], race.circuit.pit_lane
    stop_s = STOP_S + car.pit_held_s
    if race.time > STOP_S and 0 < car.pit_s < stop_s and (car.seeks_box or not car.on_limiter):
        speeding = f", {car.pit_held_s:.1f} s added for speeding" if car.pit_held_s >= 0.05 else ""
        return Call("Pit stop", theme.WHITE, f"Wait {stop_s - car.pit_s:.1f} s{speeding}")
    if not lane or car.finished or not (car.seeks_box or _is_in_need(race, car)):
        return None
    along, side = lane.along(lane.road.find(*car.position)[1]), "left" if lane.side > 0 else "right"
    arrow = lane.side * widgets.UP / 2  # half-way round to that side
    if not car.seeks_box:
        if not -NOTICE_M < along < MOUTH_M:
            return None
        where = f"in {_rounded(-along)}" if along < -STEP_M else "now"
        return Call(
            "Pit entry", theme.WHITE, f"On the {side} {where}", theme.HEADING, arrow if along > -2 * MOUTH_M else None
        )
    to_box = lane.stops[seat] - along
    if to_box > AT_BOX_M:
        return Call(f"Box {seat + 1:02}", detail=f"On the {side} in {_rounded(to_box)}", style=theme.HEADING)
    if lane.boxes[seat].contains(car.position.x, car.position.y):
        return Call("Stop")
    if to_box > -BOX_SIZE[0] / 2:
        return Call(f"Box {seat + 1:02}", detail="Turn in and stop", style=theme.HEADING, arrow=arrow)
    if along < lane.limit_ends:
        return Call("Missed box", theme.LOSS, "Reverse, or drive on", theme.HEADING)
    return None


def limiter_label(units: Units) -> str:
    return f"Pit limiter {units.of(SPEED_LIMIT):.0f}"


def _is_in_need(race: RaceView, car: CarView) -> bool:
    has_laps_to_gain = race.plan.event is Contest.RACE and car.laps < race.plan.laps - 2
    return has_laps_to_gain and (car.tyre_wear > CLIFF or car.damage > DAMAGED)


def _rounded(metres: float) -> str:
    return wording.distance(STEP_M * round(metres / STEP_M))
