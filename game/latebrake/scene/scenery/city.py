"""A city: buildings along the streets, and towers behind them."""

import numpy as np
from numpy.typing import NDArray

from latebrake.scene import palette
from latebrake.scene.land.survey import SQUARE
from latebrake.scene.land.terrain import waves
from latebrake.scene.render.mesh import Mesh, box, quads
from latebrake.scene.render.shading import TOWER_STOREY
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.props import TINTED
from latebrake.track.geometry import Floats

SET_BACK = 12.0  # m from a barrier to the middle of a building
FRONT, DEPTH, STOREY = 18.0, 13.0, 3.5  # m
STOREYS = (3, 4, 6, 8)
TOWER_STOREYS = (5, 8, 13)
TOWER_SIDE, TOWER_GAP = 24.0, SQUARE / 4  # m


def _street_building(storeys: int, awning: palette.Colour) -> Mesh:
    top = STOREY * (storeys + 0.4)
    pane = quads([(0.95, 0, 0), (-0.95, 0, 0), (-0.95, 0, 1.9), (0.95, 0, 1.9)], palette.WINDOWS)
    sills = [STOREY * floor + 1.1 for floor in range(1, storeys)]
    front = pane.copies([(x, DEPTH / 2 + 0.08, z) for x in (-6.3, -2.1, 2.1, 6.3) for z in sills])
    end = pane.copies([(FRONT / 2 + 0.08, y, z) for y in (-3, 3) for z in sills], -np.pi / 2)
    shop = pane.scaled(8, 1, 1.3).moved(0, DEPTH / 2 + 0.08, 0.4)
    blind = quads([(8, 1.7, 2.7), (-8, 1.7, 2.7), (-8, 0, 3.7), (8, 0, 3.7)], awning).two_sided().moved(y=DEPTH / 2)
    cornice = box(FRONT + 0.9, DEPTH + 0.9, 0.6, palette.CONCRETE, underside=True).moved(z=top)
    return box(FRONT, DEPTH, top + 4, TINTED).moved(z=-4) + front + end + end.turned(np.pi) + shop + blind + cornice


def build_city(builder: SceneryBuilder, sites: Floats, headings: Floats) -> None:
    """`sites` line the streets, each with the road to the left of its heading."""
    random, sites = builder.random, builder.on_land(sites)
    corners = box(FRONT, DEPTH + 3, 0, 0)[:2].copies(sites, headings).corners.reshape(-1, 3).astype(float)
    fits = builder.is_free(sites, SET_BACK - 3) & builder.is_free(corners, 1.2).reshape(len(sites), 6).all(axis=1)
    kinds = random.integers(len(STOREYS), size=len(sites))
    for kind, storeys in enumerate(STOREYS):
        chosen = fits & (kinds == kind)
        model, outline = _street_building(storeys, palette.CLOTHES[1 + kind]), box(FRONT, DEPTH, STOREY * storeys, 0)
        tints = random.choice(palette.FACADES, chosen.sum())
        builder.scatter(Layer.LANDMARKS, model, sites[chosen], headings[chosen], tints=tints, outline=outline)
    builder.take(sites[fits], 12.0)

    steps = (np.mgrid[:4, :4].reshape(2, -1).T + 0.5) * TOWER_GAP
    plots = builder.on_land((builder.terrain.corners[:, None] + steps).reshape(-1, 2))
    is_open = builder.survey.nearest(plots)[0] < 149
    plots = plots[builder.is_free(plots, 40.0) & (is_open | (random.random(len(plots)) < 0.3))]
    kinds = np.clip((waves(plots, 400, 8) * 2 + random.random(len(plots))).astype(int), 0, len(TOWER_STOREYS) - 1)
    _raise_towers(builder, plots, np.take(TOWER_STOREYS, kinds) + random.integers(-1, 3, len(plots)))
    builder.take(plots[builder.survey.nearest(plots)[0] < 60], 16.0)


def _raise_towers(builder: SceneryBuilder, plots: Floats, storeys: NDArray[np.int64]) -> None:
    """Their shader draws the windows, so each ends just under a band of them."""
    sizes, tints = builder.random.uniform(0.8, 1.2, len(plots)), builder.random.choice(palette.FACADES, len(plots))
    tops = (plots[:, 2] // TOWER_STOREY + storeys + 0.44) * TOWER_STOREY
    block = box(TOWER_SIDE, TOWER_SIDE, 1, TINTED)
    for layer, part in ((Layer.TOWERS, block[2:]), (Layer.LAND, block[:2].painted(palette.SLATE))):
        towers = part.copies(plots - (0, 0, 4), 0.0, sizes, tints)
        heights = towers.corners[..., 2].reshape(len(plots), 3 * len(part))
        heights[:] = np.where(part.corners[..., 2].ravel(), tops[:, None], heights)
        builder.add(layer, towers)
