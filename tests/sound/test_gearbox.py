import numpy as np
from panda3d.core import LPoint3f, LQuaternionf

from latebrake.race.view import CarView
from latebrake.sound.gearbox import GEAR_TOPS, IDLE_RPM, RED_LINE_RPM, Gearbox


def drive(gearbox, speeds, **state):
    """The changes up along the way."""
    views = (CarView(LPoint3f(), LQuaternionf(), forward_speed=speed, **state) for speed in speeds)
    return sum(gearbox.update(view, 1 / 30) for view in views)


def test_a_run_to_top_speed_and_back_uses_every_gear_once():
    gearbox = Gearbox()
    assert drive(gearbox, np.linspace(0, 90, 300), throttle=1) == len(GEAR_TOPS) - 1
    assert 0.95 * RED_LINE_RPM < gearbox.rpm <= RED_LINE_RPM
    assert drive(gearbox, [*np.linspace(90, 0, 200), *[0] * 30]) == 0
    assert (gearbox.gear, round(gearbox.rpm)) == (0, IDLE_RPM)


def test_the_box_does_not_hunt_at_the_top_of_a_gear():
    assert drive(Gearbox(), GEAR_TOPS[0] + np.sin(np.arange(100)), throttle=1) == 1


def test_the_engine_runs_away_in_the_air():
    gearbox = Gearbox()
    drive(gearbox, [14] * 15, throttle=1, on_ground=False)
    assert gearbox.rpm > 0.95 * RED_LINE_RPM
