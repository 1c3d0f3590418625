"""Revs and gear changes for the ear. The physics has a single taper, so none of this moves a car."""

from latebrake.race.view import CarView

GEAR_TOPS = (13.0, 21.0, 30.0, 40.0, 51.0, 68.0)  # m/s at the red line
IDLE_RPM, LAUNCH_RPM, RED_LINE_RPM = 1500.0, 2800.0, 7400.0
DOWNSHIFT_SHARE = 0.82  # of the lower gear's top: the gap to 1 stops the box hunting
SHIFT_S = 0.1  # the drive is cut for this long
RESPONSE = 14.0  # 1/s at which revs and load follow


class Gearbox:
    __slots__ = ("_shifting_s", "gear", "load", "rpm")

    def __init__(self) -> None:
        self.gear = 0
        self.rpm = IDLE_RPM
        self.load = 0.0  # from 0, coasting, to 1
        self._shifting_s = 0.0

    def update(self, view: CarView, dt: float) -> bool:
        """Follow the car, and say whether it has just changed up."""
        speed, before = abs(view.forward_speed), self.gear
        while self.gear < len(GEAR_TOPS) - 1 and speed > GEAR_TOPS[self.gear]:
            self.gear += 1
        while self.gear > 0 and speed < DOWNSHIFT_SHARE * GEAR_TOPS[self.gear - 1]:
            self.gear -= 1
        changed_up = self.gear > before
        self._shifting_s = SHIFT_S if changed_up else self._shifting_s - dt

        free_top = LAUNCH_RPM if view.on_ground else RED_LINE_RPM  # the clutch slips, or the wheels spin in the air
        free_rpm = IDLE_RPM + (free_top - IDLE_RPM) * view.throttle
        geared_rpm = RED_LINE_RPM * min(speed / GEAR_TOPS[self.gear], 1.0)
        share = min(RESPONSE * dt, 1.0)
        self.rpm += (max(free_rpm, geared_rpm) - self.rpm) * share
        self.load += ((0.0 if self._shifting_s > 0 else view.throttle) - self.load) * share
        return changed_up
