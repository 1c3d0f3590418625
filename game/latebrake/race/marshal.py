"""Watches a car's conduct: missed gates, the wrong way and pit stops."""

from latebrake.driving.brakes import REST_SPEED
from latebrake.race.car import Car
from latebrake.race.events import Event, EventKind
from latebrake.track.circuit import Circuit
from latebrake.track.gate import NEAR_GATE

WRONG_WAY_S = 1.0  # of driving against the course before it is called out
WRONG_WAY_PACE = 2.0  # m/s
FALLEN = 3.0  # m below the road
PAST_GATE = 0.5  # m of allowance for measuring along a curved road


def watch_gate(car: Car, events: list[Event]) -> None:
    """A gate is missed once the car is beyond it, by its plane or along the course, without having earned it."""
    route = car.route
    # Half a lap the wrong way also puts the gate behind the car, but that is no miss.
    if route.complete or (not car.missed_gate and (car.where.to_gate >= NEAR_GATE or car.wrong_way_s)):
        return
    to_gate = route.course.to_gate(route.gates, car.where.distance)
    beyond = to_gate < -PAST_GATE or route.gate.past(car.motion.x, car.motion.y) >= 0
    if beyond and not car.missed_gate:
        car.missed_gate = True
        events.append(Event(EventKind.MISSED_GATE, car.index, route.next_gate))
    elif not beyond and to_gate < NEAR_GATE:
        car.missed_gate = False


def watch_direction(car: Car, dt: float) -> None:
    # Going back for a missed gate is the right way, and so is reversing out of trouble.
    against = car.where.pace < -WRONG_WAY_PACE and car.motion.forward_speed > 0 and not car.missed_gate
    car.wrong_way_s = car.wrong_way_s + dt if against and car.route.course.has_laps else 0.0


def is_wrong_way(car: Car) -> bool:
    return car.wrong_way_s >= WRONG_WAY_S


def has_fallen_off(car: Car, circuit: Circuit) -> bool:
    return car.motion.z < circuit.ground.plane_at(car.where.distance, car.where.offset)[0] - FALLEN


def watch_pit(car: Car, circuit: Circuit, dt: float, events: list[Event]) -> None:
    pit, motion = car.pit, car.motion
    if lane := circuit.pit_lane:
        pit.watch_lane(lane, car.where, motion.speed, dt)
    if (pit.stood_s or motion.speed < REST_SPEED) and pit.watch_box(circuit.pit_box(car.index), motion, dt):
        car.handling.service()
        events.append(Event(EventKind.PIT, car.index))
