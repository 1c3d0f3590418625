"""A bad link on loopback, for one client, on a simulated clock."""

import heapq
import random
import socket
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from latebrake.net.address import THIS_COMPUTER, Address
from latebrake.net.door import bind_both

UDP_HEADERS, TCP_HEADERS = 28, 52  # bytes, with IP's
RESEND_S = 0.2  # on top of a round trip, before TCP sends a lost segment again


@dataclass
class Link:
    round_trip_s: float = 0.0
    jitter_s: float = 0.0  # each way, each packet takes up to this much more or less
    loss: float = 0.0  # each way
    passes_udp: bool = True
    passes_tcp: bool = True


class Relay:
    def __init__(self, server, link, clock, seed):
        self.link, self._server, self._clock, self._dice = link, server, clock, random.Random(seed)
        self._listener, self._near = bind_both(Address(THIS_COMPUTER, 0))
        self._listener.settimeout(5)
        self.address = Address(*self._listener.getsockname())
        self._far = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._far.bind((THIS_COMPUTER, 0))
        self._far.setblocking(False)
        self._client, self._ends, self._last_due = None, [], {}
        self._on_the_way, self._order = [], count()
        self.bytes_up = self.bytes_down = self.largest = 0

    def step(self):
        if not self._ends:
            self._ends = [self._listener.accept()[0], socket.create_connection(self._server)]
            for end in self._ends:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                end.setblocking(False)
        self._take_datagrams()
        for source, target in (self._ends, self._ends[::-1]):
            with suppress(OSError):
                if self.link.passes_tcp:
                    self._take_segment(source, target)
        while self._on_the_way and self._on_the_way[0][0] <= self._clock():
            _, _, deliver, *what = heapq.heappop(self._on_the_way)
            with suppress(OSError):
                deliver(*what)

    def _take_datagrams(self):
        with suppress(BlockingIOError):
            while True:
                data, self._client = self._near.recvfrom(65536)
                self.bytes_up += len(data) + UDP_HEADERS
                self._post(self._far, data, self._server)
        with suppress(BlockingIOError):
            while True:
                data = self._far.recv(65536)
                self.bytes_down += len(data) + UDP_HEADERS
                self.largest = max(self.largest, len(data))
                self._post(self._near, data, self._client)

    def _post(self, by, data, to):
        if self.link.passes_udp and self._dice.random() >= self.link.loss:
            heapq.heappush(self._on_the_way, (self._arrival(), next(self._order), by.sendto, data, to))

    def _take_segment(self, source, target):
        """TCP loses nothing and keeps its order, so a loss holds up all that follows."""
        data, due = source.recv(65536), self._arrival()
        while self._dice.random() < self.link.loss:
            due += self.link.round_trip_s + RESEND_S
        self._last_due[target] = due = max(due, self._last_due.get(target, 0.0))
        action = (target.sendall, data) if data else (target.shutdown, socket.SHUT_WR)
        heapq.heappush(self._on_the_way, (due, next(self._order), *action))
        if data:  # and its acknowledgement
            self.bytes_up += TCP_HEADERS + len(data) * (source is self._ends[0])
            self.bytes_down += TCP_HEADERS + len(data) * (source is self._ends[1])

    def _arrival(self):
        return self._clock() + self.link.round_trip_s / 2 + self._dice.uniform(-1, 1) * self.link.jitter_s

    def close(self):
        for each in (self._listener, self._near, self._far, *self._ends):
            each.close()
