"""Plays a scenario's steps through the game's loop, frame by frame."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np

from latebrake.driving.motion import TICK, TICK_RATE
from latebrake.qa.scenario import Directive, Place, Scenario, Step, ticks_in
from latebrake.race.chassis import RIDE_HEIGHT
from latebrake.race.loop import RaceLoop
from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Pose

ROUNDING_TICKS = 1e-6


class Script:
    """Its clock counts ticks' worth of time, and runs on while the race is frozen."""

    def __init__(self, scenario: Scenario, loop: RaceLoop) -> None:
        self.loop = loop
        self.run_frame: Callable[[float], object] = loop.frame  # a window puts its own frame here
        self.on_screenshot: Callable[[float], None] = lambda seconds: None
        self.after_steps: Callable[[int], None] = lambda clock: None
        self._scenario = scenario
        self._frozen_by: set[Directive] = set()
        self._lead = 0

    @property
    def clock_of_last_tick(self) -> int:
        return self.loop.race.ticks + self._lead

    def play(self, fps: float) -> None:
        """A frame ends early where a step is due, so each step lands on the same tick at any frame rate."""
        steps = deque(sorted(self._scenario.step, key=lambda step: ticks_in(step.at)))
        clock, end = 0.0, ticks_in(self._scenario.seconds)
        while True:
            due = []
            while steps and ticks_in(steps[0].at) <= clock:
                due.append(steps.popleft())
                self._take(due[-1])
            if due or not clock:
                self.after_steps(round(clock))
            if clock >= end:
                return
            for hitch in (step.hitch for step in due if step.hitch):
                clock = self._frame(clock, clock + ticks_in(hitch))
            stop = ticks_in(steps[0].at) if steps else end
            while clock < stop:
                until = clock + TICK_RATE / fps
                clock = self._frame(clock, until if until < stop - ROUNDING_TICKS else stop)

    def _frame(self, start: float, end: float) -> float:
        self._lead = math.floor(start + ROUNDING_TICKS) - self.loop.race.ticks
        self.run_frame((end - start) * TICK)
        return end

    def _take(self, step: Step) -> None:
        self._direct(step.do)
        race = self.loop.race
        for car in (race.cars[index] for index in self._scenario.cars_of(step.car)):
            if step.do is Directive.RECOVER:
                race.recover(car)
            if step.place:
                race.place(car, _pose_of(step.place, race.circuit), step.place.speed)
            if step.controls:
                race.drive(car, step.controls.controls())
            if step.do is Directive.AUTOPILOT:
                car.self_driving = True
        if step.do is Directive.SCREENSHOT:
            self.on_screenshot(step.at)

    def _direct(self, action: Directive | None) -> None:
        """The actions that concern the whole race. It runs only while it is neither paused nor out of focus."""
        if action is Directive.RESTART:
            self.loop.restart()
        if action in (Directive.PAUSE, Directive.BLUR):
            self._frozen_by.add(action)
        elif action in (Directive.RESUME, Directive.RESTART, Directive.FOCUS):
            self._frozen_by.discard(Directive.BLUR if action is Directive.FOCUS else Directive.PAUSE)
        else:
            return
        if self._frozen_by:
            self.loop.pause()
        else:
            self.loop.resume()


def _pose_of(place: Place, circuit: Circuit) -> Pose:
    """On the ground, or at the height asked for if that is above it."""
    heading, ground, pitch = math.radians(place.heading), 0.0, 0.0
    if not circuit.blocks:
        road, known = circuit.road, (place.x, place.y) if place.z is None else (place.x, place.y, place.z)
        station = int(np.linalg.norm(road.points[:, : len(known)] - known, axis=1).argmin())
        beside = road.pose_at(road.locate(place.x, place.y, station)[1])
        ground, pitch = beside.z, beside.pitch * math.cos(heading - beside.heading)
    return Pose(place.x, place.y, ground if place.z is None else max(place.z - RIDE_HEIGHT, ground), heading, pitch)
