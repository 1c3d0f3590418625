"""A city: buildings along the streets, and towers behind them."""

import numpy as np
from numpy.typing import NDArray

from latebrake.scene import palette
from latebrake.scene.land.survey import SQUARE
from latebrake.scene.land.terrain import waves
from latebrake.scene.render.mesh import box
from latebrake.scene.render.shading import TOWER_STOREY
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.buildings import DEPTH, FRONT, STOREY, street_building
from latebrake.scene.scenery.layers import Layer
from latebrake.scene.scenery.props import TINTED
from latebrake.track.geometry import Floats

SET_BACK = 12.0  # m from a barrier to the middle of a building
STOREYS = (3, 4, 6, 8)
TOWER_STOREYS = (5, 8, 13)
TOWER_SIDE, TOWER_GAP = 24.0, SQUARE / 4  # m


def build_city(builder: SceneryBuilder, sites: Floats, headings: Floats) -> None:
    """`sites` line the streets, each with the road to the left of its heading."""
    random, sites = builder.random, builder.on_land(sites)
    corners = box(FRONT, DEPTH + 3, 0, 0)[:2].copies(sites, headings).corners.reshape(-1, 3).astype(float)
    fits = builder.is_free(sites, SET_BACK - 3) & builder.is_free(corners, 1.2).reshape(len(sites), 6).all(axis=1)
    kinds = random.integers(len(STOREYS), size=len(sites))
    for kind, storeys in enumerate(STOREYS):
        chosen = fits & (kinds == kind)
        model, plain = (street_building(storeys, kind, is_fine) for is_fine in (builder.is_fine, False))
        outline = box(FRONT, DEPTH, STOREY * storeys, 0)
        tints = random.choice(palette.FACADES, chosen.sum())
        builder.scatter(
            Layer.LANDMARKS, model, sites[chosen], headings[chosen], tints=tints, outline=outline, plain=plain
        )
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
