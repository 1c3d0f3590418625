"""What the settings keep for network races. No code is among it."""

from dataclasses import dataclass, replace
from typing import Self

from latebrake.arithmetic import require_within
from latebrake.net.address import USUAL_PORT, Address

MOST_RECENT = 4


@dataclass(frozen=True, slots=True)
class NetworkChoices:
    name: str = "Player"
    port: int = USUAL_PORT  # for hosting
    open_to_others: bool = True  # or else only to this computer
    recent: tuple[str, ...] = ()  # servers, the latest first

    def __post_init__(self) -> None:
        require_within(port=(self.port, 1, 65535))

    def after_joining(self, address: Address) -> Self:
        return replace(self, recent=tuple(dict.fromkeys((str(address), *self.recent)))[:MOST_RECENT])
