"""The layers of the scenery, and how far each can be seen."""

from enum import Enum
from typing import NamedTuple

from latebrake.scene.render.geoms import Node
from latebrake.scene.render.shading import Shading


class Reach(NamedTuple):
    """How far a layer can be seen. Over the last third it sinks or fades, so nothing pops into view."""

    distance: float
    depth: float
    tile: float

    def apply(self, node: Node) -> None:
        node.set_shader_input("reach", (self.distance * 2 / 3, 3 / self.distance, self.depth))


DISTANT, NEARBY = Reach(570.0, 110.0, 192.0), Reach(240.0, 9.0, 80.0)


class Layer(Enum):
    """Its shading, its reach, and whether it casts shadows."""

    GROUND = Shading.GROUND, DISTANT, False
    LAND = Shading.LAND, DISTANT, False
    TOWERS = Shading.TOWER, DISTANT, False
    LANDMARKS = Shading.SOLID, DISTANT._replace(tile=128.0), True
    DETAILS = Shading.SOLID, NEARBY, True
    PAINT = Shading.SOLID, NEARBY, False
    LAMPS = Shading.GLOWING, DISTANT._replace(tile=128.0), False
    CONTACT = Shading.STAIN, Reach(130.0, 0.0, 64.0), False
    SHADOWS = Shading.SHADOW, Reach(140.0, 0.0, 64.0), False

    def __init__(self, shading: Shading, reach: Reach, casts_shadow: bool) -> None:
        self.shading, self.reach, self.casts_shadow = shading, reach, casts_shadow
