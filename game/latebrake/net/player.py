"""Someone who has joined a server."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from latebrake.driving.assists import Assists
from latebrake.net.messages import FromServer, encode
from latebrake.net.seat import Seat
from latebrake.net.stream import Stream

MESSAGES_A_SECOND, DATAGRAMS_A_SECOND = 20, 120


@dataclass
class Allowance:
    """So many a second, of which two seconds' worth can be saved up."""

    rate: float
    _left: float = 0.0
    _at: float = -float("inf")

    def spend(self, now: float) -> bool:
        self._left, self._at = min(self._left + (now - self._at) * self.rate, 2 * self.rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


@dataclass(eq=False)
class Player:
    name: str
    assists: Assists
    stream: Stream
    host: str
    heard_at: float
    token: int = field(default_factory=lambda: secrets.randbits(64))
    reply_to: Any = None  # where their datagrams come from
    seat: Seat | None = None
    is_ready: bool = False
    ping_s: float = 0.0
    messages: Allowance = field(default_factory=lambda: Allowance(MESSAGES_A_SECOND))
    datagrams: Allowance = field(default_factory=lambda: Allowance(DATAGRAMS_A_SECOND))

    def tell(self, message: FromServer) -> None:
        self.stream.send(encode(message))
