"""A fresh Bullet world with a circuit's solid parts."""

import numpy as np
from panda3d.bullet import (
    BulletConvexHullShape,
    BulletRigidBodyNode,
    BulletShape,
    BulletTriangleMesh,
    BulletTriangleMeshShape,
    BulletWorld,
)
from panda3d.core import BitMask32, PTA_int, PTA_LVecBase3f, Vec3, load_prc_file_data

from latebrake.driving.motion import GRAVITY
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats
from latebrake.track.solids import BlockKind, Solid

# Without a ShowBase nothing empties the transform cache, and steps get hundreds of times slower.
load_prc_file_data("", "transform-cache false\nbullet-split-impulse true")

CARS_AND_BARRIERS, GROUND = BitMask32.bit(0), BitMask32.bit(1)
NOTHING = BitMask32.all_off()


def build_world(circuit: Circuit) -> BulletWorld:
    return world_of([_body_of(solid) for solid in circuit.solids()])


def dismantle(world: BulletWorld) -> list[BulletRigidBodyNode]:
    """Returns the circuit's bodies, for a world with no cars and no memory of any contact."""
    bodies = list(world.rigid_bodies)
    for body in bodies:
        world.remove(body)
    return [body for body in bodies if body.is_static()]


def world_of(bodies: list[BulletRigidBodyNode]) -> BulletWorld:
    world = BulletWorld()
    world.set_gravity(Vec3(0, 0, -GRAVITY))
    world.force_update_all_aabbs = False  # the circuit never moves
    for body in bodies:
        world.attach(body)
    return world


def _body_of(solid: Solid) -> BulletRigidBodyNode:
    body, is_barrier = BulletRigidBodyNode(solid.kind), solid.kind is BlockKind.BARRIER
    for shape in map(_hull_shape, solid.points) if is_barrier else [_strip_shape(solid.points)]:
        body.add_shape(shape)
    body.into_collide_mask = CARS_AND_BARRIERS if is_barrier else GROUND
    # Times the car's 0.5. A brush with a barrier lets go, but leaning on one round a corner costs much of the speed.
    body.friction = 0.7
    body.restitution = 0.5 if is_barrier else 0.0
    return body


def _vertices(points: Floats) -> PTA_LVecBase3f:
    vertices = PTA_LVecBase3f()
    vertices.set_data(points.astype(np.float32).tobytes())
    return vertices


def _hull_shape(corners: Floats) -> BulletShape:
    hull = BulletConvexHullShape()
    hull.add_array(_vertices(corners))
    return hull


def _strip_shape(lines: Floats) -> BulletShape:
    """The closed band through several loops of points."""
    points = lines.swapaxes(0, 1)
    here = np.arange(points.shape[0] * points.shape[1]).reshape(points.shape[:2])
    ahead = np.roll(here, -1, axis=0)
    corners = (here[:, :-1], ahead[:, :-1], here[:, 1:], here[:, 1:], ahead[:, :-1], ahead[:, 1:])
    indices = PTA_int()
    indices.set_data(np.stack(corners, axis=-1).astype(np.int32).tobytes())
    mesh = BulletTriangleMesh()
    mesh.add_array(_vertices(points), indices)
    return BulletTriangleMeshShape(mesh, dynamic=False)
