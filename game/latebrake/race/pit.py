"""The rules of the pits: the limiter, and the stop."""

from enum import IntEnum

from latebrake.arithmetic import clamp
from latebrake.driving.brakes import REST_SPEED
from latebrake.driving.controls import Controls
from latebrake.driving.motion import Motion
from latebrake.state import Stateful, record
from latebrake.track.geometry import Patch
from latebrake.track.pit_lane import SPEED_LIMIT, PitLane
from latebrake.track.whereabouts import Whereabouts

STOP_S = 2.5
OFF_ROAD = 1.0  # m from the road's edge to the middle of a car that has left it
EASING = 0.6  # m/s under the limit from which the throttle closes
HARDEST_BRAKE, BRAKE_GAIN = 0.8, 0.4  # the pedal, and its share for each m/s too many
GRACE = 1.03  # of the limit, up to which nobody is speeding


class Zone(IntEnum):
    ROAD = 0
    LIMITED = 1  # in the lane, or on a slip road from the road
    LEAVING = 2  # on the slip road out, from the lane


ROAD, LIMITED, LEAVING = Zone  # looking a member up costs too much for every tick


@record
class PitVisit(Stateful):
    zone: Zone = ROAD
    stood_s: float = 0.0  # in its box
    held_s: float = 0.0  # that speeding has gained it, and that its next stop takes back
    is_served: bool = False  # since it left the road
    is_walled_in: bool = False

    def watch_lane(self, lane: PitLane, where: Whereabouts, speed: float, dt: float) -> None:
        """A slip road is limited too, or it would widen the road for a flying lap."""
        if not lane.covers(where.station, where.offset, OFF_ROAD):
            self.zone, self.is_served, self.is_walled_in = ROAD, False, False
            return
        along = lane.along(where.distance)
        was_walled_in, self.is_walled_in = self.is_walled_in, lane.limit_begins <= along <= lane.limit_ends
        is_leaving = along > lane.limit_ends and (was_walled_in or self.zone is LEAVING)
        self.zone = LEAVING if is_leaving else LIMITED
        if self.is_walled_in and not was_walled_in:
            self.held_s = 0.0
        if self.is_walled_in and speed > GRACE * SPEED_LIMIT:
            self.held_s += (speed / SPEED_LIMIT - 1.0) * dt

    def watch_box(self, box: Patch | None, motion: Motion, dt: float) -> bool:
        """Whether the stop has just become complete."""
        if not (motion.speed < REST_SPEED and box and box.contains(motion.x, motion.y)):
            self.stood_s = 0.0
            return False
        was_waiting = self.stood_s < STOP_S + self.held_s
        self.stood_s += dt
        if not was_waiting or self.stood_s < STOP_S + self.held_s:
            return False
        self.is_served, self.held_s = True, 0.0
        return True


def limited(controls: Controls, motion: Motion) -> Controls:
    """The limiter only ever lifts the throttle and adds to the brake."""
    spare = SPEED_LIMIT - motion.forward_speed
    throttle = min(controls.throttle, clamp(spare / EASING, 0.0, 1.0))
    brake = max(controls.brake, clamp(-spare * BRAKE_GAIN, 0.0, HARDEST_BRAKE))
    return controls._replace(throttle=throttle, brake=brake, nitro=False)
