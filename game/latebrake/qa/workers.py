"""Spreads scenarios over processes.

A worker is the game's own command, fed a line of JSON for each scenario. Unlike `multiprocessing`, that works the
same in a frozen build, and a scenario that kills its worker is named.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from queue import SimpleQueue

from latebrake.errors import BadInput
from latebrake.qa.outcome import Outcome
from latebrake.qa.runner import RunOptions, run_scenario
from latebrake.qa.suite import Case, read_case
from latebrake.storage.typed_files import converter

REPLY = "LATEBRAKE_QA "  # marks our lines among whatever the engine prints


def run_all(cases: Sequence[Case], run_options: RunOptions, jobs: int) -> Iterator[Outcome]:
    """Outcomes as they come."""
    jobs = min(jobs, len(cases))
    if jobs == 1 or run_options.window:
        yield from (run_scenario(case, run_options) for case in cases)
        return
    workers = [Worker(run_options) for _ in range(jobs)]
    idle: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(case: Case) -> Outcome:
        worker = idle.get()
        try:
            return worker.run(case)
        finally:
            idle.put(worker)

    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(run, case) for case in sorted(cases, key=_work, reverse=True)]
        yield from (future.result() for future in as_completed(futures))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.stop()


def _work(case: Case) -> float:
    scenario = case.scenario
    return scenario.seconds * (scenario.race.rivals + 2) * len(scenario.fps)


class Worker:
    def __init__(self, run_options: RunOptions) -> None:
        program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "latebrake"]
        self._command = [*program, "qa", "--worker", *([f"--out={run_options.out}"] if run_options.out else [])]
        self._process: subprocess.Popen[str] | None = None

    def run(self, case: Case) -> Outcome:
        self._process = process = self._process or subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        with suppress(OSError):  # a worker that is gone is reported below
            print(json.dumps([str(case.path), case.folder]), file=process.stdin, flush=True)
        for line in process.stdout or ():
            if line.startswith(REPLY):
                reply = json.loads(line.removeprefix(REPLY))
                if isinstance(reply, str):
                    raise BadInput(reply)
                return converter.structure(reply, Outcome)
        failure = f"the game stopped with status {process.wait()} during this scenario"
        self.stop()
        return Outcome(case.scenario.name, str(case.path), case.folder, failures=[failure])

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def serve(run_options: RunOptions) -> None:
    """Be a worker."""
    for line in sys.stdin:
        file, folder = json.loads(line)
        try:
            reply: object = asdict(run_scenario(replace(read_case(Path(file)), folder=folder), run_options))
        except BadInput as error:
            reply = str(error)
        print(REPLY + json.dumps(reply), flush=True)
