"""Poses cars in the real renderer and takes pictures of them."""

import logging
import logging.handlers
from contextlib import contextmanager
from functools import cache

import numpy as np
from panda3d.bullet import BulletBoxShape, BulletRigidBodyNode
from panda3d.core import LPoint3f, LQuaternionf, Texture, TransformState, Vec3

from latebrake.driving.design import Paint
from latebrake.driving.setup import CarSetup
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.race.plan import DriverKind, Entry
from latebrake.race.view import CarView
from latebrake.scene.race_scene import RaceScene
from latebrake.scene.render.quality import Quality
from latebrake.scene.render.window import capture, open_window
from latebrake.track.catalogue import load_circuit
from latebrake.track.geometry import Pose

SIZE = (480, 270)
PLAYER = Entry("You", CarSetup(paint=Paint.PINK), "kestrel", DriverKind.PERSON, 0)  # nothing else is pink
IN_THE_SUN = Pose(-8, 16, 0, 0)  # on the starter's north straight

window = cache(lambda: open_window(SIZE, offscreen=True))
circuit_named = cache(load_circuit)


def car_at(pose=IN_THE_SUN, **state):
    rotation = LQuaternionf()
    rotation.set_hpr((np.degrees(pose.heading), 0, -np.degrees(pose.pitch)))
    return CarView(LPoint3f(pose.x, pose.y, pose.z + RIDE_HEIGHT), rotation, **state)


def solid(piece):
    """A fixed body in the shape of a piece of scenery."""
    base, body = piece.base, BulletRigidBodyNode("barrier")
    shape = BulletBoxShape(Vec3(*piece[1:]) / 2)
    shape.margin = 0.005
    body.add_shape(shape, TransformState.make_pos((0, 0, piece.height / 2)))
    body.set_transform(TransformState.make_pos_hpr(base[:3], (np.degrees(base.heading), 0, -np.degrees(base.pitch))))
    return body


@contextmanager
def staged(circuit="starter", quality=Quality.LOW, **options):
    scene = RaceScene(window(), circuit_named(circuit), [PLAYER], quality, **options)
    try:
        yield scene
    finally:
        scene.destroy()


@contextmanager
def log_lines():
    """The list fills when the block ends."""
    handler, logger, lines = logging.handlers.BufferingHandler(100), logging.getLogger("latebrake"), []
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    yield lines
    logger.removeHandler(handler)
    lines += [record.getMessage() for record in handler.buffer]


def picture():
    """Rows from the top, in RGB from 0 to 1."""
    texture = Texture()
    texture.load(capture(window()))
    pixels = np.frombuffer(texture.get_ram_image_as("RGB"), np.uint8)
    return pixels.reshape(texture.get_y_size(), -1, 3)[::-1] / 255


def shoot(scene, car=None, **update):
    scene.update([car or car_at()], 0, **update)
    return picture()


def colour_at(scene, pixels, point):
    """The colour round where a point of the world is drawn."""
    flat = LPoint3f()
    assert scene.camera.node().get_lens().project(scene.camera.get_relative_point(scene.root, point), flat)
    row, column = round((1 - flat.y) / 2 * len(pixels)), round((1 + flat.x) / 2 * pixels.shape[1])
    return np.median(pixels[row - 1 : row + 2, column - 1 : column + 2], axis=(0, 1))


def changed(before, after):
    """How many pixels clearly differ."""
    return int((np.abs(before - after).max(axis=2) > 0.06).sum())


def count_like(pixels, colour, tolerance=0.12):
    return int((np.abs(pixels - colour).max(axis=2) < tolerance).sum())
