"""A real race with its loop, for tests that hold some cars' controls and leave the rest to the computer."""

from functools import cache

from latebrake.driving.controls import RELEASED
from latebrake.driving.motion import TICK
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.track.catalogue import FIRST_FOUR, built_in_names, load_circuit

circuit_named = cache(load_circuit)
FIRST_CIRCUITS = ["starter", *FIRST_FOUR]
OTHER_CIRCUITS = [name for name in built_in_names() if name not in FIRST_CIRCUITS]


class Rig:
    def __init__(self, circuit="pad", **options):
        circuit = circuit_named(circuit) if isinstance(circuit, str) else circuit
        self.loop = RaceLoop.of(circuit, RaceOptions(**{"rivals": 0, "countdown": 0} | options))
        self.race, self.car = self.loop.race, self.loop.race.cars[0]

    def hold(self, controls=RELEASED, car=0):
        self.loop.sources[car] = lambda _: controls

    def drive(self, controls, seconds):
        """The first car, and return the events."""
        self.hold(controls)
        return [event for _ in range(round(seconds / TICK)) for event in self.loop.tick()]

    def run(self, until=lambda race: race.is_over, limit_s=600):
        """Returns the events."""
        events = []
        while not until(self.race):
            events += self.loop.tick()
            assert self.race.time < limit_s
        return events


def placed(pose, speed=0.0, circuit="pad", **options):
    rig = Rig(circuit, **options)
    rig.race.place(rig.car, pose, speed)
    return rig


def kinds(events):
    return [event.kind for event in events]
