"""Finds a camera for each of the director's takes. It keeps that one to the end, so only the director cuts."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from panda3d.core import LPoint3f

from latebrake.race.view import CarView
from latebrake.replay import Playback
from latebrake.replay.director import Take
from latebrake.replay.highlights import Story
from latebrake.scene.cameras import CameraView, Shot, stand_for, zoomed
from latebrake.scene.occasion import shots

NEAREST, FURTHEST = 9.0, 125.0  # m from a fixed camera: to the action, and to its car at any time
WIDE_FRAME, PIT_FRAME = 7.0, 3.0  # m above and below the car
OVER_THE_BARRIER = 4.0  # m that a line of sight may stray, before trees and houses are in its way


class Angle(NamedTuple):
    """One of the driving views, or else a shot of the car at each time."""

    view: CameraView = CameraView.TRACKSIDE
    shot: Callable[[CarView, float], Shot] | None = None


class CameraCrew:
    def __init__(self, playback: Playback, is_calm: bool) -> None:
        self._playback, self._circuit, self._is_calm = playback, playback.circuit, is_calm
        self._take: Take | None = None
        self._angle, self._used = Angle(), ["", ""]

    def angle_for(self, take: Take) -> Angle:
        if take != self._take:
            self._take, choices = take, self._choices(take)
            if take.story is not Story.START:  # the best that has not just been used
                choices = dict(sorted(choices.items(), key=lambda choice: self._staleness(choice[0], take.story)))
            name, self._angle = next(iter(choices.items()))
            self._used = [self._used[-1], name]
        return self._angle

    def _staleness(self, name: str, story: Story) -> int:
        if name in ("flag", "pit") or (name == "trackside" and story is Story.CRASH):
            return -1
        return 2 if name == self._used[-1] else int(name == self._used[0] and name != "trackside")

    def _choices(self, take: Take) -> dict[str, Angle]:
        """By name, the best first. A fixed camera is among them only if it sees the car throughout."""
        circuit, end = self._circuit, min(take.end, self._playback.duration)
        times = [take.start + (end - take.start) * quarter / 4 for quarter in range(5)]
        *path, climax = (self._playback.view_at(time).cars[take.car].position for time in (*times, take.climax))
        if take.story is Story.START:
            if take.start < take.climax - 1:
                return {"chase": Angle(CameraView.CHASE)}
            return {"start": Angle(shot=lambda _car, _seconds: shots.over_the_start(circuit))}

        choices = {}
        if take.story is Story.FINISH and self._sees(eye := shots.flag_stand(circuit), path[1:-1]):
            choices["flag"] = Angle(shot=lambda car, _seconds: shots.at_the_flag(circuit, eye, car))
        if take.story is Story.PIT_STOP and (box := circuit.pit_box(take.car)):
            choices["pit"] = Angle(shot=partial(_from_stand, shots.pit_stand(circuit, box), PIT_FRAME))
        stands = [stand_for(circuit, place) for place in (climax, path[2])]
        if stand := next(
            (each for each in stands if (each - climax).length() > NEAREST and self._sees(each, path)), None
        ):
            choices["trackside"] = Angle(shot=partial(_from_stand, stand, WIDE_FRAME))
        wide = {"far": Angle(CameraView.FAR), "ahead": Angle(shot=lambda car, _seconds: shots.from_ahead(circuit, car))}
        wide["above"] = Angle(CameraView.OVERHEAD)
        if take.story is Story.FIGHT:  # its car is the one in front
            return choices | {"ahead": wide["ahead"], "above": wide["above"]}
        if take.story is Story.RUNNING:
            pace = 0.0 if self._is_calm else 1.0
            choices["orbit"] = Angle(shot=lambda car, seconds: shots.orbit(circuit, car, pace * (seconds - take.start)))
            return choices | {"chase": Angle(CameraView.CHASE)} | wide
        return choices | wide

    def _sees(self, eye: LPoint3f, path: list[LPoint3f]) -> bool:
        road = self._circuit.road
        for place in path:
            if (place - eye).length() > FURTHEST:
                return False
            for share in (0.25, 0.5, 0.75, 1.0):
                point = eye + (place - eye) * share
                station, _, offset = road.find(*point)
                strays = max(offset - road.left_barrier.item(station), road.right_barrier.item(station) - offset)
                is_walled = strays > OVER_THE_BARRIER and bool(self._circuit.ribbons)
                if (
                    is_walled
                    or road.tunnels[station]
                    or point.z < road.points[station, 2] - road.banks[station] * offset
                ):
                    return False
        return True


def _from_stand(eye: LPoint3f, frame: float, car: CarView, _seconds: float) -> Shot:
    return zoomed(eye, car.position, frame)
