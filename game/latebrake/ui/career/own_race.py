"""A race that a person drives: it earns awards and records, and alone on the circuit it is a time trial."""

from collections.abc import Sequence

from latebrake.career.cups import CareerEvent, cup_of, cups
from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.records import best_score
from latebrake.loop import RaceLoop
from latebrake.race.events import Event
from latebrake.race.plan import Contest
from latebrake.race.view import CarView
from latebrake.replay import Recorder
from latebrake.replay.ghost import Ghost
from latebrake.ui.career.cup_result import CupResult
from latebrake.ui.career.earnings import award_lines, lap_lines, medal_lines, score_lines, target_lines
from latebrake.ui.career.ending import Ending
from latebrake.ui.career.trial import Chase, Chased, Trial
from latebrake.ui.career.words import Facts
from latebrake.ui.screen import Screen
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.shell import Shell


class OwnRace(RaceScreen):
    """In a time trial, the ghost is that of `chased`. Leaving opens `way_back` over the title."""

    def __init__(
        self,
        shell: Shell,
        loop: RaceLoop,
        event: CareerEvent | None = None,
        *,
        chased: Chased = Chase.OWN,
        way_back: Sequence[Screen] = (),
        recorder: Recorder | None = None,
        fly_over: bool = True,
    ) -> None:
        super().__init__(shell, loop, recorder)
        self.event, self.way_back = event, way_back
        self.friend = chased if isinstance(chased, Ghost) else None
        self.title = event.title if event else self.title
        if own := self.car.entry.car.own:
            self.title = f"{own.title} at {self.title}"
        self._is_drift = loop.race.plan.event is Contest.DRIFT
        self.is_trial = len(loop.race.cars) == 1 and not self._is_drift and loop.race.circuit.course.has_laps
        self.has_fly_over = fly_over and not self.is_trial
        shell.profile.load()
        self.prize_giver = PrizeGiver(loop, self.seat, shell.profile, event)
        self.keeper = LapKeeper(loop, self.prize_giver, shell.profile)
        self.trial = Trial(self, self.keeper, event, chased) if self.is_trial else None

    def open(self) -> None:
        super().open()
        if self.trial:
            self.trial.open()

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
        if self._is_drift:
            circuit, plan = self.view.circuit, self.view.plan
            self.hud.best_score = best_score(
                self.shell.profile.value, circuit, plan.mode, plan.laps, plan.conditions.weather
            )
        if self.trial:
            self.trial.begin()

    def ghost_view(self) -> CarView | None:
        return self.trial.ghost_view() if self.trial else None

    def present(self, events: list[Event], dt: float) -> None:
        if self.trial:
            self.trial.prepare()
        super().present(events, dt)
        if self.trial:
            self.trial.commentate(events)
        self._pass_on_notices()

    def _pass_on_notices(self) -> None:
        for notice in self.keeper.ghost_store.take_notices():
            self.shell.notices.add(notice)

    def earnings(self) -> Facts:
        laps = lap_lines(self.keeper, self.is_trial, self.car.timing, self.friend)
        if self._is_drift:
            score = self.car.drift.banked
            laps = [] if self.car.entry.car.own else score_lines(score, self.hud.best_score)
            laps += target_lines(self.view.circuit, self.view.plan.laps, score)
        elif self.trial and not (self.event or self.friend):
            laps += medal_lines(self.trial.times, self.trial.best_s)
        return laps + award_lines(self.prize_giver.award, self.event)

    def leave(self) -> None:
        shell, with_trophies = self.shell, [award for award in self.prize_giver.awards if award.trophy]
        if self.event and cup_of(self.event) is cups()[-1] and any(award.trophy == 1 for award in with_trophies):
            shell.show(Ending(shell, self.way_back))
            return
        shell.go_home(*self.way_back)
        if self.event and with_trophies:
            shell.push(CupResult(shell, self.event, with_trophies))
