"""The HUD of a live race. Three canvases change at three paces, and each is painted only when it would differ."""

import math
import string
from collections.abc import Sequence

from latebrake.driving.damage import MAX_DAMAGE
from latebrake.driving.heat import BITES_AT
from latebrake.input.bindings import Action, Device
from latebrake.race.car import Car
from latebrake.race.events import Event, EventKind
from latebrake.race.race import Race
from latebrake.race.standings import standings
from latebrake.ui.hud import gauges, touch_layout
from latebrake.ui.hud.calls import Call, countdown_call, draw_call, trouble_call
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.circuit_map import CircuitMap
from latebrake.ui.shell import Shell

UPDATE_S = 1 / 24
CALL_S, DELTA_S = 1.6, 2.5
STUCK_S, STUCK_SPEED = 2.0, 1.0  # pressing on for this long without moving brings the offer of a recovery
WORN = 0.3  # the tyre wear that is worth showing
MAP_SIZE = (168, 132)
# These are drawn a few at a time during the countdown, so that neither the start nor a first message waits for them.
LETTERS_AN_UPDATE = 5
LETTERS = {
    theme.HERO: "123GO",
    theme.FIGURE: string.digits,
    theme.TITLE: string.ascii_uppercase + string.digits + " +",
    theme.HEADING: string.digits + "/:.R",
    theme.VALUE: string.ascii_letters + string.digits + " ,.:+−-",
    theme.TIME: string.digits + ":.+−",
    theme.CAPTION: string.ascii_uppercase + string.digits + " .+−",
}
PRIMER = {
    "Accelerate": (Action.THROTTLE,),
    "Brake": (Action.BRAKE,),
    "Steer": (Action.LEFT, Action.RIGHT),
    "Handbrake": (Action.HANDBRAKE,),
    "Nitro": (Action.NITRO,),
}
TOWER_ROWS = 4  # round the player; more would hide the way into a left-hand corner


class Hud:
    def __init__(self, shell: Shell, race: Race) -> None:
        self._shell = shell
        self._canvases = self._map, self._slow, self._fast = [Canvas(shell.plane, layer) for layer in range(3)]
        self.begin(race)

    def begin(self, race: Race) -> None:
        """Start afresh. A time trial then sets the three public fields."""
        self.best_lap_s: float | None = None
        self.best_sectors_s: dict[int, float] = {}  # by sector, from 0
        self.live_delta_s: float | None = None
        self._race = race
        self._call: Call | None = None
        self._call_s = self._delta_s = self._stuck_s = 0.0
        self._delta = ("", 0.0)
        self.refresh()

    def refresh(self) -> None:
        """Lay everything out again."""
        shell, canvas = self._shell, self._map
        self._unprepared = [(letter, style) for style, letters in LETTERS.items() for letter in letters]
        is_compact = shell.touch or not shell.plane.is_wide
        self._recovery_keys = shell.keys_for(Action.RECOVER)
        self._slow_state: object = None
        self._until_update_s = 0.0
        self._chart = None
        with canvas.painting():
            if shell.touch:
                touch_layout.draw_buttons(canvas)
            if self._race.circuit.gates and not is_compact:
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
        self._call, self._call_s, self._until_update_s = call, seconds, 0.0

    @property
    def call(self) -> Call | None:
        """The message in the middle now."""
        if trouble := trouble_call(self._race, self._race.player):
            return trouble
        if self._call_s > 0:
            return self._call
        return Call("Stuck?", theme.WHITE, offers_recovery=True) if self._stuck_s > STUCK_S else None

    def note(self, events: Sequence[Event], dt: float) -> None:
        """Let `dt` of the race pass, and take in what happened in it."""
        self._call_s -= dt
        self._delta_s -= dt
        self._until_update_s -= dt
        player = self._race.player
        pressing_on = player.controls.throttle > 0 and not player.controls.handbrake and self._race.time > 0
        self._stuck_s = self._stuck_s + dt if pressing_on and player.motion.speed < STUCK_SPEED else 0.0
        for event in events:
            if event.car == player.index:
                self._react(event, player)

    def _react(self, event: Event, player: Car) -> None:
        match event.kind:
            case EventKind.COUNTDOWN:
                self.announce(countdown_call(event.value), CALL_S if event.value else CALL_S / 2)
            case EventKind.MISSED_GATE:
                self._until_update_s = 0.0
            case EventKind.SECTOR:
                self._compare_sector(len(player.timing.sectors_s) - 1, event.value)
            case EventKind.LAP:
                if player.route.laps > 1:  # only flying laps count
                    self.best_lap_s = min(event.value, self.best_lap_s or math.inf)
                if player.route.laps == self._race.options.laps - 1:
                    self.announce(Call("Final lap", theme.WHITE))
            case EventKind.RECOVERY:
                self.announce(Call(f"+{event.value:.0f} seconds", theme.LOSS, "Recovery penalty"))
            case EventKind.PIT:
                self.announce(Call("Serviced", theme.GAIN, "Tyres, repairs and nitro"))
            case EventKind.FINISH:
                self.announce(Call("Finish", detail=wording.clock(event.value)), math.inf)

    def _compare_sector(self, number: int, seconds: float) -> None:
        sector = number % len(self._race.circuit.sector_ends)
        if number == 0:
            return  # it began on the grid, so it is like no other
        if best := self.best_sectors_s.get(sector):
            self._delta, self._delta_s = (f"Sector {sector + 1}", seconds - best), DELTA_S
        self.best_sectors_s[sector] = min(seconds, best or math.inf)

    def draw(self) -> None:
        if self._until_update_s > 0:
            return
        self._until_update_s = UPDATE_S
        for _ in self._unprepared[:LETTERS_AN_UPDATE]:
            self._fast.width_of(*self._unprepared.pop())
        race, player = self._race, self._race.player
        order = standings(race)
        sectors = [len(car.timing.sectors_s) for car in order]
        delta = self._delta if self._delta_s > 0 else None
        state = (order, sectors, player.route.next_gate, self.best_lap_s, delta, race.time < 0)
        if state != self._slow_state:
            self._slow_state = state
            with self._slow.painting():
                self._draw_progress(self._slow, order, delta)
        with self._fast.painting():
            self._draw_moving(self._fast, player)

    def _draw_progress(self, canvas: Canvas, order: list[Car], delta: tuple[str, float] | None) -> None:
        race, player = self._race, self._race.player
        if race.circuit.gates:
            laps = race.options.laps
            gauges.draw_place(canvas, order.index(player) + 1, len(order), f"{min(player.route.laps + 1, laps)}/{laps}")
            gauges.draw_time_strip(canvas, 0, "Best", wording.clock(self.best_lap_s))
        if delta:
            gauges.draw_delta(canvas, 1 + (self.live_delta_s is not None), *delta)
        if self._chart:
            self._chart.draw_gate(canvas, race.circuit.gates[player.route.next_gate])
            if len(order) > 1:
                tower = [gauges.Standing(car.entrant, _behind(car, order[0]), car is player) for car in order]
                skipped = max(min(order.index(player) - TOWER_ROWS // 2, len(order) - TOWER_ROWS), 0)
                gauges.draw_tower(canvas, tower[skipped : skipped + TOWER_ROWS], skipped + 1)
        if race.time < 0 and not player.self_driving:
            self._draw_primer(canvas)

    def _draw_primer(self, canvas: Canvas) -> None:
        if self._shell.device is Device.TOUCH:
            touch_layout.draw_primer(canvas)
        else:
            keys = {name: self._shell.keys_for(*actions) for name, actions in PRIMER.items()}
            widgets.key_card(canvas, keys, canvas.area.right - gauges.MARGIN, gauges.speed_plate(canvas).top - theme.M)

    def _draw_moving(self, canvas: Canvas, player: Car) -> None:
        race, dynamics, timing = self._race, player.dynamics, player.timing
        gauges.draw_timer(canvas, "Time", timing.laps_s[-1] if player.route.complete else timing.lap_time(race.time))
        if self.live_delta_s is not None:
            gauges.draw_delta(canvas, 1, "Ghost", self.live_delta_s)
        gauges.draw_speed(canvas, player.motion.speed, self._shell.settings.units, dynamics.reverse.engaged)
        gauges.draw_meter(
            canvas, 0, "Nitro", dynamics.nitro.charge, theme.WHITE if dynamics.nitro_boost else theme.ACCENT
        )
        for row, (label, share) in enumerate(_ailments(player), 1):
            gauges.draw_meter(canvas, -row, label, share, theme.LOSS)
        if self._chart:
            for car in reversed(race.cars):
                if place := self._chart.place(car.motion.x, car.motion.y):
                    radius = 5 if car is player else 3
                    canvas.disc(*place, radius + 1.5, theme.INK)
                    canvas.disc(*place, radius, widgets.paint_colour(car.entrant.paint))
        if self._shell.device is Device.TOUCH and not player.route.complete:
            touch_layout.draw_guides(canvas, player.controls)
        if call := self.call:
            draw_call(canvas, call, self._recovery_keys)


def _behind(car: Car, leader: Car) -> float | None:
    """The time between them at the last sector line that both have crossed."""
    crossed = len(car.timing.sectors_s)
    if car is leader or not crossed:
        return None
    gap = car.timing.sector_began - leader.timing.sector_began + sum(leader.timing.sectors_s[crossed:])
    return gap if gap >= 0 else None  # the lead has changed since


def _ailments(car: Car) -> list[tuple[str, float]]:
    """Whatever costs the car speed now, and how far gone it is."""
    dynamics = car.dynamics
    tyres = dynamics.tyres
    ailments = (
        ("Damage", dynamics.damage.amount / MAX_DAMAGE, 0.0),
        ("Engine", dynamics.engine_heat.level, BITES_AT),
        ("Brakes", dynamics.brake_heat.level, BITES_AT),
        ("Tyres", max(tyres.wear, tyres.heat.level * (tyres.heat.level > BITES_AT)), WORN),
    )
    return [(label, share) for label, share, matters_above in ailments if share > matters_above]
