"""One row of numbers for each car and tick."""

import math
from array import array
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import numpy as np

from latebrake.errors import BadInput
from latebrake.race.car import Car
from latebrake.race.events import Event
from latebrake.race.loop import RaceLoop
from latebrake.race.marshal import is_wrong_way
from latebrake.race.race import ON_THE_GRID, Race
from latebrake.race.standings import standings
from latebrake.storage.files import OutputKind, require_replaceable
from latebrake.track.geometry import Floats

# In the order of `_row`, each with its unit.
UNITS = {
    "tick": "", "t": "s", "car": "",
    "x": "m", "y": "m", "z": "m", "heading": "°", "vx": "m/s", "vy": "m/s",
    "speed": "m/s", "forward_speed": "m/s", "yaw_rate": "rad/s", "wheels_down": "",
    "steer": "", "throttle": "", "brake": "", "handbrake": "", "nitro": "",
    "next_gate": "", "gates": "", "laps": "", "teleports": "", "recoveries": "",
    "yaw_target": "rad/s", "yaw_torque": "N·m",
    "base_force": "N", "qualified_throttle": "", "surface_factor": "", "damage_factor": "", "heat_factor": "",
    "taper": "", "nitro_boost": "", "draft_boost": "", "motor_force": "N",
    "grip_factor": "", "brake_factor": "", "nitro_charge": "",
    "side_speed": "m/s", "lateral_accel": "m/s²", "boost": "",
    "position": "", "finished": "", "missed_gate": "", "wrong_way": "",
    "recovery_attempts": "", "recoveries_rejected": "", "penalty_s": "s", "last_sector_s": "s", "last_lap_s": "s",
}  # fmt: skip
COLUMNS = tuple(UNITS)
BATCH_ROWS = 96  # few enough that writing them never holds up a frame
CSV_LINE = ",".join(["%.9g"] * len(COLUMNS)) + "\n"

TELEMETRY = OutputKind("telemetry", rb"tick,t,car,")

Sink = Callable[[Floats], None]  # takes (ticks, cars, columns)


def rows_of(race: Race) -> Iterator[tuple[float, ...]]:
    """The state now, with the controls and forces of the last tick."""
    order = standings(race)
    return (_row(race, car, order.index(car) + 1) for car in race.cars)


def _row(race: Race, car: Car, position: int) -> tuple[float, ...]:
    m, d, route, timing, time = car.motion, car.dynamics, car.route, car.timing, race.time
    return (
        race.ticks, time, car.index,
        m.x, m.y, m.z, math.degrees(m.heading), m.vx, m.vy,
        m.speed, m.forward_speed, m.yaw_rate, m.wheels_down,
        *(ON_THE_GRID if time <= 0 < race.ticks else car.controls),
        route.next_gate, route.gates, route.laps, car.chassis.teleports, route.verified,
        d.yaw_target, d.yaw_torque,
        d.spec.base_force, d.qualified_throttle, d.surface_factor, d.damage_factor, d.heat_factor,
        d.taper, d.nitro_boost, d.draft_boost, d.motor_force,
        d.grip_factor, d.brake_factor, d.nitro.charge,
        m.side_speed, m.speed * m.yaw_rate, d.nitro_boost + d.draft_boost,
        position, route.complete, car.missed_gate, is_wrong_way(car),
        route.attempts, route.rejected, timing.penalty_s,
        timing.sectors_s[-1] if timing.sectors_s else 0.0, timing.laps_s[-1] if timing.laps_s else 0.0,
    )  # fmt: skip


class Telemetry:
    """Hands a loop's rows to its sinks in batches. Call `flush` at the end."""

    def __init__(self, loop: RaceLoop, *sinks: Sink) -> None:
        self._sinks = sinks
        self._shape = (-1, len(loop.race.cars), len(COLUMNS))
        self._numbers = array("d")
        loop.after_tick.append(self._note_tick)

    def _note_tick(self, race: Race, _: list[Event]) -> None:
        for row in rows_of(race):
            self._numbers.extend(row)
        if len(self._numbers) >= BATCH_ROWS * len(COLUMNS):
            self.flush()

    def flush(self) -> None:
        batch = np.array(self._numbers).reshape(self._shape) + 0.0  # no negative zeros
        del self._numbers[:]
        for sink in self._sinks:
            sink(batch)


@contextmanager
def csv_sink(path: Path) -> Iterator[Sink]:
    def write(batch: Floats) -> None:
        file.write(CSV_LINE * (batch.size // len(COLUMNS)) % tuple(batch.ravel().tolist()))

    require_replaceable(path, TELEMETRY)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="ascii", newline="") as file:
            file.write(",".join(COLUMNS) + "\n")
            yield write
    except OSError as error:
        raise BadInput(f"{error.filename or path}: {error.strerror}") from error


@contextmanager
def telemetry_file(loop: RaceLoop, path: Path) -> Iterator[None]:
    """Write every tick that the loop runs meanwhile."""
    with ExitStack() as stack:
        # Opened by the first rows: a window that never opened must not cost an older file.
        opened = cache(lambda: stack.enter_context(csv_sink(path)))
        telemetry = Telemetry(loop, lambda batch: opened()(batch) if len(batch) else None)
        try:
            yield
        finally:
            telemetry.flush()
