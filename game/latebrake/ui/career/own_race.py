"""A race that a person drives: it earns awards and records, and alone on the circuit it is a time trial."""

from collections.abc import Sequence

from latebrake.career.cups import CareerEvent, Kind
from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.medals import medal_for, medal_times
from latebrake.career.prize_giver import PrizeGiver
from latebrake.driving.motion import TICK
from latebrake.loop import RaceLoop
from latebrake.race.events import Event, EventKind
from latebrake.race.view import CarView
from latebrake.replay import Recorder
from latebrake.replay.ghost import Ghost
from latebrake.replay.ghost_chase import GhostChase
from latebrake.ui.hud.calls import Call
from latebrake.ui.kit import theme, wording
from latebrake.ui.screen import Screen
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.shell import Shell

WARM_UP_CALL_AT_S = 1.2  # once "Go" has gone
CALL_S = 2.5


class OwnRace(RaceScreen):
    """The ghost is `friend`, or else that of the player's best lap. Leaving opens `way_back` over the title."""

    def __init__(
        self,
        shell: Shell,
        loop: RaceLoop,
        event: CareerEvent | None = None,
        *,
        friend: Ghost | None = None,
        shows_ghost: bool = True,
        way_back: Sequence[Screen] = (),
        recorder: Recorder | None = None,
    ) -> None:
        super().__init__(shell, loop, recorder)
        self.event, self.friend, self.way_back = event, friend, way_back
        self.title = event.title if event else self.title
        if own := self.car.entry.car.own:
            self.title = f"{own.title} at {self.title}"
        self.is_trial = len(loop.race.cars) == 1 and loop.race.circuit.course.has_laps
        self._shows_ghost = shows_ghost and self.is_trial
        self._chase: GhostChase | None = None
        self._medal_times = medal_times()[event.id] if event and event.kind is Kind.TRIAL else None
        shell.profile.load()
        self.prize_giver = PrizeGiver(loop, self.seat, shell.profile, event)
        self.keeper = LapKeeper(loop, self.prize_giver, shell.profile)

    def open(self) -> None:
        super().open()
        if self._shows_ghost:  # now, so that a first ghost does not stall the race
            self.presenter.set_ghost((self.friend or self.car.entry).car.design.body)

    def restart(self) -> None:
        self.prize_giver.settle()
        super().restart()

    def close(self) -> None:
        self.prize_giver.settle()
        self.keeper.close()
        self._pass_on_notices()
        super().close()

    def begin(self) -> None:
        super().begin()
        self._best_s = self.keeper.record.lap_s if self.keeper.record else None
        self._has_called_warm_up = False
        if self.is_trial and self.keeper.record:
            self.hud.record_s = self._best_s
            self.hud.record_sectors_s = self.keeper.record.sectors_s

    def ghost_view(self) -> CarView | None:
        return self._chase.view(self.car, self.loop.race.time - (1 - self.loop.blend) * TICK) if self._chase else None

    def present(self, events: list[Event], dt: float) -> None:
        race, ghost = self.loop.race, self.friend or self.keeper.ghost
        if self._shows_ghost and ghost and not (self._chase and self._chase.ghost is ghost):
            self._chase = GhostChase(ghost, race.circuit)
        self.hud.live_delta_s = self._chase.delta(self.car, race.time) if self._chase else None
        super().present(events, dt)
        if self.is_trial:
            self._commentate(events)
        self._pass_on_notices()

    def _commentate(self, events: list[Event]) -> None:
        race, record, medals = self.loop.race, self.keeper.record, self._medal_times
        if (
            not self._has_called_warm_up
            and race.time > WARM_UP_CALL_AT_S
            and race.plan.laps > 1
            and not race.plan.has_run_up
        ):
            self._has_called_warm_up = True
            aim = f"Then {wording.clock(medals.gold, 1)} for gold" if medals else "Records start at the line"
            self.hud.announce(Call("Warm-up lap", theme.WHITE, aim), CALL_S)
        laps_s = self.car.timing.laps_s
        if len(laps_s) < 2 or self.car.route.complete or not any(event.kind is EventKind.LAP for event in events):
            return
        praise, detail = "", wording.clock(laps_s[-1])
        if record and record.lap_s != self._best_s:
            praise, detail = (
                "New best",
                detail + (f"  {wording.gap(record.lap_s - self._best_s)}" if self._best_s else ""),
            )
            self._best_s = record.lap_s
        if medals and (medal := medal_for(medals.place_of(laps_s[-1]))):
            praise = f"{medal} lap"
        if praise:
            self.hud.announce(Call(praise, detail=detail), CALL_S)

    def _pass_on_notices(self) -> None:
        for notice in self.keeper.ghost_store.take_notices():
            self.shell.notices.add(notice)

    def earnings(self) -> list[tuple[str, str]]:
        from latebrake.ui.career.earnings import award_lines, lap_lines

        laps = lap_lines(self.keeper, self.is_trial, self.car.timing, self.friend)
        return laps + award_lines(self.prize_giver.award, self.event)

    def leave(self) -> None:
        from latebrake.ui.career.cup_result import CupResult

        self.shell.go_home(*self.way_back)
        if self.event and (with_trophies := [award for award in self.prize_giver.awards if award.trophy]):
            self.shell.push(CupResult(self.shell, self.event, with_trophies))
