"""People who watch. Each faces +Y, and its clothes take a tint."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from latebrake.scene import palette
from latebrake.scene.palette import Colour
from latebrake.scene.render.mesh import Mesh, beam, floats, join, lathe, triangles
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.props import TINTED
from latebrake.track.geometry import Floats

SHOULDER = (0.26, 0.0, 0.98)
DOWN, UP = (0.4, 0.08, 0.42), (0.5, 0.1, 1.72)  # where a hand can be
HANDS = ((DOWN, DOWN), (UP, DOWN), (UP, UP))  # for each of the skins in turn
TURNED = 0.7  # rad either way from the road


def draw_crowd(builder: SceneryBuilder, kind: int, places: Floats, facing: Floats | float, sizes: ArrayLike) -> None:
    """`kind` counts through the skins and the poses. The road is to the left of the heading `facing`."""
    random, skin = builder.random, palette.SKIN[kind % len(palette.SKIN)]
    headings, clothes = (
        facing + random.uniform(-TURNED, TURNED, len(places)),
        random.choice(palette.CLOTHES, len(places)),
    )
    near = (_rounded if builder.is_fine else _angular)(skin, HANDS[kind % len(HANDS)])
    fine, plain = (model.copies(places, headings, sizes, clothes) for model in (near, _from_afar(skin)))
    builder.add_twins(Layer.PAINT, fine, plain, places)


@cache
def _rounded(skin: Colour, hands: tuple[Colour, Colour]) -> Mesh:
    body = lathe([(0.24, 0), (0.27, 0.5), (0.32, 0.98), (0, 1.14)], 5, [palette.NAVY, TINTED, TINTED]).scaled(1, 0.7, 1)
    head = lathe([(0.09, 1.08), (0.18, 1.22), (0.18, 1.38), (0, 1.5)], 5, [skin, skin, palette.BARK])
    arms = []
    for side, hand in zip((1, -1), hands, strict=True):
        elbow = (floats(SHOULDER) + hand) / 2 + (0.06, 0, 0)
        arms.append((beam(SHOULDER, elbow, 0.13, TINTED) + beam(elbow, hand, 0.1, skin)).scaled(side, 1, 1))
    return join([body, head, *arms])


@cache
def _angular(skin: Colour, hands: tuple[Colour, Colour]) -> Mesh:
    body = lathe([(0.26, 0), (0.34, 0.98)], 3, TINTED).turned(np.pi / 6)
    head = lathe([(0.15, 0.95), (0.21, 1.36), (0, 1.48)], 3, [skin, palette.BARK]).turned(np.pi / 6)
    arms = [
        triangles([(0.14, 0, 1.02), (0.34, 0, 0.84), hand], [TINTED, TINTED, skin]).scaled(side, 1, 1).two_sided()
        for side, hand in zip((1, -1), hands, strict=True)
    ]
    return join([body, lathe([(0.34, 0.98), (0, 1.1)], 3, TINTED).turned(np.pi / 6), head, *arms])


@cache
def _from_afar(skin: Colour) -> Mesh:
    return lathe([(0.5, 0.1), (0, 1.5)], 3, TINTED) + lathe([(0.26, 1.12), (0, 1.54)], 3, skin)
