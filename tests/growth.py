"""How time and memory grow with the input: `python -m tests.growth [NAME]...`. It takes two minutes or so.

Each size runs in a new process, with a user folder of its own. Times are CPU time, and memory is the process's peak.
"""

import contextlib
import io
import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from latebrake import cli
from latebrake.qa.process import peak_bytes

OLD_HOME = Path(__file__).parent / "samples/home-0.1.0"
SURVEYS = {}


def survey(*sizes):
    def register(function):
        SURVEYS[function.__name__] = function, sizes
        return function

    return register


@contextlib.contextmanager
def timed(what, times=1):
    began = time.process_time()
    yield
    print(f"{what} {(time.process_time() - began) / times * 1000:,.2f} ms", end="; ")


def command(*words):
    with contextlib.redirect_stdout(io.StringIO()):
        assert not cli.latebrake.main(list(map(str, words)), standalone_mode=False)


def ring(kilometres):
    """A wavy lap with a point every 120 m."""
    angles = np.linspace(0, math.tau, count := 40 * round(kilometres / 4.8), endpoint=False)
    plan = (17.5 * count + 30 * np.sin(angles * count / 5)) * np.exp(1j * angles) - 17.5 * count
    rows = zip(plan.real, plan.imag, 4 * np.sin(angles * count / 8), strict=True)
    Path("ring.toml").write_text(f"points = [{', '.join('{{x={}, y={}, height={}}}'.format(*row) for row in rows)}]")
    return "ring.toml"


def recording(points):
    from tests.track.map_samples import LAP, LENGTH, degrees, driven

    random, plan = np.random.default_rng(3), driven(points * 4 / (5 * LENGTH), 4.0, 5 * LAP)
    plan = plan + random.normal(0, 1.2, (len(plan), 2)) @ (1, 1j)
    return degrees(plan, (400 + plan.real / 60 + random.normal(0, 2, len(plan))).round(1))


@survey(20_000, 80_000)
def gpx_points(size):
    from tests.track.map_samples import gpx_track

    Path("laps.gpx").write_text(gpx_track(recording(size)), encoding="utf-8")
    with timed("circuit import"):
        command("circuit", "import", "laps.gpx")


@survey(480, 1920)
def geojson_lines(size):
    """A circuit in forty pieces, among streets."""
    from tests.track.map_samples import LAP, closed, degrees, driven, feature, geojson

    random, lap = np.random.default_rng(3), closed(driven(1, 5.0, 5 * LAP))
    step = math.ceil(len(lap) / 40)
    lines = [lap[at : at + step + 1] for at in range(0, len(lap) - 1, step)]
    while len(lines) < size:
        lines.append((random.uniform(-3000, 3000, 2) + random.normal(0, 1, (30, 2)).cumsum(0).cumsum(0)) @ (1, 1j))
    Path("town.geojson").write_text(geojson(*(feature(degrees(line)) for line in lines)))
    with timed("circuit import"):
        command("circuit", "import", "town.geojson")


@survey(5, 19, 77)
def circuit_km(size):
    with timed("circuit check"):
        command("circuit", "check", ring(size))


@survey(5, 19, 77)
def editor_km(size):
    from latebrake.ui.editor.files import open_work
    from latebrake.ui.editor.screen import Editor
    from latebrake.ui.shell import Launch, open_shell

    shell = open_shell(Launch((1280, 720), offscreen=True))
    with timed("open"):
        shell.show(editor := Editor(shell, open_work(ring(size))))
        editor.frame(0.0)
    x, y = editor.board.view.to_screen(editor.work.sketch.places[3]).tolist()
    editor.click(x, y)
    shell.devices.pointer_down = True
    with timed("a drag's frame, undrawn", 30):
        for frame in range(30):
            editor.hover(x + 5 + frame / 10, y)
            editor.frame(1 / 60)
    shell.devices.pointer_down = False
    with timed("letting go"):
        editor.frame(1 / 60)


@survey(2, 8)
def replay_laps(size):
    """Of twenty cars at Harbour."""
    from latebrake.replay import Playback, load_replay

    with timed("race --record"):
        command("race", "--headless", "--circuit=harbour", "--rivals=19", "--laps", size, "--record=a.replay")
    with timed(f"{Path('a.replay').stat().st_size // 1000} kB; open"):
        playback = Playback(load_replay(Path("a.replay")))
    with timed("seek", 5):
        for share in (0.9, 0.1, 0.7, 0.3, 0.5):
            playback.view_at(share * playback.duration)
    with timed("--verify"):
        command("replay", "a.replay", "--verify")


@survey(5, 19)
def ghost_km(size):
    from latebrake.loop import RaceLoop
    from latebrake.race.options import RaceOptions
    from latebrake.replay.ghost import GHOST, GhostFile, read_ghost
    from latebrake.replay.ghost_chase import GhostChase
    from latebrake.replay.lap_recorder import LapRecorder
    from latebrake.track.catalogue import load_circuit

    loop = RaceLoop.of(load_circuit(ring(size)), RaceOptions(laps=2, rivals=0, autopilot=True))

    def keep():
        with timed("make"):
            Path("a.ghost").write_bytes(GHOST.encode(GhostFile(recorder.ghost().carrying(loop.race.circuit))))

    loop.after_tick.append((recorder := LapRecorder(loop.race, 0, keep)).watch)
    while not loop.race.is_over:
        loop.tick()
    with timed(f"{Path('a.ghost').stat().st_size // 1000} kB; open, with its circuit"):
        GhostChase(*read_ghost(Path("a.ghost")))


@survey(400, 1600)
def library_files(size):
    from latebrake.ui.home.library.shelves import Shelf, items_on

    ghost = next(OLD_HOME.glob("ghosts/harbour*.ghost"))
    copies = {"shared/{}.ghost": ghost, "ghosts/{}.ghost": ghost}
    copies |= {"shared/{}.replay": OLD_HOME / "replays/hills.replay", "shared/{}.csv": OLD_HOME / "circuits/plain.csv"}
    for name, source in copies.items():
        Path(name).parent.mkdir(exist_ok=True)
        for number in range(size // len(copies)):
            shutil.copy(source, name.format(number))
    for look in ("first look at the ghosts", "each later one"):
        with timed(look):
            items_on(Shelf.GHOSTS)


@survey(20, 80)
def qa_seconds(size):
    """Of eight cars."""
    head = f'seconds = {size}\nrace = {{ circuit = "harbour", laps = 9, rivals = 7, autopilot = true }}'
    Path("a.toml").write_text(f'{head}\nexpect = [{{ between = [0, {size}], car = "all", value = "speed", max = 99 }}]')
    with timed("qa"):
        command("qa", "a.toml")
    with timed("qa --out"):
        command("qa", "a.toml", "--out", "report")


@survey(2, 12)
def server_clients(size):
    """Among twenty cars, on loopback. The memory is that of the server and all of its clients."""
    from latebrake.race.options import RaceOptions
    from tests.net.meeting import Meeting

    with contextlib.closing(Meeting(RaceOptions("harbour", rivals=20 - size, countdown=0), players=size)) as meeting:
        guests = [meeting.join(f"P{number}") for number in range(size)]
        meeting.run(1)
        meeting.server_cost = 0.0
        meeting.run(4)
        frame_ms = 1000 * np.mean([guest.frame_costs[-200:] for guest in guests])
        print(f"server {meeting.server_cost / 4:.1%} of a core; a client's frame {frame_ms:.2f} ms", end="; ")


@survey(1, 8, 20)
def api_cars(size):
    import gymnasium

    import latebrake

    race = latebrake.Race("harbour", rivals=size - 1)
    with timed("tick", 1200):
        for _ in range(1200):
            race.tick(latebrake.Controls(throttle=0.3))
    with timed("restore"):
        race.restore(race.save())
    env = gymnasium.make("latebrake.env:LateBrake-v0", circuit="harbour", rivals=size - 1)
    with timed("Gymnasium's reset"):
        env.reset(seed=2)
    with timed("step", 100):
        for _ in range(100):
            env.step(np.array([0, 0.3, 0, 0], np.float32))


def run_alone(name, size):
    with tempfile.TemporaryDirectory() as folder:
        own = {"LATEBRAKE_HOME": folder, "OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(Path(__file__).parents[1])}
        line = [sys.executable, "-m", "tests.growth", "--alone", name, str(size)]
        subprocess.run(line, cwd=folder, env=os.environ | own, check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--alone"]:
        name, size = sys.argv[2], int(sys.argv[3])
        print(f"{name} {size:,}", end=": ")
        SURVEYS[name][0](size)
        print(f"{peak_bytes() / 2**20:.0f} MiB")
    else:
        for name in sys.argv[1:] or SURVEYS:
            for size in SURVEYS[name][1]:
                run_alone(name, size)
