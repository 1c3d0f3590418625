"""The real frame loop in a real window, on a clock that the test keeps."""

from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import pytest
from panda3d.core import ClockObject

from latebrake.race.options import RaceOptions
from latebrake.scene.render.quality import Quality
from latebrake.ui.shell import HIDDEN_FRAME_S
from tests.ui.player import ON_THE_PAD

AT_SPEED = RaceOptions("harbour", rivals=0, countdown=0, autopilot=True)


@contextmanager
def hardware(game, high_s, display_hz=60):
    """A frame takes `high_s` while a scene is being drawn on `high`, and never less than the display's time."""
    clock, engine = SimpleNamespace(now=0.0), game.base.graphicsEngine

    def after_a_frame():
        frames, clock.frames = race_clock.frame_count - clock.frames, race_clock.frame_count
        outputs = [output for output in engine.windows if output.active or output == game.base.win]
        regions = [region for output in outputs for region in output.active_display_regions]
        eyes = [region.camera for region in regions if region.camera and region.camera.name == "eye"]
        is_drawing_high = any(eye.get_top().find("sun") for eye in eyes)
        clock.now += frames * max(high_s * is_drawing_high, 1 / display_hz)
        return clock.now

    def sleep(seconds):
        clock.now += seconds

    race_clock = ClockObject.get_global_clock()
    clock.frames = race_clock.frame_count
    race_clock.mode, race_clock.dt = ClockObject.M_non_real_time, high_s
    time = SimpleNamespace(perf_counter=after_a_frame, sleep=sleep)
    with (
        mock.patch("latebrake.scene.render.capabilities.is_software", return_value=False),
        mock.patch("latebrake.ui.shell.is_software", return_value=False),
        mock.patch("latebrake.ui.settings.AUTO_SAMPLES", 0),
        mock.patch("latebrake.scene.render.lit_tier.SOFTWARE_SHADOW_TEXELS", 64),
        mock.patch("latebrake.ui.shell.time", time),
        mock.patch("latebrake.scene.render.window.time", time),
    ):
        try:
            yield clock
        finally:
            race_clock.mode = ClockObject.M_normal


def run(game, frames, until=lambda: False):
    """`Shell.run`, stopped before it closes anything."""
    shell, left = game.shell, iter(range(frames - 1))

    def count(task):
        shell.running = next(left, None) is not None and not until()
        return task.cont

    task = game.base.task_mgr.add(count, sort=100)
    with mock.patch.object(shell, "close"):
        shell.run()
    task.remove()
    shell.running = True


def tier_drawn(game):
    return game.shell.screens[0].presenter.scene.quality


def test_a_slow_race_steps_down_on_a_straight_says_so_and_loses_no_time_to_it(game):
    with hardware(game, high_s=0.1):
        game.start_race(AT_SPEED, size=(160, 90))
        race, road = game.race, game.race.circuit.road

        def bend():
            return abs(road.curvature[road.nearest_station(game.car.motion.x, game.car.motion.y, game.car.motion.z)])

        while bend() < 0.02:
            game.shell.top.loop.tick()
        game.play(0.05)
        with mock.patch.object(game.shell.auto_quality, "can_stall", None):  # so that the verdict comes in a corner
            for _ in range(40):
                game.shell.auto_quality.note_frame(0.1)
        began, times = race.time, []
        run(game, 300, until=lambda: times.append(race.time) or tier_drawn(game) is Quality.LOW)
        assert tier_drawn(game) is Quality.LOW
        assert game.race is race
        assert race.time > began + 0.3
        assert bend() < 0.01
        assert times[-1] == times[-3]
        assert game.sees("now on Low")
        assert game.shell.settings.quality is Quality.AUTO
        game.shell.change_settings(quality=Quality.HIGH)
        assert tier_drawn(game) is Quality.HIGH


def test_the_title_screen_finds_out_before_any_race(game):
    with hardware(game, high_s=0.2):
        game.launch(size=(160, 90))
        run(game, 20)
        assert game.shell.tier is Quality.LOW
        assert game.base.graphicsEngine.get_num_windows() == 1


@pytest.mark.parametrize("cause", ["chosen", "slow display", "in the background", "stepped by a benchmark"])
def test_slow_frames_that_are_no_reason_to_step_down(game, cause):
    with hardware(game, high_s=0.2, display_hz=5 if cause == "slow display" else 60):
        game.start_race(ON_THE_PAD, size=(160, 90), quality=Quality.HIGH if cause == "chosen" else None)
        if cause == "in the background":
            game.blur()
        if cause == "stepped by a benchmark":
            game.play(1)
        else:
            run(game, 20)
        assert tier_drawn(game) is Quality.HIGH
        assert all(region.active for region in game.base.win.display_regions if str(region.camera) == "stage/eye")


@pytest.mark.parametrize(("vsync", "menu_fps"), [(False, 60), (True, 250)])
def test_a_race_runs_flat_out_but_a_pause_and_a_hidden_window_do_not(game, vsync, menu_fps):
    def fps():
        run(game, 1)
        began = clock.now
        run(game, 10)
        return 10 / (clock.now - began)

    with hardware(game, high_s=0.001, display_hz=1000) as clock:
        game.start_race(ON_THE_PAD, quality=Quality.LOW, vsync=vsync)
        assert fps() == pytest.approx(1000)
        game.press("Escape")
        assert fps() == pytest.approx(menu_fps)
        game.shell.display.is_hidden = True
        assert fps() == pytest.approx(1 / HIDDEN_FRAME_S)
