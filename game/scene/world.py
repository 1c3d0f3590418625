"""The circuit and its surroundings."""

from panda3d.core import LPoint3f

from game.scene.batches import Batches, report_scenery
from game.scene.blocks import draw_blocks
from game.scene.finishes import Finish
from game.scene.flora import plant_flora
from game.scene.gates import GateLight, draw_pylons
from game.scene.geoms import attach, baked
from game.scene.landmarks import draw_landmarks
from game.scene.markings import draw_markings
from game.scene.roadway import Roadway
from game.scene.site import Layer, Site
from game.scene.sky import sky_mesh
from game.scene.stage import Stage
from game.scene.trackside import Trackside
from game.track.circuit import Circuit


class World:
    def __init__(self, stage: Stage, circuit: Circuit) -> None:
        site = Site(circuit, paints_shadows=not stage.lit)
        for land in site.terrain.meshes():
            site.add(Layer.LAND, land)
        if circuit.blocks:
            draw_blocks(site)
        else:
            Roadway(site).build()
        draw_markings(site)
        if circuit.gates:
            draw_pylons(site)
            draw_landmarks(site)
            Trackside(site).build()
        plant_flora(site)
        site.build(stage)

        self._batches = Batches(stage, circuit.scenery)
        report_scenery(self._batches.holder, circuit.scenery)
        self._gate_light = GateLight(stage, circuit)
        self._sky = stage.layer("sky", Finish.SKY)
        self._sky.set_shader_input("haze", (0, 0, 0, 0))
        attach(self._sky, "sky", baked(sky_mesh(circuit.theme, site.terrain.seaward), 0))

    def show(self, eye: LPoint3f, next_gate: int | None) -> None:
        self._sky.set_pos(eye)
        self._batches.follow(eye)
        self._gate_light.show(next_gate)
