"""`bench`, `qa --window` and `replay`, with the real renderer."""

import json
import sys
from pathlib import Path

import pytest
from panda3d.core import Filename, PNMImage

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs a machine that can be without a display")
PICTURED = 'seconds = 0.5\nrace = { rivals = 1, size = "640x360", quality = "low" }'
STEPS = ["at = 0, controls = { throttle = 1 }", 'at = 0.3, do = "screenshot"', 'at = 0.4, do = "recover"']
MOVES = 'at = 0.3, value = "speed", min = 3'


def test_a_headless_bench_races_for_all_of_its_seconds(latebrake, tmp_path):
    options = ("--laps", 1, "--rivals", 0, "--seconds", 20, "--record", tmp_path / "bench.replay")
    figures = json.loads(latebrake("bench", "--headless", "--json", *options).stdout)
    assert (figures["race_s"], figures["cars"]) == (20, 1)
    assert figures["realtime_factor"] * figures["wall_s"] == pytest.approx(20, rel=0.1)
    (car,) = json.loads(latebrake("replay", tmp_path / "bench.replay", "--json").stdout)["cars"]
    assert car["laps_s"]
    assert not car["finished"]


@pytest.mark.parametrize("seconds", ["0", "nan", "1e9"])
def test_a_bench_of_no_length_or_no_end_is_bad_input(latebrake, seconds):
    assert latebrake("bench", "--headless", "--seconds", seconds).returncode == 2


@linux_only
@pytest.mark.parametrize("window", [True, False])
def test_a_drawn_bench_reports_figures_that_agree(new_process, request, home, window):
    display = request.getfixturevalue("xvfb") if window else None
    run = new_process("bench", "--json", "--seconds", 0.4, "--quality", "low", display=display)
    figures = json.loads(run.stdout)
    assert (figures["window"], figures["cars"], figures["size"]) == (window, 8, "1280x720")
    assert 0 < figures["frame_ms_median"] <= figures["frame_ms_p99"] <= figures["frame_ms_worst"]
    parts = [figures[name] for name in ("python_ms", "render_ms", "bullet_ms")]
    assert min(parts[:2]) > 0
    assert sum(parts) == pytest.approx(1000 / figures["fps"], rel=0.01)
    assert figures["race_s"] <= figures["wall_s"] >= 0.4
    assert 0 < figures["startup_s"] < 600
    assert 50 < figures["rss_mib"] < 2000
    assert not (home / "profile.json").exists()


@linux_only
@pytest.mark.parametrize("window", [True, False])
def test_a_drawn_scenario_takes_its_picture_and_ends_as_an_undrawn_one(
    new_process, latebrake, scenario, request, tmp_path, window
):
    path, display = scenario(MOVES, steps=STEPS, head=PICTURED), request.getfixturevalue("xvfb") if window else None
    run = new_process("qa", path, "--json", "--out", tmp_path / "out", *["--window"] * window, display=display)
    drawn, undrawn = json.loads(run.stdout), json.loads(latebrake("qa", path, "--json").stdout)
    assert drawn["passed"]
    assert drawn["scenarios"][0]["runs"] == undrawn["scenarios"][0]["runs"]
    assert "LATEBRAKE_SCENERY_READY groups=7 instances=93 collision=off" in drawn["receipt"]["startup_log"]
    assert drawn["receipt"]["renderer"] != undrawn["receipt"]["renderer"]
    picture = PNMImage(Filename.from_os_specific(str(tmp_path / "out/case/screenshot-0.3s.png")))
    assert tuple(picture.get_size()) == (640, 360)
    assert len({tuple(picture.get_xel(x, y)) for x in range(0, 640, 20) for y in range(0, 360, 20)}) > 30


@linux_only
def test_with_no_display_the_window_commands_say_what_works(new_process, scenario):
    sample = Path(__file__).parent / "samples/format-1.replay"
    for arguments, advice in ((("qa", scenario(MOVES), "--window"), "--window"), (("replay", sample), "--verify")):
        run = new_process(*arguments)
        assert run.returncode == 2
        assert "no display" in run.stderr
        assert advice in run.stderr


@linux_only
def test_a_race_that_cannot_open_leaves_an_older_recording_alone(new_process, tmp_path):
    older = b"LATEBRAKE REPLAY 2 ..."  # or it would be refused before any window is tried
    (path := tmp_path / "best.replay").write_bytes(older)
    assert "no display" in new_process("race", "--record", path).stderr
    assert path.read_bytes() == older
