"""What a driver feels through the pad."""

from collections.abc import Callable, Sequence

from latebrake.driving.damage import DAMAGING_HIT
from latebrake.race.view import CarView

HIT_S, SHIFT_S = 0.18, 0.07
SHIFT = 0.3
RENEW_S = 0.1  # a lasting rumble is sent this often, each for twice as long, so that it stops if the game does
SLIDES_FROM = 0.25  # of a wheel's scrub: past the tyre's peak
LOCKED = 0.5  # the share of its speed that a wheel has lost
KERB_SPEED = 20.0  # m/s, from where a kerb is at its roughest


def road_feel(car: CarView) -> float:
    """From 0 to 1: the strongest of a locked wheel, a kerb, a sliding tyre and rough ground."""
    if not car.on_ground:
        return 0.0
    feel = 0.4 * min(car.speed / KERB_SPEED, 1.0) * car.on_kerb
    for wheel, (scrub, spin) in enumerate(zip(car.wheel_scrubs, car.wheel_spins, strict=True)):
        if car.is_off_road(wheel):
            feel = max(feel, 0.18 * scrub)
        elif scrub > SLIDES_FROM:
            is_locked = (spin if car.forward_speed > 0 else -spin) < -LOCKED
            feel = max(feel, (0.55 if is_locked else 0.3) * scrub)
    return feel


class Rumble:
    """`shake` takes a strength and its seconds, and replaces the last. So a jolt is left to run its time."""

    def __init__(self, shake: Callable[[float, float], None]) -> None:
        self._shake = shake
        self._gear: int | None = None
        self._lasting = self._wait_s = self._hit_s = 0.0

    def update(self, car: CarView, hits: Sequence[float], dt: float) -> None:
        """`hits` are the speeds of this frame's impacts."""
        has_shifted, self._gear = self._gear not in (None, car.gear), car.gear
        self._wait_s -= dt
        self._hit_s -= dt
        if hits:
            self._wait_s = self._hit_s = HIT_S
            self._shake(min(0.25 + 0.75 * max(hits) / DAMAGING_HIT, 1.0), HIT_S)
        elif has_shifted and self._hit_s <= 0:
            self._wait_s = SHIFT_S
            self._shake(min(SHIFT + road_feel(car), 1.0), SHIFT_S)
        elif self._wait_s <= 0 and ((feel := road_feel(car)) or self._lasting):
            self._wait_s, self._lasting = RENEW_S, feel
            self._shake(feel, 2 * RENEW_S)
