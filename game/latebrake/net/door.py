"""A server's two sockets, and the connections that have not yet shown the code."""

import errno
import hmac
import secrets
import socket
from collections.abc import Iterator
from dataclasses import dataclass

from latebrake.errors import BadInput
from latebrake.net.address import Address
from latebrake.net.errors import NetError
from latebrake.net.messages import CODE_LETTERS, Farewell, Hello, encode, from_client
from latebrake.net.stream import MOST_FROM_CLIENT, Stream

MOST_WAITING, MOST_WAITING_FROM_ONE = 64, 16
HELLO_S = 5.0
GUESS_S = 1.0  # after a wrong code, for which nothing from that address is looked at
LEGIBLE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none looks like another


def new_code() -> str:
    return "".join(secrets.choice(LEGIBLE) for _ in range(6))


def checked_code(code: str) -> str:
    """Letter case and the spaces around it do not count."""
    if not (0 < len(code := code.strip().upper()) <= CODE_LETTERS and code.isprintable()):
        raise BadInput(f"a code has from 1 to {CODE_LETTERS} letters or figures")
    return code


def send_away(stream: Stream, reason: str) -> None:
    stream.send(encode(Farewell(reason)))
    stream.close()


@dataclass(eq=False)
class Caller:
    stream: Stream
    host: str
    since: float


class Door:
    def __init__(self, address: Address, code: str) -> None:
        self.code = checked_code(code)
        self.listener, self.datagrams = bind_both(address)
        self.address = Address(*self.listener.getsockname()[:2])
        self._waiting: list[Caller] = []
        self._wrong_at: dict[str, float] = {}

    def arrivals(self, now: float) -> Iterator[tuple[Caller, Hello]]:
        """Those who have now shown the code."""
        self._accept(now)
        self._wrong_at = {host: at for host, at in self._wrong_at.items() if now - at < GUESS_S}
        waiting, self._waiting = self._waiting, []
        for caller in waiting:
            try:
                if hello := self._hear(caller, now):
                    yield caller, hello
                else:
                    self._waiting.append(caller)
            except NetError as error:
                send_away(caller.stream, str(error))

    def _accept(self, now: float) -> None:
        for _ in range(MOST_WAITING):
            try:
                connection, (host, *_) = self.listener.accept()
            except OSError:
                return
            from_there = sum(caller.host == host for caller in self._waiting)
            try:
                stream = Stream(connection, MOST_FROM_CLIENT)
            except OSError:  # it has gone already
                connection.close()
                continue
            if len(self._waiting) < MOST_WAITING and from_there < MOST_WAITING_FROM_ONE:
                self._waiting.append(Caller(stream, host, now))
            else:
                send_away(stream, "the server is busy; try again in a moment")

    def _hear(self, caller: Caller, now: float) -> Hello | None:
        caller.stream.read()
        message = None if caller.host in self._wrong_at else caller.stream.take()
        if message is None:
            if caller.stream.has_ended or now - caller.since > HELLO_S:
                raise NetError("joining took too long; try again in a moment")
            return None
        if not isinstance(hello := from_client(message), Hello):
            raise NetError("joining takes the code")
        if not hmac.compare_digest(hello.code.strip().upper().encode(errors="replace"), self.code.encode()):
            self._wrong_at[caller.host] = now
            raise NetError("the code is wrong")
        return hello

    def close(self) -> None:
        for caller in self._waiting:
            caller.stream.close()
        self.listener.close()
        self.datagrams.close()


def bind_both(address: Address, tries: int = 5) -> tuple[socket.socket, socket.socket]:
    """One port for both. With port 0, the one that TCP is given may be taken for UDP, so that tries again."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    made: list[socket.socket] = []
    try:
        made.append(listener := socket.create_server(address, family=family, backlog=MOST_WAITING))
        made.append(datagrams := socket.socket(family, socket.SOCK_DGRAM))
        datagrams.bind(listener.getsockname())
    except (OSError, TypeError) as error:  # a TypeError, for a name that no host can have
        for each in made:
            each.close()
        if made and not address.port and tries:
            return bind_both(address, tries - 1)
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise NetError(f"port {address.port} is in use; choose another") from error
        if isinstance(error, PermissionError):
            raise NetError(f"this program may not listen on port {address.port}; choose another") from error
        raise NetError(f"cannot listen on {address}: that is no address of this computer") from error
    listener.setblocking(False)
    datagrams.setblocking(False)
    return listener, datagrams
