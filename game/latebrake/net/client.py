"""A player's connection to a server. Call `poll` every frame: it raises NetError when the connection is over."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress

from latebrake.driving.assists import ALL_ASSISTS, Assists
from latebrake.net.address import Address
from latebrake.net.datagrams import MOST_DATAGRAM, seal, token_of, unseal
from latebrake.net.door import checked_code
from latebrake.net.errors import NetError, distrusting, plain
from latebrake.net.messages import (
    NAME_LETTERS,
    THIS_VERSION,
    Farewell,
    Finish,
    FromServer,
    Hello,
    Lobby,
    Ping,
    Progress,
    Ready,
    Start,
    Welcome,
    encode,
    from_server,
)
from latebrake.net.remote_loop import RemoteLoop
from latebrake.net.server import LOADING_S
from latebrake.net.stream import MOST_FROM_SERVER, Stream

CONNECT_S = 5.0
LOST_S = 10.0  # of silence, counted only while this end is listening
MOST_A_POLL = 256


class Client:
    def __init__(
        self,
        address: Address,
        code: str,
        name: str,
        assists: Assists = ALL_ASSISTS,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.address, self.code, self.name = address, checked_code(code), plain(name, NAME_LETTERS)
        self.lobby: Lobby | None = None  # None until it has been let in
        self.loop: RemoteLoop | None = None  # the latest race
        self.finish: Finish | None = None  # of that race
        self._ping: Ping | None = None
        self._clock, self._token = clock, 0
        self._stream, self._datagrams, self._server = _connect(address)
        self._polled_at, self._silent_s, self._blind_s = clock(), 0.0, 0.0
        self._stream.send(encode(Hello(THIS_VERSION, self.code, self.name, assists)))

    def say_ready(self, is_ready: bool = True) -> None:
        self._stream.send(encode(Ready(is_ready)))

    def close(self) -> None:
        self._stream.close()
        self._datagrams.close()

    def poll(self) -> None:
        """It returns at a race's start and finish, so that none is missed."""
        before, self._polled_at = self._polled_at, self._clock()
        dt = min(self._polled_at - before, 1.0)
        self._silent_s += dt
        self._stream.flush()
        self._stream.read()
        for _ in range(MOST_A_POLL):
            if (data := self._stream.take()) is None:
                break
            self._silent_s = 0.0
            with distrusting("a race"):
                self._obey(message := from_server(data))
            if isinstance(message, Start | Finish):
                return
        if self._ping:  # only the latest, however many have piled up
            self._stream.send(encode(self._ping))
            self._ping = None
        if self._stream.has_ended and data is None:
            raise NetError(f"the connection to {self.address} was lost")
        self._take_snapshots(dt)
        if self._silent_s > LOST_S:
            raise NetError(f"{self.address} has not answered for {LOST_S:.0f} s")

    def _obey(self, message: FromServer) -> None:
        match message:
            case Farewell(reason):
                raise NetError(plain(reason, 200))
            case Welcome(token, name):
                self._token, self.name = token % 2**64, plain(name, NAME_LETTERS)
            case Ping():
                self._ping = message
            case Lobby():
                self.lobby = message
            case Start():
                self.loop, self.finish, self._blind_s = RemoteLoop(message, self._send, self._clock), None, -LOADING_S
            case Progress() if self.loop:
                self.loop.take_progress(message)
            case Finish() if self.loop:
                self.loop.take_finish(message)
                self.finish = message

    def _take_snapshots(self, dt: float) -> None:
        for _ in range(MOST_A_POLL):
            try:
                datagram = self._datagrams.recv(MOST_DATAGRAM + 1)
            except BlockingIOError:
                break
            except OSError:  # as on the server
                continue
            if self.loop and token_of(datagram) == self._token and self.loop.take_snapshot(unseal(datagram)):
                self._silent_s = self._blind_s = 0.0
        if self.loop and not self.finish:
            self._blind_s += dt
            if self._blind_s > LOST_S + 2:
                raise NetError(f"no UDP comes from {self.address}; a firewall or router must pass both TCP and UDP")

    def _send(self, payload: bytes) -> None:
        with suppress(OSError):  # as good as lost on the way
            self._datagrams.sendto(seal(self._token, payload), self._server)


def _connect(address: Address) -> tuple[Stream, socket.socket, tuple[str, int]]:
    try:
        connection = socket.create_connection(address, CONNECT_S)
        datagrams = socket.socket(connection.family, socket.SOCK_DGRAM)
        here, _, *scope = connection.getsockname()
        datagrams.bind((here, 0, *scope))
        datagrams.setblocking(False)
        return Stream(connection, MOST_FROM_SERVER), datagrams, connection.getpeername()
    except (socket.gaierror, UnicodeError) as error:
        raise NetError(f"there is no computer named {address.host}") from error
    except ConnectionRefusedError as error:
        raise NetError(f"no server is listening at {address}") from error
    except OSError as error:
        raise NetError(f"cannot reach {address}: {error.strerror or 'it does not answer'}") from error
