"""The built-in scenarios, and the reports of a run."""

import csv
import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from latebrake.qa.runner import RunOptions
from latebrake.qa.suite import read_suite
from latebrake.qa.workers import Worker
from latebrake.storage.paths import shipped

PASSES = 'at = 1, value = "speed", max = 0.1'
FAILS = 'between = [1, 2], value = "speed", min = 7'


def test_the_built_in_suite_passes(new_process, home):
    run = new_process("qa", "--json", "--jobs", 2)
    report = json.loads(run.stdout)
    assert {each["folder"]: each["failures"] for each in report["scenarios"] if not each["passed"]} == {}
    assert run.returncode == 0
    assert report["counts"]["passed"] == len(list(shipped("qa/scenarios").glob("*.toml"))) >= 45
    assert not (home / "profile.json").exists()


def test_the_manuals_example_passes(latebrake, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/making/qa.md").read_text(encoding="utf-8")
    (tmp_path / "example.toml").write_text(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[0], encoding="utf-8")
    assert latebrake("qa", tmp_path).stdout.endswith("1 of 1 scenarios passed\n")


def test_a_failure_is_in_every_report_and_a_name_stays_text(latebrake, scenario, tmp_path):
    name = "<script>alert('x')</script> & Zoë 赛车 ]]>"
    scenario(FAILS, head=f'name = "{name}\\u0001"\nseconds = 3', name="in/bad.toml")
    scenario(PASSES, name="in/good.toml")
    run = latebrake("qa", tmp_path / "in", "--out", out := tmp_path / "out", "--jobs", 1)
    assert run.returncode == 1
    assert re.search(r"speed of car 0 between 1 and 2 s: expected at least 7 m/s, saw \S+ m/s at 1.008 s", run.stdout)

    report = json.loads((out / "report.json").read_text())
    assert [(each["name"], each["passed"]) for each in report["scenarios"]] == [(name + "\x01", False), ("good", True)]
    receipt = report["receipt"]
    assert all(receipt[key] for key in ("game", "python", "panda3d", "platform", "renderer", "startup_log"))
    assert set(receipt["circuit_hashes"]) == {"starter", "pad"}

    suite = ElementTree.parse(out / "junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert suite.find("testcase").get("name").startswith(name)
    assert suite.find("testcase/failure").get("message") in run.stdout

    page = (out / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "Zoë 赛车" in page
    assert receipt["source_hash"] in page
    assert not re.search(r'(src|href)="(?!#|data:)', page)
    figures = [ElementTree.fromstring(figure) for figure in re.findall(r"<svg.*?</svg>", page, re.DOTALL)]
    assert [figure.get("class") for figure in figures] == ["map", "plot"] * 2
    assert figures[1].find("rect[@class='band bad']") is not None


def test_files_with_one_stem_get_a_folder_each(latebrake, scenario, tmp_path):
    for folder, stem, seconds in (("a", "same", 1), ("b", "Same", 2), ("c", "report.json", 3)):
        scenario(PASSES, head=f"seconds = {seconds}", name=f"in/{folder}/{stem}.toml")
    out = tmp_path / "out"
    assert latebrake("qa", tmp_path / "in", tmp_path / "in/a/same.toml", "--out", out, "--jobs", 1).returncode == 0
    rows = {path.parent.name: len(path.read_text().splitlines()) - 1 for path in out.glob("*/telemetry.csv")}
    assert rows == {"same": 120, "Same-2": 240, "report.json-2": 360}


def test_what_an_archive_or_an_editor_leaves_in_a_folder_is_not_run(latebrake, scenario, tmp_path):
    scenario(PASSES, name=".mine/case.toml")
    for name in ("._case.toml", "__MACOSX/case.toml", ".history/case.toml"):
        scenario(FAILS, name=f".mine/{name}")
    assert latebrake("qa", tmp_path / ".mine").stdout.endswith("1 of 1 scenarios passed\n")


def test_a_circuit_beside_a_scenario_is_used_and_not_run(latebrake, scenario, tmp_path):
    head = 'seconds = 1\nrace = { circuit = "mine.toml" }'
    scenario('at = 1, value = "wheels_down", equals = 4', head=head, name="in/case.toml")
    shutil.copy(shipped("track/circuits/harbour.toml"), tmp_path / "in/mine.toml")
    assert latebrake("qa", tmp_path / "in").stdout.endswith("1 of 1 scenarios passed\n")


def test_workers_give_the_same_results_as_one_process(latebrake, scenario, tmp_path):
    steps = ["at = 0, controls = { throttle = 1, steer = 0.3 }"]
    files = [scenario(FAILS, steps=steps, name="Zoë 赛车/a.toml"), scenario(PASSES, steps=steps, name="b.toml")]
    reports = [json.loads(latebrake("qa", *files, "--json", "--jobs", jobs).stdout)["scenarios"] for jobs in (1, 2)]
    alone, spread = ([each | {"wall_s": 0} for each in report] for report in reports)
    assert alone == spread
    assert [each["passed"] for each in spread] == [True, False]


def test_a_worker_that_dies_fails_its_scenario_and_is_replaced(scenario):
    (entry,), worker = read_suite([scenario(PASSES)]), Worker(RunOptions())
    try:
        assert worker.run(entry).passed
        worker._process.kill()
        assert "the game stopped" in worker.run(entry).failures[0]
        assert worker.run(entry).passed
    finally:
        worker.stop()


def test_an_out_folder_that_cannot_be_made_is_bad_input(latebrake, scenario):
    path = scenario(PASSES)
    run = latebrake("qa", path, "--out", path / "out")
    assert run.returncode == 2
    assert str(path) in run.stderr  # Windows names the file that is in the way, and the others the folder


def test_a_races_telemetry_has_a_row_for_each_car_and_tick_and_its_forces_compose(latebrake, tmp_path):
    path = tmp_path / "race.csv"
    options = ("--rivals", 1, "--laps", 1, "--difficulty", "expert")
    result = json.loads(latebrake("race", "--headless", *options, "--telemetry", path, "--json").stdout)
    with path.open(newline="") as file:
        header, *rows = csv.reader(file)
    data = dict(zip(header, np.array(rows, dtype=float).T, strict=True))
    assert data["car"].tolist() == [0, 1] * (len(rows) // 2)
    assert data["tick"][::2].tolist() == list(range(1, len(rows) // 2 + 1))
    factors = ("base_force", "qualified_throttle", "surface_factor", "damage_factor", "heat_factor", "taper")
    product = np.prod([data[name] for name in factors], axis=0) * (1 + data["nitro_boost"] + data["draft_boost"])
    assert data["motor_force"] == pytest.approx(product, rel=1e-6)
    assert data["nitro_boost"].any()
    assert data["handbrake"][data["t"] <= 0].all()
    finished_at = data["t"][(data["car"] == 0) & (data["laps"] == 1)][0]
    assert finished_at + data["penalty_s"][-2] == pytest.approx(result["cars"][0]["total_s"], abs=0.01)
