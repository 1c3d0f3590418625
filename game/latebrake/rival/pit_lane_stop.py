"""A stop in a pit lane: into single file, along the lane, into the box, and out into a gap."""

import math
from dataclasses import field

from latebrake.arithmetic import clamp
from latebrake.driving.controls import Controls
from latebrake.driving.specs import LENGTH
from latebrake.race.car import Car
from latebrake.race.pit import ROAD
from latebrake.rival.pit_stop import BRAKING, Aim, PitStop
from latebrake.state import FIXED, record
from latebrake.track.pit_lane import BOX_SIZE, BOXES, FAST_LANE, SPEED_LIMIT, WALL_BACK, PitLane

APPROACH_M = 200.0  # before the lane, where it decides
QUEUE_M = 100.0  # before the lane, from where a car that stands may be waiting for it
LAST_CHANCE_M = 25.0  # along the lane, by where a car must have left the road
REJOIN_M = 25.0  # after the lane, for which it keeps to its side
IN_THE_WAY, ELBOW_ROOM = 2.2, 2.8  # m sideways
CUSHION, TURNING_ROOM = LENGTH + 1.8, LENGTH + 5.5  # m from middle to middle: behind a moving car, and a parked one
HEADWAY_S, FAST_HEADWAY_S = 0.2, 0.7  # and for the speed that is over the limit
SIGHT_M = 90.0
CRAWLING = 1.0  # m/s
PARKED = BOXES - FAST_LANE - 0.6  # m from the fast lane to where it stops: well inside the box
DEEP_ENOUGH = PARKED - 0.6
TURN_IN_M, TURN_OUT_M = 11.0, 7.0
TURN_IN_BRAKING = 2.4  # m/s², so that the turn is slow enough to make
TURN_OUT_SPEED, PASSING_SPEED = 3.0, 7.0  # m/s; any faster out of the box, and it slides into the car ahead
PEDAL_LAG_S = 0.15
PATIENCE_S = 30.0  # of waiting in one visit
BLOCKED_S = 1.5  # behind a car that waits for nobody, before going round it
STALLED_S, BACKING_S = 1.2, 1.8

Neighbour = tuple[float, Car]  # how far ahead a car is, and the car


def _ease(share: float) -> float:
    return 0.5 - 0.5 * math.cos(math.pi * clamp(share, 0.0, 1.0))


@record
class PitLaneStop(PitStop):
    """A *shift* is metres from the pit line towards the boxes."""

    lane: PitLane = field(kw_only=True, metadata=FIXED)
    _box: float = field(init=False, metadata=FIXED)  # metres driven to it
    _approach: float = field(init=False, metadata=FIXED)  # m before the lane, and
    _end: float = field(init=False, metadata=FIXED)  # along it, between which it thinks of the pits
    _is_calling: bool = False  # at its box, still to come
    _left_box_at: float = -math.inf  # along the lane; infinite while it waits there for a gap
    _passing: int = -1  # the car that it is going round
    _waited_s: float = 0.0
    _blocked_s: float = 0.0
    _stalled_s: float = 0.0  # negative while backing up

    def __post_init__(self) -> None:
        lane = self.lane
        self._box = lane.driven(lane.stops[self._car.index])
        self._approach = min(APPROACH_M, (lane.road.length - lane.length) / 2.0 - 5.0)
        self._end = lane.length + min(REJOIN_M, self._approach)

    def drop(self) -> None:
        PitStop.drop(self)
        self._is_calling, self._left_box_at, self._passing = False, -math.inf, -1
        self._waited_s = self._blocked_s = self._stalled_s = 0.0

    def plan(self, racing: Aim, dt: float) -> Aim | Controls:
        car, lane = self._car, self.lane
        along = lane.along(car.where.distance)
        if not -self._approach < along < self._end:
            if self._has_decided or self.is_pitting:
                self.drop()
            return racing
        is_off_road = car.pit.zone is not ROAD
        if along < -0.25 * self._approach and not self._has_decided:
            self._decide()
            self._is_calling = self.is_pitting
        elif not self.is_pitting and is_off_road and LAST_CHANCE_M < along < lane.limit_ends:
            # Pushed in, or taken over here.
            self._has_decided = False
            self._decide()
            self.is_pitting, self._is_calling = True, self.is_pitting and not car.pit.is_served
        elif self.is_pitting and not is_off_road and LAST_CHANCE_M < along < lane.limit_ends:
            self.is_pitting = abs(self._shift(car)) < ELBOW_ROOM and along < lane.limit_begins  # or it was shut out
        if not self.is_pitting or car.missed_gate:
            self.is_waiting = False
            return racing
        is_inside = is_off_road and LAST_CHANCE_M + 5.0 < along < lane.limit_ends
        plan = self._inside(lane.driven(along), dt) if is_inside else self._slip(along, dt)
        if along < -QUEUE_M and self.is_waiting:  # that is an accident, and no queue: racecraft finds a way round
            self.is_waiting, self.is_pitting, self._blocked_s = False, True, 0.0
            return racing
        self._waited_s += dt * self.is_waiting
        self.is_waiting &= self._waited_s < PATIENCE_S
        return plan

    def _shift(self, car: Car) -> float:
        return self.lane.side * (car.where.offset - car.where.interpolate(self._lanes.pit.offsets))

    def _neighbours(self) -> list[Neighbour]:
        me, motion = self._car.where, self._car.motion
        east, north = me.direction()
        stretch, found = self._lanes.pit.steps[me.station] / me.road.spacing, []
        for other in self._others:
            gap = me.road.gap(me.distance, other.where.distance) * stretch
            if abs(gap) < 15.0:  # whereabouts are a few ticks old, which is metres at speed; motions are not
                gap = (other.motion.x - motion.x) * east + (other.motion.y - motion.y) * north
            if abs(gap) < SIGHT_M and not other.is_out:
                found.append((gap, other))
        return found

    def _behind(self, gap: float, other: Car, cushion: float = CUSHION) -> float:
        """The speed at which to follow a car."""
        pace, speed = max(other.where.pace, 0.0), self._car.motion.speed
        spare = gap - cushion - HEADWAY_S * speed - FAST_HEADWAY_S * max(speed - SPEED_LIMIT, 0.0)
        if spare < 0.0:
            return max(pace + 0.8 * spare, 0.0)
        return min(math.sqrt(pace * pace + 2.0 * BRAKING * self._lanes.braking * spare), pace + 1.5 * spare)

    def _slip(self, along: float, dt: float) -> Aim | Controls:
        """On the way in it passes nobody, so that a pack falls into file. Either way it leaves room for the others."""
        lane, me, shift = self.lane, self._car.where, self._shift(self._car)
        limit, least, most = math.inf, -math.inf, math.inf
        is_entering = along <= lane.limit_begins
        for gap, other in self._neighbours():
            across, closing = self._shift(other) - shift, other.where.pace - me.pace
            is_in_way = min(abs(across), abs(across + shift)) < IN_THE_WAY
            is_filing = is_entering and along + gap < 15.0 and other.where.pace > 5.0
            if gap > 0.0 and (is_in_way or is_filing):
                limit = min(limit, self._behind(gap, other))
            if abs(across) > 1.2 and -CUSHION - max(closing, 0.0) < gap < CUSHION and not other.pit.is_walled_in:
                if lane.side * across < 0.0:
                    least = max(least, other.where.offset + ELBOW_ROOM)
                else:
                    most = min(most, other.where.offset - ELBOW_ROOM)
        # The slip road is its own: nobody leans it on to the wall's end, or far on to the grass.
        line = me.interpolate(self._lanes.pit.offsets)
        if LAST_CHANCE_M < along < lane.length - LAST_CHANCE_M:
            least, most = -math.inf, math.inf
        elif lane.side > 0:
            least = min(least, line + 2.0)
        else:
            most = max(most, line - 2.0)
        self.is_waiting = limit < CRAWLING
        if not self.is_waiting:
            self._blocked_s = 0.0
            return Aim(self._lanes.pit, least, most, limit)
        if self._car.pit.zone is ROAD or not is_entering:
            self._blocked_s += dt
            self.is_pitting = self._blocked_s < 4.0 * BLOCKED_S  # racecraft finds a way round
        return self._stand()

    def _inside(self, along: float, dt: float) -> Controls:
        """From here on, `along` is metres as driven."""
        car = self._car
        to_box = self._box - along
        neighbours = [(gap, other) for gap, other in self._neighbours() if other.pit.zone is not ROAD]
        if self._is_calling and car.pit.is_served:
            self._is_calling, self._left_box_at = False, math.inf
        if self._is_calling and (to_box < -BOX_SIZE[0] / 2.0 or self._is_box_taken(to_box, neighbours)):
            self._is_calling = False
        if self._left_box_at == math.inf and self._has_gap(neighbours):
            self._left_box_at = along
        self.is_waiting = self._left_box_at == math.inf or (self._is_calling and car.pit.stood_s > 0.0)
        if self._left_box_at == math.inf or (self._is_calling and self._has_arrived(to_box)):
            if car.motion.speed < 0.1 and not self.is_waiting:
                self._is_calling = False  # it has stopped beside the box
            return self._stand()
        limit = min(self._own_speed(along, to_box), self._traffic_speed(along, neighbours, dt))
        self.is_waiting = limit < CRAWLING
        if self._stalled_s >= 0.0 and self._is_boxed_in(along, neighbours):
            self._stalled_s = -BACKING_S
        return self._drive(along, limit, dt)

    def _is_boxed_in(self, along: float, neighbours: list[Neighbour]) -> bool:
        """Whether it will not get round the car in the next box."""
        shift = self._shift(self._car)
        return along - self._left_box_at < TURN_OUT_M and any(
            0.0 < gap < LENGTH + 0.8 and other.pit.stood_s and self._shift(other) - shift < 0.4
            for gap, other in neighbours
        )

    def _has_arrived(self, to_box: float) -> bool:
        """Short of the box's depth, it creeps on a little."""
        return to_box < 0.4 and (self._shift(self._car) > DEEP_ENOUGH or to_box < -2.5)

    def _is_box_taken(self, to_box: float, neighbours: list[Neighbour]) -> bool:
        box = self.lane.boxes[self._car.index]
        return TURN_IN_M < to_box < 2.0 * TURN_IN_M and any(
            other.motion.speed < 0.1 and box.contains(other.motion.x, other.motion.y) for _, other in neighbours
        )

    def _has_gap(self, neighbours: list[Neighbour]) -> bool:
        """Whether whatever is coming along the fast lane could slow down for it."""
        for gap, other in neighbours:
            speed = other.motion.speed
            room = CUSHION + 0.5 * speed + speed * speed / (2.0 * BRAKING * self._lanes.braking)
            if -room < gap < LENGTH and (self._shift(other) < IN_THE_WAY or speed > CRAWLING) and speed > 0.1:
                return False
        return True

    def _way(self, along: float) -> float:
        """The shift that it means to have there."""
        if self._passing >= 0:
            other = next(other for other in self._others if other.index == self._passing)
            there = self._shift(other)
            beside = there + ELBOW_ROOM if there < WALL_BACK + 1.0 + ELBOW_ROOM - FAST_LANE else there - ELBOW_ROOM
            return beside if along < self.lane.driven(self.lane.along(other.where.distance)) + LENGTH + 1.0 else 0.0
        if self._is_calling:
            return PARKED * _ease(1.0 - (self._box - 1.5 - along) / TURN_IN_M)
        return PARKED * (1.0 - _ease(0.35 + (along - self._left_box_at) / TURN_OUT_M))

    def _own_speed(self, along: float, to_box: float) -> float:
        if self._is_calling:
            turning = min(to_box, TURN_IN_M + 3.0)
            square = TURN_IN_BRAKING * turning + BRAKING * self._lanes.braking * (to_box - turning)
            return clamp(math.sqrt(2.0 * max(square, 0.0)), 1.3, SPEED_LIMIT)
        out = along - self._left_box_at - LENGTH
        return clamp(TURN_OUT_SPEED + 1.6 * out, TURN_OUT_SPEED, SPEED_LIMIT)

    def _traffic_speed(self, along: float, neighbours: list[Neighbour], dt: float) -> float:
        limit, blocker = math.inf, None
        if self._passing >= 0:
            limit = PASSING_SPEED
            if not any(other.index == self._passing and gap > -CUSHION for gap, other in neighbours):
                self._passing = -1
        beyond = self._box + LENGTH + 0.5 - along if self._is_calling else math.inf
        for gap, other in neighbours:
            if not 0.0 < gap < beyond or other.index == self._passing:
                continue
            shift, speed = self._shift(other), other.motion.speed
            is_pulling_out = other.pit.is_served and speed > 0.1 and gap > LENGTH
            askew = abs(math.sin(other.motion.heading - self._lanes.pit.headings[other.where.station]))
            reach = IN_THE_WAY - 0.2 + askew * LENGTH / 2.0
            if is_pulling_out or (not other.pit.stood_s and abs(shift - self._way(along + gap)) < reach):
                is_parked = speed < 0.1 and not self._is_queueing(gap, neighbours)
                if (behind := self._behind(gap, other, TURNING_ROOM if is_parked else CUSHION)) < limit:
                    limit, blocker = behind, other if is_parked else None
        self._blocked_s = self._blocked_s + dt if blocker and limit < CRAWLING else 0.0
        if blocker and self._blocked_s > BLOCKED_S:
            self._passing = blocker.index
        return limit

    def _is_queueing(self, gap: float, neighbours: list[Neighbour]) -> bool:
        """Whether the car that far ahead has another in its way."""
        return any(
            0.5 < further - gap < TURNING_ROOM + 2.0 and (self._shift(other) < IN_THE_WAY or other.motion.speed > 0.1)
            for further, other in neighbours
        )

    def _drive(self, along: float, wanted: float, dt: float) -> Controls:
        """Steer for a point a little way along its way. Stalled against something, back off it."""
        car, lane = self._car, self.lane
        motion, handling = car.motion, car.handling
        ahead = along + 2.6 + 0.22 * motion.speed + 0.012 * motion.speed**2
        x, y = lane.beside_path(ahead, self._way(ahead))
        off_course = math.remainder(math.atan2(y - motion.y, x - motion.x) - motion.course(), math.tau)
        is_stalled = wanted > CRAWLING and motion.speed < 0.4
        self._stalled_s = self._stalled_s + dt if is_stalled or self._stalled_s < 0.0 else 0.0
        if self._stalled_s > STALLED_S:
            self._stalled_s = -BACKING_S
        if self._stalled_s < 0.0:
            steer = clamp(3.0 * off_course, -1.0, 1.0) if motion.forward_speed < 0.0 else 0.0
            return Controls(steer, brake=float(motion.forward_speed > -2.5))
        if wanted < 0.3:
            return self._stand()
        if abs(off_course) > 0.9:
            wanted = min(wanted, 3.0)
        bend = 2.0 * math.sin(clamp(off_course, -1.5, 1.5)) / math.hypot(x - motion.x, y - motion.y)
        steer = handling.steer_for(motion, bend * max(motion.forward_speed, 2.0))
        throttle, brake = handling.pedals_for(motion, (wanted - motion.forward_speed) / PEDAL_LAG_S, 0.3)
        return Controls(steer, throttle, brake * (motion.forward_speed > 0.6), shift=handling.wanted_shift(motion))
