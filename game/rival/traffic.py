"""Racecraft: which lane to take among other cars, and how fast they let a driver go."""

import math
from collections.abc import Sequence

from game.driving.specs import LENGTH, CarSpec
from game.rival.lanes import Lane, Lanes
from game.rival.skill import Skill
from game.rival.whereabouts import Whereabouts

BESIDE = 1.3  # m sideways from which two cars are side by side rather than in file
TOUCHING = 2.25  # m sideways within which one car is in another's way
ELBOW_ROOM = 2.9  # m sideways that is kept from a car alongside
OVERLAP = LENGTH + 1.4  # m lengthways within which a car counts as alongside
NEAR = 14.0  # m; closer than this, gaps are measured in a straight line
COMMITMENT_S = 1.2  # a chosen side is kept for this long, so that a driver does not dither
FOLLOW_BRAKING = 0.7  # the share of the brakes that is planned on behind another car


class Traffic:
    """After `look`, the attributes say where to drive. A *shift* is metres to the left of the racing line."""

    def __init__(self, me: Whereabouts, others: Sequence[Whereabouts], lanes: Lanes, spec: CarSpec, skill: Skill):
        self._me, self._others, self._lanes, self._skill = me, others, lanes, skill
        self._braking = FOLLOW_BRAKING * spec.brake_decel
        self._side = 0  # +1 left, −1 right, 0 the racing line
        self._committed_s = 0.0
        self.lane: Lane = lanes.ideal
        self.least_offset, self.most_offset = -math.inf, math.inf
        self.speed_limit = math.inf
        self.blocked_behind = False

    def look(self, dt: float) -> None:
        me, lanes = self._me, self._lanes
        line = me.interpolate(lanes.ideal.offsets)
        shift = me.offset - line
        self._committed_s -= dt
        self.speed_limit, self.blocked_behind = math.inf, False
        least, most, side = -math.inf, math.inf, 0
        quarry = None
        for gap, other_shift, other in self._neighbours(shift):
            across = shift - other_shift
            closing = me.pace - other.pace
            if abs(across) >= BESIDE and -OVERLAP + min(0.5 * closing, 0) < gap < OVERLAP + max(0.5 * closing, 0):
                side += 1 if across > 0 else -1
                if across > 0:
                    least = max(least, other_shift + ELBOW_ROOM)
                else:
                    most = min(most, other_shift - ELBOW_ROOM)
                if gap > 0.5 and abs(across) < TOUCHING:
                    self._follow(gap, other)  # squeezed: the car behind gives way
            elif gap > 0:
                if abs(across) < TOUCHING or self._paths_meet(gap, other_shift, shift):
                    self._follow(gap, other)
                if self._is_catching(gap, closing) and (quarry is None or gap < quarry[0]):
                    quarry = (gap, other_shift, other)
            elif gap > -2 * LENGTH and abs(across) < TOUCHING:
                self.blocked_behind = True

        if side or least > -math.inf:
            self._side, self._committed_s = (side > 0) - (side < 0), 0.3
        elif quarry:
            least, most = self._attack(quarry[1], quarry[2], shift)
        elif self._committed_s <= 0:
            self._side = 0
        if least > most:
            least = most = (least + most) / 2  # three abreast
        self.lane = (lanes.ideal, lanes.left, lanes.right)[self._side]
        self.least_offset = min(line + least, lanes.leftmost[me.station])
        self.most_offset = max(line + most, lanes.rightmost[me.station])

    def _neighbours(self, shift: float) -> list[tuple[float, float, Whereabouts]]:
        """Each car that matters: how far ahead it is, its shift, and the car."""
        me, ideal = self._me, self._lanes.ideal
        motion, length = me.motion, me.road.length
        sight = 2 * NEAR + motion.speed**2 / (2 * self._braking)
        found = []
        for other in self._others:
            gap = math.remainder(other.distance - me.distance, length)
            if not -NEAR < gap < sight:
                continue
            if gap > NEAR and other.pace > 0 and gap > 2 * NEAR + (me.pace**2 - other.pace**2) / (2 * self._braking):
                continue
            other_shift = other.offset - other.interpolate(ideal.offsets)
            if gap < NEAR:
                # Whereabouts are a few ticks old, which is metres at speed; motions are not.
                east, north = other.motion.x - motion.x, other.motion.y - motion.y
                heading = ideal.headings[me.station]
                lengthways = math.sqrt(max(east**2 + north**2 - (other_shift - shift) ** 2, 0.0))
                gap = math.copysign(lengthways, east * math.cos(heading) + north * math.sin(heading))
            found.append((gap, other_shift, other))
        return found

    def _paths_meet(self, gap: float, other_shift: float, shift: float) -> bool:
        """Whether keeping to the present lane leads into, or across, the other car's path."""
        me = self._me
        there = me.road.station_at(me.distance + gap)
        line = self._lanes.ideal.offsets[there]
        planned = self.lane.offsets[there] - line
        if self._side:  # a passing driver takes all the road that the pass needs
            edge = (self._lanes.leftmost if self._side > 0 else self._lanes.rightmost)[there]
            planned = edge - line
        across = planned - other_shift
        return abs(across) < TOUCHING or across * (shift - other_shift) < 0

    def _follow(self, gap: float, other: Whereabouts) -> None:
        cushion = LENGTH + 0.7 + self._me.motion.speed * (0.2 - 0.12 * self._skill.boldness)
        square = max(other.pace, 0.0) ** 2 + 2 * self._braking * (gap - cushion)
        self.speed_limit = min(self.speed_limit, math.sqrt(max(square, 0.0)))

    def _is_catching(self, gap: float, closing: float) -> bool:
        """Stay in the draft until the car ahead is about to be in the way."""
        boldness = self._skill.boldness
        return gap < LENGTH + 2 + 0.15 * boldness * self._me.pace + (1.2 + boldness) * max(closing, 0.0)

    def _attack(self, other_shift: float, other: Whereabouts, shift: float) -> tuple[float, float]:
        """Pick a side with room, the inside of the next corner if possible; return the shifts that clear the car."""
        lanes, me = self._lanes, self._me
        if self._committed_s <= 0 or not self._side:
            there = me.road.station_at(other.distance + 0.7 * other.pace)
            path = lanes.ideal.offsets[there] + other_shift
            room = {1: lanes.leftmost[there] - path, -1: path - lanes.rightmost[there]}
            preferred = lanes.inside[me.station]
            if abs(shift - other_shift) >= BESIDE:
                preferred = 1 if shift > other_shift else -1
            self._side = preferred if room[preferred] >= min(TOUCHING, room[-preferred]) else -preferred
            self._committed_s = COMMITMENT_S
        if self._side > 0:
            return other_shift + ELBOW_ROOM, math.inf
        return -math.inf, other_shift - ELBOW_ROOM
