"""The wheel, installed away from the checkout in a folder with a space and non-Latin letters."""

import json
import os
import shutil
import subprocess
import sys
import time

import frames
import numpy as np
import pytest
from toolbox import AWKWARD_NAME, ROOT, SCENERY_READY

SHIPPED = {"game/latebrake": "latebrake", "models": "latebrake/models", "shaders": "latebrake/shaders"}
NEW_KIND, BYTECODE = "new/folder/data.kind", "__pycache__/stale.cpython-311.pyc"

needs_mesa = pytest.mark.skipif(sys.platform != "linux", reason="draws through Mesa")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wheel") / AWKWARD_NAME
    for name in SHIPPED:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
        for extra in (NEW_KIND, BYTECODE):
            (source / name / extra).parent.mkdir(parents=True)
            (source / name / extra).touch()
    for name in ("README.md", "pyproject.toml", "setup.cfg"):
        shutil.copy(ROOT / name, source)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile"]
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", site, source], check=True)
    shutil.rmtree(source)
    return site


def start(site, *arguments, **env):
    env = os.environ | {"PYTHONPATH": str(site), "LATEBRAKE_HOME": str(site / "home")} | env
    command = [shutil.which("latebrake", path=site / "bin"), *arguments]
    return subprocess.Popen(command, cwd=site.parent, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def latebrake(site, *arguments):
    out, err = (stream.decode(errors="replace") for stream in start(site, *arguments).communicate())
    assert "Traceback" not in err
    return out, err


def test_every_file_of_the_game_is_in_it(site):
    wanted = [
        site / place / path.relative_to(ROOT / name)
        for name, place in SHIPPED.items()
        for path in (ROOT / name).rglob("*")
        if path.is_file() and path.parent.name != "__pycache__" and not path.name.startswith(".")
    ]
    assert len(wanted) > 100
    assert [path for path in wanted if not path.exists()] == []


@pytest.mark.parametrize("place", SHIPPED.values())
def test_a_new_kind_of_file_in_a_new_folder_ships_but_bytecode_does_not(site, place):
    assert (site / place / NEW_KIND).exists()
    assert not (site / place / BYTECODE).exists()


def test_it_races_on_its_own_circuits(site):
    (site / "latebrake/track/circuits/harbour.toml").rename(site / "latebrake/track/circuits/only-here.toml")
    try:
        out, _ = latebrake(site, "race", "--headless", "--circuit=only-here", "--laps=1", "--rivals=0", "--json")
    finally:
        (site / "latebrake/track/circuits/only-here.toml").rename(site / "latebrake/track/circuits/harbour.toml")
    assert json.loads(out)["cars"][0]["finished"]


def test_it_runs_a_scenario_and_writes_the_report(site):
    scenario = min((site / "latebrake/qa/scenarios").rglob("*.toml"), key=lambda path: path.stat().st_size)
    out, _ = latebrake(site, "qa", scenario, "--out", site / "report")
    assert "1 of 1 scenarios passed" in out
    assert (site / "report/report.html").stat().st_size > 1000


@needs_mesa
def test_it_draws_with_its_models_shaders_and_font(site):
    _, err = latebrake(site, "race", "--quality=low", "--size=640x360", "--screenshot", site / "grid.png")
    assert SCENERY_READY in err
    picture = frames.read(site / "grid.png")
    assert frames.faults(picture) == []

    pink, carless = np.full_like(picture, (255, 0, 255)), picture.copy()
    carless[180:, 240:400] = 70
    assert len(frames.faults(pink)) == 5
    assert frames.faults(carless) == ["it lacks the player's car"]
    assert frames.differences(carless, picture)


@needs_mesa
def test_a_race_in_its_window_is_heard(site, xvfb, tmp_path):
    capture, config = tmp_path / "mix.wav", tmp_path / "alsoft.conf"
    capture.touch()
    config.write_text(f"sample-type = int16\n[wave]\nfile = {capture}\n")
    env = {"DISPLAY": xvfb, "ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(config)}
    with start(site, "race", "--autopilot", "--laps=1", "--size=320x180", **env) as game:
        loud_samples = 0
        while loud_samples < 44100 and game.poll() is None:  # more than the countdown's first beep could give
            time.sleep(0.2)
            loud_samples = np.count_nonzero(np.abs(np.fromfile(capture, "<i2")) > 300)
        game.kill()
        assert b"error" not in game.communicate()[1].lower()
    assert loud_samples >= 44100
