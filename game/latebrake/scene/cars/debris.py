"""What a crash throws off. Pieces tumble, bounce and lie for a while; nothing collides with them."""

import random
from dataclasses import dataclass

from panda3d.core import LPoint3f, LVector3f

from latebrake.driving.motion import GRAVITY
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.view import CarView
from latebrake.scene import palette
from latebrake.scene.cars.model import SURFACES, attach_part, rows_of
from latebrake.scene.render.geoms import Node, Rows
from latebrake.scene.render.mesh import triangles
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage

MOST_PIECES, MOST_SHARDS = 40, 16  # in the scene, and from one hit
SHARDS = 0.45  # for each m/s of the hit
LIFE_S, SHRINK_S = 6.0, 0.6
BOUNCE, SLIDE = 0.35, 0.6  # what a bounce leaves of its speed, upwards and along
SETTLED = 1.0  # m/s
SHARD = [(0.2, 0, 0), (-0.1, 0.13, 0.05), (-0.13, -0.02, 0), (0.2, 0, 0), (-0.13, -0.02, 0), (0.02, -0.14, 0.04)]


@dataclass(slots=True)
class Piece:
    node: Node
    place: LPoint3f
    velocity: LVector3f
    spin: LVector3f  # degrees a second
    floor: LPoint3f  # a point of the plane that it comes to rest on
    up: LVector3f
    size: float
    age: float = 0.0
    is_settled: bool = False


class Debris:
    def __init__(self, stage: Stage) -> None:
        self._root = stage.layer("debris", Shading.CAR, casts_shadow=True)
        self._pieces: list[Piece] = []
        self._shards: dict[palette.Colour, Node] = {}
        self._random = random.Random(2)

    def shatter(self, car: CarView, hit: float, paint: palette.Colour) -> None:
        colours, uniform = (paint, palette.TRIM, paint, palette.CRACKED_GLASS), self._random.uniform
        for number in range(min(round(SHARDS * hit), MOST_SHARDS)):
            node = self._shard(colours[number % len(colours)]).copy_to(self._root)
            self._throw(node, car, LVector3f(uniform(-1.5, 1.5), uniform(-0.9, 0.9), 0.2), uniform(0.6, 1.4), 0.05)

    def shed(self, car: CarView, part: Rows) -> None:
        """`part` is in the car's own frame."""
        middle = part["vertex"].mean(axis=(0, 1))
        part["vertex"] -= middle
        self._throw(attach_part(self._root, "part", part), car, LVector3f(*middle.tolist()), 1.0, 0.2)

    def _shard(self, colour: palette.Colour) -> Node:
        if colour not in self._shards:
            rows = rows_of(triangles(SHARD, colour).two_sided(), SURFACES["paint"].gloss)
            self._shards[colour] = attach_part(Node("shards"), "shard", rows)
        return self._shards[colour]

    def _throw(self, node: Node, car: CarView, start: LVector3f, size: float, resting: float) -> None:
        uniform, turn = self._random.uniform, car.rotation
        velocity = LVector3f(car.forward_speed, car.side_speed, 0) * uniform(0.5, 0.95)
        velocity += LVector3f(uniform(-4, 4), uniform(-4, 4), uniform(2.5, 6.5))
        spin, up = LVector3f(*(uniform(-500, 500) for _ in range(3))), turn.get_up()
        place, floor = car.position + LVector3f(turn.xform(start)), car.position + up * (resting - RIDE_HEIGHT)
        node.set_pos_quat_scale(place, turn, (size, size, size))
        self._pieces.append(Piece(node, place, LVector3f(turn.xform(velocity)), spin, floor, up, size))
        if len(self._pieces) > MOST_PIECES:
            self._pieces.pop(0).node.remove_node()

    def advance(self, dt: float) -> None:
        for piece in self._pieces:
            piece.age += dt
            if not piece.is_settled:
                _fly(piece, dt)
            if piece.age > LIFE_S - SHRINK_S:
                piece.node.set_scale(piece.size * max((LIFE_S - piece.age) / SHRINK_S, 0.01))
        while self._pieces and self._pieces[0].age > LIFE_S:
            self._pieces.pop(0).node.remove_node()

    def clear(self) -> None:
        while self._pieces:
            self._pieces.pop().node.remove_node()


def _fly(piece: Piece, dt: float) -> None:
    piece.velocity.z -= GRAVITY * dt
    piece.place += piece.velocity * dt
    node, height, rising = piece.node, (piece.place - piece.floor).dot(piece.up), piece.velocity.dot(piece.up)
    node.set_hpr(node.get_hpr() + piece.spin * dt)
    if height < 0 and rising < 0:
        piece.place -= piece.up * height
        piece.velocity = (piece.velocity - piece.up * rising) * SLIDE - piece.up * (rising * BOUNCE)
        piece.is_settled = piece.velocity.length() < SETTLED
        node.set_hpr(node.get_h(), 0, 0)
        piece.spin = LVector3f(piece.spin.x * SLIDE, 0, 0)
    node.set_pos(piece.place)
