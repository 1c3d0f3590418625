"""Adds the start lights, the crews, the flag and the podium to a race's scene."""

import math
from collections.abc import Sequence

from panda3d.core import LPoint3f

from latebrake.race.plan import Entry
from latebrake.race.view import RaceView
from latebrake.scene import palette
from latebrake.scene.occasion.flag import ChequeredFlag
from latebrake.scene.occasion.pit_crews import PitCrews
from latebrake.scene.occasion.podium import Podium
from latebrake.scene.occasion.start_lights import StartLights
from latebrake.scene.render.stage import Stage
from latebrake.track.circuit import Circuit

FLAG_SEEN_FROM = 200.0  # m


class Occasion:
    def __init__(self, stage: Stage, circuit: Circuit, entries: Sequence[Entry]) -> None:
        self._stage, self._circuit = stage, circuit
        self._teams = [palette.PAINTS[entry.car.paint] for entry in entries]
        has_laps = circuit.course.has_laps
        self.crews = PitCrews(stage, circuit, self._teams)
        self.lights = StartLights(stage, circuit) if has_laps else None
        self.flag = ChequeredFlag(stage, circuit.scenery.starts[0]) if has_laps else None
        self.podium: Podium | None = None
        self._winners: list[int] = []
        self._time = math.inf

    def show(self, race: RaceView, is_close_up: bool, dt: float) -> None:
        """Call it once the camera is in place. `is_close_up` is for a camera that lingers on what it passes."""
        eye = self._stage.camera.get_pos()
        has_jumped, self._time = abs(race.time - self._time) > dt + 0.5, race.time
        self.crews.show(race.cars, eye, is_close_up, math.inf if has_jumped else dt)
        if self.lights:
            self.lights.show(race.time if race.plan.countdown else math.inf)
        if self.podium:
            self.podium.show(dt)
        if self.flag:
            is_near = (eye - LPoint3f(*self.flag.pose[:3])).length() < FLAG_SEEN_FROM
            self.flag.show(is_near and is_flag_out(race), dt)

    def set_up_podium(self, winners: list[int]) -> Podium:
        """It is built only when it is first wanted, which takes a few milliseconds."""
        if not self.podium or winners != self._winners:
            self.clear_podium()
            self._winners = winners
            self.podium = Podium(self._stage, self._circuit, [self._teams[car] for car in winners])
        return self.podium

    def clear_podium(self) -> None:
        if self.podium:
            self.podium.node.remove_node()
            self.podium = None


def is_flag_out(race: RaceView) -> bool:
    """From the second half of the leader's last lap."""
    laps, halfway = race.plan.laps_to_drive, len(race.circuit.gates) // 2
    return laps is not None and any((car.laps, car.next_gate) >= (laps - 1, halfway) for car in race.cars)
