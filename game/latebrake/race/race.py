"""The race and its one tick. It reads no wall clock, no global random state and no renderer."""

import random

from latebrake.driving.boost import draft
from latebrake.driving.controls import Controls
from latebrake.driving.motion import TICK, TICK_RATE
from latebrake.race import marshal
from latebrake.race.car import Car
from latebrake.race.events import Event, EventKind
from latebrake.race.options import RaceOptions
from latebrake.race.recovery import PENALTY_S, recovery_pose
from latebrake.race.world import build_world
from latebrake.rival.driver import Driver
from latebrake.rival.roster import Entrant, rivals_for
from latebrake.rival.skill import temperament
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Pose

# Slow things run slowly: each car is looked after on every eighth tick, the cars taking turns.
UPKEEP_TICKS = 8
UPKEEP_S = UPKEEP_TICKS * TICK
ON_THE_GRID = Controls(handbrake=True)


class Race:
    def __init__(self, circuit: Circuit, options: RaceOptions) -> None:
        self.circuit, self.options = circuit, options
        self.world = build_world(circuit)
        self.ticks = 0
        self._start_tick = options.countdown * TICK_RATE
        self.cars = self._line_up()
        self.player = self.cars[0]
        self.player.self_driving = options.autopilot
        self._motions = [car.motion for car in self.cars]
        self.drivers = [self._driver_of(car) for car in self.cars]
        self._suspended = True

    def _line_up(self) -> list[Car]:
        options, circuit = self.options, self.circuit
        player = Entrant("You", options.car.paint, options.car.model)
        slots = list(circuit.grid[: options.rivals + 1])
        if circuit.gates:
            own = slots.pop(min(options.start_place, len(slots)) - 1)
            slots = [own, *random.Random(options.seed).sample(slots, len(slots))]
        cars = []
        for index, entrant in enumerate([player, *rivals_for(options.rivals, player.paint)]):
            spec = (options.rival_car if index and options.rival_car else options.car).spec(options.mode)
            cars.append(Car(index, entrant, spec, self.world, circuit, slots[index], options.laps))
            marshal.measure_progress(cars[-1], circuit)
        return cars

    def _driver_of(self, car: Car) -> Driver:
        options = self.options
        level = options.skill if car is self.player and options.skill else options.difficulty
        others = [other.whereabouts for other in self.cars if other is not car]
        return Driver(self.circuit, car.whereabouts, car.dynamics, others, temperament(level, options.seed, car.index))

    @property
    def time(self) -> float:
        """Seconds since the start; negative during the countdown."""
        return (self.ticks - self._start_tick) * TICK

    @property
    def is_over(self) -> bool:
        return self.player.route.complete and all(car.route.complete for car in self.cars)

    def tick(self) -> list[Event]:
        """Advance 1/120 s with every car's `controls`, and return what happened."""
        events: list[Event] = []
        if self._suspended:
            self._suspended = False
            for car in self.cars:
                car.rebaseline()
        waiting = self._start_tick - self.ticks
        if waiting >= 0 and waiting % TICK_RATE == 0:
            events.append(Event(EventKind.COUNTDOWN, 0, waiting // TICK_RATE))
        if waiting <= 0:
            for car in self.cars[self.ticks % UPKEEP_TICKS :: UPKEEP_TICKS]:
                self._upkeep(car, events)

        for car in self.cars:
            dynamics = car.dynamics
            human = car is self.player and not car.self_driving
            dynamics.step(car.motion, ON_THE_GRID if waiting > 0 else car.controls, human)
            if dynamics.forward_force or dynamics.side_force or dynamics.yaw_torque:  # an invalid body gets none
                car.chassis.push(dynamics.forward_force, dynamics.side_force, dynamics.yaw_torque)
        self.world.do_physics(TICK, 0)
        self.ticks += 1

        for car in self.cars:
            chassis, motion, route = car.chassis, car.motion, car.route
            chassis.measure()
            if hit := car.dynamics.damage.observe(motion.vx, motion.vy):
                events.append(Event(EventKind.IMPACT, car.index, hit))
            if route.pending and route.resolve_recovery(motion):
                car.timing.penalty_s += PENALTY_S
                events.append(Event(EventKind.RECOVERY, car.index, PENALTY_S))
            if (share := route.observe(motion, chassis.teleports)) is not None:
                self._credit_gate(car, self.time - (1 - share) * TICK, events)
        return events

    def _credit_gate(self, car: Car, crossed_at: float, events: list[Event]) -> None:
        route, timing = car.route, car.timing
        gate = (route.next_gate - 1) % len(self.circuit.gates)
        car.missed_gate = False
        car.stuck_watch.reset()
        marshal.measure_progress(car, self.circuit)
        events.append(Event(EventKind.GATE, car.index, gate))
        if gate in self.circuit.sector_ends:
            events.append(Event(EventKind.SECTOR, car.index, timing.end_sector(crossed_at)))
        if route.next_gate == 0:
            events.append(Event(EventKind.LAP, car.index, timing.end_lap(crossed_at)))
        if route.complete:
            timing.total_s = crossed_at + timing.penalty_s
            car.self_driving = True
            events.append(Event(EventKind.FINISH, car.index, timing.total_s))

    def _upkeep(self, car: Car, events: list[Event]) -> None:
        circuit, motion, where = self.circuit, car.motion, car.whereabouts
        if not motion.is_valid():
            car.dynamics.age(motion, None, UPKEEP_S)
            return
        where.follow()
        paved = circuit.is_paved(motion.x, motion.y, where.station, where.offset)
        car.dynamics.age(motion, paved, UPKEEP_S)
        car.dynamics.in_run_off = not paved and circuit.is_run_off(where.station, where.offset)
        if (not paved or not motion.wheels_down) and marshal.has_fallen_off(car, circuit):
            self.recover(car)
        car.dynamics.wake = draft(motion, self._motions)
        marshal.watch_gate(car, circuit, events)
        marshal.watch_direction(car, circuit, UPKEEP_S)
        marshal.watch_pit(car, circuit, UPKEEP_S, events)
        if car.self_driving:
            laps_left = self.options.laps - car.route.laps
            car.controls = self.drivers[car.index].drive(UPKEEP_S, laps_left, car.missed_gate)
            if circuit.gates and car.stuck_watch.is_stuck(motion.speed, abs(car.to_gate), UPKEEP_S):
                self.recover(car)

    def drive(self, car: Car, controls: Controls) -> None:
        """Take a car from its driver and hold these controls. A finished car drives on by itself."""
        if not car.route.complete:
            car.self_driving = False
            car.controls = controls

    def suspend(self) -> None:
        """Note a pause, a menu or lost focus: no trace or impact reaches across it."""
        self._suspended = True

    def recover(self, car: Car) -> None:
        """Put a car at rest behind its next gate. The next tick verifies that, and charges the penalty."""
        if self.time < 0 or car.route.complete or car.route.pending:
            return
        pose = recovery_pose(car, self.circuit, self.cars)
        car.route.attempt_recovery(pose)
        self.place(car, pose)

    def place(self, car: Car, pose: Pose, speed: float = 0.0) -> None:
        """Teleport a car. It earns nothing on the way."""
        car.chassis.teleport(pose, speed)
        car.whereabouts.find()
        car.rebaseline()
        car.stuck_watch.reset()
        car.missed_gate = False
        marshal.measure_progress(car, self.circuit)
        self.drivers[car.index].reset()
