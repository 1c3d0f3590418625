"""A race that a person drives: it earns awards and records, and alone on the circuit it is a time trial."""

from collections.abc import Sequence

from game.career.cups import CareerEvent, Kind
from game.career.medals import medal_for, medal_times
from game.driving.motion import TICK
from game.race.events import Event, EventKind
from game.race.ghost import Ghost
from game.race.ghost_chase import GhostChase
from game.race.lap_keeper import LapKeeper
from game.race.loop import RaceLoop
from game.race.steward import Steward
from game.race.view import CarView
from game.ui.hud.calls import Call
from game.ui.kit import theme, wording
from game.ui.race_screen import RaceScreen
from game.ui.screen import Screen
from game.ui.shell import Shell

OUT_LAP_CALL_AT_S = 1.2  # once "Go" has gone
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
    ) -> None:
        super().__init__(shell, loop)
        self.event, self.friend, self.way_back = event, friend, way_back
        self.is_trial = not loop.race.options.rivals and bool(loop.race.circuit.gates)
        self._shows_ghost = shows_ghost and self.is_trial
        self._chase: GhostChase | None = None
        shell.profile.load()
        self.steward = Steward(loop, shell.profile, event)
        self.keeper = LapKeeper(loop, self.steward, shell.profile)

    def close(self) -> None:
        self.steward.settle()
        self.keeper.close()
        self._pass_on_notices()
        super().close()

    def begin(self) -> None:
        super().begin()
        self._best_s = self.keeper.record.lap_s if self.keeper.record else None
        self._has_called_out_lap = False
        if self.is_trial and self.keeper.record:
            self.hud.best_lap_s = self._best_s
            self.hud.best_sectors_s = dict(enumerate(self.keeper.record.sectors_s))

    def ghost_view(self) -> CarView | None:
        return self._chase.view(self.loop.race, (1 - self.loop.blend) * TICK) if self._chase else None

    def present(self, events: list[Event], dt: float) -> None:
        race, ghost = self.loop.race, self.friend or self.keeper.ghost
        if self._shows_ghost and ghost and not (self._chase and self._chase.ghost is ghost):
            self._chase = GhostChase(ghost, race.circuit)
            self.broadcast.set_ghost(ghost.car.model)
        self.hud.live_delta_s = self._chase.delta(race) if self._chase else None
        super().present(events, dt)
        if self.is_trial:
            self._commentate(events)
        self._pass_on_notices()

    def _commentate(self, events: list[Event]) -> None:
        race, record = self.loop.race, self.keeper.record
        if not self._has_called_out_lap and race.time > OUT_LAP_CALL_AT_S and race.options.laps > 1:
            self._has_called_out_lap = True
            self.hud.announce(Call("Warm-up lap", theme.WHITE, "Records start at the line"), CALL_S)
        if race.player.route.complete or not any(event.kind is EventKind.LAP for event in events):
            return
        if record and record.lap_s != self._best_s:
            gain = f"  {wording.gap(record.lap_s - self._best_s)}" if self._best_s else ""
            self._best_s = record.lap_s
            self.hud.announce(Call(self._praise(record.lap_s), detail=wording.clock(record.lap_s) + gain), CALL_S)

    def _praise(self, lap_s: float) -> str:
        is_for_medals = self.event and self.event.kind is Kind.TRIAL
        medal = medal_for(medal_times()[self.event.id].place_of(lap_s)) if self.event and is_for_medals else None
        return f"{medal} lap" if medal else "New best"

    def _pass_on_notices(self) -> None:
        for notice in self.keeper.ghost_store.take_notices():
            self.shell.notices.add(notice)

    def results(self) -> Screen:
        from game.ui.career.own_results import OwnResults

        return OwnResults(self)

    def leave(self) -> None:
        from game.ui.career.cup_result import CupResult

        self.shell.go_home(*self.way_back)
        award = self.steward.award
        if self.event and award and award.trophy:
            self.shell.push(CupResult(self.shell, self.event, award))
