"""What a scenario file means, at its edges."""

import json

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.qa.runner import RunOptions, run_scenario
from latebrake.qa.suite import read_case

GO = "at = 1, controls = { throttle = 1 }"
PAUSED = [GO, 'at = 1.5, do = "pause"', 'at = 2.5, do = "resume"']
EXPECT = '[[expect]]\nat = 1\nvalue = "x"\nmin = 0\n'


@pytest.mark.parametrize(
    ("steps", "when", "value", "right"),
    [
        ([GO], "at = 1", "throttle", 0),  # a step acts on the tick after its time
        ([GO], "at = 1.008", "throttle", 1),
        ([GO], "between = [1, 3]", "throttle", 1),
        ([GO], "between = [0, 1]", "throttle", 0),
        ([GO], "between = [2, 1e300]", "throttle", 1),
        ([GO, "at = 2, controls = { steer = 1 }"], "at = 3", "throttle", 0),  # `controls` replaces them all
        (["at = 2, controls = {}", GO], "at = 3", "throttle", 0),  # steps run in order of time
        (["at = 0, place = { x = 5, y = 0 }"], "at = 0", "x", 5),
        (["at = 0, controls = { nitro = 1 }"], "at = 1", "nitro", 1),
        ([], "at = 3", "tick", 360),
        ([], "between = [1.001, 1.002]", "tick", 120),
        (PAUSED, "at = 2", "t", 1.5),
        (PAUSED, "between = [1.6, 2.4]", "tick", 180),
        (PAUSED, "between = [1, 2.5]", "throttle", 1),
        (PAUSED, "between = [2.5, 3]", "throttle", 0),
        (PAUSED, "at = 3", "t", 2),
        ([*PAUSED, "at = 2, controls = { brake = 1 }"], "between = [2.5, 3]", "brake", 1),
        ([*PAUSED, "at = 2, place = { x = -9, y = 0 }"], "at = 2.2", "x", -9),
        (['at = 0, do = "pause"'], "between = [0, 3]", "tick", 0),
        (['at = 1, do = "blur"', 'at = 2, do = "focus"'], "at = 3", "t", 2),
        (["at = 1, hitch = 1"], "at = 1.9", "t", 1.25),
        (["at = 1, hitch = 1"], "at = 3", "t", 2.25),
        (["at = 1, hitch = 1", "at = 1.1, controls = { brake = 1 }"], "between = [1, 2]", "brake", 0),
        (["at = 2.9, hitch = 60"], "at = 3", "t", 3),
        ([GO, 'at = 2, do = "restart"'], "at = 2", "tick", 240),
        ([GO, 'at = 2, do = "restart"'], "at = 3", "tick", 120),
        ([GO, 'at = 2, do = "restart"'], "between = [2, 3]", "throttle", 0),
        ([*PAUSED[:2], 'at = 2, do = "restart"'], "at = 3", "t", 1),
    ],
)
def test_an_expectation_sees_the_right_rows_at_any_frame_rate(scenario, tmp_path, steps, when, value, right):
    expect = [f'{when}, value = "{value}", equals = {right + wrong}' for wrong in (0, 0.001)]
    head = 'seconds = 3\nfps = [47, 144]\nrace = { circuit = "pad" }'
    outcome = run_scenario(read_case(scenario(*expect, steps=steps, head=head)), RunOptions(tmp_path))
    assert [check.passed for check in outcome.checks] == [True, False], outcome.failures
    assert len(outcome.failures) == 1


def test_one_bad_row_fails_a_span_and_one_good_row_meets_sometime(scenario):
    steps = [GO, "at = 1.008, controls = {}"]
    spans = ['between = [0, 3], value = "throttle", max = 0.5', 'between = [0, 3], value = "throttle", min = 0.5']
    expect = [spans[0], spans[1] + ", sometime = true", spans[1].replace("[0,", "[2,") + ", sometime = true"]
    checks = run_scenario(read_case(scenario(*expect, steps=steps)), RunOptions()).checks
    assert [check.passed for check in checks] == [False, True, False]
    assert checks[0].failed_at == pytest.approx(121 / 120)


def test_frame_rates_that_end_differently_fail(latebrake, scenario, monkeypatch):
    frame = RaceLoop.frame
    monkeypatch.setattr(RaceLoop, "frame", lambda loop, dt: frame(loop, min(dt, 1 / 50)))  # slow motion below 50 fps
    run = latebrake("qa", scenario('at = 1, value = "speed", max = 1', head="seconds = 1\nfps = [60, 120, 30]"))
    assert run.returncode == 1
    assert "at 30 fps" in run.stdout
    assert "at 120 fps" not in run.stdout


def test_a_car_is_placed_on_a_hill_and_not_inside_it(latebrake, scenario):
    road = read_case(scenario('at = 0, value = "x", min = 0', head="seconds = 1\nrace.circuit = 'summit'")).circuit.road
    x, y, top = road.points[road.points[:, 2].argmax()].tolist()
    steps = [f"at = 0, place = {{ x = {x}, y = {y} }}", f"at = 1, place = {{ x = {x}, y = {y}, z = {top} }}"]
    expect = f'between = [0, 2], value = "z", min = {top + 0.4}, max = {top + 0.7}'
    run = latebrake("qa", scenario(expect, steps=steps, head="seconds = 2\nrace.circuit = 'summit'"), "--json")
    assert json.loads(run.stdout)["scenarios"][0]["failures"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("seconds = 2", "expects nothing"),
        (EXPECT, "seconds"),
        ("seconds = = 2", "line 1"),
        (f"seconds = 2\nsecnods = 3\n{EXPECT}", "unknown key secnods"),
        (f"seconds = 1e9\n{EXPECT}", "3600"),
        (f"seconds = nan\n{EXPECT}", "expected a number"),
        (f"seconds = 0.5\n{EXPECT}", "expect[0]: the time 1 is outside"),
        (f"seconds = 2\nfps = 0\n{EXPECT}", "fps"),
        (f"seconds = 2\nfps = []\n{EXPECT}", "fps"),
        (f"seconds = 2\nrace.rivals = 8\n{EXPECT}", "rivals"),
        (f"seconds = 2\nrace.mode = 'rally'\n{EXPECT}", "arcade"),
        (f"seconds = 2\nrace.size = 'big'\n{EXPECT}", "WIDTHxHEIGHT"),
        (f"seconds = 2\nrace.circuit = 'nowhere'\n{EXPECT}", "no circuit named"),
        (f'seconds = 2\nrace.circuit = "a\\u0000.toml"\n{EXPECT}', "circuit"),
        (f"seconds = 2\nstep = [{{ at = 1 }}]\n{EXPECT}", "a step needs"),
        (f"seconds = 2\nstep = [{{ at = 3, do = 'pause' }}]\n{EXPECT}", "step[0]: the time 3 is outside"),
        (f"seconds = 2\nstep = [{{ at = 1, do = 'fly' }}]\n{EXPECT}", "screenshot"),
        (f"seconds = 2\nstep = [{{ at = 1, hitch = -1 }}]\n{EXPECT}", "hitch"),
        (f"seconds = 2\nstep = [{{ at = 1, controls.steer = 2 }}]\n{EXPECT}", "steer is from"),
        (f"seconds = 2\nstep = [{{ at = 1, controls.gas = 1 }}]\n{EXPECT}", "unknown key gas"),
        (f"seconds = 2\nstep = [{{ at = 1, place = {{ x = 1e40, y = 0 }} }}]\n{EXPECT}", "a place must be"),
        (f"seconds = 2\n{EXPECT}car = 1", "there is no car 1"),
        (f"seconds = 2\n{EXPECT}car = -1", "there is no car -1"),
        (f"seconds = 2\n{EXPECT}max = -1", "no value can meet"),
        (f"seconds = 2\n{EXPECT}between = [0, 1]", "either at or between"),
        (f"seconds = 2\n{EXPECT.replace('min = 0', '')}", "min, max or equals"),
        (f"seconds = 2\n{EXPECT.replace('at = 1', 'between = [2, 1]')}", "earlier one first"),
        (f"seconds = 2\n{EXPECT.replace('at = 1', 'between = [2, 9]')}", "outside"),
        ("seconds = 2\n" + EXPECT.replace('"x"', '"yawrate"'), "try yaw_rate"),
        pytest.param("#" * 2_000_000, "larger than", id="oversize"),
    ],
)
def test_a_malformed_scenario_is_named_with_its_cause(latebrake, tmp_path, text, cause):
    (path := tmp_path / "bad.toml").write_text(text)
    run = latebrake("qa", path)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert str(path) in run.stderr
    assert cause in run.stderr.replace(str(path), "")


@pytest.mark.parametrize("name", ["", "missing.toml"])
def test_an_empty_folder_or_a_missing_file_is_bad_input(latebrake, tmp_path, name):
    run = latebrake("qa", tmp_path / name)
    assert run.returncode == 2
    assert str(tmp_path / name) in run.stderr


TIMES = st.sampled_from([0, 0.001, 0.1, 0.25, 0.3])
NUMBERS = st.sampled_from([0, 1, -1, 0.5, 28, -5000, 5000, 100_000])
STEPS = st.fixed_dictionaries(
    {"at": TIMES, "do": st.sampled_from(["pause", "resume", "blur", "focus", "recover", "restart", "autopilot"])},
    optional={
        "car": st.sampled_from([0, 1, "all"]),
        "hitch": TIMES,
        "place": st.fixed_dictionaries({"x": NUMBERS, "y": NUMBERS}, optional={"z": NUMBERS, "speed": NUMBERS}),
        "controls": st.fixed_dictionaries({}, optional={"throttle": st.booleans(), "steer": st.floats(-1, 1)}),
    },
)
EXPECTATIONS = st.fixed_dictionaries(
    {"between": st.lists(TIMES, min_size=2, max_size=2).map(sorted), "value": st.sampled_from(["x", "z", "tick"])}
    | {"min": st.floats(allow_nan=False, allow_infinity=False)}
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["pad", "starter", "harbour"]), st.lists(STEPS, max_size=5), EXPECTATIONS)
def test_any_scenario_is_refused_or_runs_alike_at_every_frame_rate(tmp_path, circuit, steps, expectation):
    table = {"seconds": 0.3, "fps": [60, 7], "race": {"circuit": circuit, "rivals": 1}}
    (path := tmp_path / "any.toml").write_text(tomli_w.dumps(table | {"step": steps, "expect": [expectation]}))
    try:
        entry = read_case(path)
    except BadInput:
        return
    outcome = run_scenario(entry, RunOptions(tmp_path))
    assert outcome.runs[0].state_hash == outcome.runs[1].state_hash
    assert len(outcome.figures) == 2
    assert not {"nan", "inf"} & set(" ".join(outcome.figures).replace('"', " ").replace(",", " ").split())
