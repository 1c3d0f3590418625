"""Which part of the ground the plan shows."""

import numpy as np

from latebrake.arithmetic import clamp
from latebrake.track.geometry import Floats
from latebrake.ui.editor.sketch import Place
from latebrake.ui.kit.box import Box

LEAST_SCALE, MOST_SCALE, BLANK_SCALE = 0.01, 12.0, 1.2  # units to a metre
REACH = 60_000.0  # m from the origin that can be looked at
MARGIN = 44  # units round a circuit that is fitted
LEAST_SPAN = 120.0  # m


class Viewport:
    """North is up. `middle` is the place on the ground that is in the middle of `room`."""

    def __init__(self) -> None:
        self.room = Box(0, 0, 1, 1)
        self.middle: Place = (0.0, 0.0)
        self.scale = BLANK_SCALE

    def to_screen(self, places: Floats | Place) -> Floats:
        from_middle = np.asarray(places)[..., :2] - self.middle
        shown: Floats = from_middle * (self.scale, -self.scale) + (self.room.x, self.room.y)
        return shown

    def to_ground(self, x: float, y: float) -> Place:
        return self.middle[0] + (x - self.room.x) / self.scale, self.middle[1] - (y - self.room.y) / self.scale

    def hold(self, place: Place, x: float, y: float) -> None:
        """Move the plan so that this place is shown at x, y."""
        east, north = place[0] - (x - self.room.x) / self.scale, place[1] + (y - self.room.y) / self.scale
        self.middle = clamp(east, -REACH, REACH), clamp(north, -REACH, REACH)

    def zoom(self, factor: float, x: float, y: float) -> None:
        place = self.to_ground(x, y)
        self.scale = clamp(self.scale * factor, LEAST_SCALE, MOST_SCALE)
        self.hold(place, x, y)

    def fit(self, places: Floats) -> None:
        if not len(places):
            self.middle, self.scale = (0.0, 0.0), BLANK_SCALE
            return
        low, high, inside = places.min(axis=0), places.max(axis=0), self.room.inset(1.5 * MARGIN, MARGIN)
        width, height = np.maximum(high - low, LEAST_SPAN).tolist()
        self.scale = clamp(min(inside.width / width, inside.height / height), LEAST_SCALE, MOST_SCALE)
        east, north = ((low + high) / 2).tolist()
        self.middle = east, north

    def reveal(self, place: Place) -> None:
        """Move no further than it takes."""
        x, y = self.to_screen(place).tolist()
        inside = self.room.inset(MARGIN / 2)
        self.hold(place, clamp(x, inside.left, inside.right), clamp(y, inside.top, inside.bottom))
