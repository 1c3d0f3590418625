"""The circuit and its surroundings."""

from collections.abc import Sequence

from panda3d.bullet import BulletWorld
from panda3d.core import LPoint3f

from latebrake.race.conditions import DRY_DAY
from latebrake.scene.land.sky import sky_mesh
from latebrake.scene.palette import Colour
from latebrake.scene.render.geoms import attach, baked
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.batches import Batches
from latebrake.scene.scenery.blocks import draw_blocks
from latebrake.scene.scenery.builder import Layer, SceneryBuilder
from latebrake.scene.scenery.census import report_scenery
from latebrake.scene.scenery.floodlights import light_circuit
from latebrake.scene.scenery.flora import plant_flora
from latebrake.scene.scenery.garages import BoxLight, draw_garages
from latebrake.scene.scenery.gates import GateLight, draw_pylons
from latebrake.scene.scenery.landmarks import draw_landmarks
from latebrake.scene.scenery.markings import draw_markings
from latebrake.scene.scenery.monuments import draw_monuments
from latebrake.scene.scenery.pit_road import PitRoad
from latebrake.scene.scenery.roadway import Roadway
from latebrake.scene.scenery.trackside import draw_trackside
from latebrake.scene.scenery.tunnels import draw_tunnels
from latebrake.track.circuit import Circuit


class World:
    def __init__(self, stage: Stage, circuit: Circuit, teams: Sequence[Colour], physics: BulletWorld | None) -> None:
        """`teams` has a colour for each car."""
        conditions = stage.ambience.conditions  # under rain clouds, only cars have shadows that are worth painting
        builder = SceneryBuilder(
            circuit, paints_shadows=not (stage.lit or conditions.is_wet), is_dark=conditions.is_dark
        )
        for land in builder.terrain.meshes():
            builder.add(Layer.LAND, land)
        draw_blocks(builder)
        for road in circuit.ribbons:
            Roadway(builder, road).build()
            draw_tunnels(builder, road)
        if lane := circuit.pit_lane:
            PitRoad(builder, lane).build()
            draw_garages(builder, lane, teams)
        draw_markings(builder)
        draw_pylons(builder)
        draw_monuments(builder)
        draw_landmarks(builder)
        draw_trackside(builder)
        plant_flora(builder)
        builder.build(stage)
        if conditions != DRY_DAY:
            light_circuit(builder, stage)

        self._batches = Batches(stage, circuit.scenery)
        report_scenery(self._batches.holder, circuit.scenery, physics)
        self._gate_light = GateLight(stage, circuit)
        self.box_light = BoxLight(stage)
        self._sky = stage.layer("sky", Shading.SKY)
        self._sky.set_shader_input("haze", (0, 0, 0, 0))
        attach(self._sky, "sky", baked(sky_mesh(circuit.theme, stage.ambience, builder.terrain.seaward), 0))

    def show(self, eye: LPoint3f, next_gate: int | None) -> None:
        self._sky.set_pos(eye)
        self._batches.follow(eye)
        self._gate_light.show(next_gate)
