"""What a race gains when a person drives it alone: a ghost to chase, medal times, and a word after each lap."""

from enum import StrEnum

from latebrake.career.cups import CareerEvent
from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.medal_laps import medal_laps
from latebrake.career.medals import Medal, MedalTimes, medal_times
from latebrake.driving.motion import TICK
from latebrake.race.events import Event, EventKind
from latebrake.race.view import CarView
from latebrake.replay.ghost import Ghost
from latebrake.replay.ghost_chase import GhostChase
from latebrake.scene import palette
from latebrake.ui.career.emblems import MEDAL_COLOURS
from latebrake.ui.hud.calls import Call
from latebrake.ui.kit import theme, wording
from latebrake.ui.screens.race import RaceScreen

WARM_UP_CALL_AT_S = 1.2  # once "Go" has gone
CALL_S = 2.5
# The autopilot's medal laps are driven before the start only where that is quick, and there is no warm-up lap.
SHORT_CIRCUIT = 2500.0  # m
TICKS_BEFORE_THE_START, TICKS_A_FRAME = 30_000, 100


class Chase(StrEnum):
    NEXT_MEDAL = "Next medal"  # and with gold won, the best lap
    OWN = "Your best lap"
    NOBODY = "None"


Chased = Chase | Medal | Ghost


class Trial:
    def __init__(self, screen: RaceScreen, keeper: LapKeeper, event: CareerEvent | None, chased: Chased) -> None:
        self._screen, self._keeper, self._event, self._chased = screen, keeper, event, chased
        race = screen.loop.race
        self._laps = medal_laps(race.circuit, race.plan, as_tuned=event is not None)
        if race.plan.has_run_up and race.circuit.length < SHORT_CIRCUIT:
            self._laps.drive(TICKS_BEFORE_THE_START)
        self._chase: GhostChase | None = None
        self._event_best_s: float | None = None

    @property
    def times(self) -> MedalTimes | None:
        return medal_times()[self._event.id] if self._event else self._laps.times

    @property
    def best_s(self) -> float | None:
        """The lap that medals are judged by. A career's are won only in its event."""
        return self._event_best_s if self._event else self._record_s()

    def _record_s(self) -> float | None:
        return self._keeper.record.lap_s if self._keeper.record else None

    def open(self) -> None:
        if self._chased is not Chase.NOBODY:  # now, so that a first ghost does not stall the race
            self._screen.presenter.set_ghost(self._screen.car.entry.body)

    def begin(self) -> None:
        hud, record = self._screen.hud, self._keeper.record
        self._last_record_s = hud.record_s = self._record_s()
        hud.record_sectors_s = record.sectors_s if record else ()
        self._has_called_warm_up = self._screen.loop.race.plan.has_run_up
        if self._event:
            finish = self._screen.shell.profile.value.finishes.get(self._event.id)
            self._event_best_s = finish.lap_s if finish else None

    def ghost_view(self) -> CarView | None:
        loop = self._screen.loop
        return self._chase.view(self._screen.car, loop.race.time - (1 - loop.blend) * TICK) if self._chase else None

    def prepare(self) -> None:
        """Before each frame is presented."""
        screen, hud = self._screen, self._screen.hud
        self._laps.drive(TICKS_A_FRAME)
        times = self.times
        medal = times.next_after(self.best_s) if times else None
        self._choose_ghost(medal)
        aim = self._chased if isinstance(self._chased, Medal) else medal
        hud.target = (aim, times.of(aim)) if times and aim else None
        hud.live_delta_s = self._chase.delta(screen.car, screen.loop.race.time) if self._chase else None

    def _choose_ghost(self, next_medal: Medal | None) -> None:
        chased, times = self._chased, self.times
        if chased is Chase.NEXT_MEDAL:
            chased = next_medal or Chase.OWN
        ghost, lap_s, colour = None, None, palette.GHOST
        if isinstance(chased, Ghost):
            ghost = chased
        elif chased is Chase.OWN:
            ghost = self._keeper.ghost
        elif isinstance(chased, Medal) and times:
            ghost, lap_s, colour = self._laps.ghosts.get(chased), times.of(chased), MEDAL_COLOURS[chased][:3]
        if ghost and not (self._chase and self._chase.ghost is ghost):
            self._chase = GhostChase(ghost, self._screen.loop.race.circuit, lap_s)
            self._screen.presenter.set_ghost(ghost.car.design.body, colour)

    def commentate(self, events: list[Event]) -> None:
        screen = self._screen
        race = screen.loop.race
        if not self._has_called_warm_up and race.time > WARM_UP_CALL_AT_S and race.plan.laps > 1:
            self._has_called_warm_up = True
            screen.hud.announce(Call("Warm-up lap", theme.WHITE, "Records start at the line"), CALL_S)
        laps_s = screen.car.timing.laps_s
        if len(laps_s) > 1 and any(event.kind is EventKind.LAP for event in events):
            screen.hud.announce(self._judge(round(laps_s[-1], 3)), CALL_S)

    def _judge(self, lap_s: float) -> Call:
        times, before_s, record_s = self.times, self._last_record_s, self._record_s()
        self._last_record_s, clock = record_s, wording.clock(lap_s)
        if self._event:
            before_s, self._event_best_s = self._event_best_s, min(self._event_best_s or lap_s, lap_s)
        is_best = self.best_s != before_s
        medal = times and times.medal_of(self.best_s)
        if is_best and times and medal and medal != times.medal_of(before_s):
            return Call(f"{medal} {'lap' if self._event else 'medal'}", MEDAL_COLOURS[medal], clock)
        if is_best:
            return Call("New best", detail=clock + (f"  {wording.gap(lap_s - before_s)}" if before_s else ""))
        return Call(
            clock,
            theme.WHITE,
            f"{wording.gap(lap_s - before_s)} on your best" if before_s and lap_s >= before_s else "",
        )
