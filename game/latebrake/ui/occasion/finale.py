"""What one driver sees from the flag on: the line again in slow motion, a circling camera, and then the podium."""

from collections import deque
from dataclasses import replace
from itertools import pairwise

from latebrake.career.cups import PODIUM
from latebrake.race.events import Event
from latebrake.race.view import CarView, RaceView, blend_rotation
from latebrake.scene.cameras import CameraView
from latebrake.scene.occasion import shots
from latebrake.ui.presenter import Presenter

FINISH_CAMERA_S = 2.4
SKIPPABLE_AFTER_S = 0.5  # a pad's select is its nitro, and may be pressed on the line
REWIND_S, SLOW = 0.72, 0.4  # before the line; of the real speed


def podium_of(race: RaceView) -> list[int]:
    """The first three, once nothing can change their order. A car alone has no podium."""
    first = race.order()[:PODIUM]
    return first if len(first) > 1 and all(map(race.is_place_final, first)) else []


class Finale:
    """The race runs on in real time, whatever is shown of it."""

    def __init__(self, presenter: Presenter, seat: int) -> None:
        self._presenter, self._seat = presenter, seat
        self._recent: deque[tuple[float, RaceView]] = deque()
        self._clock = 0.0
        self.seconds = 0.0  # since the driver's race ended
        self.is_at_flag = False  # in slow motion
        self.has_results = False  # once they are open, the podium may follow
        self.winners: list[int] = []  # on the podium that is on show

    def note(self, race: RaceView, dt: float) -> None:
        """Call it with every frame before the finish."""
        self._clock += dt
        self.seconds, self.is_at_flag = 0.0, False  # a server may take back a finish that was only predicted
        if dt:
            self._recent.append((self._clock, race))
        while len(self._recent) > 1 and self._recent[1][0] < self._clock - REWIND_S:
            self._recent.popleft()

    def show(self, race: RaceView, events: list[Event], dt: float, is_calm: bool) -> None:
        presenter, followed, car = self._presenter, race.to_follow(self._seat), race.cars[self._seat]
        is_first_frame, self.seconds = not self.seconds, self.seconds + dt
        self.winners = podium_of(race) if self.has_results else []
        has_taken_flag = car.laps == race.plan.laps_to_drive and bool(self._recent)
        self.is_at_flag = has_taken_flag and self.seconds < FINISH_CAMERA_S + dt and not self.has_results
        presenter.follow(followed, CameraView.TRACKSIDE)
        if self.winners:
            presenter.show_podium(race, self.winners, dt)
        elif self.is_at_flag:
            if is_first_frame:
                presenter.scene.reset()  # its smoke and its marks are still to come
            if dt:
                self._recent.append((self._clock + self.seconds, race))
            earlier = self._race_at(self._clock - REWIND_S + SLOW * self.seconds)
            shot = shots.at_the_flag(race.circuit, shots.flag_stand(race.circuit), earlier.cars[followed])
            presenter.update(earlier, events, SLOW * dt, shot=shot)
        elif followed == self._seat:
            seconds = 0.0 if is_calm else self.seconds - FINISH_CAMERA_S * has_taken_flag
            presenter.update(race, events, dt, shot=shots.orbit(race.circuit, car, seconds))
        else:
            presenter.update(race, events, dt)

    def _race_at(self, clock: float) -> RaceView:
        for (start, before), (end, after) in pairwise(self._recent):
            if clock <= end:
                share = max((clock - start) / (end - start), 0.0)
                return replace(
                    before, cars=[_between(*pair, share) for pair in zip(before.cars, after.cars, strict=True)]
                )
        return self._recent[-1][1]


def _between(start: CarView, end: CarView, share: float) -> CarView:
    if start.teleports != end.teleports:
        return start
    position = start.position + (end.position - start.position) * share
    return replace(start, position=position, rotation=blend_rotation(start.rotation, end.rotation, share))
