"""Getting back into the race: turning round where there is little room, and giving way to traffic."""

import math
from dataclasses import field

from latebrake.arithmetic import clamp
from latebrake.driving.controls import Controls
from latebrake.driving.specs import LENGTH, WIDTH
from latebrake.race.car import Car
from latebrake.rival.pack import Pack
from latebrake.state import FIXED, Stateful, record

ASKEW, LINED_UP = math.radians(65), math.radians(35)  # from the way to go: a turn begins, and ends
SHUNT_SPEED = 5.0  # m/s
CLEAR_S = 2.5  # that a car coming from behind must be away, for a driver to move across its road
PATIENCE_S = 5.0  # of giving way, which is less than would bring a recovery
LOOK_BACK_M = 150.0
BESIDE_THE_ROAD = 1.2  # m astray
UP_TO_SPEED, FAST = 0.6, 30.0  # the share of the speed there, or of so many m/s, from which a car is racing again
WALL_GAP = 1.2  # m
BLOCKED_S = 0.8  # of pushing and not moving


@record
class Rejoin(Stateful):
    _car: Car = field(metadata=FIXED)
    _pack: Pack = field(metadata=FIXED)
    gear: int = 0  # while turning round: +1 forwards, −1 backwards
    is_slow: bool = False  # since a spin or a recovery
    _turn: int = 0  # +1 is to the left
    _waited_s: float = 0.0
    _blocked_s: float = 0.0

    def give_way(self, offset: float, astray: float, racing_speed: float) -> float:
        """Where to aim instead of `offset`. While traffic is coming, a driver stays beside the road, or on its side."""
        me = self._car.where
        self.is_slow &= me.pace < UP_TO_SPEED * min(racing_speed, FAST)
        if not ((astray > BESIDE_THE_ROAD or self.is_slow) and self._is_traffic_coming()):
            return offset
        return me.offset - math.copysign(max(astray - BESIDE_THE_ROAD, 0.0), me.offset - offset)

    def _is_traffic_coming(self) -> bool:
        me = self._car.where
        for other in reversed(self._pack.around(self._car)):
            behind = me.road.gap(other.where.distance, me.distance)
            if not -LENGTH < behind < LOOK_BACK_M:
                break
            closing = other.where.pace - me.pace
            if closing > 2.0 and behind < LENGTH + CLEAR_S * closing:
                return True
        return False

    def turn_round(self, heading: float, dt: float) -> Controls | None:
        """Stop, let traffic by, and shunt to and fro until the nose points along `heading`. None once it does."""
        motion = self._car.motion
        askew = math.remainder(heading - motion.heading, math.tau)
        if abs(askew) < (LINED_UP if self.gear else ASKEW):
            self.gear = 0
            return None
        if not self.gear:
            self.gear, self._turn, self._waited_s, self._blocked_s = 1, 0, 0.0, 0.0
            self.is_slow = True
        if not self._turn:
            if motion.speed > SHUNT_SPEED:
                return self._stop()
            if self._waited_s < PATIENCE_S and self._is_traffic_coming():
                self._waited_s += dt  # a car that stands still can be steered round
                return self._stop()
            self._turn = 1 if askew > 0.0 else -1
            if abs(askew) > 2.5:  # either way will do, so swing the nose across the wider side
                self._turn = 1 if self._car.where.offset > 0.0 else -1
        speed = self.gear * motion.forward_speed
        self._blocked_s = self._blocked_s + dt if abs(speed) < 0.4 else 0.0
        if self._blocked_s > BLOCKED_S or self._room(self.gear) < 0.0 <= self._room(-self.gear):
            self.gear, self._blocked_s = -self.gear, 0.0
            speed = -speed
        if speed < -0.5:
            return self._stop()
        pedal = clamp(0.3 * (SHUNT_SPEED - speed), 0.0, 0.8)
        return Controls(-self._turn, pedal) if self.gear > 0 else Controls(self._turn, 0.0, pedal)

    def _stop(self) -> Controls:
        """The handbrake keeps the brake from selecting reverse."""
        car = self._car
        if car.handling.reverse.engaged and car.motion.speed > 0.5:
            return Controls(throttle=1.0)
        return Controls(brake=1.0, handbrake=car.motion.speed < 2.0)

    def _room(self, way: int) -> float:
        """Metres from the nose, or the tail, to a barrier, once the car has stopped."""
        motion, where = self._car.motion, self._car.where
        road, reach = where.road, way * (LENGTH / 2.0 + max(way * motion.forward_speed, 0.0) * 0.25)
        station, _, offset = road.locate(
            motion.x + reach * motion.nose_x, motion.y + reach * motion.nose_y, where.station
        )
        return (
            float(min(road.left_barrier[station] - offset, offset - road.right_barrier[station]))
            - WIDTH / 2.0
            - WALL_GAP
        )
