"""Times the game as it is played: the race screen with its HUD, effects and sound, in real time."""

import time
from array import array
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from panda3d.core import PythonTask

from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.qa import process
from latebrake.qa.bench import Figures, common_figures
from latebrake.ui.shell import Launch, Shell, open_shell
from latebrake.ui.watching import watch

DRAWING_SORT = 50  # of the task in which Panda3D draws


class Stopwatch:
    """Adds up wall time, and this thread's own time, which leaves out waiting for a core."""

    def __init__(self) -> None:
        self.wall_s = self.cpu_s = 0.0

    def start(self, _task: PythonTask | None = None) -> int:
        self.wall_s -= time.perf_counter()
        self.cpu_s -= time.thread_time()
        return PythonTask.DS_cont

    def stop(self, _task: PythonTask | None = None) -> int:
        self.cpu_s += time.thread_time()
        self.wall_s += time.perf_counter()
        return PythonTask.DS_cont

    def run(self, work: Callable[[], None]) -> None:
        self.start()
        work()
        self.stop()


def time_drawn(loop: RaceLoop, launch: Launch, seconds: float) -> Figures:
    """In a window where there is a display, and otherwise offscreen."""
    try:
        shell = open_shell(launch)
    except BadInput:
        shell = open_shell(replace(launch, offscreen=True))
    try:
        _, (screen, *_) = watch(shell, loop)
        shell.step(0.0)
        shell.base.graphicsEngine.flip_frame()
        figures = _time_frames(shell, loop, seconds, startup_s=process.age_s())
        return figures | {
            "quality": screen.presenter.scene.quality.value,
            "size": "{}x{}".format(*shell.plane.size),
            "resolution_scale": shell.settings.resolution_scale,
            "window": not shell.launch.offscreen,
            "sound": shell.mixer.is_audible,
            "renderer": renderer_of(shell),
        }
    finally:
        shell.close()


def renderer_of(shell: Shell) -> str:
    driver = shell.base.win.get_gsg()
    return f"{driver.driver_renderer}, {driver.driver_version}"


def _time_frames(shell: Shell, loop: RaceLoop, seconds: float, startup_s: float) -> Figures:
    whole, drawing, physics = Stopwatch(), Stopwatch(), Stopwatch()
    shell.add_task(drawing.start, "before drawing", sort=DRAWING_SORT - 2)
    if shell.launch.offscreen:
        _wait_for_each_picture(shell)
    shell.add_task(drawing.stop, "after drawing", sort=DRAWING_SORT + 1)
    loop.race.step_physics = partial(physics.run, loop.race.step_physics)  # type: ignore[method-assign]
    whole.start()
    ends, dt = array("d", [time.perf_counter()]), 0.0
    while ends[-1] - ends[0] < seconds and shell.running:
        shell.step(dt)
        ends.append(time.perf_counter())
        dt = ends[-1] - ends[-2]
    whole.stop()
    common = common_figures(loop, startup_s, whole.wall_s)  # before numpy loads its statistics
    frames_ms = np.diff(ends) * 1000
    per_frame_ms = 1000 / len(frames_ms)
    return {
        "fps": len(frames_ms) / whole.wall_s,
        "frame_ms_median": float(np.median(frames_ms)),
        "frame_ms_p99": float(np.percentile(frames_ms, 99)),
        "frame_ms_worst": float(frames_ms.max()),
        "worst_frame_at_s": ends[int(frames_ms.argmax())] - ends[0],
        "python_ms": (whole.wall_s - drawing.wall_s - physics.wall_s) * per_frame_ms,
        "python_cpu_ms": (whole.cpu_s - drawing.cpu_s - physics.cpu_s) * per_frame_ms,
        "render_ms": drawing.wall_s * per_frame_ms,
        "bullet_ms": physics.wall_s * per_frame_ms,
        "frames": len(frames_ms),
    } | common


def _wait_for_each_picture(shell: Shell) -> None:
    """A window waits for the last picture when it flips. Offscreen, pictures would queue up, so read a pixel back."""
    width, height = shell.plane.size
    corner = shell.base.win.make_display_region(0, 1 / width, 0, 1 / height)
    corner.active = False

    def wait(_task: PythonTask) -> int:
        corner.get_screenshot()
        return PythonTask.DS_cont

    shell.add_task(wait, "last picture", sort=DRAWING_SORT - 1)
