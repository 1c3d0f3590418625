"""Each lesson's instructor. It reads the race after every tick, says what to do next, and gives a verdict."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from latebrake.driving.motion import TICK
from latebrake.driving.specs import LENGTH
from latebrake.race.events import Event, EventKind
from latebrake.race.race import Race
from latebrake.rival.driving_line import driving_line

OFF_ROAD = 0.9  # m from the edge to the car's middle: all four wheels
STOPPED = 2.0  # m/s
REACTION_S = 0.3  # by which a prompt comes before its moment


class Prompt(Enum):
    FLAT_OUT = auto()
    BRAKE = auto()
    TURN = auto()
    FLICK = auto()
    HOLD_DRIFT = auto()
    TUCK_IN = auto()
    STAY_BEHIND = auto()
    PASS = auto()


class Verdict(NamedTuple):
    is_pass: bool
    words: str
    advice: str


class Instructor:
    """A subclass writes `_judge`. An attempt is `metres` long."""

    off_road_advice = "Keep to the asphalt."

    def __init__(self, race: Race, metres: float) -> None:
        self._race, self._car, self._metres = race, race.cars[0], metres
        self._first_metre = self._car.metres_raced()
        self.prompt, self.progress = Prompt.FLAT_OUT, 0.0  # from 0 to 1
        self.verdict: Verdict | None = None

    def watch(self, events: list[Event]) -> None:
        if self.verdict is None:
            self.verdict = self._mishap(events) or self._judge()

    def _judge(self) -> Verdict | None:
        raise NotImplementedError

    def _share_driven(self) -> float:
        return (self._car.metres_raced() - self._first_metre) / self._metres

    def _mishap(self, events: list[Event]) -> Verdict | None:
        car, road = self._car, self._race.circuit.road
        station, offset = car.where.station, car.where.offset
        if car.missed_gate or not road.right_edge[station] - OFF_ROAD < offset < road.left_edge[station] + OFF_ROAD:
            return Verdict(False, "Off the road", self.off_road_advice)
        if any(event.kind is EventKind.IMPACT and event.car == car.index for event in events):
            return Verdict(False, "Contact", "Leave more room.")
        if car.where.pace < -STOPPED:
            return Verdict(False, "Spun", "Steer less, and keep the car pointing down the road.")
        if car.motion.speed < STOPPED:
            return Verdict(False, "Stopped", "Keep the car moving.")
        return None


class BrakingInstructor(Instructor):
    """Arrive fast, brake close to where the line turns red, and make the corner."""

    LEAST_SPEED = 40.0  # m/s at which the brakes go on
    MOST_EARLY_S = 0.7
    off_road_advice = "Brake as the red bars reach the car, and steer only once it has slowed."

    def __init__(self, race: Race, metres: float) -> None:
        super().__init__(race, metres)
        self._line = driving_line(race.circuit, self._car.handling.limits)
        self._late_m = 0.0  # driven beyond the first red bar before braking; negative if short of it
        self._braked_from: float | None = None

    def _metres_to_red(self) -> float:
        line, car = self._line, self._car
        is_red = np.roll(line.speeds, -car.where.station) < car.motion.speed
        return float(is_red.argmax() * line.road.spacing if is_red.any() else line.road.length)

    def _judge(self) -> Verdict | None:
        car, speed, to_red = self._car, self._car.motion.speed, self._metres_to_red()
        self.progress = self._share_driven()
        if to_red < REACTION_S * speed and (self._braked_from is None or self.prompt is Prompt.BRAKE):
            self.prompt = Prompt.BRAKE
        elif self._braked_from is not None:
            self.prompt = Prompt.TURN
        if self._braked_from is None and car.controls.brake > 0.5:
            self._braked_from, self._late_m = speed, self._late_m - to_red
            if to_red > self.MOST_EARLY_S * speed:
                return Verdict(False, "Too early", "Stay on the throttle until the red bars reach the car.")
            if speed < self.LEAST_SPEED:
                return Verdict(False, "Too slow", "Hold the throttle all the way to the red bars.")
        elif self._braked_from is None and not to_red:
            self._late_m += speed * TICK
        if self.progress < 1:
            return None
        if self._braked_from is None:
            return Verdict(False, "Too slow", "Hold the throttle all the way to the red bars, and then brake hard.")
        where = f"{abs(self._late_m):.0f} m {'after' if self._late_m > 0 else 'before'} the first red bar"
        return Verdict(True, "Passed", f"You braked {where}. Braking later than a rival is how you pass.")


class DriftInstructor(Instructor):
    """Start a drift, and hold it with the handbrake off."""

    HOLD_S = 2.5
    FLICK_SPEED = 21.0  # m/s
    off_road_advice = "Keep the flick short, and then steer in small taps: left to tighten, right to widen."

    def __init__(self, race: Race, metres: float) -> None:
        super().__init__(race, metres)
        self._held_s = self._longest_s = 0.0

    def _judge(self) -> Verdict | None:
        car = self._car
        is_held = car.handling.drifting and not car.controls.handbrake
        self._held_s = self._held_s + TICK if is_held else self._held_s * bool(car.handling.drifting)
        self._longest_s, self.progress = max(self._longest_s, self._held_s), self._held_s / self.HOLD_S
        if car.handling.drifting:
            self.prompt = Prompt.HOLD_DRIFT
        else:
            self.prompt = (
                Prompt.FLICK if car.motion.speed > self.FLICK_SPEED or car.controls.handbrake else Prompt.FLAT_OUT
            )
        if self.progress >= 1:
            return Verdict(True, "Passed", "A drift earns nitro for as long as you hold it.")
        if self._share_driven() < 1:
            return None
        if self._longest_s:
            return Verdict(False, "Too short", f"You held it for {self._longest_s:.1f} s. Stay on the throttle.")
        return Verdict(False, "No drift", "Steer left, and hold the handbrake until the tail steps out.")


class DraftInstructor(Instructor):
    """Take a tow from the car ahead, and then pass it before the straight ends."""

    TOW_S = 2.0
    TOW_SHARE = 0.6  # of the progress

    def __init__(self, race: Race, metres: float) -> None:
        super().__init__(race, metres)
        self._towed_s, self._gap_after_tow = 0.0, 0.0

    def _judge(self) -> Verdict | None:
        car = self._car
        gap = self._race.cars[1].metres_raced() + LENGTH - car.metres_raced()  # until it is clear ahead
        if self._towed_s < self.TOW_S:
            self._towed_s, self._gap_after_tow = self._towed_s + TICK * bool(car.handling.draft_boost), gap
            self.prompt = Prompt.STAY_BEHIND if car.handling.draft_boost else Prompt.TUCK_IN
            self.progress = self.TOW_SHARE * self._towed_s / self.TOW_S
            if gap < LENGTH or self._share_driven() >= 1:
                return Verdict(False, "No tow", "Line up behind the car ahead, on full throttle, before you pass.")
            return None
        self.prompt = Prompt.PASS
        self.progress = 1 - (1 - self.TOW_SHARE) * min(gap / self._gap_after_tow, 1.0)
        if gap <= 0:
            return Verdict(True, "Passed", "The closer you follow, the more the draft adds to your engine's pull.")
        if self._share_driven() >= 1:
            return Verdict(False, "Still behind", "Pull out before you have to lift, and stay on the throttle.")
        return None
