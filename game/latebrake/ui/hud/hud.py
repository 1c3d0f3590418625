"""The HUD of a race or a replay. Its three canvases change at three paces, each only when it would differ."""

import string
from collections.abc import Sequence

from latebrake.driving.boost import NITRO_REFILL
from latebrake.driving.heat import BITES_AT
from latebrake.driving.motion import TICK
from latebrake.input.bindings import Action, Device
from latebrake.race.events import Event, EventKind
from latebrake.race.plan import Contest
from latebrake.race.timing import best_flying_lap
from latebrake.race.view import UNKNOWN, CarView, RaceView
from latebrake.scene.cars.livery import liveries_of
from latebrake.ui.hud import drift_board, elimination_board, gauges, map_dots, touch_layout, tower
from latebrake.ui.hud.announcer import CALL_S, Announcer
from latebrake.ui.hud.calls import RECOVER, Call, draw_call
from latebrake.ui.hud.pit_board import limiter_label
from latebrake.ui.hud.primer import draw_primer
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.circuit_map import CircuitMap
from latebrake.ui.place import Place
from latebrake.ui.shell import Shell

UPDATE_S = 1 / 24
DELTA_S = 2.5
EARNING_S = 0.25  # for which the sign of a drift's nitro stays, so that it does not flicker
WORN = 0.3  # the tyre wear that is worth showing
MAP_SIZE = (168, 132)
# These are drawn a few at a time during the countdown, so that neither the start nor a first message waits for them.
LETTERS_AN_UPDATE = 5
LETTERS = {
    theme.HERO: "123GO",
    theme.FIGURE: string.digits + ",FINISHTDR",
    theme.TITLE: string.ascii_uppercase + string.digits + " +,",
    theme.HEADING: string.ascii_uppercase + string.digits + " /:.,",
    theme.VALUE: string.ascii_letters + string.digits + " ,.:+−-×",
    theme.NUMBER: string.digits,
    theme.TIME: string.digits + ":.,+−",
    theme.CAPTION: string.ascii_uppercase + string.digits + " .:+−",
}


class Hud:
    """It follows the car `seat`. A spectator's has the whole order, no advice, and `footer` units clear beneath it."""

    def __init__(
        self,
        shell: Shell,
        race: RaceView,
        seat: int,
        *,
        is_driving: bool,
        footer: float = 0.0,
        place: Place | None = None,
    ) -> None:
        self._shell, self.seat, self._is_driving, self._footer = shell, seat, is_driving, footer
        self._place = place or Place.alone(shell)
        self._canvases = self._map, self._slow, self._fast = [Canvas(self._place.plane, layer) for layer in range(3)]
        self.tower: list[tuple[Box, int]] = []  # each row on show, and its car
        self._liveries = liveries_of(race.plan.entries)
        self.begin(race)

    def begin(self, race: RaceView) -> None:
        """Start afresh. A time trial or a lesson then sets the public fields."""
        self.record_s: float | None = None
        self.record_sectors_s: tuple[float, ...] = ()
        self.live_delta_s: float | None = None
        self.target: tuple[str, float] | None = None  # a medal and its time
        self.best_score: int | None = None
        self.task: tuple[str, float] | None = None  # a name and a share done, in place of places and times
        self.prompt: Call | None = None  # in place of any other call
        self._race = race
        self._announcer = Announcer(self._is_driving, self._shell.touch, self._update_now)
        self._delta_s = self._earning_s = 0.0
        self.refresh()

    def refresh(self) -> None:
        """Lay everything out again."""
        shell, canvas, place = self._shell, self._map, self._place
        for each in self._canvases:
            each.confine(place.room._replace(height=place.room.height - self._footer))
        self._unprepared = [(letter, style) for style, letters in LETTERS.items() for letter in letters]
        self._is_compact = shell.touch or not shell.plane.is_wide
        self._offer = (place.keys_for(Action.RECOVER), RECOVER)
        self._retry_keys = place.keys_for(Action.RESTART) if self._race.plan.has_run_up and self._is_driving else ()
        if self._retry_keys or (self._race.plan.has_run_up and shell.device is Device.TOUCH):
            self._offer = (self._retry_keys, "Retry")
        self._slow_state: object = None
        self._update_now()
        self._chart = None
        with canvas.painting():
            if shell.touch and not self._footer:
                touch_layout.draw_buttons(canvas, self._race.plan.has_run_up)
            if self._race.circuit.course.has_laps and not self._is_compact:
                room = Box(gauges.MARGIN, canvas.area.bottom - gauges.MARGIN - MAP_SIZE[1], *MAP_SIZE)
                self._chart = CircuitMap(self._race.circuit, room, Align.LEFT)
                self._chart.draw_loop(canvas)

    def set_visible(self, visible: bool) -> None:
        for canvas in self._canvases:
            (canvas.node.show if visible else canvas.node.hide)()

    def destroy(self) -> None:
        for canvas in self._canvases:
            canvas.destroy()

    def announce(self, call: Call, seconds: float = CALL_S) -> None:
        self._announcer.announce(call, seconds)

    @property
    def call(self) -> Call | None:
        """The message in the middle now."""
        return self.prompt or self._announcer.call(self._race, self.seat)

    def note(self, race: RaceView, events: Sequence[Event], dt: float) -> None:
        """Let `dt` of the race pass, and take in what happened in it."""
        before, self._race, car = self._race.cars[self.seat], race, race.cars[self.seat]
        is_earning = car.drifting and car.nitro_charge - before.nitro_charge > 2 * NITRO_REFILL * max(dt, TICK)
        self._earning_s = EARNING_S if is_earning else self._earning_s - dt
        self._delta_s -= dt
        self._until_update_s -= dt
        self._announcer.note(race, self.seat, events, dt)
        if any(event.kind is EventKind.SECTOR and event.car == self.seat for event in events):
            self._delta_s = DELTA_S

    def _sector_delta(self, car: CarView) -> tuple[str, float] | None:
        """The last sector against the best before it. The very first began on the grid, so it is like no other."""
        last, sectors = len(car.timing.sectors_s) - 1, len(self._race.circuit.course.sector_ends)
        skipped = sectors if self._race.plan.has_run_up else 1
        if self._delta_s <= 0 or last < skipped or self._race.plan.event is Contest.DRIFT:
            return None
        sector = last % sectors
        own = car.timing.best_sector(sector, sectors, last, skipped)
        best = min(filter(None, [own, *self.record_sectors_s[sector:][:1]]), default=None)
        return (f"Sector {sector + 1}", car.timing.sectors_s[last] - best) if best else None

    def _update_now(self) -> None:
        self._until_update_s = 0.0

    def draw(self) -> None:
        if self._until_update_s > 0:
            return
        self._until_update_s = UPDATE_S
        for _ in self._unprepared[:LETTERS_AN_UPDATE]:
            self._fast.width_of(*self._unprepared.pop())
        race, car = self._race, self._race.cars[self.seat]
        delta = self._sector_delta(car)
        standing = [(each.place, len(each.timing.sectors_s), each.is_out, each.score) for each in race.cars]
        state = (standing, self.seat, car.next_gate, delta, race.time < 0, self.target)
        if state != self._slow_state:
            self._slow_state = state
            with self._slow.painting():
                if self._retry_keys:
                    gauges.draw_retry(self._slow, self._retry_keys)
                if not self.task:
                    self._draw_progress(self._slow, car, delta)
        with self._fast.painting():
            self._draw_moving(self._fast, car)

    def _draw_progress(self, canvas: Canvas, car: CarView, delta: tuple[str, float] | None) -> None:
        race = self._race
        if race.circuit.course.has_laps:
            bests = filter(None, (best_flying_lap(car.timing.laps_s), self.record_s))
            lap, laps = (count - race.plan.has_run_up for count in (car.laps + 1, race.plan.laps))
            if race.plan.event is Contest.ELIMINATION:
                gauges.draw_place(canvas, car.place, max(len(race.running()), car.place, 2), str(lap))
            else:
                gauges.draw_place(canvas, car.place, len(race.cars), f"{min(max(lap, 1), laps)}/{laps}")
            if race.plan.event is not Contest.DRIFT:
                gauges.draw_time_strip(canvas, 0, "Best", wording.clock(min(bests, default=None)))
        if self.target:
            gauges.draw_time_strip(canvas, 1, self.target[0], wording.clock(self.target[1]))
        if delta:
            gauges.draw_delta(canvas, 1 + bool(self.target) + (self.live_delta_s is not None), *delta)
        if self._chart:
            self._chart.draw_gate(canvas, race.circuit.gates[car.next_gate])
        if len(race.cars) > 1 and race.circuit.course.has_laps:
            self.tower = tower.draw_tower(canvas, race, self.seat, self._tower_rows())
        if race.time < 0:
            gauges.draw_car_title(canvas, race.plan.entries[self.seat].car.design.title)
        if race.time < 0 and self._is_driving:
            draw_primer(canvas, race, self.seat, self._place)

    def _tower_rows(self) -> int:
        if self._footer:
            return tower.rows_above(self._chart.box.top if self._chart else self._slow.area.bottom)
        return tower.COMPACT_ROWS if self._is_compact else tower.DRIVING_ROWS

    def _draw_condition(self, canvas: Canvas, car: CarView) -> None:
        if car.on_limiter:
            gauges.draw_notice(canvas, limiter_label(self._shell.settings.units))
        for row, (label, share) in enumerate(_ailments(car), 1 + car.on_limiter):
            gauges.draw_meter(canvas, -row, label, share, theme.LOSS)

    def _draw_moving(self, canvas: Canvas, car: CarView) -> None:
        race, timing = self._race, car.timing
        if self.task:
            gauges.draw_task(canvas, *self.task)
        elif race.plan.event is Contest.DRIFT:
            drift_board.draw_score(canvas, race, car, self.best_score)
        elif race.endangered() is not None:
            elimination_board.draw_clock(canvas, race, self.seat)
        elif race.plan.has_run_up and not car.laps:
            gauges.draw_timer(canvas, "Run-up", 0.0)
        else:
            gauges.draw_timer(canvas, "Time", sum(timing.laps_s[-1:]) if car.finished else timing.lap_time(race.time))
        if self.live_delta_s is not None:
            gauges.draw_delta(canvas, 1 + bool(self.target), "Ghost", self.live_delta_s)
        gauges.draw_speed(canvas, car.speed, self._shell.settings.units)
        gauges.draw_revs(canvas, "R" if car.reversing else str(car.gear), car.revs, self._should_shift(car))
        if self._earning_s > 0:
            gauges.draw_meter(canvas, 0, "Drift +", car.nitro_charge, theme.GAIN, is_lit=True)
        elif car.nitro_charge != UNKNOWN:
            gauges.draw_meter(canvas, 0, "Nitro", car.nitro_charge, theme.WHITE if car.nitro else theme.ACCENT)
        self._draw_condition(canvas, car)
        if self._chart:
            map_dots.draw_cars(canvas, self._chart, race, self._liveries, self.seat)
        if self._shell.device is Device.TOUCH and self._is_driving and not car.finished:
            touch_layout.draw_guides(canvas, car)
        if call := self.call:
            draw_call(canvas, call, *self._offer)

    def _should_shift(self, car: CarView) -> bool:
        plan = self._race.plan
        if car.revs < gauges.SHIFT_NOW or car.reversing or self._shell.device is Device.TOUCH:
            return False
        return plan.has_manual_gearbox(self.seat) and car.gear < len(plan.entries[self.seat].car.design.engine.gears)


def _ailments(car: CarView) -> list[tuple[str, float]]:
    """Whatever costs the car speed now, and how far gone it is."""
    ailments = (
        ("Damage", car.damage, 0.0),
        ("Engine", car.engine_heat, BITES_AT),
        ("Brakes", car.brake_heat, BITES_AT),
        ("Tyres", max(car.tyre_wear, car.tyre_heat * (car.tyre_heat > BITES_AT)), WORN),
    )
    return [(label, share) for label, share, matters_above in ailments if share > matters_above]
