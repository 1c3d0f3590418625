"""What other cars leave a driver: which part of the road, and how much speed."""

import math
from dataclasses import field
from operator import itemgetter

from latebrake.arithmetic import clamp
from latebrake.driving.specs import LENGTH
from latebrake.race.car import Car
from latebrake.rival.duel import THREAT_S, Duel
from latebrake.rival.lanes import Lane, Lanes
from latebrake.rival.obstacle import Detour
from latebrake.rival.pack import Pack
from latebrake.rival.skill import Skill
from latebrake.state import FIXED, Stateful, record
from latebrake.track.whereabouts import Whereabouts

BESIDE = 1.3  # m sideways from which two cars are side by side rather than in file
PULLED_OUT = 1.8  # and from which one behind is coming past
TOUCHING = 2.25  # m sideways within which one car is in another's way
ELBOW_ROOM = 2.9  # m sideways that is kept from a car alongside
OVERLAP = LENGTH + 1.4  # m lengthways within which a car counts as alongside
MIRRORS = 7.0  # m further back from which the meekest driver leaves room for a car that has pulled out
NEAR = 14.0  # m; closer than this, gaps are measured in a straight line
FOLLOW_BRAKING, CLOSE_BRAKING = 0.7, 0.88  # the share of the brakes that is planned on behind a car, and in a chase
QUEUE_GAP = LENGTH + 1.0
EDGE_S = 0.7  # ahead, where a driver judges how much road there is
FILING_S = 1.5  # before a hairpin with room for one
WATCHED, MIRRORED = 4, 2  # moving cars ahead, and cars behind; any beyond are their concern
CRAWLING = 2.5  # m/s; a slower car is an obstacle, not a rival

Neighbour = tuple[float, float, Car]  # how far ahead a car is, its shift, and the car


@record
class Traffic(Stateful):
    """After `look`, the public fields say where to drive. A *shift* is metres to the left of the racing line."""

    _car: Car = field(metadata=FIXED)
    _pack: Pack = field(metadata=FIXED)
    _lanes: Lanes = field(metadata=FIXED)
    _skill: Skill = field(metadata=FIXED)
    duel: Duel
    _me: Whereabouts = field(init=False, metadata=FIXED)
    _braking: float = field(init=False, metadata=FIXED)
    _detour: Detour = field(init=False)
    least_offset: float = -math.inf
    most_offset: float = math.inf
    speed_limit: float = math.inf
    blocked_behind: bool = False
    pressed: bool = False  # by a car close behind
    is_crowded: bool = False  # by one alongside or close ahead

    def __post_init__(self) -> None:
        self._me, self._detour = self._car.where, Detour(self._lanes)
        self._braking = FOLLOW_BRAKING * self._lanes.braking

    @property
    def lane(self) -> Lane:
        return self._lanes.by_side[self.duel.side]

    def look(self, dt: float, leaving_grid: bool) -> None:
        me, duel = self._me, self.duel
        duel.wait(dt)
        self.least_offset, self.most_offset, self.speed_limit = -math.inf, math.inf, math.inf
        self.blocked_behind = self.pressed = self.is_crowded = False
        near, is_one_stopped = self._near()
        obstacle = None
        if near:
            line = me.interpolate(self._lanes.ideal.offsets)
            shift = me.offset - line
            neighbours = self._measure(near, shift)
            if is_one_stopped and not leaving_grid and (obstacle := self._obstacle(neighbours, shift)):
                neighbours.remove(obstacle)
            self._race(neighbours, line, shift, dt)
        else:
            duel.cruise(None)
        if obstacle:
            self._go_round(obstacle, line, shift)
        else:
            self._detour.obstacle = None

    def _race(self, neighbours: list[Neighbour], line: float, shift: float, dt: float) -> None:
        me, duel, single_file = self._me, self.duel, self._lanes.is_single_file
        is_filing = single_file and (
            single_file[me.station] or single_file[me.road.station_at(me.distance + FILING_S * me.pace)]
        )
        alongside: list[Neighbour] = []
        quarry: Neighbour | None = None
        chaser: Neighbour | None = None
        queue = 0
        for neighbour in neighbours:
            gap, other_shift, other = neighbour
            across = abs(shift - other_shift)
            if is_filing and gap > 0.0:
                self._follow(gap, other)
            if across >= BESIDE and self._overlaps(gap, across, me.pace - other.where.pace):
                alongside.append(neighbour)
            elif gap > 0.0:
                if across < TOUCHING or self._paths_meet(gap, other_shift, shift):
                    self._follow(gap, other, queue)
                    queue += 1
                quarry = quarry or neighbour
            else:
                chaser, self.pressed = chaser or neighbour, True
                self.blocked_behind |= gap > -2.0 * LENGTH and across < TOUCHING
        if alongside:
            least, most = self._share_the_road(alongside, shift, dt)
        elif quarry and not is_filing and duel.chase(quarry[0], quarry[2], dt):
            duel.attack(quarry[2], quarry[1], shift)
            least, most = (quarry[1] + ELBOW_ROOM, math.inf) if duel.side > 0 else (-math.inf, quarry[1] - ELBOW_ROOM)
        else:
            duel.cruise(chaser)
            return
        self._keep_between(line + least, line + most)

    def _overlaps(self, gap: float, across: float, closing: float) -> bool:
        """Whether a car is level, or will be in a moment. One that has not pulled out is owed no room."""
        if gap < -LENGTH and across < PULLED_OUT:
            return False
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
        self.is_crowded = True
        self._detour.see(self._me, other, self.lane.offsets)
        lanes, station = self._lanes, self._me.station
        at_speed = lanes.rightmost[station], lanes.leftmost[station]
        right, left = lanes.verges[station].tolist() if gap < NEAR else at_speed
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
            if gap > 0.3 and other.where.pace > CRAWLING and abs(shift - other_shift) < TOUCHING:
                self._follow(gap, other)  # squeezed: the car behind gives way
        gap, _, other = alongside[0]
        wanted = self.duel.fight((least > -math.inf) - (most < math.inf), gap, other, dt)
        if other.where.pace > 2.0 * CRAWLING:
            self.speed_limit = min(self.speed_limit, wanted)
        return (least, most) if least <= most else ((least + most) / 2.0, (least + most) / 2.0)

    def _near(self) -> tuple[list[tuple[float, Car]], bool]:
        """Gaps to the cars that matter, ahead and then behind, each nearest first; and whether any has stopped."""
        me, others = self._me, self._pack.around(self._car)
        distance, length, stopping = me.distance, me.road.length, 0.5 / self._braking
        sight = 2.0 * NEAR + me.pace * me.pace * stopping
        found = []
        seen, is_one_stopped = 0, False
        for other in others:
            gap, pace = math.remainder(other.where.distance - distance, length), other.where.pace
            if not -NEAR < gap < sight:
                break
            seen += 1
            if pace < CRAWLING:
                is_one_stopped = True
            elif gap > NEAR and (seen > WATCHED or gap > sight - NEAR - pace * pace * stopping):
                continue
            found.append((gap, other))
        unseen, behind = len(others) - seen, LENGTH + THREAT_S * me.pace + MIRRORS / 2.0
        for other in others[: -1 - (MIRRORED if unseen > MIRRORED else unseen) : -1]:
            gap = math.remainder(other.where.distance - distance, length)
            if not -behind < gap < NEAR:
                break
            is_one_stopped |= other.where.pace < CRAWLING
            found.append((gap, other))
        return found, is_one_stopped

    def _measure(self, near: list[tuple[float, Car]], shift: float) -> list[Neighbour]:
        mine, ideal, neighbours = self._car.motion, self._lanes.ideal, []
        way_east, way_north = self._lanes.directions[self._me.station]
        for gap, other in near:
            other_shift = other.where.offset - other.where.interpolate(ideal.offsets)
            if gap < NEAR:
                # Whereabouts are a few ticks old, which is metres at speed; motions are not.
                east, north, across = other.motion.x - mine.x, other.motion.y - mine.y, other_shift - shift
                square = east * east + north * north - across * across
                gap = math.sqrt(square) if square > 0.0 else 0.0
                gap = gap if east * way_east + north * way_north > 0.0 else -gap
            neighbours.append((gap, other_shift, other))
        return neighbours

    def _paths_meet(self, gap: float, other_shift: float, shift: float) -> bool:
        """Whether keeping to the present lane leads into, or across, the other car's path."""
        me = self._me
        there = me.road.station_at(me.distance + gap)
        line = self._lanes.ideal.offsets[there]
        planned = self.lane.offsets[there] - line
        if side := self.duel.side:  # a passing driver takes all the road that the pass needs
            edge = (self._lanes.leftmost if side > 0 else self._lanes.rightmost)[there]
            planned = edge - line
        across = planned - other_shift
        return abs(across) < TOUCHING or across * (shift - other_shift) < 0.0

    def _follow(self, gap: float, other: Car, between: int = 0) -> None:
        """With so many other cars in the queue `between` the two."""
        lanes, pace = self._lanes, other.where.pace
        cushion = LENGTH + 0.7 + self._car.motion.speed * (0.2 - 0.1 * self._skill.boldness) + between * QUEUE_GAP
        # A car at racing speed is braking for the same corner, so it cannot stop much sooner. A queue can.
        is_racing = not between and pace > 0.5 * lanes.ideal.limits[other.where.station]
        braking = (CLOSE_BRAKING * lanes.braking if is_racing else self._braking) * self._car.handling.brake_factor
        square = (pace * pace if pace > 0.0 else 0.0) + 2.0 * braking * (gap - cushion)
        if square < self.speed_limit * self.speed_limit:
            self.speed_limit = math.sqrt(square) if square > 0.0 else 0.0

    def _keep_between(self, least: float, most: float) -> None:
        """As far as the road allows. A lane that is itself running out to the edge leaves less and less of it."""
        self.is_crowded = True
        me, lanes, offsets = self._me, self._lanes, self.lane.offsets
        here, soon = me.station, me.road.station_at(me.distance + EDGE_S * me.pace)
        drift = offsets[soon] - offsets[here]
        self.least_offset = min(least, lanes.leftmost[here], lanes.leftmost[soon] - drift)
        self.most_offset = max(most, lanes.rightmost[here], lanes.rightmost[soon] - drift)
