"""A connection for as long as it lasts, whichever screen is up. It leads from the lobby to each race and back."""

from collections.abc import Callable

from panda3d.core import PythonTask

from latebrake.net.client import Client
from latebrake.net.errors import NetError, distrusting
from latebrake.net.hosting import Hosting
from latebrake.net.messages import Finish
from latebrake.net.remote_loop import RemoteLoop
from latebrake.ui.kit import wording
from latebrake.ui.online.lobby import LobbyMenu
from latebrake.ui.online.race import OnlineRace
from latebrake.ui.shell import FRAME_SORT, Shell


class Session:
    """When it is over, `on_end` is given the reason, or nothing if the player left."""

    def __init__(
        self,
        shell: Shell,
        client: Client,
        on_end: Callable[[str], None],
        hosting: Hosting | None = None,
        *,
        choose_race: Callable[[], None] = lambda: None,
        autopilot: bool = False,
        on_finish: Callable[[Finish], None] = lambda _: None,
    ) -> None:
        self.shell, self.client, self.hosting, self.autopilot = shell, client, hosting, autopilot
        self.choose_race, self._on_end, self._on_finish = choose_race, on_end, on_finish
        self._loop: RemoteLoop | None = None
        self._finish: Finish | None = None
        self._ending: str | None = None
        self._is_remembered = bool(hosting)
        # The task dies with the window too, and so the sockets close however the game ends.
        shell.add_task(self._frame, "network", sort=FRAME_SORT - 1, uponDeath=self._hang_up)

    def open_lobby(self) -> None:
        self.shell.push(LobbyMenu(self))

    def return_to_lobby(self) -> None:
        if self._is_last_race_over:
            self.end()
        elif self.shell.home:
            self.shell.go_home(LobbyMenu(self))
        else:
            self.shell.show(LobbyMenu(self))

    def end(self, reason: str = "") -> None:
        """Before the next frame, since a screen may ask in the middle of this one."""
        self._ending = reason

    @property
    def _is_last_race_over(self) -> bool:
        return bool(self.client.finish and self.client.finish.races_left == 0)

    def _frame(self, _task: PythonTask) -> int:
        if self._ending is None and not self._is_last_race_over:
            try:
                self.client.poll()
                self._follow()
            except NetError as error:
                self.end(str(error))
        if self._ending is None:
            return PythonTask.DS_cont
        self._hang_up()
        self._on_end(self._ending)
        return PythonTask.DS_done

    def _follow(self) -> None:
        shell, client = self.shell, self.client
        if client.lobby and not self._is_remembered:
            self._is_remembered = True
            shell.change_settings(network=shell.settings.network.after_joining(client.address))
        while self.hosting and self.hosting.refusals:
            shell.tell(wording.sentence(self.hosting.refusals.popleft()))
        if client.loop and client.loop is not self._loop:
            self._loop = client.loop
            with distrusting("a race"):
                shell.show(OnlineRace(self, client.loop))
        if client.finish and client.finish is not self._finish:
            self._finish = client.finish
            self._on_finish(client.finish)

    def _hang_up(self, _task: PythonTask | None = None) -> None:
        self.client.close()
        if self.hosting:
            self.hosting.close()
