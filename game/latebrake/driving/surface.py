"""Confirmed dirt: a wheel's brief visit to the verge costs nothing."""

DIRT_MOTOR = 0.78
DIRT_GRIP = 0.72
CONFIRM_S, CLEAR_S = 0.15, 0.2


class Surface:
    __slots__ = ("_doubt_s", "is_valid", "on_dirt")

    def __init__(self) -> None:
        self.on_dirt = False
        self.is_valid = True
        self._doubt_s = 0.0

    def observe(self, paved: bool | None, dt: float) -> None:
        """`paved` is None where the ground could not be sampled."""
        self.is_valid = paved is not None
        self._doubt_s = self._doubt_s + dt if paved == self.on_dirt else 0.0
        if self._doubt_s >= (CLEAR_S if self.on_dirt else CONFIRM_S) - 1e-9:
            self.on_dirt = not self.on_dirt
            self._doubt_s = 0.0
