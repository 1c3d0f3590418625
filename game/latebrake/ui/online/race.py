"""A network race on the screen. It is the usual one, except that nobody can stop it or start it again."""

from collections.abc import Iterator
from contextlib import contextmanager

from latebrake.driving.motion import TICK_RATE
from latebrake.input.bindings import Action
from latebrake.net.errors import NetError, distrusting
from latebrake.net.remote_loop import RemoteLoop
from latebrake.race.plan import RacePlan
from latebrake.ui.hud.calls import Call
from latebrake.ui.kit import theme
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.online.connection import Connection
from latebrake.ui.screen import Screen
from latebrake.ui.screens.pause import Pause
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.screens.results import Results

WEAK_LINK_TICKS = 0.8 * TICK_RATE  # ahead of the last snapshot
CALL_S = 0.2


@contextmanager
def _showing(session: Connection) -> Iterator[None]:
    """What is drawn here is the server's word, and may make no sense."""
    try:
        with distrusting("a race"):
            yield
    except NetError as error:
        session.end(str(error))


class OnlineRace(RaceScreen):
    loop: RemoteLoop
    keeps_replay = False  # this end has only guesses; the server can record one
    can_hurry = False  # the server counts down

    def __init__(self, session: Connection, loop: RemoteLoop) -> None:
        super().__init__(session.shell, loop, autopilot=session.autopilot, seat=loop.seat)
        self.session = session

    def _own_plan(self) -> RacePlan:
        return self.loop.race.plan

    def frame(self, dt: float) -> None:
        loop = self.loop
        with _showing(self.session):
            super().frame(dt)
            if loop.result:
                if self.is_in_front and not self.car.route.complete:  # its time ran out
                    self._show_results()
            elif loop.snapshot_tick < 0:
                self.hud.announce(Call("Waiting for the others", theme.WHITE), CALL_S)
            elif loop.race.ticks - loop.snapshot_tick > WEAK_LINK_TICKS:
                self.hud.announce(Call("Connection trouble", theme.LOSS), CALL_S)
            elif loop.awaits_hands and self.is_driving:
                self.hud.announce(Call("Autopilot", theme.WHITE, "Drive to take over"), CALL_S)

    def pause_menu(self) -> Screen:
        return OnlinePause(self)

    def results(self) -> Screen:
        return OnlineResults(self)

    def restart(self) -> None:
        """That is nobody's to ask for."""

    def leave(self) -> None:
        self.session.return_to_lobby()


class OnlinePause(Pause):
    title = "Autopilot"
    idle_actions = (Action.RESTART,)

    def __init__(self, race: OnlineRace) -> None:
        super().__init__(race)
        self._session, self.subtitle = race.session, "The race goes on"

    def is_idle(self) -> bool:
        return False

    def rows(self) -> list[Row]:
        leave = Button("End for everyone" if self._session.hosting else "Leave race", self._session.end)
        return [*(row for row in super().rows() if row.label in ("Resume", "Recover", "Settings")), leave]


class OnlineResults(Results):
    back_label = "Continue"

    def __init__(self, race: OnlineRace) -> None:
        super().__init__(race, race.title)
        self._session = race.session

    def frame(self, dt: float) -> None:
        with _showing(self._session):
            super().frame(dt)

    def _retry_keys(self) -> tuple[str, ...]:
        return ()

    def rows(self) -> list[Row]:
        return [Button("Continue", self.back), *(row for row in super().rows() if isinstance(row, Choice))]
