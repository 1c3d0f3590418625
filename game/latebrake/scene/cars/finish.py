"""What `high` adds to a car: a soft shadow, and halos on its brake lights and its flame."""

import numpy as np
from panda3d.core import BoundingSphere, LVecBase4f

from latebrake.driving.specs import WHEEL_PLACES
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.scene import palette
from latebrake.scene.render.geoms import Node, Rows, attach, baked, never_cull
from latebrake.scene.render.glows import glows, lamp_places
from latebrake.scene.render.lit_tier import CAR_SHADOW, LitTier
from latebrake.scene.render.mesh import rectangle
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage

SHADED = (5.1, 3.1)  # m of ground, before the sun draws it out
SHADOW_REACH = 7.0  # m
ROOF_DEPTH = 0.14  # m from the top
LEAST_ROOF = (0.4, 0.4)  # m each way from its middle


def soft_shadow(stage: Stage, lit: LitTier, car: Node, body: Rows) -> Node:
    corners = body["vertex"].reshape(-1, 3)
    top = corners[:, 2].max()
    roof = corners[(corners[:, 2] > top - ROOF_DEPTH)]
    roof = roof[roof[:, 0] > min(-1.5, roof[:, 0].max() - 1)]  # without a wing behind it
    half = np.maximum(np.ptp(roof[:, :2], axis=0) / 2, LEAST_ROOF)
    node = stage.layer("shadow", Shading.STAIN, car)
    lit.shade_with(node, CAR_SHADOW, ["WHEEL_PLACE vec2({}, {})".format(*np.abs(WHEEL_PLACES[0]))])
    node.set_shader_inputs(
        roof=LVecBase4f(roof[:, 0].max() - half[0], half[0], half[1], top + RIDE_HEIGHT),
        opacity=stage.ambience.mood.shadows,
    )
    attach(node, "shadow", baked(rectangle(*SHADED, palette.CONTACT), 1), BoundingSphere((0, 0, 0), SHADOW_REACH))
    return node


def brake_halos(stage: Stage, parent: Node, lamps: Rows) -> None:
    places = lamp_places(lamps["vertex"], -1)
    wide = glows(places, (*palette.TAIL_GLOW, 0.8), 0.66, sides=12, facing=-1)
    _hang(stage, parent, np.concatenate([wide, glows(places, (*palette.SPARK, 0.5), 0.16, facing=-1)]))


def flame_halos(stage: Stage, parent: Node, out: float, up: float) -> None:
    _hang(stage, parent, glows([(-0.35, side * out, up) for side in (-1, 1)], (*palette.FLAME[0], 0.7), 0.8, sides=12))


def warm_up_halos(stage: Stage) -> None:
    """A lamp and a halo of no size are always drawn, so that their shaders are ready for the first that show."""
    never_cull(attach(stage.layer("no lamp", Shading.GLOWING), "lamp", baked(rectangle(0, 0, palette.LAMP), 0)))
    never_cull(_hang(stage, stage.root, glows((0, 0, -1), (0, 0, 0, 0), 0.0, sides=3)))


def _hang(stage: Stage, parent: Node, rows: Rows) -> Node:
    layer = stage.layer("halos", Shading.GLOW, parent)
    layer.set_shader_input("running", (0.0, 0.0))
    return attach(layer, "halos", rows, BoundingSphere((0, 0, 0), SHADOW_REACH))
