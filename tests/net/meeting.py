"""A real server and real clients on loopback, stepped together on a simulated clock."""

import time

from latebrake.driving.motion import TICK
from latebrake.net.address import THIS_COMPUTER, Address
from latebrake.net.client import Client
from latebrake.net.errors import NetError
from latebrake.net.server import Server
from latebrake.race.options import RaceOptions
from latebrake.track.catalogue import load_circuit
from tests.net.relay import Link, Relay

CODE = "TESTCODE"
SHORT = RaceOptions(laps=1, rivals=0, countdown=0)
POOR, AWFUL = (0.1, 0.015, 0.05), (0.25, 0.04, 0.15)  # round trip, jitter and loss


class Guest:
    """A client as a window would run it."""

    def __init__(self, client, relay):
        self.client, self.relay = client, relay
        self.error, self.is_frozen = None, False
        self.events, self.frame_costs = [], []

    @property
    def loop(self):
        return self.client.loop

    @property
    def car(self):
        return self.loop.race.cars[self.loop.seat]

    def frame(self, dt):
        if self.error or self.is_frozen:
            return
        began = time.thread_time()
        try:
            self.client.poll()
            if self.loop:
                self.events += self.loop.frame(dt)
                self.frame_costs.append(time.thread_time() - began)
        except NetError as error:
            self.error = str(error)

    def leave(self):
        self.error = "left"
        self.client.close()


class Meeting:
    def __init__(self, options=SHORT, frame_ticks=2, **rules):
        self.now, self.guests, self.server_cost = 1000.0, [], 0.0
        self._steps, self._frame_ticks = 0, frame_ticks
        circuit = load_circuit(options.circuit, options.reverse)
        self.server = Server(Address(THIS_COMPUTER, 0), CODE, circuit, options, clock=lambda: self.now, **rules)
        self.address = self.server.door.address

    def join(self, name="Ada", code=CODE, link=None, **more):
        relay = link and Relay(self.address, Link(*link), lambda: self.now, len(self.guests))
        offset = 77.7 * len(self.guests)  # no two clocks agree
        client = Client((relay or self).address, code, name, clock=lambda: self.now - offset, **more)
        client.say_ready()
        self.guests.append(guest := Guest(client, relay))
        return guest

    @property
    def race(self):
        return self.server.served.race

    def run(self, seconds, until=None):
        """With `until`, it must come true within the time."""
        for _ in range(round(seconds / TICK)):
            self.step()
            if until and until():
                return
        assert until is None, f"it did not happen in {seconds} s: {[guest.error for guest in self.guests]}"

    def run_to_start(self):
        self.run(5, lambda: self.server.served and self.race.ticks > 60)

    def run_to_finish(self, seconds=120):
        self.run(seconds, lambda: all(guest.client.finish or guest.error for guest in self.guests))

    def step(self):
        self.now += TICK
        self._steps += 1
        for number, guest in enumerate(self.guests):
            if (self._steps + number) % self._frame_ticks == 0:
                guest.frame(self._frame_ticks * TICK)
            if guest.relay:
                guest.relay.step()
        began = time.thread_time()
        self.server.step()
        self.server_cost += time.thread_time() - began

    def close(self):
        self.server.close()
        for guest in self.guests:
            guest.client.close()
            if guest.relay:
                guest.relay.close()
