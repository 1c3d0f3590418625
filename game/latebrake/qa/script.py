"""Plays a scenario's steps through the game's loop, frame by frame."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np

from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.motion import TICK, TICK_RATE
from latebrake.driving.springs import RIDE_HEIGHT
from latebrake.loop import RaceLoop
from latebrake.qa.scenario import Directive, Place, Scenario, Step, ticks_in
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
        self._held: dict[int, Controls] = {}  # by car
        self._let_go()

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
                self._hold(car.index, step.controls.controls())
            if step.do is Directive.AUTOPILOT:
                self.loop.sources.pop(car.index, None)
        if step.do is Directive.SCREENSHOT:
            self.on_screenshot(step.at)

    def _hold(self, index: int, controls: Controls) -> None:
        self._held[index] = controls
        self.loop.sources[index] = lambda car: self._held[car.index]

    def _let_go(self) -> None:
        """As at the start: the players hold nothing, and the computer drives the rest."""
        self.loop.sources.clear()
        if not (self._scenario.race.autopilot or self._scenario.race.headless):
            for index in self.loop.race.plan.people:
                self._hold(index, RELEASED)

    def _direct(self, action: Directive | None) -> None:
        """The actions that concern the whole race. It runs only while it is neither paused nor out of focus."""
        if action is Directive.RESTART:
            self.loop.restart()
            self._let_go()
        if action in (Directive.PAUSE, Directive.BLUR):
            self._frozen_by.add(action)
        elif action in (Directive.RESUME, Directive.RESTART, Directive.FOCUS):
            self._frozen_by.discard(Directive.BLUR if action is Directive.FOCUS else Directive.PAUSE)
        else:
            return
        if self._frozen_by:
            self.loop.pause()
            self._held = dict.fromkeys(self._held, RELEASED)
        else:
            self.loop.resume()


def _pose_of(place: Place, circuit: Circuit) -> Pose:
    """On the ground, or at the height asked for if that is above it."""
    road, known = circuit.road, (place.x, place.y) if place.z is None else (place.x, place.y, place.z)
    station = int(np.linalg.norm(road.points[:, : len(known)] - known, axis=1).argmin())
    _, distance, offset = road.locate(place.x, place.y, station)
    ground, east, north, up = circuit.ground.plane_at(distance, offset)
    heading = math.radians(place.heading)
    cos, sin = math.cos(heading), math.sin(heading)
    pitch, roll = math.atan2(-east * cos - north * sin, up), math.atan2(north * cos - east * sin, up)
    return Pose(
        place.x, place.y, ground if place.z is None else max(place.z - RIDE_HEIGHT, ground), heading, pitch, roll
    )
