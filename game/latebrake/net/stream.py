"""Whole messages over a TCP connection, without ever waiting for it."""

import socket
import struct
from contextlib import suppress

from latebrake.net.errors import NetError

LENGTH = struct.Struct("!I")
MOST_FROM_CLIENT = 1024  # bytes in a message
MOST_FROM_SERVER = 24_000_000  # the largest circuit file, as JSON
MOST_UNSENT = MOST_FROM_SERVER + 1_000_000
GULP = 1 << 20


class Stream:
    def __init__(self, connection: socket.socket, most_bytes: int) -> None:
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection, self._most_bytes = connection, most_bytes
        self._incoming, self.unsent = bytearray(), bytearray()
        self.has_ended = False  # what arrived before the end can still be taken

    def send(self, message: bytes) -> None:
        if not self.has_ended:
            self.unsent += LENGTH.pack(len(message)) + message
            self.flush()

    def flush(self) -> None:
        try:
            if self.unsent:
                del self.unsent[: self.connection.send(self.unsent[:GULP])]
        except BlockingIOError:
            pass
        except OSError:
            self.unsent.clear()  # reading finds the end, after any last words
        self.has_ended |= len(self.unsent) > MOST_UNSENT

    def read(self) -> None:
        if len(self._incoming) < LENGTH.size + self._most_bytes:
            try:
                self._incoming += (data := self.connection.recv(min(4 * self._most_bytes, GULP)))
                self.has_ended |= not data
            except BlockingIOError:
                pass
            except OSError:
                self.has_ended = True

    def take(self) -> bytes | None:
        """The next whole message that has been read."""
        if len(self._incoming) < LENGTH.size:
            return None
        (length,) = LENGTH.unpack_from(self._incoming)
        if length > self._most_bytes:
            raise NetError(f"the other end is not LateBrake, or sent a message of over {self._most_bytes} bytes")
        if len(self._incoming) < (end := LENGTH.size + length):
            return None
        message = bytes(self._incoming[LENGTH.size : end])
        del self._incoming[:end]
        return message

    def close(self) -> None:
        with suppress(OSError):
            self.connection.recv(GULP)  # closing over unread data would reset the connection, and lose our last words
        self.connection.close()
        self.has_ended = True
