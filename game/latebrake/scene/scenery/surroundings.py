"""Builds all that stands on and round a circuit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from latebrake.scene.palette import Colour
from latebrake.scene.render.geoms import Rows
from latebrake.scene.scenery.blocks import draw_blocks
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.contact import lay_contact_shadows
from latebrake.scene.scenery.crowns import CLUMP
from latebrake.scene.scenery.flora import plant_flora
from latebrake.scene.scenery.garages import draw_garages, draw_teams
from latebrake.scene.scenery.gates import draw_pylons
from latebrake.scene.scenery.landmarks import draw_landmarks
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.markings import draw_markings
from latebrake.scene.scenery.monuments import draw_monuments
from latebrake.scene.scenery.pit_road import PitRoad
from latebrake.scene.scenery.roadway import Roadway
from latebrake.scene.scenery.tiling import Tiler, Tiling
from latebrake.scene.scenery.trackside import draw_trackside
from latebrake.scene.scenery.tufts import tufts_of
from latebrake.scene.scenery.tunnels import draw_tunnels
from latebrake.storage.cache import Arrays, cached
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats
from latebrake.track.pit_lane import PitLane


class Surroundings(NamedTuple):
    tiling: Tiling
    masts: Floats  # rows of x, y, z and heading
    tunnel_lamps: Floats
    crowns: Rows  # these two only on `high`
    tufts: Rows


def surroundings_of(circuit: Circuit, *, paints_shadows: bool, is_dark: bool, is_fine: bool = False) -> Surroundings:
    looks = [circuit.exact_layout, circuit.theme, circuit.landmarks, circuit.blocks, circuit.is_reversed]
    found = cached(
        "scenery",
        [*looks, paints_shadows, is_dark, is_fine],
        lambda: _build(SceneryBuilder(circuit, paints_shadows=paints_shadows, is_dark=is_dark, is_fine=is_fine)),
    )
    return Surroundings(Tiling(found["tiles"], found["packed"]), *(found[name] for name in Surroundings._fields[1:]))


def _build(builder: SceneryBuilder) -> Arrays:
    circuit = builder.circuit
    for land in builder.terrain.meshes():
        builder.add(Layer.LAND, land)
    draw_blocks(builder)
    for road in circuit.ribbons:
        Roadway(builder, road).build()
        draw_tunnels(builder, road)
    if lane := circuit.pit_lane:
        PitRoad(builder, lane).build()
        draw_garages(builder, lane)
    draw_markings(builder)
    draw_pylons(builder)
    draw_monuments(builder)
    draw_landmarks(builder)
    draw_trackside(builder)
    plant_flora(builder)
    crowns = tufts = np.concatenate([np.empty(0, CLUMP), *builder.crowns])
    if builder.is_fine:
        lay_contact_shadows(builder, crowns)
        tufts = tufts_of(builder)
    masts = np.vstack([np.empty((0, 4)), *builder.masts])
    lamps = np.vstack([np.empty((0, 3)), *builder.tunnel_lamps])
    return builder.finish()._asdict() | {"masts": masts, "tunnel_lamps": lamps, "crowns": crowns, "tufts": tufts}


def teams_in(lane: PitLane, teams: Sequence[Colour], *, is_dark: bool) -> Tiling:
    tiler = Tiler(is_dark=is_dark)
    draw_teams(tiler, lane, teams)
    return tiler.finish()
