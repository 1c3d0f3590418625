"""The pylons that mark each gate's opening, and the light on the next one."""

import math

import numpy as np

from latebrake.scene import palette
from latebrake.scene.render.geoms import attach, baked
from latebrake.scene.render.mesh import Mesh, box, lathe, rectangle, triangles
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.markings import TOPCOAT, gate_pose
from latebrake.track.circuit import Circuit

PYLON = ((0.3, 0), (0.27, 0.7), (0.24, 1.4), (0.21, 2.1), (0.18, 2.8), (0, 2.95))  # radius, height
UNLIT_SHARE = 0.55  # of that height: chase cameras pass over the pylons that are behind
ARCH_HEIGHT = 5.2  # m; the far chase camera passes under it


def draw_pylons(builder: SceneryBuilder) -> None:
    posts = np.reshape([gate.posts() for gate in builder.circuit.scenery.gate_openings], (-1, 3))
    profile, stripes = np.multiply(PYLON, (1, UNLIT_SHARE)), [palette.BLUE, palette.WHITE] * 2 + [palette.BLUE]
    plain = lathe(profile[:-1] * (1.2, 1), 3, stripes[:-1])
    builder.scatter(
        Layer.DETAILS,
        lathe(profile, 6, stripes),
        posts,
        outline=lathe(profile[[0, -2, -1]], 4, palette.INK),
        plain=plain,
    )


class GateLight:
    """Where a gate is narrower than the road, an arch shows its opening too."""

    def __init__(self, stage: Stage, circuit: Circuit) -> None:
        self._gates = circuit.scenery.gate_openings
        self._lit: int | None = None
        self._node = stage.layer("next gate", Shading.GLOWING)
        self._node.hide()
        lamp = lathe(np.multiply(PYLON, (1.45, 1.0)), 6, [palette.ACCENT, palette.LAMP] * 2 + [palette.ACCENT])
        self._pylons = [attach(self._node, "pylon", baked(lamp, 0)) for _ in range(2)]
        narrow = circuit.scenery.narrow_gates
        self._arches = {gate: attach(self._node, "arch", baked(_arch(gate.half_width), 0)) for gate in narrow}

    def show(self, number: int | None) -> None:
        if number == self._lit:
            return
        self._lit = number
        if number is None or number >= len(self._gates):
            self._node.hide()
            return
        gate = self._gates[number]
        x, y, z, heading, *_ = gate_pose(gate)
        self._node.set_pos_hpr(x, y, z, math.degrees(heading), 0, 0)
        for pylon, side in zip(self._pylons, (-1, 1), strict=True):
            pylon.set_pos(0, side * gate.half_width, -side * gate.half_width * gate.bank)
        for arched, arch in self._arches.items():
            arch.show() if arched == gate else arch.hide()
        self._node.show()


def _arch(half_width: float) -> Mesh:
    post = box(0.2, 0.2, ARCH_HEIGHT - 2.8, palette.ACCENT).moved(0, half_width, 2.8)
    bar = box(0.2, half_width + 0.1, 0.24, palette.ACCENT, underside=True).moved(0, half_width / 2 + 0.05, ARCH_HEIGHT)
    pennant = triangles([(0, -0.5, 0), (0, 0.5, 0), (0, 0, -0.62)], palette.LAMP).two_sided()
    pennants = pennant.copies([(0, half_width * share, ARCH_HEIGHT) for share in (0.14, 0.42, 0.7)])
    line = rectangle(0.5, half_width, palette.ACCENT).moved(0, half_width / 2, TOPCOAT + 0.004)
    return (post + bar + pennants + line).mirrored()
