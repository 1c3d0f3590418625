"""The driver of every rival and of the autopilot. It has only the controls that a player has."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from latebrake.arithmetic import clamp
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.handling import Handling
from latebrake.driving.motion import Motion
from latebrake.race.car import Car
from latebrake.rival.lanes import Lane, Lanes
from latebrake.rival.pit_stop import Aim, PitStop
from latebrake.rival.pit_strategy import grip_pace
from latebrake.rival.skill import Skill
from latebrake.rival.stuck import StuckWatch
from latebrake.rival.traffic import Traffic
from latebrake.state import FIXED, Stateful
from latebrake.track.ground import Material
from latebrake.track.whereabouts import Whereabouts

CLOSING_GAIN = 1.7  # m/s back towards the lane for each metre off it
MAX_CLOSING = 3.6  # m/s
LAUNCH_S = 3.0  # for which the field fans out gently from the grid
ASTRAY_LIFT = 0.08  # of the pace, for each metre astray
BRAKES_FIRST = 4.0  # the cornering that is given up, for each share of speed too much
PEDAL_LAG_S = 0.13  # the time in which a speed error is to be gone
LAPSE_S, LAPSE_PACE = 3.0, 0.87
OFF_ROAD_PACE = 0.8
VICTORY_LAP_PACE = 0.96
STALLED_S = 1.1  # of getting nowhere before backing up
BACKING_S = 1.5
MAX_TRIES = 3  # at backing up; then the driver waits to be recovered
UNDER_WAY = 7.0  # m/s


@dataclass(slots=True)
class Driver(Stateful):
    _car: Car = field(metadata=FIXED)
    _others: Sequence[Car] = field(metadata=FIXED)
    _lanes: Lanes = field(metadata=FIXED)
    _skill: Skill = field(metadata=FIXED)
    _pit: PitStop
    _me: Whereabouts = field(init=False, metadata=FIXED)
    _motion: Motion = field(init=False, metadata=FIXED)
    _handling: Handling = field(init=False, metadata=FIXED)
    _traffic: Traffic = field(init=False)
    _stuck_watch: StuckWatch = field(default_factory=StuckWatch)
    _seen: tuple[int, int] = (0, 0)  # the car's teleports and gates
    _racing_s: float = 0.0
    _pressed_s: float = 0.0
    _stalled_s: float = 0.0
    _backing_s: float = 0.0
    _astray: float = 0.0
    _grip_pace: float = 1.0  # the share of the lane's speeds that the tyres allow now
    _tries: int = 0
    _boosting: bool = False
    _retrying: bool = False

    def __post_init__(self) -> None:
        car = self._car
        self._me, self._motion, self._handling = car.where, car.motion, car.handling
        self._traffic = Traffic(car, self._others, self._lanes, self._skill)
        self._racing_s = -self._skill.reaction_s

    def drive(self, dt: float) -> Controls:
        """Decide the controls for the next `dt` seconds."""
        car, route = self._car, self._car.route
        if not self._motion.is_valid():
            return RELEASED
        if (car.teleports, route.gates) != self._seen:
            self._stuck_watch.reset()
            if car.teleports != self._seen[0]:
                self._drop_plans()
            self._seen = (car.teleports, route.gates)
        if self._pit.is_waiting:
            self._stuck_watch.reset()
        to_gate = self._me.to_gate if route.complete else abs(self._me.to_gate)  # after the flag it falls for ever
        if to_gate < math.inf and self._stuck_watch.is_stuck(self._motion.speed, to_gate, dt):
            return Controls(recover=not car.controls.recover)
        return self._race(dt, route.laps_left, car.missed_gate)

    def _drop_plans(self) -> None:
        self._stalled_s = self._backing_s = self._astray = 0.0
        self._tries = 0
        self._boosting = self._retrying = False
        self._pit.drop()

    def _race(self, dt: float, laps_left: int, missed_gate: bool) -> Controls:
        self._racing_s += dt
        if self._racing_s < 0.0 or self._tries > MAX_TRIES:
            return RELEASED
        traffic = self._traffic
        traffic.look(dt, self._racing_s < LAUNCH_S)
        self._astray = self._metres_astray()
        aim = self._pit.plan(Aim(traffic.lane, traffic.least_offset, traffic.most_offset, traffic.speed_limit), dt)
        if isinstance(aim, Controls):
            return aim
        lane = aim.lane
        offset = clamp(self._me.interpolate(lane.offsets), aim.least_offset, aim.most_offset)
        if self._should_back_up(dt, missed_gate):
            return self._back_up(lane, offset)
        steer, turning, understeer = self._steer(lane, offset)
        pace = self._skill.pace * (self._composure(dt) if laps_left else VICTORY_LAP_PACE)
        wanted = min(self._lane_speed(lane, pace) * understeer, aim.speed_limit)
        # Too fast, the bend would take all the grip and leave none to slow with, so the brakes come first.
        excess = self._motion.speed / (lane.limits[self._me.station] * self._grip_pace) - 1.0
        turning *= clamp(1.0 - BRAKES_FIRST * (excess + 0.02), 0.6, 1.0)
        return self._pedals(steer, turning, wanted)

    def _composure(self, dt: float) -> float:
        """Pressure tells in the end, so that drivers of one level change places and a chase pays."""
        lapsing = self._pressed_s > self._skill.nerve_s
        if lapsing or self._traffic.pressed:
            self._pressed_s = (self._pressed_s + dt) % (self._skill.nerve_s + LAPSE_S)
        return LAPSE_PACE if lapsing else 1.0

    def _lane_heading(self, lane: Lane) -> float:
        me = self._me
        before = lane.headings[me.behind]
        return before + math.remainder(lane.headings[me.behind + 1] - before, math.tau) * me.share

    def _ahead(self, lane: Lane, values: list[float], seconds: float) -> float:
        """The lane's value where the car will be in `seconds`."""
        me = self._me
        stations, share = divmod(me.share + seconds * self._motion.speed / lane.steps[me.behind], 1.0)
        at = (me.behind + int(stations)) % len(values)
        return values[at] + (values[(at + 1) % len(values)] - values[at]) * share

    def _steer(self, lane: Lane, offset: float) -> tuple[float, float, float]:
        """The steering, the share of the car's cornering that it uses, and the share of the speed that it allows."""
        motion, handling, me = self._motion, self._handling, self._me
        speed = max(motion.speed, 3.0)
        course = math.atan2(motion.vy, motion.vx) if motion.forward_speed > 3.0 else motion.heading
        curvature = self._ahead(lane, lane.curvatures, handling.turn_lag_s())
        ground = Material.DIRT if handling.surface.on_dirt else Material.ASPHALT
        cornering = handling.limits.cornering(
            speed, ground, math.copysign(1.0, curvature) * self._lanes.banks[me.station]
        )
        closing = self._closing_speed(lane, offset - me.offset, cornering)
        off_course = math.remainder(self._lane_heading(lane) + math.atan(closing / speed) - course, math.tau)
        bend = speed * curvature
        turn, limit = bend + handling.course_gain * off_course, cornering / speed
        # Only running wide of a bend calls for less speed; a change of lane can simply take longer.
        running_wide = abs(turn) > limit and (turn * bend > 0.5 * limit * abs(turn) or abs(off_course) > 0.3)
        understeer = max(1.0 - 0.12 * (abs(turn) / limit - 1.0), 0.8 if abs(off_course) < 0.5 else 0.4)
        turning = min(abs(motion.yaw_rate) / limit, 0.98) if speed > UNDER_WAY else 0.0
        return handling.steer_for(motion, turn), turning, understeer if running_wide else 1.0

    def _closing_speed(self, lane: Lane, error: float, cornering: float) -> float:
        """How fast to move across to the lane. A lunge to the outside of a bend could not be caught in time."""
        most = MAX_CLOSING + 0.6 * self._astray
        bend = self._ahead(lane, lane.curvatures, 0.6)
        if bend * error < 0.0 and not self._astray:
            most *= max(1.0 - self._motion.speed**2 * abs(bend) / cornering, 0.5)
        if self._racing_s < LAUNCH_S:
            most = min(most, 0.22 * self._motion.speed + 2.0 * self._astray)
        return clamp(CLOSING_GAIN * error, -most, most)

    def _metres_astray(self) -> float:
        """Metres outside the part of the road from which every gate and corner can be made."""
        me, lanes = self._me, self._lanes
        return max(me.offset - lanes.leftmost[me.station], lanes.rightmost[me.station] - me.offset, 0.0)

    def _lane_speed(self, lane: Lane, pace: float) -> float:
        handling = self._handling
        self._grip_pace = grip_pace(handling, handling.tyres.condition * handling.damage.grip_factor)
        if handling.surface.on_dirt and not self._me.road.dirt[self._me.station]:
            self._grip_pace *= OFF_ROAD_PACE
        pace *= self._grip_pace
        if self._astray and not self._pit.is_pitting:
            pace *= max(1.0 - ASTRAY_LIFT * self._astray, 0.45)
        limit = self._ahead(lane, lane.limits, PEDAL_LAG_S)
        caution_s = self._skill.early_braking_s + 3.0 * (1.0 - handling.brake_factor)
        if caution_s:
            limit = min(limit, self._ahead(lane, lane.limits, PEDAL_LAG_S + caution_s))
        return limit * pace

    def _pedals(self, steer: float, turning: float, wanted_speed: float) -> Controls:
        motion, handling, skill = self._motion, self._handling, self._skill
        spare = wanted_speed - motion.forward_speed
        throttle, brake = handling.pedals_for(motion, spare / PEDAL_LAG_S, turning)
        worthwhile = throttle > 0.7 and spare > 5.0 and turning < 0.75 and handling.taper > 0.6
        self._boosting = worthwhile and handling.nitro.charge > (0.02 if self._boosting else skill.nitro_reserve)
        brake = brake if motion.forward_speed > 0.6 else 0.0
        return Controls(
            steer, min(throttle, skill.throttle), brake, False, self._boosting, False, handling.wanted_shift(motion)
        )

    def _should_back_up(self, dt: float, missed_gate: bool) -> bool:
        self._backing_s -= dt
        stalled = self._motion.speed < 1.0 and self._backing_s <= 0.0
        self._stalled_s = self._stalled_s + dt if stalled else 0.0
        # Back behind a missed gate, keep going until the car is lined up with it or can go no further.
        lining_up = self._retrying and self._astray > 0.0 and self._motion.forward_speed < -1.0
        self._retrying = missed_gate or lining_up
        if self._stalled_s > STALLED_S * (2 if self._traffic.blocked_behind else 1):
            self._backing_s = BACKING_S
            self._tries += 1
        elif self._tries and self._me.pace > UNDER_WAY:
            self._tries = 0
        return self._retrying or self._backing_s > 0.0

    def _back_up(self, lane: Lane, offset: float) -> Controls:
        """Reverse with the nose swinging towards the lane or, going back for a gate, along the lane itself."""
        motion = self._motion
        towards = clamp(0.2 * (offset - self._me.offset), -0.6, 0.6)
        aim = self._lane_heading(lane) + (-towards if self._retrying else towards)
        steer = clamp(3.0 * math.remainder(aim - motion.heading, math.tau), -1.0, 1.0)
        most = 1.5 if self._traffic.blocked_behind else 8.0
        return Controls(steer if motion.forward_speed < 0.0 else 0.0, brake=float(motion.forward_speed > -most))
