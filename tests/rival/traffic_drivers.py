"""The keyboard driver ignores traffic. These are the same hands with eyes for it."""

import math

from tests.keyboard_driver import DELAY_TICKS, TICK, KeyboardDriver

LENGTH = 3.8
IN_THE_WAY, ROOM = 2.2, 2.9  # m sideways
REACTION_S = DELAY_TICKS * TICK + 0.1


class SteersRound(KeyboardDriver):
    """Pulls out to pass, on the inside if it can, leaves room alongside, and brakes for a car that is in its way."""

    hardness = 1.0  # its slowing for a corner, against the plain driver's. The speed at the apex is the same

    def __init__(self, race, **style):
        super().__init__(race, **style)
        rows, speeds = len(self._centre), self._speeds
        self._lap, self._near, self._sides = self._spacing * rows, [], {}
        self._apexes, apex = [0] * rows, 0
        for row in range(rows - 1, -rows, -1):
            apex = row if self._is_slowing[row - 1] and not self._is_slowing[row] else apex
            self._apexes[row] = apex
        self._apex_speeds = [self.pace * speeds[apex] for apex in self._apexes]

    def _decide(self, me):
        gaps = ((math.remainder(other.distance - me.distance, self._lap), other) for other in self.race.cars)
        self._near = [(gap, other) for gap, other in gaps if other.car != me.car and -1.5 * LENGTH < gap < 80]
        return super()._decide(me)

    def _shift(self, car):
        """Metres to the left of this driver's line."""
        return car.offset - self._offsets[round(car.distance / self._spacing) % len(self._offsets)]

    def _aim(self, me, row):
        line, (right, left) = self._offsets[row], self._centre[row, 3:5] - 1.3
        inside = math.copysign(1, self._bends[self._apexes[row]])
        least, most, sides = -right, left, {}
        for gap, other in self._near:
            if gap > 2.5 * LENGTH + 1.5 * max(me.speed - other.speed, 0):
                continue
            theirs, across = line + self._shift(other), self._shift(me) - self._shift(other)
            if abs(across) > 1.2 and gap < 2 * LENGTH:
                side = math.copysign(1, across)
            else:
                lean = min(left - theirs, ROOM) - min(theirs + right, ROOM) + 0.3 * across + 0.5 * inside
                side = self._sides.get(other.car, math.copysign(1, lean))
            sides[other.car] = side
            least, most = (max(least, theirs + ROOM), most) if side > 0 else (least, min(most, theirs - ROOM))
        self._sides = sides
        aim = min(max(line, least), most) if least <= most else (least + most) / 2
        return min(max(aim, min(-right, line)), max(left, line))

    def _wanted_speed(self, me, here, steering):
        wanted, row = super()._wanted_speed(me, here, steering), int(here) % len(self._apexes)
        if wanted > (apex := self._apex_speeds[row]):
            wanted = math.sqrt(apex**2 + self.hardness * (wanted**2 - apex**2))
        for gap, other in self._near:
            if gap > LENGTH / 2 and abs(self._shift(me) - self._shift(other)) < IN_THE_WAY:
                room = gap - LENGTH - 1 - REACTION_S * max(me.speed - other.speed, 0)
                wanted = min(wanted, max(math.sqrt(max(other.speed**2 + 2 * self._braking * room, 0)), 4))
        return wanted


class BrakesEarly(SteersRound):
    hardness = 0.6
