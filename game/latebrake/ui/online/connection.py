"""What the screens of a network race need of the session."""

from collections.abc import Callable
from typing import Protocol

from latebrake.net.client import Client
from latebrake.net.hosting import Hosting
from latebrake.ui.shell import Shell


class Connection(Protocol):
    shell: Shell
    client: Client
    hosting: Hosting | None
    autopilot: bool
    choose_race: Callable[[], None]

    def return_to_lobby(self) -> None: ...
    def end(self, reason: str = "") -> None: ...
