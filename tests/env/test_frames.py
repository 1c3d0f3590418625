"""`rgb_array` frames, drawn with no display."""

import sys

import frames
import gymnasium
import numpy as np
import pytest

ID = "latebrake.env:LateBrake-v0"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="draws through Mesa")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)


def change(before, after):
    return np.abs(before.astype(int) - after).mean()


def test_frames_show_the_race_and_follow_it_here_and_in_forked_workers(capfd):
    options = {"render_mode": "rgb_array", "circuit": "harbour", "quality": "low"}
    with gymnasium.make(ID, **options) as env:
        env.reset()
        grid = env.render()
        assert (grid.shape, grid.dtype) == ((360, 640, 3), np.uint8)
        assert [fault for fault in frames.faults(grid.astype(int)) if "HUD" not in fault] == []
        for _ in range(30):
            env.step([0, 1, 0, 0])
        assert change(grid, env.render()) > 3
        env.reset()
        assert change(grid, env.render()) < 0.1

        envs = gymnasium.make_vec(ID, 2, "async", size="161x91", **options)
        envs.reset()
        for _ in range(30):
            envs.step(np.array([[0, 0, 0, 0], [0, 1, 0, 0]], np.float32))
        standing, moved = envs.render()
        envs.close()
        assert standing.shape == (91, 161, 3)
        assert change(standing, moved) > 3
    assert capfd.readouterr() == ("", "")


def test_with_nothing_to_draw_with_it_says_so_and_still_steps(tmp_path, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", str(tmp_path / "no-driver.json"))
    with gymnasium.make(ID, render_mode="rgb_array") as env:
        env.reset()
        with pytest.raises(ValueError, match="cannot draw offscreen"):
            env.render()
        assert env.step([0, 1, 0, 0])[4]["t"] == pytest.approx(0.1)
