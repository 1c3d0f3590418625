"""When `auto` gives up `high`, from made-up frame times."""

from itertools import cycle, islice

import pytest

from latebrake.ui.auto_quality import SPAN_S, AutoQuality


def watching(display_hz=60, can_stall=lambda: True):
    auto = AutoQuality(lambda: 1 / display_hz)
    auto.can_stall = can_stall
    return auto


def steps_down(auto, pattern, frames=2000):
    return any(auto.note_frame(seconds) for seconds in islice(cycle(pattern), frames))


@pytest.mark.parametrize(("fps", "display_hz"), [(40, 1000), (30, 60), (36, 144), (15, 30), (2, 60)])
def test_a_steadily_slow_computer_steps_down_within_seconds(fps, display_hz):
    assert steps_down(watching(display_hz), [1 / fps], frames=max(round(SPAN_S * fps), 15) + 1)


@pytest.mark.parametrize("hz", [24, 30, 50, 60, 240])
def test_vsync_is_not_slowness_and_a_slow_display_is_timed_only_once(hz):
    timings = []
    auto = AutoQuality(lambda: timings.append(hz) or 1 / hz)
    auto.can_stall = lambda: True
    assert not steps_down(auto, [0.98 / hz, 1.04 / hz])
    assert len(timings) == (hz < 45)
    assert steps_down(auto, [0.1])


@pytest.mark.parametrize(
    "pattern",
    [[30.0, *[1 / 60] * 20], [0.5] * 8 + [1 / 60] * 100, [0.05] * 30 + [1 / 60] * 200, [1 / 30, 1 / 60, 1 / 60]],
    ids=["one long load", "several loads", "another program's burst", "some missed frames"],
)
def test_hitches_are_not_slowness(pattern):
    assert not steps_down(watching(), pattern)


def test_it_waits_for_a_moment_when_it_can_stall():
    auto = watching(can_stall=lambda: False)
    assert not steps_down(auto, [0.05])
    auto.can_stall = lambda: True
    assert auto.note_frame(0.05)


def test_slowness_that_passes_during_the_wait_is_forgiven():
    auto = watching(can_stall=lambda: False)
    steps_down(auto, [0.05])
    steps_down(auto, [0.01])
    auto.can_stall = lambda: True
    assert not steps_down(auto, [0.01])
