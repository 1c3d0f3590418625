"""Confirmed dirt: a wheel's brief visit to the verge costs nothing."""

from latebrake.state import Stateful, record
from latebrake.track.ground import Material

DIRT_MOTOR = 0.78
DIRT_GRIP = 0.72
CONFIRM_S, CLEAR_S = 0.15, 0.2
LEAST_SAMPLES = 3  # two can be all of a visit that is shorter than CONFIRM_S
# m/s² for each m/s. Beside the road it is high: neither a cut nor a ride along the barrier may pay.
DRAG = dict.fromkeys(Material, 0.04) | {Material.GRASS: 0.35, Material.GRAVEL: 0.6}


@record
class DirtWatch(Stateful):
    on_dirt: bool = False
    is_valid: bool = True
    drag: float = 0.0  # of the ground, once dirt is confirmed
    doubt_s: float = 0.0

    def observe(self, material: Material | None, dt: float) -> None:
        """`material` is None where the ground could not be sampled."""
        self.is_valid = material is not None
        is_other = material is not None and material.is_paved == self.on_dirt
        self.doubt_s = self.doubt_s + dt if is_other else 0.0
        if is_other and self.doubt_s >= max(CLEAR_S if self.on_dirt else CONFIRM_S, LEAST_SAMPLES * dt) - 1e-9:
            self.on_dirt = not self.on_dirt
            self.doubt_s = 0.0
        self.drag = DRAG[material] if self.on_dirt and material is not None else 0.0
