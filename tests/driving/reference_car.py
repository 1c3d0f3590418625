"""The same steering given to Pro and to CommonRoad's multi-body model of the same car.

`python -m tests.driving.reference_car FILE.png` draws the manual's plot. It needs matplotlib.
"""

import math
import sys
from pathlib import Path

import numpy as np
from vehiclemodels.init_mb import init_mb
from vehiclemodels.parameters_vehicle2 import parameters_vehicle2
from vehiclemodels.vehicle_dynamics_mb import vehicle_dynamics_mb

from latebrake.driving.assists import NO_ASSISTS
from latebrake.driving.controls import Controls
from latebrake.driving.motion import TICK
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.track.geometry import Pose
from tests.rig import placed

SALOON = CarSetup.named(str(Path(__file__).with_name("saloon.toml")))
TIMES = np.arange(0, 3, TICK)
SUBSTEPS = 8  # its wheels and tyres are stiff
MANOEUVRES = {
    "step steer": np.clip((TIMES - 0.3) / 0.15, 0, 1),
    "lane change": np.sin(math.pi * np.clip(TIMES - 0.3, 0, 2)),
}


def wheel_angles(manoeuvre, speed, sideways):
    """For about `sideways` m/s² at the peak."""
    return MANOEUVRES[manoeuvre] * sideways * (SALOON.design.front_axle + SALOON.design.rear_axle) / speed**2


def our_yaw_rates(angles, speed):
    rig, rates = placed(Pose(-500, 0, 0, 0), speed, mode=Mode.PRO, car=SALOON, assists=NO_ASSISTS), []
    car = rig.car
    for angle in [0.0] * 60 + angles.tolist():
        throttle, _ = car.handling.pedals_for(car.motion, 2 * (speed - car.motion.forward_speed), 0.0)
        rig.drive(Controls(-angle / SALOON.design.max_steer, throttle), TICK)
        rates.append(car.motion.yaw_rate)
    return np.array(rates[60:])


def their_yaw_rates(angles, speed):
    car, rates = parameters_vehicle2(), []
    state = init_mb([0, 0, 0, speed, 0, 0, 0], car)
    for angle in angles:
        state[2] = angle
        for _ in range(SUBSTEPS):
            changes = vehicle_dynamics_mb(state, [0, 2 * (speed - state[3])], car)
            state = [value + change * TICK / SUBSTEPS for value, change in zip(state, changes, strict=True)]
        rates.append(state[5])
    return np.array(rates)


def rms_error(ours, theirs):
    return np.linalg.norm(ours - theirs) / np.linalg.norm(theirs)


def plot(path):
    import matplotlib.pyplot as plt

    figure, rows = plt.subplots(2, 2, figsize=(9, 5.4), sharex=True, layout="constrained")
    for row, speed in zip(rows, (15, 30), strict=True):
        for axes, manoeuvre in zip(row, MANOEUVRES, strict=True):
            errors = []
            for sideways in (2, 4, 6):
                angles = wheel_angles(manoeuvre, speed, sideways)
                ours, theirs = our_yaw_rates(angles, speed), their_yaw_rates(angles, speed)
                lines = axes.plot(TIMES, theirs, "k--", lw=1) + axes.plot(TIMES, ours, "#e8590c", lw=1.5, zorder=1)
                errors.append(f"{rms_error(ours, theirs):.1%}")
            axes.set_title(f"{manoeuvre.capitalize()} at {speed} m/s. RMS error: {', '.join(errors)}", fontsize=10)
    figure.legend(lines, ["CommonRoad's multi-body model", "Pro"], loc="outside upper center", ncols=2)
    figure.supxlabel("seconds, at about 2, 4 and 6 m/s² sideways", fontsize=10)
    figure.supylabel("yaw rate, rad/s", fontsize=10)
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    plot(sys.argv[1])
