"""What a driver's hands and feet must do for a Pro car to go where it is wanted."""

import math

from latebrake.arithmetic import clamp
from latebrake.driving.motion import GRAVITY, Motion
from latebrake.driving.pro import EASED_DAMPING, ENGINE_BRAKING, ProCar
from latebrake.track.ground import ASPHALT

CAUGHT_FROM, CAUGHT_OVER = 0.56, 0.6  # of the peak slip at the rear: where a driver starts to catch a slide
FELT_FROM = 5.0  # m/s; any slower, and a slide feels smaller than it is
YAW_GAIN = 0.22  # rad of steering for each rad/s that a driver is short of


class ProHandling(ProCar):
    __slots__ = ()
    course_gain = 3.0

    def wanted_shift(self, motion: Motion) -> int:
        return 0 if self.assists.automatic or self.gear_lever else self.gearbox.wanted_shift(motion.forward_speed)

    def steer_for(self, motion: Motion, yaw_rate: float) -> float:
        """Point the front wheels the way that they are going, which catches a slide, then add the turn's slip."""
        car, spec, speed = self.design, self.spec, max(motion.forward_speed, 2.0)
        most = self.cornering if speed > 8.0 else spec.cornering(8.0, ASPHALT) * self.grip_factor
        yaw_rate = clamp(yaw_rate, -1.15 * most / speed, 1.15 * most / speed)
        going = math.atan((motion.side_speed + car.front_axle * yaw_rate) / speed)
        slip = spec.slip_for(0.9 * clamp(yaw_rate * speed / most, -1.0, 1.0)) + YAW_GAIN * (yaw_rate - motion.yaw_rate)
        # With the rear tyres past their best, the front ones must give up some grip, or the slide never ends.
        tail = self._tail(motion)
        most_slip = spec.peak_slip * clamp(1.0 - (abs(tail) - CAUGHT_FROM) / CAUGHT_OVER, -0.1, 1.0)
        slip = clamp(slip, -spec.peak_slip, most_slip) if tail < 0.0 else clamp(slip, -most_slip, spec.peak_slip)
        angle = going + slip
        if self.assists.steering and speed > self.front_left.crawl:  # allow for what the car adds
            angle = (angle + EASED_DAMPING * motion.yaw_rate) / (1.0 + EASED_DAMPING * self.full_turn / self.lock)
        return clamp(-angle / self.lock, -1.0, 1.0)

    def _tail(self, motion: Motion) -> float:
        return self.tail_slip(motion, max(motion.speed, FELT_FROM))

    def pedals_for(self, motion: Motion, acceleration: float, turning: float) -> tuple[float, float]:
        car, spec, speed = self.design, self.spec, motion.speed
        grip = min([wheel.grip for wheel in self.wheels])
        calm = clamp((1.25 - abs(self._tail(motion))) / 0.6, 0.0, 1.0) if speed > 6.0 else 1.0
        push = acceleration + self.drag / car.mass
        if push > 0.0:
            push = min(push, spec.traction(speed, turning, grip) * (calm if self.front_drive < 1.0 else 1.0))
            force = self.gearbox.force(spec.thrusts)
            return min(push * car.mass / (force * (1.0 + self.nitro_boost)), 1.0), 0.0
        slowing = min(-push, spec.stopping(speed, turning, grip) * calm) - ENGINE_BRAKING * self.gearbox.revs
        if slowing <= 0.0:
            return 0.01 * (calm < 1.0), 0.0  # a touch of throttle spares a loose tail the engine's braking
        return 0.0, min(slowing / (car.brakes * GRAVITY * self.brake_factor), 1.0)

    def turn_lag_s(self) -> float:
        return 0.2
