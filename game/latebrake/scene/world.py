"""The circuit and its surroundings."""

from collections.abc import Sequence

from panda3d.bullet import BulletWorld
from panda3d.core import LPoint3f

from latebrake.race.conditions import DRY_DAY
from latebrake.scene.land.sky import sky_mesh
from latebrake.scene.land.terrain import seaward_of
from latebrake.scene.palette import Colour
from latebrake.scene.render.ambience import Ambience
from latebrake.scene.render.geoms import Rows, attach, baked
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.batches import Batches
from latebrake.scene.scenery.census import report_scenery
from latebrake.scene.scenery.floodlights import light_circuit, light_tunnels
from latebrake.scene.scenery.foliage import grow_foliage
from latebrake.scene.scenery.garages import BoxLight
from latebrake.scene.scenery.gates import GateLight
from latebrake.scene.scenery.surroundings import surroundings_of, teams_in
from latebrake.scene.scenery.tiles_in_sight import TilesInSight
from latebrake.storage.cache import Arrays, cached
from latebrake.track.circuit import Circuit


class World:
    def __init__(self, stage: Stage, circuit: Circuit, teams: Sequence[Colour], physics: BulletWorld | None) -> None:
        """`teams` has a colour for each car."""
        conditions = stage.ambience.conditions  # under rain clouds, only cars have shadows that are worth painting
        paints_shadows = not (stage.lit or conditions.is_wet)
        tiling, masts, tunnel_lamps, crowns, tufts = surroundings_of(
            circuit, paints_shadows=paints_shadows, is_dark=conditions.is_dark, is_fine=bool(stage.lit)
        )
        self._tiles = [TilesInSight(stage, tiling)]
        if circuit.pit_lane:
            self._tiles.append(TilesInSight(stage, teams_in(circuit.pit_lane, teams, is_dark=conditions.is_dark)))
        if stage.lit:
            grow_foliage(stage, stage.lit, circuit.theme, crowns, tufts)
            light_tunnels(stage, tunnel_lamps)
        if conditions != DRY_DAY:
            light_circuit(stage, circuit, masts)

        self._batches = Batches(stage, circuit.scenery)
        report_scenery(self._batches.holder, circuit.scenery, physics)
        self._gate_light = GateLight(stage, circuit)
        self.box_light = BoxLight(stage)
        self._sky = stage.layer("sky", Shading.SKY)
        self._sky.set_shader_input("haze", (0, 0, 0, 0))
        attach(self._sky, "sky", _sky_over(circuit, stage.ambience, has_clouds=not stage.lit))

    def show(self, eye: LPoint3f, fine_range: float, next_gate: int | None) -> None:
        for tiles in self._tiles:
            tiles.follow(eye, fine_range)
        self._sky.set_pos(eye)
        self._batches.follow(eye)
        self._gate_light.show(next_gate)


def _sky_over(circuit: Circuit, ambience: Ambience, *, has_clouds: bool) -> Rows:
    theme, seaward = circuit.theme, seaward_of(circuit)

    def paint() -> Arrays:
        return {"rows": baked(sky_mesh(theme, ambience, seaward, has_clouds=has_clouds), 0)}

    return cached("sky", [theme, ambience.conditions, seaward, has_clouds], paint)["rows"]
