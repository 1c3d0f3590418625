"""Floodlights: a halo on each mast, and where their light falls. Tunnels are lit too, and keep the rain off."""

import numpy as np

from latebrake.scene import palette
from latebrake.scene.land.survey import groups, square_keys
from latebrake.scene.render.geoms import attach, draw_only_within
from latebrake.scene.render.glows import glows
from latebrake.scene.render.light_map import Channel, LightMap
from latebrake.scene.render.shading import Shading
from latebrake.scene.render.stage import Stage
from latebrake.scene.scenery.layers import Layer
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats
from latebrake.track.scenery import Batch

LAMP_HEIGHT = 13.8  # m
POOL_RADIUS, POOL_THROW = 27.0, 11.0  # m; its middle is so far in front of the mast
POOL, BRIGHTEST = 0.6, 0.85  # the light in a pool's middle, and however many overlap
ARENA, ARENA_RADIUS = 0.35, 55.0  # round the lap line and each grandstand, which leave no room for masts
ALONG_ROAD, IN_TUNNEL = 0.27, 0.8  # the least that the road gets
IN_PITS, PIT_RADIUS = 0.65, 8.0
SPILL = 22.0  # m beyond the barriers
EVERY = 3  # stations


def light_circuit(stage: Stage, circuit: Circuit, masts: Floats) -> None:
    """`masts` are rows of x, y, z and heading."""
    road = circuit.road
    light = LightMap(road)
    middles = road.beside((road.left_barrier + road.right_barrier) / 2)
    radii = (road.left_barrier - road.right_barrier) / 2
    for middle, radius in zip(middles[road.tunnels], radii[road.tunnels], strict=True):
        light.raise_to(Channel.SHELTER, middle, radius + 1, light.texel, 1.0)
        light.raise_to(Channel.LIGHT, middle, radius, 2 * light.texel, IN_TUNNEL)
    if stage.ambience.conditions.is_dark and len(masts):
        for middle, radius in zip(middles[::EVERY], radii[::EVERY], strict=True):
            light.raise_to(Channel.LIGHT, middle, radius, SPILL, ALONG_ROAD)
        feet, forwards = masts[:, :3], np.column_stack([-np.sin(masts[:, 3]), np.cos(masts[:, 3]), 0 * masts[:, 3]])
        for foot, forward in zip(feet, forwards, strict=True):
            light.add(Channel.LIGHT, foot + POOL_THROW * forward, POOL_RADIUS, POOL, BRIGHTEST)
            light.add(Channel.LAMPS, foot, 1.5 * light.texel, 1.0)
        plan = circuit.scenery
        stands = [stand.base for stand in plan.batches[Batch.STAND_BASES]]
        for place in [*stands, *(start.line.centre for start in plan.starts)]:
            light.add(Channel.LIGHT, np.array(place[:3]), ARENA_RADIUS, ARENA, BRIGHTEST)
        if lane := circuit.pit_lane:
            for place in lane.points(lane.path)[lane.built_up][::EVERY]:
                light.raise_to(Channel.LIGHT, place, PIT_RADIUS, SPILL / 2, IN_PITS)
        _hang_halos(stage, feet + 0.8 * forwards + (0, 0, LAMP_HEIGHT))
    light.apply(stage.root)


def light_tunnels(stage: Stage, lamps: Floats) -> None:
    """On `high`, their lamps have halos by day too."""
    _hang(stage, lamps - (0, 0, 0.25), [((*palette.SPARK, 0.5), 1.7, 10)])


def _hang_halos(stage: Stage, lamps: Floats) -> None:
    size = (1.35 if stage.ambience.conditions.is_wet else 1.0) * (1.5 if stage.lit else 1.0)
    wide = (*palette.HALO, (0.45 if stage.lit else 0.3) * stage.ambience.mood.lamps)
    _hang(stage, lamps, [(wide, 4.6 * size, 12), ((*palette.FLOODLAMP, 0.9), 1.9, 8)])


def _hang(stage: Stage, lamps: Floats, discs: list[tuple[tuple[float, ...], float, int]]) -> None:
    """Each disc is a colour, a radius and a number of sides."""
    layer, reach = stage.layer("halos", Shading.GLOW), Layer.LANDMARKS.reach
    layer.set_shader_input("running", (0.0, 0.0))
    reach.apply(layer)
    for _, chosen in groups(square_keys(lamps, 2 * reach.tile)):
        rows = np.concatenate([glows(lamps[chosen], colour, radius, sides=sides) for colour, radius, sides in discs])
        draw_only_within(attach(layer, "halos", rows), reach.distance)
