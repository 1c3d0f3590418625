"""Racecraft: attacking, defending once, and cutting back. `Traffic` keeps all of it clear of the other cars."""

import math
from dataclasses import field

from latebrake.arithmetic import clamp
from latebrake.driving.specs import LENGTH
from latebrake.race.car import Car
from latebrake.rival.corners import Corner
from latebrake.rival.dice import Dice
from latebrake.rival.lanes import Lanes
from latebrake.rival.skill import Skill
from latebrake.state import FIXED, Stateful, record
from latebrake.track.whereabouts import Whereabouts

ROOM_TO_PASS = 2.25  # m sideways
COMMITMENT_S = 1.2  # a chosen side is kept for this long, so that a driver does not dither
ATTACK_S = 20.0  # for which the boldest driver pushes for a pass
ESCAPE_S = 3.0  # and goes on pushing after one, to make it stick
CHASE_S, STRIKE_S = 0.8, 0.28  # behind a car, from which a driver pushes, and pulls out
RUN_UP_S = 2.5  # before an apex, until which nitro is worth spending
AILING = 0.7  # of the usual speed; a slower car is passed anywhere
STALEMATE_S = 5.0  # for which the boldest stays alongside without gaining
RESPITE_S = 10.0  # before the meekest tries again
THREAT_S = 0.45  # behind, from which a car is worth defending against
COVER = (1.2, 1.7)  # the lane's speed over its own, between which a driver is about to brake, and may still move
COVER_AGAIN_S = 2.0  # after any move, before the next
TURN_IN_S = 1.2  # before the apex
CUT_BACK_S = 2.5  # after the apex
DROPPING_BACK = 2.0  # m/s


@record
class Duel(Stateful):
    """Each decision calls `wait`, and then one of `fight`, `attack` and `cruise`. Times are by its own clock."""

    _me: Whereabouts = field(metadata=FIXED)
    _lanes: Lanes = field(metadata=FIXED)
    _skill: Skill = field(metadata=FIXED)
    _dice: Dice = field(metadata=FIXED)
    side: int = 0  # the lane: +1 left, −1 right, 0 the racing line
    pushing_s: float = 0.0
    wants_nitro: bool = False
    _clock_s: float = 0.0
    _committed_until: float = 0.0
    _resting_until: float = 0.0
    _yielding_until: float = 0.0
    _quarry: int = -1  # the car that it is after
    _attacked_s: float = 0.0
    _stalemate_s: float = 0.0
    _decided_until: float = 0.0  # whether to defend the next corner
    _cut_side: int = 0
    _cut_at: float = -math.inf  # the apex

    def wait(self, dt: float) -> None:
        self._clock_s += dt
        self.pushing_s -= dt
        self.wants_nitro = False

    def chase(self, gap: float, other: Car, dt: float) -> bool:
        """Close up in the draft of the car ahead. Returns whether it is time to pull out."""
        me, there, lanes, now = self._me, other.where, self._lanes, self._clock_s
        closing = me.pace - there.pace
        if closing > 0.0 and there.pace < AILING * lanes.ideal.limits[there.station] and there.pace < AILING * me.pace:
            return gap < 2.0 * LENGTH + 2.0 * closing
        behind_s = (gap - LENGTH) * 2.0 / max(me.pace + there.pace, 4.0)
        if now < self._resting_until or behind_s > CHASE_S:
            return False
        self.pushing_s, self._quarry = ESCAPE_S, other.index
        corner = lanes.corners[me.station]
        to_apex_s = corner.seconds_from(me)
        is_cutting_back = now < self._cut_at + CUT_BACK_S
        self.wants_nitro = to_apex_s > RUN_UP_S or is_cutting_back
        self._attacked_s += dt
        if self._attacked_s > ATTACK_S * self._skill.boldness and to_apex_s < TURN_IN_S:
            self._rest()
            return False
        if behind_s > STRIKE_S * (1.5 if self.side or corner.is_big_stop(me.pace) else 1.0):
            return False
        return bool(self.side) or to_apex_s > TURN_IN_S or is_cutting_back or closing > 3.0

    def attack(self, other: Car, other_shift: float, shift: float) -> None:
        """Pick a side with room, the inside of the next corner if possible."""
        lanes, me, now = self._lanes, self._me, self._clock_s
        if now < self._cut_at + CUT_BACK_S:
            self.side = self._cut_side
        elif now >= self._committed_until or not self.side:
            there = me.road.station_at(other.where.distance + other.where.pace)
            path = lanes.ideal.offsets[there] + other_shift
            left_room, right_room = lanes.left.offsets[there] - path, path - lanes.right.offsets[there]
            lean = clamp(shift - other_shift, -2.0, 2.0) + 0.5 * self.side + lanes.corners[me.station].inside
            self.side = 1 if min(left_room, ROOM_TO_PASS) - min(right_room, ROOM_TO_PASS) + lean > 0.0 else -1
            self._committed_until = now + COMMITMENT_S

    def fight(self, side: int, gap: float, other: Car, dt: float) -> float:
        """Side by side, with this driver to that `side`. Returns the most speed that it wants."""
        me, now = self._me, self._clock_s
        self.side, self._committed_until = side, now + 0.3
        corner = self._lanes.corners[me.station]
        is_outside, is_attacker = side == -corner.inside, other.index == self._quarry
        is_beaten = is_outside and gap > (LENGTH / 2.0 if is_attacker else -LENGTH / 2.0)
        if is_beaten and now > self._yielding_until + TURN_IN_S and (to_apex_s := corner.seconds_from(me)) < TURN_IN_S:
            self._lose_corner(corner, to_apex_s)
        has_dived = is_attacker and not is_outside and gap < 0.0 and now > self._cut_at + ESCAPE_S
        if has_dived and (to_apex_s := corner.seconds_from(me)) < TURN_IN_S:
            # It has the corner, on a line too tight for a good way out.
            self._attacked_s, self._resting_until = 0.0, now + to_apex_s + TURN_IN_S
        if gap > 0.3 and me.pace - other.where.pace < 0.5:
            self._stalemate_s += dt
            if self._stalemate_s > STALEMATE_S * self._skill.boldness and is_outside:
                self._rest()  # or two cars would block the road for laps
        is_giving_up = now < self._resting_until and gap > 0.3 and other.where.pace > AILING * me.pace
        if is_giving_up or (now < self._yielding_until and -LENGTH < gap < LENGTH):
            return max(other.where.pace - DROPPING_BACK, AILING * corner.speed)
        self.wants_nitro = is_attacker and now >= self._resting_until
        self.pushing_s = ESCAPE_S * self.wants_nitro
        return math.inf

    def _lose_corner(self, corner: Corner, to_apex_s: float) -> None:
        """To a car that is level on the inside. It will run deep on that line, which leaves a way back under it."""
        self._yielding_until = self._clock_s + to_apex_s
        if self._dice.roll() < self._skill.defence:
            self._cut_side, self._cut_at, self._resting_until = corner.inside, self._yielding_until, 0.0
        else:
            self._rest()

    def cruise(self, chaser: tuple[float, float, Car] | None) -> None:
        """With nobody to pass. One move before a corner covers its inside, and is kept to the apex."""
        me, now = self._me, self._clock_s
        if now < self._committed_until:
            return
        self.side, self._stalemate_s = 0, 0.0
        if self.pushing_s <= 0.0:
            self._attacked_s, self._quarry = 0.0, -1
        if chaser is None or now < self._committed_until + COVER_AGAIN_S:
            return
        gap, _, other = chaser
        corner = self._lanes.corners[me.station]
        is_threat = -gap < LENGTH + THREAT_S * me.pace + other.where.pace - me.pace
        is_new = now > self._decided_until and corner.is_big_stop(me.pace)
        if is_threat and is_new and COVER[0] * me.pace < self._lanes.ideal.limits[me.station] < COVER[1] * me.pace:
            self._decided_until = now + corner.seconds_from(me)
            if self._dice.roll() < self._skill.defence:
                self.side, self._committed_until = corner.inside, self._decided_until

    def _rest(self) -> None:
        self.pushing_s = self._attacked_s = self._stalemate_s = 0.0
        self._resting_until = self._clock_s + 1.0 + RESPITE_S * (1.0 - self._skill.boldness)
