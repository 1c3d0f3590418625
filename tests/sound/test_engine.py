"""The engine's note and the tyres' noise, from real cars."""

from dataclasses import replace

import numpy as np
import pytest
from panda3d.core import LPoint3f, LQuaternionf

from latebrake.driving.assists import ALL_ASSISTS, NO_ASSISTS
from latebrake.driving.controls import Controls
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.race.view import CarView
from latebrake.sound.engine import EngineNote
from latebrake.sound.voices import tyre_noise
from latebrake.track.catalogue import load_circuit
from latebrake.track.geometry import Pose

FRAME_S = 1 / 30


def views(seconds, controls, assists, model="kestrel", speed=0.0):
    options = RaceOptions("pad", Mode.PRO, rivals=0, countdown=0, car=CarSetup(model), assists=assists)
    loop = RaceLoop.of(load_circuit("pad"), options)
    loop.race.place(loop.race.cars[0], Pose(0, 0, 0, 0), speed)
    loop.sources[0] = lambda _: controls
    for _ in range(round(seconds / FRAME_S)):
        loop.frame(FRAME_S)
        yield loop.view().cars[0]


def heard(views):
    """Rows of the shift, the rpm and the load."""
    note = EngineNote(7000)
    return np.array([(note.update(view, FRAME_S), note.rpm, note.load) for view in views]).T


def test_each_change_up_is_heard_once_as_a_cut_and_a_drop():
    run = list(views(8, Controls(throttle=1), ALL_ASSISTS))
    shifts, rpm, load = heard(run)
    assert shifts.sum() == abs(shifts).sum() == run[-1].gear - 1 >= 2
    for at in np.flatnonzero(shifts)[:2]:
        assert rpm[at + 4] < 0.85 * rpm[at - 1]
        assert load[at + 1] < 0.2 < 0.9 < load[at + 8]


def test_a_change_down_is_blipped_and_a_teleport_is_no_change():
    shifts, _, load = heard(views(1.5, Controls(brake=1), ALL_ASSISTS, speed=30))
    assert set(shifts) == {0, -1}
    assert load[0] == 0 < 0.8 < load[shifts.argmin() + 1]
    still = CarView(LPoint3f(), LQuaternionf())
    assert not heard([replace(still, gear=5), replace(still, teleports=1)])[0].any()


def test_a_gear_that_is_held_stutters_on_the_limiter():
    shifts, rpm, load = heard(views(6, Controls(throttle=1), replace(ALL_ASSISTS, automatic=False)))
    assert not shifts.any()
    assert rpm[-10:].min() > 6500
    assert abs(np.diff(load[-10:])).min() > 0.4


def test_wheelspin_raises_the_revs_and_a_spinning_tyre_is_higher_than_a_locked_one():
    gripping, spinning = (list(views(1, Controls(throttle=1), each, "bison")) for each in (ALL_ASSISTS, NO_ASSISTS))
    assert heard(spinning)[1, -1] > 1.4 * heard(gripping)[1, -1]
    *_, locked = views(0.5, Controls(brake=1), NO_ASSISTS, speed=30)
    (spin_volume, _, spin_pitch), (lock_volume, _, lock_pitch) = tyre_noise(spinning[-1]), tyre_noise(locked)
    assert min(spin_volume, lock_volume) > 2 * tyre_noise(gripping[-1])[0]
    assert spin_pitch > 1.3 * lock_pitch


def test_each_wheel_is_heard_on_its_own_ground():
    car = CarView(LPoint3f(), LQuaternionf(), wheel_scrubs=(0.3, 0.8, 0.3, 0.8), wheels_off_road=0b1010)
    assert tyre_noise(car)[:2] == pytest.approx((0.3, 0.8))
