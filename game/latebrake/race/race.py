"""The race and its one tick. It reads no wall clock, no global random state and no renderer."""

import hashlib
import logging
from collections.abc import Sequence
from typing import NamedTuple

from latebrake.driving.boost import draft
from latebrake.driving.controls import Controls
from latebrake.driving.models import handling_of
from latebrake.driving.motion import TICK, TICK_RATE
from latebrake.errors import BadInput
from latebrake.race import crash, drift_judge, elimination, marshal, stewards
from latebrake.race.car import Car
from latebrake.race.chassis import BodyState, Chassis, standing_on
from latebrake.race.conduct import NOBODY
from latebrake.race.contact import contacts_in
from latebrake.race.events import EVERYONE, Event, EventKind
from latebrake.race.footing import feel_ground, find_footing, follow_slope
from latebrake.race.pit import LIMITED, PitVisit, limited
from latebrake.race.plan import Contest, Entry, RacePlan
from latebrake.race.recovery import PENALTY_S, recovery_pose
from latebrake.race.rolling_start import RollingStart
from latebrake.race.world import build_world, dismantle, world_of
from latebrake.state import State
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Pose
from latebrake.track.route import Route
from latebrake.track.whereabouts import Whereabouts

# Slow things run slowly: the cars are looked after on every tenth tick. All at once is quicker than taking turns.
UPKEEP_TICKS = 10
UPKEEP_S = UPKEEP_TICKS * TICK
# Bullet remembers contacts in a way that cannot be saved. It forgets this often, so that these ticks restore exactly.
RENEWAL_TICKS = 2 * TICK_RATE
ON_THE_GRID = Controls(handbrake=True)

log = logging.getLogger(__name__)


class RaceState(NamedTuple):
    ticks: int
    cars: tuple[State, ...]
    bodies: tuple[BodyState, ...]


class Race:
    def __init__(self, circuit: Circuit, plan: RacePlan) -> None:
        if plan.event is not Contest.RACE and not circuit.course.has_laps:
            raise BadInput(f"{circuit.name} has no gates, which the {plan.event} event needs")
        self.circuit, self.plan = circuit, plan
        self._eliminates, self._scores_drifts = plan.event is Contest.ELIMINATION, plan.event is Contest.DRIFT
        self.world = build_world(circuit)
        log.debug(
            "Built %s: %d gates, %d solid bodies", circuit.title, len(circuit.gates), self.world.get_num_rigid_bodies()
        )
        self.ticks = 0
        self.start_tick = plan.countdown * TICK_RATE
        self.cars = [self._enter(index, entry) for index, entry in enumerate(plan.entries)]
        self._build_bodies([standing_on(circuit.grid[entry.slot]) for entry in plan.entries])
        for car in self.cars:
            self._find(car)
            if car.where.to_gate < 0:  # a long grid on a short lap
                car.where.to_gate += circuit.road.length
            if car.entry.start:
                self._roll_in(car, car.entry.start)

    def _enter(self, index: int, entry: Entry) -> Car:
        assists = drift_judge.freed(entry.assists) if self._scores_drifts else entry.assists
        circuit, plan = self.circuit, self.plan
        handling = handling_of(entry.car, plan.mode, entry.is_person, assists, plan.conditions.weather)
        return Car(
            index,
            entry,
            handling,
            handling.springs,
            Route(circuit.course, self.plan.laps_to_drive),
            Whereabouts(circuit.road),
        )

    def _roll_in(self, car: Car, start: RollingStart) -> None:
        course = self.circuit.course
        car.route.excuse(gates := start.gates_behind(course))
        car.timing.sectors_s = (0.0,) * sum(end < gates for end in course.sector_ends)
        self.place(car, start.pose(course.road), start.speed)
        car.teleports = 0  # this is where it begins
        car.restart_watches()

    def _build_bodies(self, states: Sequence[BodyState]) -> None:
        self.bodies = [Chassis(self.world, car, state) for car, state in zip(self.cars, states, strict=True)]
        self._pairs = [(car, self.bodies[car.index]) for car in self.cars if not car.is_gone]
        self._motions = [car.motion for car in self.cars if not car.is_out]

    @property
    def time(self) -> float:
        """Seconds since the start; negative during the countdown."""
        return (self.ticks - self.start_tick) * TICK

    @property
    def is_over(self) -> bool:
        return self.cars[0].route.complete and all(car.route.complete for car in self.cars)

    @property
    def have_people_finished(self) -> bool:
        return all(car.route.complete for car in self.cars if car.entry.is_person)

    def tick(self, commands: Sequence[Controls]) -> list[Event]:
        """Advance 1/120 s with one command for each car, and return what happened."""
        events: list[Event] = []
        if self.ticks % RENEWAL_TICKS == 0:
            self._renew([body.state() for body in self.bodies])
        if self.ticks <= self.start_tick:
            commands = self._count_down(commands, events)
        if self.ticks >= self.start_tick and self.ticks % UPKEEP_TICKS == 0:
            for car in self.cars:
                self._upkeep(car, events)
        self._drive(commands)
        self.step_physics()
        self.ticks += 1
        self._observe(events)
        if events or self._eliminates or self._scores_drifts:
            self._judge_event(events)
        return events

    def _count_down(self, commands: Sequence[Controls], events: list[Event]) -> Sequence[Controls]:
        """Returns the commands that count."""
        seconds, ticks = divmod(self.start_tick - self.ticks, TICK_RATE)
        if not ticks:
            events.append(Event(EventKind.COUNTDOWN, EVERYONE, seconds))
        return [ON_THE_GRID] * len(commands) if seconds or ticks else commands

    def _drive(self, commands: Sequence[Controls]) -> None:
        for car, body in self._pairs:
            controls = elimination.coasting(car, commands[car.index]) if car.is_out else commands[car.index]
            if controls is not car.controls:
                if controls.recover and not car.controls.recover:
                    self.recover(car)
                car.controls = controls
            car.handling.step(car.motion, limited(controls, car.motion) if car.pit.zone is LIMITED else controls)
            body.push()

    def _observe(self, events: list[Event]) -> None:
        """Take in what the step has done to each car."""
        for car, body in self._pairs:
            motion, route = car.motion, car.route
            body.measure(motion)
            if not car.is_on_level and motion.is_valid():
                follow_slope(car, self.circuit.ground, self.ticks)
            car.springs.update(motion)
            position, vx, vy = (motion.x, motion.y, motion.z), motion.vx, motion.vy
            if hit := car.handling.damage.observe(vx, vy):
                events.append(Event(EventKind.IMPACT, car.index, hit))
                crash.take_blow(car, body, hit)
            if route.pending and route.resolve_recovery(position):
                car.timing.penalty_s += PENALTY_S
                events.append(Event(EventKind.RECOVERY, car.index, PENALTY_S))
            if (share := route.observe(position, vx, vy, car.teleports)) is not None:
                self._credit_gate(car, self.time - (1 - share) * TICK, events)

    def _judge_event(self, events: list[Event]) -> None:
        if any(event.kind is EventKind.IMPACT for event in events):
            stewards.review(contacts_in(self.world, self.cars, self.bodies), self.time, events)
        if self._eliminates and (leaving := elimination.watch(self.cars, self.ticks - self.start_tick, events)):
            self._take_off(leaving)
        if self._scores_drifts:
            drift_judge.react(self.cars, events)
        if self._scores_drifts and self.ticks % UPKEEP_TICKS == 1:
            for car, body in self._pairs:
                drift_judge.watch(car, self.plan.mode, car.drift.chain > 0 and body.is_touching(), UPKEEP_S, events)

    def _take_off(self, cars: Sequence[Car]) -> None:
        """Their bodies are made anew: as ghosts or, once they are gone, at rest outside the world."""
        states = [body.state() for body in self.bodies]
        for car in cars:
            if car.is_gone:
                states[car.index] = states[car.index][:7] + (0.0,) * 6
        self._renew(states)
        for car in cars:
            self.bodies[car.index].measure(car.motion)

    def step_physics(self) -> None:
        self.world.do_physics(TICK, 0)

    def _credit_gate(self, car: Car, crossed_at: float, events: list[Event]) -> None:
        route, timing, course = car.route, car.timing, self.circuit.course
        gate = (route.next_gate - 1) % len(course.gates)
        car.missed_gate = False
        car.where.to_gate = course.to_gate(route.gates, car.where.distance)
        events.append(Event(EventKind.GATE, car.index, gate))
        if gate in course.sector_ends:
            events.append(Event(EventKind.SECTOR, car.index, timing.end_sector(crossed_at)))
        if route.next_gate == 0:
            events.append(Event(EventKind.LAP, car.index, timing.end_lap(crossed_at)))
        if route.complete:
            timing.total_s = crossed_at + timing.penalty_s
            events.append(Event(EventKind.FINISH, car.index, timing.total_s))

    def _upkeep(self, car: Car, events: list[Event]) -> None:
        motion, handling = car.motion, car.handling
        if car.is_out or not motion.is_valid():
            handling.age(motion, None, UPKEEP_S)
            return
        handling.age(motion, feel_ground(car, self.circuit.ground), UPKEEP_S)
        if not motion.wheels_down and marshal.has_fallen_off(car, self.circuit):
            self.recover(car)
        handling.wake = draft(motion, self._motions)
        marshal.watch_gate(car, events)
        marshal.watch_direction(car, UPKEEP_S)
        if car.conduct.shoved_by != NOBODY:
            stewards.watch_shoved(car, self.cars, self.time, events)
        marshal.watch_pit(car, self.circuit, UPKEEP_S, events)

    def suspend(self) -> None:
        """Note a pause, a menu or lost focus: no trace or impact reaches across it."""
        for car in self.cars:
            car.restart_watches()

    def recover(self, car: Car) -> None:
        """Put a car at rest behind its next gate. The next tick verifies that, and charges the penalty."""
        if self.time < 0 or car.route.pending or car.is_out:
            return
        pose = recovery_pose(car, self.circuit, self.cars)
        if not car.route.complete:  # after the flag it is only got out of the way, and its result stands
            car.route.attempt_recovery(pose[:3])
        car.conduct.upset_at, car.conduct.upset_by = self.time, NOBODY
        self.place(car, pose)

    def place(self, car: Car, pose: Pose, speed: float = 0.0) -> None:
        """Teleport a car. It earns nothing on the way."""
        self.bodies[car.index].put(standing_on(pose, speed))
        car.teleports += 1
        car.handling.roll_on(speed)
        self._find(car)

    def _find(self, car: Car) -> None:
        """Measure a car that has been put somewhere, and search the whole road for it."""
        motion, where = car.motion, car.where
        self.bodies[car.index].measure(motion)
        where.station = self.circuit.road.nearest_station(motion.x, motion.y, motion.z)
        find_footing(car, self.circuit.ground)
        motion.wheels_down = 0  # its tyres bite from the next tick
        where.to_gate = self.circuit.course.to_gate(car.route.gates, where.distance)
        car.missed_gate = False
        car.pit.load(PitVisit().state())
        car.restart_watches()

    def order(self) -> list[Car]:
        """The leader first: finishers by time, and the rest by how far they have come."""
        if self._eliminates:
            return elimination.order(self.cars, self.time)
        if self._scores_drifts:
            return drift_judge.order(self.cars)
        return sorted(
            self.cars,
            key=lambda car: (1, -car.metres_raced()) if car.timing.total_s is None else (0, car.timing.total_s),
        )

    def save(self) -> RaceState:
        return RaceState(
            self.ticks, tuple(car.state() for car in self.cars), tuple(body.state() for body in self.bodies)
        )

    def restore(self, state: RaceState) -> None:
        """What follows depends on `state` alone. It is exactly what followed before only from a renewal's tick."""
        self.ticks = state.ticks
        for car, saved in zip(self.cars, state.cars, strict=True):
            car.load(saved)
        self._renew(state.bodies)

    def _renew(self, bodies: Sequence[BodyState]) -> None:
        circuit = dismantle(self.world)
        del self.world, self.bodies, self._pairs  # a world takes 6 MiB, so the new one has the old one's
        self.world = world_of(circuit)
        self._build_bodies(bodies)

    def state_hash(self) -> str:
        return hashlib.sha256(repr(self.save()).encode()).hexdigest()[:32]
