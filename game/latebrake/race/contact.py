"""Collisions between two cars, read from the physics world."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from panda3d.bullet import BulletWorld
from panda3d.core import PandaNode

from latebrake.race.car import Car
from latebrake.race.chassis import Chassis

NOSE = 1.2  # m ahead of a car's middle, from where it is touched on the nose
LEAST_CLOSING = 1.5  # m/s


class Party(NamedTuple):
    """One of the two cars, just before they met."""

    car: Car
    vx: float
    vy: float
    east: float  # the unit vector along which it pressed on the other
    north: float
    is_on_nose: bool

    @property
    def approach(self) -> float:
        return self.vx * self.east + self.vy * self.north


class Contact(NamedTuple):
    one: Party
    other: Party

    @property
    def closing(self) -> float:
        return self.one.approach + self.other.approach


def contacts_in(world: BulletWorld, cars: Sequence[Car], bodies: Sequence[Chassis]) -> Iterator[Contact]:
    """Those of the last step, once the cars have been measured."""
    nodes: list[PandaNode] = [chassis.body for chassis in bodies]
    for manifold in world.manifolds:
        points = manifold.manifold_points
        if not len(points) or manifold.node0 not in nodes or manifold.node1 not in nodes:
            continue
        point, impulse = (
            max(points, key=lambda each: each.applied_impulse),
            sum(each.applied_impulse for each in points),
        )
        east, north, _ = point.normal_world_on_b
        if math.hypot(east, north) > 0.7:
            contact = Contact(
                _party(cars[nodes.index(manifold.node0)], -east, -north, impulse, point.local_point_a.x),
                _party(cars[nodes.index(manifold.node1)], east, north, impulse, point.local_point_b.x),
            )
            if contact.closing >= LEAST_CLOSING:
                yield contact


def _party(car: Car, east: float, north: float, impulse: float, ahead: float) -> Party:
    motion, lost = car.motion, impulse / car.springs.mass
    return Party(car, motion.vx + lost * east, motion.vy + lost * north, east, north, ahead > NOSE)
