"""Runs one scenario."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.qa.checks import judge
from latebrake.qa.history import History
from latebrake.qa.outcome import Outcome, Run
from latebrake.qa.report.path_map import PathMap
from latebrake.qa.report.plot import Plot
from latebrake.qa.script import Script
from latebrake.qa.suite import Case
from latebrake.qa.telemetry import TelemetryLog, csv_sink

if TYPE_CHECKING:
    from latebrake.qa.viewer import Viewer

log = logging.getLogger("latebrake")


@dataclass(frozen=True, slots=True)
class RunOptions:
    out: Path | None = None  # the report's folder
    window: bool = False


def run_scenario(case: Case, run_options: RunOptions) -> Outcome:
    """Expectations are judged at the first frame rate, and the others must end in the same state."""
    began = time.perf_counter()
    outcome = Outcome(case.scenario.name, str(case.path), case.folder)
    first_fps, *other_fps = case.scenario.fps
    with _logging_to(outcome.log):
        history = _run_watched(case, run_options, first_fps, outcome)
        for fps in other_fps:
            _play(case, _script(case), run_options, fps, outcome)

    judged = [(expectation, judge(case.scenario, expectation, history)) for expectation in case.scenario.expect]
    outcome.checks = [check for _, checks in judged for check in checks]
    outcome.failures = [str(check) for check in outcome.checks if not check.passed]
    first = outcome.runs[0]
    outcome.failures += [
        f"state_hash at the end at {run.fps:g} fps: expected {first.state_hash} after {first.ticks} ticks, "
        f"as at {first.fps:g} fps, saw {run.state_hash} after {run.ticks}"
        for run in outcome.runs
        if run.state_hash != first.state_hash
    ]
    outcome.passed = not outcome.failures
    if run_options.out:
        outcome.figures.append(PathMap(case.circuit, history).draw())
        for column in dict.fromkeys(check.value for check in outcome.checks):
            on_column = [each for each in judged if each[0].column == column]
            outcome.figures.append(Plot(column, case.scenario, history, on_column).draw())
    outcome.wall_s = round(time.perf_counter() - began, 3)
    return outcome


def _script(case: Case) -> Script:
    return Script(case.scenario, RaceLoop.of(case.circuit, case.scenario.race.options()))


def _run_watched(case: Case, run_options: RunOptions, fps: float, outcome: Outcome) -> History:
    script = _script(case)
    history = History(script, (expectation.column for expectation in case.scenario.expect))
    with ExitStack() as stack:
        sinks = (
            [stack.enter_context(csv_sink(run_options.out / case.folder / "telemetry.csv"))] if run_options.out else []
        )
        telemetry = TelemetryLog(script.loop, history.take, *sinks)
        _play(case, script, run_options, fps, outcome)
        telemetry.flush()
    history.close()
    return history


def _play(case: Case, script: Script, run_options: RunOptions, fps: float, outcome: Outcome) -> None:
    pictures = run_options.out if not outcome.runs and case.scenario.has_screenshots else None
    viewer = _viewer(case, script, run_options.window) if run_options.window or pictures else None
    if viewer:
        outcome.renderer, script.run_frame = viewer.renderer, viewer.frame
    if viewer and pictures:

        def take_picture(seconds: float) -> None:
            outcome.screenshots.append(name := f"{case.folder}/screenshot-{seconds:g}s.png")
            viewer.screenshot(pictures / name)

        script.on_screenshot = take_picture
    with viewer.showing() if viewer else nullcontext():
        script.play(fps)
    outcome.runs.append(Run(fps, script.loop.race.ticks, script.loop.race.state_hash()))


def _viewer(case: Case, script: Script, window: bool) -> "Viewer | None":
    from latebrake.qa.viewer import Viewer

    try:
        return Viewer(script.loop, case.scenario.race, offscreen=not window)
    except BadInput as error:
        if window:
            raise BadInput(f"{error}".splitlines()[0] + " `latebrake qa` needs none without --window.") from error
        log.warning("%s: no screenshots: %s", case.path, error)  # no expectation depends on them
        return None


class _ListHandler(logging.Handler):
    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self._lines = lines

    def emit(self, record: logging.LogRecord) -> None:
        self._lines.append(record.getMessage())


@contextmanager
def _logging_to(lines: list[str]) -> Iterator[None]:
    handler = _ListHandler(lines)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
