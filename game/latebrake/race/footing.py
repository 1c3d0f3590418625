"""Keeps up with what is under a car: its place on the road, the plane that its springs stand on, and the surface."""

from latebrake.driving.motion import TICK
from latebrake.driving.specs import LENGTH
from latebrake.race.car import Car
from latebrake.track.ground import NOTHING, Ground, Material


def feel_ground(car: Car, ground: Ground) -> Material:
    """At each upkeep. Returns what the middle of the car is on."""
    where = car.where
    was_level = car.is_on_level and car.springs.plane
    if car.is_on_level:
        car.follow_road()
    material = ground.material_at(car.motion.x, car.motion.y, where.station, where.offset)
    car.is_on_level = ground.is_level[where.station]
    if car.handling.feels_each_wheel:
        car.handling.grounds = _under_each_wheel(car, ground, material)
    if material is NOTHING:
        car.springs.plane = None
    elif not (was_level and car.is_on_level):
        car.springs.plane = ground.plane_at(where.distance, where.offset)
    return material


def find_footing(car: Car, ground: Ground) -> None:
    """For a car that has been put somewhere near its `where`."""
    car.is_on_level, car.springs.plane = True, None
    feel_ground(car, ground)
    car.springs.update(car.motion)


def follow_slope(car: Car, ground: Ground, ticks: int) -> None:
    """The road is looked up on every other tick, for odd and even cars in turn. Between, the plane runs on."""
    motion, springs = car.motion, car.springs
    if (ticks - car.index) % 2 == 0:
        car.follow_road()
        springs.plane = springs.plane and ground.plane_at(car.where.distance, car.where.offset)
    elif springs.plane:
        height, east, north, up = springs.plane
        springs.plane = height - (east * motion.vx + north * motion.vy) * TICK / up, east, north, up


def _under_each_wheel(car: Car, ground: Ground, middle: Material) -> tuple[Material, ...]:
    motion, where = car.motion, car.where
    if ground.is_clear_of_edges(where.station, where.offset, LENGTH / 2):
        return (middle,) * 4
    east, north = where.direction()
    grounds = []
    for ahead, left in car.springs.places():
        x, y = ahead * motion.nose_x + left * motion.left_x, ahead * motion.nose_y + left * motion.left_y
        offset = where.offset + y * east - x * north
        grounds.append(ground.material_at(motion.x + x, motion.y + y, where.station, offset))
    return tuple(grounds)
