"""One race on the server: it ticks by the server's clock, from commands alone, and tells each seat what it needs."""

import math
from copy import deepcopy

from latebrake.driving.motion import TICK
from latebrake.loop import MAX_CATCH_UP_S, ROUNDING_S, RaceLoop
from latebrake.net.datagrams import SNAPSHOT_TICKS, SnapshotCodec
from latebrake.net.messages import Progress, Start
from latebrake.net.seat import Seat
from latebrake.net.timesheet import TimingChange
from latebrake.race.events import Event, EventKind
from latebrake.race.plan import RacePlan
from latebrake.race.timing import Timing
from latebrake.replay.recording import Summary
from latebrake.track.circuit import Circuit

PREDICTED = (EventKind.COUNTDOWN, EventKind.GATE, EventKind.IMPACT, EventKind.MISSED_GATE)  # clients call these
NEAREST = 7  # cars that every snapshot shows; the others are in every second one
LEAST_GRACE_S, GRACE_SHARE = 60.0, 0.5  # for the rest to finish after the first player; the share is of that time


class ServedRace:
    def __init__(self, circuit: Circuit, plan: RacePlan, number: int) -> None:
        self.loop, self.number = RaceLoop(circuit, plan), number
        self.race = race = self.loop.race
        self.seats: dict[int, Seat] = {}  # those with a player in them
        self.is_running = False
        self._summary, self._codec = Summary.of(race), SnapshotCodec(race, number)
        self._told = [Timing() for _ in race.cars]
        self._events: list[Event] = []
        self._owed_s, self._ends_at = 0.0, math.inf

    def sit(self, index: int) -> tuple[Seat, Start, Progress]:
        """A fresh seat, and all that its player must be told."""
        self.seats[index] = seat = Seat(index, len(self.race.cars))
        start = Start(self.number, index, self._summary, self._codec.cars[index].shape)
        return seat, start, Progress(tuple(TimingChange(car, told, ()) for car, told in enumerate(self._told)), ())

    @property
    def is_over(self) -> bool:
        return self.race.is_over or self.race.time >= self._ends_at

    def owe(self, dt: float) -> None:
        self._owed_s += min(dt, MAX_CATCH_UP_S)

    def run_to_snapshot(self) -> bool:
        """Run the ticks that are owed, but stop and say so when a snapshot is due."""
        race = self.race
        while self._owed_s >= TICK - ROUNDING_S and not self.is_over:
            self._owed_s -= TICK
            self._tick()
            if race.ticks % SNAPSHOT_TICKS == 0 or self.is_over:
                return True
        return False

    def _tick(self) -> None:
        race, given = self.race, {}
        for index, seat in self.seats.items():
            if (controls := seat.controls(race.ticks)) and not race.cars[index].route.complete:
                given[index] = controls
        for event in self.loop.tick(given):
            if event.kind not in PREDICTED:
                self._events.append(event)
            if event.kind is EventKind.FINISH and race.cars[event.car].entry.is_person:
                self._ends_at = min(self._ends_at, race.time + max(LEAST_GRACE_S, GRACE_SHARE * race.time))

    def take_progress(self) -> Progress | None:
        """What is new since it was last asked."""
        changes = []
        for car, told in zip(self.race.cars, self._told, strict=True):
            if car.timing != told:
                self._told[car.index] = now = deepcopy(car.timing)
                changes.append(TimingChange.between(car.index, told, now))
        events, self._events = tuple(self._events), []
        for index in {event.car for event in events if event.kind is not EventKind.SECTOR}:
            for seat in self.seats.values():
                if index in seat.stalest:
                    seat.stalest.remove(index)
                    seat.stalest.appendleft(index)
        return Progress(tuple(changes), events) if changes or events else None

    def last_states(self) -> tuple[str, ...]:
        return tuple(car.pack().hex() for car in self._codec.cars)

    def snapshot(self, seat: Seat) -> bytes:
        """To keep it to one datagram, the far cars and one other car's whole state take turns."""
        assert seat.echo
        cars, me = self.race.cars, self.race.cars[seat.index].motion
        seen = sorted(
            seat.stalest, key=lambda index: math.hypot(cars[index].motion.x - me.x, cars[index].motion.y - me.y)
        )
        whole = []
        if seen and self.race.ticks // SNAPSHOT_TICKS % 2:
            whole = [seat.stalest[0]]
            seat.stalest.rotate(-1)
            seen = list(dict.fromkeys(seen[:NEAREST] + whole))
        return self._codec.pack(seat.index, *seat.echo, whole, seen)
