"""Where a car is on the road, as every driver can see it."""

from latebrake.driving.motion import Motion
from latebrake.track.road import Road


class Whereabouts:
    __slots__ = ("behind", "distance", "motion", "offset", "pace", "road", "share", "station")

    def __init__(self, road: Road, motion: Motion) -> None:
        self.road, self.motion = road, motion
        self.station = 0  # the nearest
        self.behind = -1  # the last one passed, counted from the end so that looking ahead wraps by itself
        self.share = 0.0  # of the way from there to the next
        self.distance = self.offset = 0.0
        self.pace = 0.0  # m/s along the road; negative the wrong way

    def find(self) -> None:
        """Search the whole road, after a teleport."""
        self.station = self.road.nearest_station(self.motion.x, self.motion.y, self.motion.z)
        self.follow()

    def follow(self) -> None:
        motion = self.motion
        self.station, self.distance, self.offset = self.road.locate(motion.x, motion.y, self.station)
        _, _, east, north = self.road.frames[self.station]
        self.pace = motion.vx * east + motion.vy * north
        stations = self.distance / self.road.spacing
        self.share = stations % 1
        self.behind = int(stations) % self.road.count - self.road.count

    def interpolate(self, by_station: list[float]) -> float:
        """The value here, from one value for each station."""
        before = by_station[self.behind]
        return before + (by_station[self.behind + 1] - before) * self.share
