"""A client's copy of the race. It runs ahead of the server, and each snapshot sets it right."""

import math
from collections.abc import Callable, Collection, Sequence

from latebrake.driving.boost import DRAFT_FAR
from latebrake.driving.controls import Controls
from latebrake.driving.motion import TICK
from latebrake.net.datagrams import Snapshot
from latebrake.net.records import RecordCodec
from latebrake.race.car import Car
from latebrake.race.chassis import BodyState
from latebrake.race.events import Event
from latebrake.race.footing import find_footing
from latebrake.race.race import Race

# Only cars that can touch the player's, or tow it, are driven again from a snapshot. That keeps a full grid cheap.
REACH, MOST_NEAR = DRAFT_FAR + 5.0, 4
NEARBY = 40.0  # m within which a car is found on the road from where it was


class PredictedRace(Race):
    _only: Collection[int] | None = None  # while it drives again: the cars that take part

    def set_right(
        self,
        seat: int,
        snapshot: Snapshot,
        codecs: Sequence[RecordCodec],
        commands: Callable[[int], Sequence[Controls]],
    ) -> list[Event]:
        """Go back to the snapshot, and on to now with each tick's `commands`. Returns the events on the way."""
        now, sightings = max(self.ticks, snapshot.tick), snapshot.sightings
        for index, values in snapshot.states.items():
            codecs[index].load(values)
        apart = {index: math.dist(seen.body[:3], snapshot.body[:3]) for index, seen in sightings.items()}
        apart = {index: metres for index, metres in apart.items() if not self.cars[index].is_out}
        near = [index for index in sorted(apart, key=apart.__getitem__)[:MOST_NEAR] if apart[index] < REACH]
        kept = {index: self.cars[index].state() for index in near}  # or their heat and damage would count again
        self.bodies[seat].put(snapshot.body)
        for index in near:
            self._move(self.cars[index], sightings[index].body)

        self.ticks, self._only, events = snapshot.tick, {seat, *near}, []
        self._leave_out_the_rest()
        while self.ticks < now:
            events += self.tick(commands(self.ticks))
        self._only = None

        for index, seen in sightings.items():
            car = self.cars[index]
            if index in kept:
                car.load(kept[index])
            ahead = self.bodies[index].state() if index in kept else carried_on(seen.body, (now - snapshot.tick) * TICK)
            car.teleports = seen.teleports
            self._move(car, ahead)
        self._renew([body.state() for body in self.bodies])
        return events

    def settle(self) -> None:
        """After the cars' states have been replaced under their bodies."""
        for car, chassis in zip(self.cars, self.bodies, strict=True):
            self._move(car, chassis.state())
        self._renew([body.state() for body in self.bodies])

    def _move(self, car: Car, body: BodyState) -> None:
        """Unlike `place`, this is no teleport: the car keeps its gear and its way through the gates."""
        motion, chassis = car.motion, self.bodies[car.index]
        is_nearby = math.hypot(body[0] - motion.x, body[1] - motion.y) < NEARBY
        chassis.put(body)
        if not is_nearby:
            self._find(car)
            return
        chassis.measure(motion)
        find_footing(car, self.circuit.ground)
        car.handling.damage.suspend()

    def _build_bodies(self, states: Sequence[BodyState]) -> None:
        super()._build_bodies(states)
        self._leave_out_the_rest()

    def _leave_out_the_rest(self) -> None:
        if self._only is not None:
            for car, chassis in self._pairs:
                if car.index not in self._only:
                    self.world.remove(chassis.body)
            self._pairs = [(car, chassis) for car, chassis in self._pairs if car.index in self._only]

    def _judge_event(self, events: list[Event]) -> None:
        if not self._eliminates:  # a guess at who is out could not be taken back
            super()._judge_event(events)

    def _upkeep(self, car: Car, events: list[Event]) -> None:
        if self._only is None or car.index in self._only:
            super()._upkeep(car, events)


def carried_on(body: BodyState, seconds: float) -> BodyState:
    """Where a car will be if it keeps its speed and its rate of turn."""
    x, y, z, r, i, j, k, vx, vy, vz, *spin = body
    half = complex(cos := math.cos(spin[2] * seconds / 2), sin := math.sin(spin[2] * seconds / 2))
    midway = complex(vx, vy) * half
    velocity = midway * half
    place = x + midway.real * seconds, y + midway.imag * seconds, z + vz * seconds
    rotation = cos * r - sin * k, cos * i - sin * j, cos * j + sin * i, cos * k + sin * r
    return (*place, *rotation, velocity.real, velocity.imag, vz, *spin)
