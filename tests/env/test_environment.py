"""The Gymnasium environment's steps, rewards and episodes."""

import inspect
import math
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from latebrake import BadInput, Controls, Race
from latebrake.api import core_of
from latebrake.driving.specs import Mode
from latebrake.replay import load_replay, verify

ID = "latebrake.env:LateBrake-v0"
MANUAL = Path(__file__).parents[2] / "docs/making/python.md"
FLAT_OUT = [0, 1, 0, 0]

pytestmark = pytest.mark.filterwarnings("error")


def episode(env, action):
    """The steps of one, each as `step` returns it."""
    steps = [env.step(action)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(action))
    return steps


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("rivals", [0, 2])
def test_it_passes_the_checker(mode, rivals):
    check_env(gymnasium.make(ID, mode=mode, rivals=rivals).unwrapped, skip_render_check=True)


def test_the_manuals_driver_laps_harbour_and_the_game_prints_and_stores_nothing(tmp_path, home):
    driver = re.findall(r"```python\n(import gymnasium.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[0]
    run = subprocess.run([sys.executable, "-c", driver], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stderr, list(home.iterdir())) == ("", [])
    finished, seconds = run.stdout.split()
    assert finished == "True"
    assert 25 < float(seconds) < 50
    assert verify(load_replay(tmp_path / "episode.replay")).verified


def test_a_step_is_a_tenth_of_a_second_of_the_race_with_the_same_options():
    options = {"circuit": "summit", "mode": "simulation", "car": "wasp", "laps": 2, "countdown": 1}
    env, race = gymnasium.make(ID, **options), Race(rivals=0, **options)
    env.reset()
    for action, controls in [
        ([-0.25, 7, 0.6, 0.5], Controls(-0.25, throttle=1, nitro=True)),
        ([0.5, -0.75, 0.5, 0.6], Controls(0.5, brake=0.75, handbrake=True)),
    ]:
        for _ in range(20):
            before = race.cars[0]
            seen, reward, *_ = env.step(action)
            for _ in range(12):
                race.tick(controls)
            me = race.cars[0]
            assert list(env.unwrapped.race.cars) == [me]
            assert reward == me.progress - before.progress
            gauges = me.forward_speed, me.side_speed, me.yaw_rate, me.nitro_charge, me.surface_factor, me.offset
            assert seen[20:26] * (80, 20, 3, 1, 1, 20) == pytest.approx(gauges, abs=1e-4)


def test_it_takes_every_option_of_a_race():
    defaults = {name: each.default for name, each in inspect.signature(Race).parameters.items()}
    assert core_of(gymnasium.make(ID, **defaults).unwrapped.race).plan == core_of(Race()).plan


def test_a_car_that_has_turned_left_sees_the_road_and_the_gate_to_its_right():
    env = gymnasium.make(ID, circuit="harbour")
    start, _ = env.reset()
    heading = env.unwrapped.race.cars[0].heading
    for _ in range(10):
        seen, *_ = env.step([-1, 1, 0, 0])
    me = env.unwrapped.race.cars[0]
    x, y = env.unwrapped.race.gates[me.next_gate, :2]
    assert (start[26] - seen[26]) * 180 == pytest.approx(math.remainder(me.heading - heading, 360), abs=3)
    assert max(seen[26], seen[27]) < -0.05
    assert seen[28] == pytest.approx(min(math.hypot(x - me.x, y - me.y) / 200, 1))


def test_the_seed_decides_the_rivals_whatever_went_before():
    def run(env, **seed):
        env.reset(**seed)
        return [env.step(FLAT_OUT)[0].tolist() for _ in range(15)], env.unwrapped.race.result()

    env = gymnasium.make(ID, rivals=4)
    first = run(env, seed=3)
    assert core_of(env.unwrapped.race).plan == core_of(Race(rivals=4, seed=3)).plan
    assert run(env) != first
    assert run(env, seed=3) == first == run(gymnasium.make(ID, rivals=4, seed=3))


@pytest.mark.parametrize(("action", "most_reward"), [([0, 0, 0, 0], 0.01), ([0, -1, 0, 0], -5)])
def test_standing_and_reversing_earn_nothing_and_are_cut_short(action, most_reward):
    env = gymnasium.make(ID, circuit="harbour")
    for _ in range(2):
        env.reset()
        steps = episode(env, action)
        assert (len(steps), *steps[-1][2:4]) == (100, False, True)
        assert sum(step[1] for step in steps) < most_reward


def test_a_missed_gate_ends_the_episode():
    env = gymnasium.make(ID, circuit="harbour")
    env.reset()
    race = core_of(env.unwrapped.race)
    race.place(race.cars[0], race.circuit.road.pose_at(race.circuit.course.distances[0] + 5))
    ((_, _, terminated, truncated, info),) = episode(env, FLAT_OUT)
    assert (terminated, truncated, info["missed_gate"], info["finished"]) == (True, False, True, False)


def test_a_fall_ends_the_episode():
    env = gymnasium.make(ID, circuit="harbour")
    env.reset()
    race = core_of(env.unwrapped.race)
    race.place(race.cars[0], race.circuit.grid[0]._replace(z=-50))
    assert episode(env, FLAT_OUT)[-1][2:4] == (True, False)
    assert env.unwrapped.race.cars[0].recovery_attempts == 1


def test_sync_and_async_vectors_agree_across_the_end_of_an_episode():
    runs = []
    for mode in ("sync", "async"):
        envs = gymnasium.make_vec(ID, 2, mode, circuit="harbour", rivals=1)
        envs.reset(seed=1)
        steps = [envs.step(np.array([[0, 0, 0, 0], [0, 0.3, 0, 0]], np.float32)) for _ in range(103)]
        envs.close()
        assert steps[99][3].tolist() == [True, False]
        assert steps[-1][4]["t"] == pytest.approx([0.2, 10.3])
        runs.append([(seen.tolist(), reward.tolist()) for seen, reward, *_ in steps])
    assert runs[0] == runs[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 2}, "one car"),
        ({"autopilot": True}, "one car"),
        ({"circuit": "pad"}, "no lap"),
        ({"mode": "hover"}, "mode: expected"),
        ({"seed": "one"}, "seed"),
        ({"render_mode": "rgb_array", "size": "big"}, "size: 'big'"),
        ({"render_mode": "rgb_array", "quality": "best"}, "quality: expected"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(BadInput, match=cause):
        gymnasium.make(ID, **options)


@pytest.mark.parametrize("action", [0, [0, 1], [[0, 1, 0, 0]], [0, 1, math.nan, 0], None])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    env = gymnasium.make(ID).unwrapped
    with pytest.raises(ValueError, match="four numbers"):
        env.step(action)
    assert env.race.time == 0


def test_without_gymnasium_it_names_the_extra():
    program = "import sys; sys.modules['gymnasium'] = None; import latebrake.env"
    assert "latebrake[gym]" in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
