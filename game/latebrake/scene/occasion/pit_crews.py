"""Every crew in the pits. Only those near a camera that can see them well are drawn in full."""

import math
from collections.abc import Sequence

from panda3d.core import LPoint3f

from latebrake.race.view import CarView
from latebrake.scene.occasion.pit_crew import PitCrew, garage_side
from latebrake.scene.occasion.puppet import Puppet, fixture
from latebrake.scene.palette import Colour
from latebrake.scene.render.geoms import Node
from latebrake.scene.render.mesh import join
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.layers import NEARBY
from latebrake.track.circuit import Circuit

NEAR, BUSY_NEAR = 45.0, 90.0  # m from the camera
IN_SIGHT = NEARBY._replace(distance=120.0, depth=2.0)  # beyond it a person is a pixel or two wide


class PitCrews:
    """`teams` has a colour for each car. A box that all cars share has the first car's crew."""

    def __init__(self, stage: Stage, circuit: Circuit, teams: Sequence[Colour]) -> None:
        self._stage, self._is_shared = stage, not circuit.pit_lane
        self.crews = [
            PitCrew(box, garage_side(circuit.road, box), team)
            for box, team in zip(circuit.pit_boxes, teams, strict=False)
        ]
        self._middles = [LPoint3f(*crew.box.centre[:3]) for crew in self.crews]
        self._outlines = [crew.from_afar() for crew in self.crews]
        self._in_full: dict[int, tuple[Puppet, Puppet]] = {}
        self._is_awake = False
        self._afar: Node | None = None
        self._draw_outlines()

    def show(self, cars: Sequence[CarView], eye: LPoint3f, is_close_up: bool, dt: float) -> None:
        """From the circuit, a driver sees too little of a waiting crew to need more than its outline."""
        visitors = [car for car in cars if car.on_limiter or car.pit_s]
        is_close_up |= self._is_shared
        if not (visitors or is_close_up or self._is_awake):
            return
        before = set(self._in_full)
        for number, crew in enumerate(self.crews):
            was_busy = crew.is_busy
            crew.attend(next(iter(visitors), None) if self._is_shared else cars[number], dt)
            reach = BUSY_NEAR if crew.is_busy else NEAR if is_close_up else 0.0
            if (self._middles[number] - eye).length() >= reach:
                for puppet in self._in_full.pop(number, ()):
                    puppet.node.remove_node()
            elif number not in before or (dt and (crew.is_busy or was_busy)) or dt == math.inf:
                self._draw_in_full(number)
        if before != self._in_full.keys():
            self._draw_outlines()
        self._is_awake = bool(self._in_full) or any(crew.is_busy for crew in self.crews)

    def _draw_in_full(self, number: int) -> None:
        if number not in self._in_full:
            stage = self._stage
            self._in_full[number] = Puppet(stage, "crew"), Puppet(stage, "crew's shade", Shading.STAIN)
        for puppet, mesh in zip(self._in_full[number], self.crews[number].meshes(), strict=True):
            puppet.show(mesh)

    def _draw_outlines(self) -> None:
        if self._afar:
            self._afar.remove_node()
        if outlines := [mesh for number, mesh in enumerate(self._outlines) if number not in self._in_full]:
            self._afar = fixture(self._stage, "crews from afar", join(outlines), IN_SIGHT)
