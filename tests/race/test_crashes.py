"""Into a barrier, with nobody at the controls."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from latebrake.driving.controls import RELEASED
from latebrake.driving.dents import DEEPEST, dented, depths_of
from latebrake.driving.motion import TICK
from latebrake.driving.specs import Mode
from latebrake.race.view import view_of
from latebrake.replay import Recorder
from latebrake.replay.playback import Playback
from latebrake.track.geometry import Pose
from tests.rig import Rig, placed


def crash(degrees, speed, mode=Mode.ARCADE):
    """At the starter's north barrier. Returns the rig, and the most that the car turned and tilted, in degrees."""
    angle = math.radians(degrees)
    rig = placed(Pose(-28, 24.8 - 4 * math.sin(angle), 0, angle), speed, "starter", mode=mode)
    motion, turned, most, tilt = rig.car.motion, 0.0, 0.0, 0.0
    for _ in range(round(1 / TICK)):
        rig.drive(RELEASED, TICK)
        turned += motion.yaw_rate * TICK
        most, tilt = max(most, abs(turned)), max(tilt, math.hypot(motion.nose_z, motion.left_z))
    return rig, math.degrees(most), math.degrees(tilt)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("degrees", [90, 80, 60, 45])
def test_a_hard_hit_turns_and_unsettles_the_car_and_leaves_it_upright_inside_the_walls(mode, degrees):
    rig, turned, tilted = crash(degrees, 59, mode)
    assert turned > 45
    assert 4.5 * (mode is not Mode.PRO) < tilted < 20
    assert rig.car.motion.y < 27


@pytest.mark.parametrize("mode", Mode)
def test_a_wall_that_catches_a_crashed_car_does_not_fling_it(mode):
    rig = placed(Pose(0, 0, 0, 0), 20, mode=mode)
    rig.drive(RELEASED, 0.1)
    rig.car.handling.damage.dents, body = 1, rig.race.bodies[0]
    body.put((*body.state()[:7], 16, 0, 14, 6, -6, 0))  # as Bullet has left one, a tick after a second hit
    rig.drive(RELEASED, 0.3)
    assert rig.car.motion.z < 1.0


@pytest.mark.parametrize("mode", Mode)
def test_a_brush_lets_go_and_leaves_no_mark(mode):
    rig, turned, tilted = crash(7, 55, mode)
    assert (turned < 12, tilted < 2.5, rig.car.motion.speed > 35) == (True, True, True)
    assert view_of(rig.race).cars[0].dents == 0


@pytest.mark.parametrize(
    ("ahead", "left", "depths"),
    [(-12, 0, [1, 1, 0, 0]), (25, 0, [0, 0, 2, 2]), (0, -40, [3, 0, 3, 0]), (-10, 10, [0, 1, 0, 0])],
)
def test_a_dent_is_where_the_blow_fell(ahead, left, depths):
    assert depths_of(dented(0, ahead, left)) == depths


@given(st.integers(0, 255), st.floats(0, math.tau), st.floats(11, 90))
def test_a_blow_mends_no_corner_and_marks_a_sound_car(dents, angle, hit):
    blow = hit * math.cos(angle), hit * math.sin(angle)
    assert dented(0, *blow)
    assert all(
        was <= now <= DEEPEST for was, now in zip(depths_of(dents), depths_of(dented(dents, *blow)), strict=True)
    )


def test_dents_are_in_the_replay_and_stay_through_a_recovery_until_a_pit_stop():
    rig = Rig("starter")
    recorder = Recorder(rig.loop)
    rig.drive(RELEASED._replace(throttle=1), 5)
    dents, playback = view_of(rig.race).cars[0].dents, Playback(recorder.replay())
    assert [playback.view_at(seconds).cars[0].dents for seconds in (5, 0.5)] == [dents, 0]
    rig.race.recover(rig.car)
    assert view_of(rig.race).cars[0].dents == dents > 0
    rig.car.handling.service()
    assert view_of(rig.race).cars[0].dents == 0
