"""The steelwork that shows a bridge from afar: a bowstring arch along each side, and piers in a lake."""

import itertools

import numpy as np
from numpy.typing import NDArray

from latebrake.scene import palette
from latebrake.scene.render.mesh import beam, box, join
from latebrake.scene.scenery.builder import SceneryBuilder
from latebrake.scene.scenery.layers import Layer
from latebrake.track.geometry import Floats

SHORTEST, LONGEST = 8, 30  # stations in a span
HANGER_STATIONS = 2
RISE = 0.17  # of the span


def draw_arches(
    builder: SceneryBuilder, brink: Floats, is_bridge: NDArray[np.bool_], over_lake: NDArray[np.bool_]
) -> None:
    """`brink` is one edge of the deck, by station."""
    order = np.roll(np.arange(len(brink)), -int(is_bridge.argmin()))
    changes = np.flatnonzero(np.diff(is_bridge[order], append=False)) + 1
    parts = []
    for bridge in np.split(order, changes)[1::2]:
        if len(bridge) < SHORTEST:
            continue
        for span in np.array_split(bridge, len(bridge) // LONGEST + 1):
            feet = brink[
                np.linspace(span[0], span[0] + len(span), len(span) // HANGER_STATIONS + 1).astype(int) % len(brink)
            ]
            tops, along = feet.copy(), np.linspace(0, 1, len(feet))
            tops[:, 2] += 4 * along * (1 - along) * RISE * np.linalg.norm(feet[-1] - feet[0])
            parts += [beam(*ends, 0.7, builder.landscape.barrier) for ends in itertools.pairwise(tops)]
            parts += [beam(*ends, 0.16, palette.WHITE) for ends in zip(feet[1:-1], tops[1:-1], strict=True)]
            if over_lake[span[0]]:
                x, y, bed = builder.on_land(feet[:1])[0].tolist()
                parts.append(box(2.2, 2.2, max(feet[0, 2] - bed, 0.0) + 0.9, palette.CONCRETE).moved(x, y, bed - 1))
    builder.add(Layer.LANDMARKS, join(parts))
