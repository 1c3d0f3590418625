"""Fixtures, and puppets that are rewritten as they move. Both use shaders that the race has already compiled."""

from latebrake.scene import palette
from latebrake.scene.render.geoms import Node, Rows, attach, baked, draw_only_within
from latebrake.scene.render.mesh import Mesh
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.layers import NEARBY, Reach
from latebrake.scene.scenery.tiling import BACKLIGHT, MOST_SUN


def _bright(mesh: Mesh) -> Rows:
    rows = baked(mesh)
    rows["color"][..., 3] = rows["color"][..., 3].clip(BACKLIGHT, MOST_SUN)
    return rows


def fixture(stage: Stage, name: str, mesh: Mesh, reach: Reach = NEARBY) -> Node:
    """What stands still, and sinks out of sight with distance as the scenery does."""
    layer = stage.layer(name, Shading.SOLID, casts_shadow=True)
    reach.apply(layer)
    draw_only_within(attach(layer, name, _bright(mesh)), reach.distance)
    return layer


class Puppet:
    """One draw call, in the world's coordinates."""

    def __init__(self, stage: Stage, name: str, shading: Shading = Shading.SOLID, parent: Node | None = None) -> None:
        self.node = stage.layer(name, shading, parent, casts_shadow=shading is Shading.SOLID)
        self._shading, self._faces = shading, 0

    def show(self, mesh: Mesh) -> None:
        opacity = palette.SHADOW_OPACITY if self._shading is Shading.STAIN else 0.0
        rows = _bright(mesh) if self._shading is Shading.SOLID else baked(mesh, opacity)
        if len(mesh) != self._faces:
            self._faces = len(mesh)
            self.node.get_children().detach()
            if self._faces:
                self._geoms = attach(self.node, self.node.name, rows).node()
        elif self._faces:
            self._geoms.modify_geom(0).modify_vertex_data().modify_array_handle(0).copy_data_from(rows.tobytes())
