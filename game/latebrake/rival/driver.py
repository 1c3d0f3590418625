"""The driver of every rival and of the autopilot. It has only the controls that a player has."""

import math
from dataclasses import field

from latebrake.arithmetic import clamp
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.handling import Handling
from latebrake.driving.motion import Motion
from latebrake.race.car import Car
from latebrake.rival.dice import Dice
from latebrake.rival.duel import Duel
from latebrake.rival.lanes import Lane, Lanes
from latebrake.rival.mistakes import PRESSED, PUSHING, Mistakes
from latebrake.rival.nitro_plan import is_worth_nitro, nitro_ranks
from latebrake.rival.pack import Pack
from latebrake.rival.pit_stop import Aim, PitStop
from latebrake.rival.pit_strategy import grip_pace
from latebrake.rival.rejoin import Rejoin
from latebrake.rival.skill import Skill, Temperament
from latebrake.rival.stuck import StuckWatch
from latebrake.rival.traffic import Traffic
from latebrake.state import FIXED, Stateful, record
from latebrake.track.ground import ASPHALT, DIRT
from latebrake.track.whereabouts import Whereabouts

CLOSING_GAIN = 1.7  # m/s back towards the lane for each metre off it
MAX_CLOSING = 3.6  # m/s
LAUNCH_S = 3.0  # for which the field fans out gently from the grid
GETAWAY_S = 5.0
ASTRAY_LIFT = 0.08  # of the pace, for each metre astray
BRAKES_FIRST = 4.0  # the cornering that is given up, for each share of speed too much
PEDAL_LAG_S = 0.13  # the time in which a speed error is to be gone
OFF_ROAD_PACE = 0.8
VICTORY_LAP_PACE = 0.96
STALLED_S = 1.1  # of getting nowhere before backing up
BACKING_S = 1.5
MAX_TRIES = 3  # at backing up; then the driver waits to be recovered
UNDER_WAY = 7.0  # m/s
SPUN_SPEED = 9.0  # m/s forwards, below which a car may be facing the wrong way


@record
class Driver(Stateful):
    _car: Car = field(metadata=FIXED)
    _pack: Pack = field(metadata=FIXED)
    _lanes: Lanes = field(metadata=FIXED)
    _temperament: Temperament = field(metadata=FIXED)
    _dice: Dice
    _mistakes: Mistakes
    _pit: PitStop
    _skill: Skill = field(init=False, metadata=FIXED)  # one of the temperament's, chosen at each decision
    _me: Whereabouts = field(init=False, metadata=FIXED)
    _motion: Motion = field(init=False, metadata=FIXED)
    _handling: Handling = field(init=False, metadata=FIXED)
    _traffic: Traffic = field(init=False)
    _rejoin: Rejoin = field(init=False)
    _stuck_watch: StuckWatch = field(default_factory=StuckWatch)
    _seen: tuple[int, int] = (0, 0)  # the car's teleports and gates
    _racing_s: float = 0.0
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
        self._skill = skill = self._temperament.cruising
        self._traffic = Traffic(car, self._pack, self._lanes, skill, Duel(car.where, self._lanes, skill, self._dice))
        self._rejoin = Rejoin(car, self._pack)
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
        is_shut_out = self._astray > 0.0 and self._is_behind_barrier()
        if to_gate < math.inf and self._stuck_watch.is_stuck(self._motion.speed, to_gate, dt, is_shut_out):
            return Controls(recover=not car.controls.recover)
        return self._race(dt, not route.complete, car.missed_gate)

    def _is_behind_barrier(self) -> bool:
        me = self._me
        return not me.road.right_barrier[me.station] < me.offset < me.road.left_barrier[me.station]

    def _drop_plans(self) -> None:
        self._stalled_s = self._backing_s = self._astray = 0.0
        self._tries, self._rejoin.gear, self._rejoin.is_slow = 0, 0, True
        self._boosting = self._retrying = False
        self._pit.drop()
        if self._mistakes.making:
            self._mistakes.end()

    def _race(self, dt: float, has_laps_left: bool, missed_gate: bool) -> Controls:
        self._racing_s += dt
        if self._racing_s < 0.0 or self._tries > MAX_TRIES:
            return RELEASED
        traffic = self._traffic
        traffic.look(dt, self._racing_s < LAUNCH_S)
        is_pushing = traffic.duel.pushing_s > 0.0 and not self._pit.is_pitting
        self._skill = self._temperament.pushing if is_pushing else self._temperament.cruising
        self._astray = self._metres_astray()
        aim = self._pit.plan(Aim(traffic.lane, traffic.least_offset, traffic.most_offset, traffic.speed_limit), dt)
        if isinstance(aim, Controls):
            return aim
        lane = aim.lane
        offset = clamp(self._me.interpolate(lane.offsets), aim.least_offset, aim.most_offset)
        mistakes = self._mistakes
        if mistakes.making and self._pit.is_pitting:
            mistakes.end()
        if self._motion.forward_speed < SPUN_SPEED or self._rejoin.gear:
            is_free = not (self._retrying or missed_gate or mistakes.making)
            if is_free and (shunt := self._rejoin.turn_round(self._lane_heading(lane), dt)):
                return shunt
        if self._should_back_up(dt, missed_gate):
            return self._back_up(lane, offset)
        if (self._astray or self._rejoin.is_slow) and not self._pit.is_pitting:
            offset = self._rejoin.give_way(offset, self._astray, lane.limits[self._me.station])
        if mistakes.making:
            offset = mistakes.misjudged_offset(offset)
        steer, turning, understeer = self._steer(lane, offset)
        pace = self._skill.pace * (1.0 if has_laps_left else VICTORY_LAP_PACE)
        wanted = self._lane_speed(lane, pace) * understeer
        if mistakes.making:
            wanted = mistakes.misjudged_speed(wanted, lane.limits[self._me.station] * self._grip_pace)
        wanted = wanted if wanted < aim.speed_limit else aim.speed_limit
        # Too fast, the bend would take all the grip and leave none to slow with, so the brakes come first.
        excess = self._motion.speed / (lane.limits[self._me.station] * self._grip_pace) - 1.0
        turning *= clamp(1.0 - BRAKES_FIRST * (excess + 0.02), 0.6, 1.0)
        controls = self._pedals(steer, turning, wanted)
        if mistakes.making:
            return mistakes.spoil(controls, self._astray, dt)
        mistakes.due_in_s -= dt * (1.0 + (PRESSED if traffic.pressed else 0.0) + (PUSHING if is_pushing else 0.0))
        if (
            mistakes.due_in_s < 0.0
            and has_laps_left
            and not (traffic.is_crowded or self._pit.is_pitting or self._astray > 0.4)
        ):
            mistakes.begin(self._lanes.corners[self._me.station], controls.brake > 0.0)
        return controls

    def _lane_heading(self, lane: Lane) -> float:
        me = self._me
        before = lane.headings[me.behind]
        return before + math.remainder(lane.headings[me.behind + 1] - before, math.tau) * me.share

    def _ahead(self, lane: Lane, values: list[float], seconds: float) -> float:
        """The lane's value where the car will be in `seconds`."""
        me = self._me
        stations = me.share + seconds * self._motion.speed / lane.steps[me.behind]
        passed = int(stations)
        after = (me.behind + passed + 1) % len(values)
        before = values[after - 1]
        return before + (values[after] - before) * (stations - passed)

    def _steer(self, lane: Lane, offset: float) -> tuple[float, float, float]:
        """The steering, the share of the car's cornering that it uses, and the share of the speed that it allows."""
        motion, handling, me = self._motion, self._handling, self._me
        speed = motion.speed if motion.speed > 3.0 else 3.0
        curvature = self._ahead(lane, lane.curvatures, handling.turn_lag_s())
        ground = DIRT if handling.surface.on_dirt else ASPHALT
        bank = self._lanes.banks[me.station]
        cornering = handling.limits.cornering(speed, ground, bank if curvature >= 0.0 else -bank)
        closing = self._closing_speed(lane, offset - me.offset, cornering)
        off_course = math.remainder(self._lane_heading(lane) + math.atan(closing / speed) - motion.course(), math.tau)
        bend = speed * curvature
        turn, limit = bend + handling.course_gain * off_course, cornering / speed
        # Only running wide of a bend calls for less speed; a change of lane can simply take longer.
        understeer = 1.0
        if abs(turn) > limit and (turn * bend > 0.5 * limit * abs(turn) or abs(off_course) > 0.3):
            understeer = max(1.0 - 0.12 * (abs(turn) / limit - 1.0), 0.8 if abs(off_course) < 0.5 else 0.4)
        turning = abs(motion.yaw_rate) / limit if speed > UNDER_WAY else 0.0
        return handling.steer_for(motion, turn), turning if turning < 0.98 else 0.98, understeer

    def _closing_speed(self, lane: Lane, error: float, cornering: float) -> float:
        """How fast to move across to the lane. A lunge to the outside of a bend could not be caught in time."""
        if abs(CLOSING_GAIN * error) < 0.5 * MAX_CLOSING and self._racing_s >= LAUNCH_S:
            return CLOSING_GAIN * error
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
        right, left = lanes.rightmost[me.station], lanes.leftmost[me.station]
        return me.offset - left if me.offset > left else right - me.offset if me.offset < right else 0.0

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
        if caution_s and (later := self._ahead(lane, lane.limits, PEDAL_LAG_S + caution_s)) < limit:
            limit = later
        return limit * pace

    def _pedals(self, steer: float, turning: float, wanted_speed: float) -> Controls:
        motion, handling, skill = self._motion, self._handling, self._skill
        spare = wanted_speed - motion.forward_speed
        throttle, brake = handling.pedals_for(motion, spare / PEDAL_LAG_S, turning)
        self._boosting = throttle > 0.7 and self._wants_nitro(spare, turning)
        brake = brake if motion.forward_speed > 0.6 else 0.0
        # Anyone can hold the pedal down from the grid, and the car behind will.
        if throttle > skill.throttle and not (self._racing_s < GETAWAY_S and self._traffic.pressed):
            throttle = skill.throttle
        return Controls(steer, throttle, brake, False, self._boosting, False, handling.wanted_shift(motion))

    def _wants_nitro(self, spare_speed: float, turning: float) -> bool:
        handling, skill, charge = self._handling, self._skill, self._handling.nitro.charge
        is_attacking = self._traffic.duel.wants_nitro
        if self._temperament.plans_nitro and not is_attacking:
            rank = nitro_ranks(self._lanes, handling.limits)[self._me.station]
            return spare_speed > 2.0 and turning < 0.85 and is_worth_nitro(rank, charge)
        reserve = min(skill.nitro_reserve, 1.0 - skill.boldness) if is_attacking else skill.nitro_reserve
        is_worthwhile = spare_speed > 5.0 and turning < 0.75 and handling.taper > 0.6
        return is_worthwhile and charge > (0.02 if self._boosting else reserve)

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
