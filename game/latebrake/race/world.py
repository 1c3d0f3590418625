"""A fresh Bullet world with a circuit's solid parts."""

from collections.abc import Iterable

import numpy as np
from panda3d.bullet import (
    BulletBoxShape,
    BulletConvexHullShape,
    BulletRigidBodyNode,
    BulletShape,
    BulletTriangleMesh,
    BulletTriangleMeshShape,
    BulletWorld,
)
from panda3d.core import PTA_int, PTA_LVecBase3f, TransformState, Vec3, load_prc_file_data

from latebrake.driving.motion import GRAVITY
from latebrake.track.barriers import barrier_solids
from latebrake.track.circuit import Block, BlockKind, Circuit
from latebrake.track.geometry import Floats

# Without a ShowBase nothing empties the transform cache, and steps get hundreds of times slower.
load_prc_file_data("", "transform-cache false\nbullet-split-impulse true")


def build_world(circuit: Circuit) -> BulletWorld:
    world = BulletWorld()
    world.set_gravity(Vec3(0, 0, -GRAVITY))
    world.force_update_all_aabbs = False  # the circuit never moves
    for block in circuit.blocks:
        _add_solid(world, block.kind, [_block_shape(block)], Vec3(*block.centre))
    if not circuit.blocks:
        road = circuit.road
        ground = _strip_shape([road.beside(road.right_barrier), road.points, road.beside(road.left_barrier)])
        _add_solid(world, BlockKind.GROUND, [ground], Vec3())
        pieces = barrier_solids(road)
        # Each step Bullet visits every body, and every piece of a body that is near a car: balance the two.
        for group in np.array_split(pieces, round(len(pieces) ** 0.5 / 2)):
            _add_solid(world, BlockKind.BARRIER, map(_hull_shape, group), Vec3())
    return world


def _block_shape(block: Block) -> BulletShape:
    half = Vec3(*block.size) / 2
    if block.kind is BlockKind.BARRIER:
        return BulletBoxShape(half)
    # What is driven on is only its top face: rays meet a box by iteration, which is slow and, on the pad, 20 cm out.
    return _strip_shape([np.array([(-half.x, y, half.z), (half.x, y, half.z)]) for y in (-half.y, half.y)])


def _add_solid(world: BulletWorld, kind: BlockKind, shapes: Iterable[BulletShape], position: Vec3) -> None:
    body = BulletRigidBodyNode(kind)
    for shape in shapes:
        body.add_shape(shape)
    body.set_transform(TransformState.make_pos(position))
    # Times the car's 0.5. A brush with a barrier lets go, but leaning on one round a corner costs much of the speed.
    body.friction = 0.7 if kind is BlockKind.BARRIER else 0.15
    body.restitution = 0.5
    world.attach(body)


def _vertices(points: Floats) -> PTA_LVecBase3f:
    vertices = PTA_LVecBase3f()
    vertices.set_data(points.astype(np.float32).tobytes())
    return vertices


def _hull_shape(corners: Floats) -> BulletShape:
    hull = BulletConvexHullShape()
    hull.add_array(_vertices(corners))
    return hull


def _strip_shape(lines: list[Floats]) -> BulletShape:
    """The closed band through several loops of points."""
    points = np.stack(lines, axis=1)
    here = np.arange(points.shape[0] * points.shape[1]).reshape(points.shape[:2])
    ahead = np.roll(here, -1, axis=0)
    corners = (here[:, :-1], ahead[:, :-1], here[:, 1:], here[:, 1:], ahead[:, :-1], ahead[:, 1:])
    indices = PTA_int()
    indices.set_data(np.stack(corners, axis=-1).astype(np.int32).tobytes())
    mesh = BulletTriangleMesh()
    mesh.add_array(_vertices(points), indices)
    return BulletTriangleMeshShape(mesh, dynamic=False)
