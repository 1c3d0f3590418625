"""What the menus over a race need of the screen under them."""

from typing import Protocol

from latebrake.race.view import RaceView
from latebrake.replay import Replay
from latebrake.ui.occasion.finale import Finale
from latebrake.ui.place import Place
from latebrake.ui.presenter import Presenter
from latebrake.ui.shell import Shell


class RaceHost(Protocol):
    shell: Shell
    place: Place
    presenter: Presenter
    finale: Finale
    view: RaceView
    seat: int

    @property
    def is_driving(self) -> bool: ...
    def earnings(self) -> list[tuple[str, str]]: ...
    def replay(self) -> Replay: ...
    def resume(self) -> None: ...
    def recover(self) -> None: ...
    def restart(self) -> None: ...
    def leave(self) -> None: ...
