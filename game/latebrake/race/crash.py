"""What a hit does besides the damage. Bullet's box is rigid and flat; a real car digs in, rears, slews and crumples."""

import math

from latebrake.arithmetic import clamp
from latebrake.driving.damage import DAMAGING_HIT
from latebrake.driving.dents import dented
from latebrake.race.car import Car
from latebrake.race.chassis import Chassis
from latebrake.track.ground import LEVEL

WORST_HIT = 40.0  # m/s, from which a crash throws the car no further
SLEW, MOST_SLEW = 5.0, 8.0  # rad/s of yaw that it is left with, at least and at most
REARING = 0.8  # rad/s at which the side away from the blow rises
HOP = 1.7  # m/s
TURNING = 0.5  # rad/s of yaw from which the blow itself has chosen the way round
LOW = 0.4  # m above its ride height, within which a car has not left the road


def take_blow(car: Car, body: Chassis, hit: float) -> None:
    """Call it in the tick of any hit. Each throw is only brought to its figure, so blows never add up."""
    motion, damage, springs = car.motion, car.handling.damage, car.springs
    _, east, north, up = springs.plane or LEVEL
    rising = max(motion.vx * east + motion.vy * north + motion.vz * up, 0.0)
    ahead = damage.hit_x * motion.nose_x + damage.hit_y * motion.nose_y
    left = damage.hit_x * motion.left_x + damage.hit_y * motion.left_y
    if hit >= DAMAGING_HIT:
        damage.dents = dented(damage.dents, ahead, left)
    elif not (damage.dents and rising > HOP and springs.squash > -LOW):
        return  # unless a wall has caught a car that was still tilted from a crash, and would fling it
    severity = clamp((hit - DAMAGING_HIT) / (WORST_HIT - DAMAGING_HIT), 0.0, 1.0)
    force = math.sqrt(severity) if motion.wheels_down >= 3 else 0.0  # in the air it has nothing to dig into
    thrown = force if car.handling.body.crash_inertia == 1.0 else 0.0  # Pro's body is light to roll, and would go over
    way = math.copysign(1.0, motion.yaw_rate if abs(motion.yaw_rate) > TURNING else left)
    body.knock(
        lift=_change(HOP * thrown, rising, HOP),
        roll=_change(REARING * thrown * left / hit, motion.roll_rate, REARING),
        pitch=_change(REARING * thrown * ahead / hit, motion.pitch_rate, REARING),
        yaw=_change(SLEW * force * way, motion.yaw_rate, MOST_SLEW),
    )


def _change(wanted: float, rate: float, most: float) -> float:
    """What brings a rate up to the wanted one, or down to the most."""
    return clamp(rate if rate * wanted >= wanted * wanted else wanted, -most, most) - rate
