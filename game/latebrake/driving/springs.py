"""Four springs, worked out from the plane of the ground under the car. They give each wheel's load."""

from dataclasses import field

from latebrake.driving.motion import GRAVITY, TICK, Motion
from latebrake.state import FIXED, Stateful, record
from latebrake.track.ground import Plane

RIDE_HEIGHT = 0.55  # m from the ground up to the body's origin, at rest
STIFFNESS = 32.0  # N/m for each kg of the car, at each wheel: 1.8 Hz
DAMPING = 3.0  # N for each m/s and kg: half of critical
TRAVEL = 0.17  # m that a wheel can rise before its bump stop, which keeps the floor off the road
DROOP = GRAVITY / (4 * STIFFNESS)  # m that it can drop
STOP_RECOVERY = 6.0  # 1/s at which a bump stop gives back an overshoot; any quicker, and a landing would bounce
TUMBLING = 0.36  # the squared sine of a tilt from which the body, and not a wheel, may meet the ground
BURIED = 1.0  # m of squash beyond which the ground is overhead, and not underfoot

Four = tuple[float, float, float, float]  # front left, front right, rear left, rear right


@record
class Springs(Stateful):
    """`update` sets the loads from `plane`, which whoever knows the ground keeps up to date."""

    mass: float = field(metadata=FIXED)
    front: float = field(metadata=FIXED)  # m from the centre of mass to the front axle
    rear: float = field(metadata=FIXED)
    half_track: float = field(metadata=FIXED)
    plane: Plane | None = None  # None where there is no ground
    squash: float = 0.0  # m that the body is below its height at rest
    pitch: float = 0.0  # the sines of its tilts against the ground: nose up, and left side up
    roll: float = 0.0
    loads: Four = (0.0, 0.0, 0.0, 0.0)  # N
    is_tumbling: bool = False
    _preloads: tuple[float, float] = field(init=False, metadata=FIXED)  # m/s² at a front wheel and a rear one
    _longest: float = field(init=False, metadata=FIXED)

    def __post_init__(self) -> None:
        weight = 0.5 * GRAVITY / (self.front + self.rear)  # shared out so that any car sits level
        self._preloads, self._longest = (weight * self.rear, weight * self.front), max(self.front, self.rear)

    def update(self, motion: Motion) -> None:
        """Sets `motion.wheels_down` too."""
        if self.plane is None:
            self.loads, self.is_tumbling, self.squash, motion.wheels_down = (0.0, 0.0, 0.0, 0.0), True, -DROOP, 0
            return
        ground, east, north, up = self.plane
        height, rising = motion.z - ground, motion.vz
        pitch, roll = motion.nose_z, motion.left_z
        if up != 1.0:
            height *= up
            rising = rising * up + motion.vx * east + motion.vy * north
            pitch = pitch * up + motion.nose_x * east + motion.nose_y * north
            roll = roll * up + motion.left_x * east + motion.left_y * north
        tilt = pitch * pitch + roll * roll
        self.squash = squash = RIDE_HEIGHT * (1.0 - 0.5 * tilt) - height
        self.pitch = pitch
        self.roll = roll
        mass = self.mass
        heave = STIFFNESS * squash - DAMPING * rising
        dive = STIFFNESS * pitch + DAMPING * motion.pitch_rate
        lean = (STIFFNESS * roll + DAMPING * motion.roll_rate) * self.half_track * mass
        front_preload, rear_preload = self._preloads
        ahead = (front_preload + heave - self.front * dive) * mass
        behind = (rear_preload + heave + self.rear * dive) * mass
        self.loads = ahead - lean, ahead + lean, behind - lean, behind + lean
        reach = abs(pitch) * self._longest + abs(roll) * self.half_track
        is_upright = motion.nose_x * motion.left_y > motion.nose_y * motion.left_x
        if (  # as nearly always: each wheel is clear of its stops, and carries something
            is_upright and reach - DROOP < squash < TRAVEL - reach + rising * TICK and ahead > abs(lean) < behind
        ):
            self.is_tumbling = False
            motion.wheels_down = 4
        else:
            self.is_tumbling = tilt > TUMBLING or not is_upright
            self._limit(motion, -rising, is_upright and squash < BURIED)

    def _limit(self, motion: Motion, sinking: float, can_touch: bool) -> None:
        """A wheel in the air carries nothing. One at its stop takes the rest of the blow, and gives none of it back."""
        loads = []
        for load, lift, (ahead, left) in zip(self.loads, self.lifts(), self.places(), strict=True):
            closing = sinking - ahead * motion.pitch_rate - left * motion.roll_rate
            allowed = (TRAVEL - lift) * (1.0 / TICK if lift < TRAVEL else STOP_RECOVERY)
            to_stop = 0.25 * self.mass * (closing - allowed) / TICK
            loads.append(max(load if lift > -DROOP else 0.0, to_stop, 0.0) if can_touch else 0.0)
        self.loads = loads[0], loads[1], loads[2], loads[3]
        motion.wheels_down = 4 - loads.count(0.0)

    def places(self) -> tuple[tuple[float, float], ...]:
        """Each wheel's, ahead and to the left of the centre of mass."""
        front, rear, side = self.front, -self.rear, self.half_track
        return (front, side), (front, -side), (rear, side), (rear, -side)

    def lifts(self) -> list[float]:
        """How far the ground would push each wheel up from where it rests; under −DROOP, it hangs in the air."""
        return [self.squash - ahead * self.pitch - left * self.roll for ahead, left in self.places()]
