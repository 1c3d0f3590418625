"""Racecraft: which lane to take among other cars, and how fast they let a driver go."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from latebrake.arithmetic import clamp
from latebrake.driving.specs import LENGTH
from latebrake.race.car import Car
from latebrake.rival.lanes import Lane, Lanes
from latebrake.rival.obstacle import Detour
from latebrake.rival.skill import Skill
from latebrake.state import FIXED, Stateful
from latebrake.track.whereabouts import Whereabouts

BESIDE = 1.3  # m sideways from which two cars are side by side rather than in file
TOUCHING = 2.25  # m sideways within which one car is in another's way
ELBOW_ROOM = 2.9  # m sideways that is kept from a car alongside
OVERLAP = LENGTH + 1.4  # m lengthways within which a car counts as alongside
MIRRORS = 7.0  # m further back from which the meekest driver leaves room for a car that has pulled out
NEAR = 14.0  # m; closer than this, gaps are measured in a straight line
COMMITMENT_S = 1.2  # a chosen side is kept for this long, so that a driver does not dither
FOLLOW_BRAKING = 0.7  # the share of the brakes that is planned on behind another car
DUEL_S = 4.0  # for which the boldest driver stays alongside without gaining
RESPITE_S = 14.0  # before the meekest tries again
CRAWLING = 2.5  # m/s; a slower car is an obstacle, not a rival

Neighbour = tuple[float, float, Car]  # how far ahead a car is, its shift, and the car


@dataclass(slots=True)
class Traffic(Stateful):
    """After `look`, the public fields say where to drive. A *shift* is metres to the left of the racing line."""

    _car: Car = field(metadata=FIXED)
    _others: Sequence[Car] = field(metadata=FIXED)
    _lanes: Lanes = field(metadata=FIXED)
    _skill: Skill = field(metadata=FIXED)
    _me: Whereabouts = field(init=False, metadata=FIXED)
    _braking: float = field(init=False, metadata=FIXED)
    _detour: Detour = field(init=False)
    _side: int = 0  # +1 left, −1 right, 0 the racing line
    _committed_s: float = 0.0
    _duel_s: float = 0.0
    _conceding_s: float = 0.0
    least_offset: float = -math.inf
    most_offset: float = math.inf
    speed_limit: float = math.inf
    blocked_behind: bool = False
    pressed: bool = False

    def __post_init__(self) -> None:
        self._me, self._detour = self._car.where, Detour(self._lanes)
        self._braking = FOLLOW_BRAKING * self._lanes.braking

    @property
    def lane(self) -> Lane:
        lanes = self._lanes
        return (lanes.ideal, lanes.left, lanes.right)[self._side]

    def look(self, dt: float, leaving_grid: bool) -> None:
        me, lanes = self._me, self._lanes
        line = me.interpolate(lanes.ideal.offsets)
        shift = me.offset - line
        self._committed_s -= dt
        self._conceding_s -= dt
        self.speed_limit, self.blocked_behind = math.inf, False
        alongside: list[Neighbour] = []
        quarry: Neighbour | None = None
        neighbours = self._neighbours(shift)
        obstacle = None if leaving_grid else self._obstacle(neighbours, shift)
        self.pressed = False
        for neighbour in neighbours:
            if neighbour is obstacle:
                continue
            gap, other_shift, other = neighbour
            across, closing = abs(shift - other_shift), me.pace - other.where.pace
            self.pressed |= gap < 0.0
            if across >= BESIDE and self._overlaps(gap, closing):
                alongside.append(neighbour)
            elif gap > 0.0:
                if across < TOUCHING or self._paths_meet(gap, other_shift, shift):
                    self._follow(gap, other)
                if (quarry is None or gap < quarry[0]) and self._is_catching(gap, other):
                    quarry = neighbour
            elif gap > -2.0 * LENGTH and across < TOUCHING:
                self.blocked_behind = True

        least, most = -math.inf, math.inf
        if alongside:
            least, most = self._share_the_road(alongside, shift, dt)
        elif quarry:
            least, most = self._attack(quarry[1], quarry[2], shift)
        elif self._committed_s <= 0.0:
            self._side, self._duel_s = 0, 0.0
        self.least_offset = min(line + least, lanes.leftmost[me.station])
        self.most_offset = max(line + most, lanes.rightmost[me.station])

        if obstacle:
            self._go_round(obstacle, line, shift)
        else:
            self._detour.obstacle = None

    def _overlaps(self, gap: float, closing: float) -> bool:
        """Whether a car is level, or will be in a moment."""
        if closing >= 0.5:
            return -OVERLAP < gap < OVERLAP + 0.5 * closing
        return 0.5 * closing - OVERLAP - MIRRORS * (1.0 - self._skill.boldness) < gap < OVERLAP

    def _obstacle(self, neighbours: list[Neighbour], shift: float) -> Neighbour | None:
        """The nearest stopped car or, if that one is only queueing, the head of its queue."""
        stopped = [
            neighbour
            for neighbour in neighbours
            if neighbour[2].where.pace < CRAWLING
            and neighbour[0] > -LENGTH
            and abs(neighbour[1] - shift) < 3.0 * ELBOW_ROOM
        ]
        head = None
        for neighbour in sorted(stopped, key=itemgetter(0)):
            if head is None or neighbour[0] - head[0] < 2.5 * LENGTH:
                head = neighbour
        return head

    def _go_round(self, obstacle: Neighbour, line: float, shift: float) -> None:
        """A detour overrides whatever room was being left for others."""
        gap, other_shift, other = obstacle
        self._detour.see(self._me, other, self.lane.offsets)
        lanes, station = self._lanes, self._me.station
        right, left = lanes.verges[station] if gap < NEAR else (lanes.rightmost[station], lanes.leftmost[station])
        clear = clamp(line + self._detour.clear_shift(other_shift), right, left)
        if self._detour.side > 0:
            self.least_offset, self.most_offset = max(self.least_offset, clear), max(self.most_offset, clear)
        else:
            self.least_offset, self.most_offset = min(self.least_offset, clear), min(self.most_offset, clear)
        self.speed_limit = min(self.speed_limit, self._detour.speed_limit(gap, shift - other_shift, self._braking))

    def _share_the_road(self, alongside: list[Neighbour], shift: float, dt: float) -> tuple[float, float]:
        """Take the lane away from the cars alongside; return the shifts that leave them room."""
        least, most = -math.inf, math.inf
        for gap, other_shift, other in alongside:
            if shift > other_shift:
                least = max(least, other_shift + ELBOW_ROOM)
            else:
                most = min(most, other_shift - ELBOW_ROOM)
            if gap < 0.3 or other.where.pace < CRAWLING:
                continue
            # A pass that is going nowhere is given up, or two cars would block the road for laps.
            if self._me.pace - other.where.pace < 1.0:
                self._duel_s += dt
            if self._duel_s > DUEL_S * self._skill.boldness:
                self._duel_s, self._conceding_s = 0.0, 1.0 + RESPITE_S * (1.0 - self._skill.boldness)
            if abs(shift - other_shift) < TOUCHING:
                self._follow(gap, other)  # squeezed: the car behind gives way
            elif self._conceding_s > 0.0:
                self.speed_limit = min(self.speed_limit, other.where.pace - 1.5)
        self._side, self._committed_s = (least > -math.inf) - (most < math.inf), 0.3
        return (least, most) if least <= most else ((least + most) / 2.0, (least + most) / 2.0)

    def _neighbours(self, shift: float) -> list[Neighbour]:
        me, ideal = self._me, self._lanes.ideal
        motion, length = self._car.motion, me.road.length
        sight = 2.0 * NEAR + motion.speed**2 / (2.0 * self._braking)
        found = []
        for other in self._others:
            gap = math.remainder(other.where.distance - me.distance, length)
            if not -NEAR < gap < sight or other.is_out or other.pit.is_walled_in:
                continue
            if (
                gap > NEAR
                and other.where.pace > CRAWLING
                and gap > 2.0 * NEAR + (me.pace**2 - other.where.pace**2) / (2.0 * self._braking)
            ):
                continue
            other_shift = other.where.offset - other.where.interpolate(ideal.offsets)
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
        return abs(across) < TOUCHING or across * (shift - other_shift) < 0.0

    def _follow(self, gap: float, other: Car) -> None:
        cushion = LENGTH + 0.7 + self._car.motion.speed * (0.2 - 0.12 * self._skill.boldness)
        square = max(other.where.pace, 0.0) ** 2 + 2.0 * self._braking * (gap - cushion)
        self.speed_limit = min(self.speed_limit, math.sqrt(max(square, 0.0)))

    def _is_catching(self, gap: float, other: Car) -> bool:
        """Stay in the draft until the car ahead is about to be in the way."""
        boldness, closing = self._skill.boldness, self._me.pace - other.where.pace
        if self._conceding_s > 0.0 and other.where.pace > 0.7 * self._me.pace + CRAWLING:
            return False
        return gap < LENGTH + 2.0 + 0.15 * boldness * self._me.pace + (1.2 + boldness) * max(closing, 0.0)

    def _attack(self, other_shift: float, other: Car, shift: float) -> tuple[float, float]:
        """Pick a side with room, the inside of the next corner if possible; return the shifts that clear the car."""
        lanes, me = self._lanes, self._me
        if self._committed_s <= 0.0 or not self._side:
            there = me.road.station_at(other.where.distance + other.where.pace)
            path = lanes.ideal.offsets[there] + other_shift
            left_room, right_room = lanes.left.offsets[there] - path, path - lanes.right.offsets[there]
            lean = clamp(shift - other_shift, -2.0, 2.0) + 0.5 * (self._side + lanes.inside[me.station])
            self._side = 1 if min(left_room, TOUCHING) - min(right_room, TOUCHING) + lean > 0.0 else -1
            self._committed_s = COMMITMENT_S
        if self._side > 0:
            return other_shift + ELBOW_ROOM, math.inf
        return -math.inf, other_shift - ELBOW_ROOM
