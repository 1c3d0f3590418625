"""`latebrake qa`."""

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake.commands.options import json_option
from latebrake.storage.files import require_replaceable

if TYPE_CHECKING:
    from latebrake.qa.outcome import Outcome

MAX_JOBS = 64
MAX_FAILURES_SHOWN = 20  # of one scenario


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write reports and telemetry here.")
@click.option("--window", is_flag=True, help="Show each scenario in the game's window, in real time.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Scenarios at a time.  [default: one a core]")
@click.option("--worker", is_flag=True, hidden=True)
@json_option
def qa(paths: tuple[Path, ...], out: Path | None, window: bool, jobs: int | None, worker: bool, as_json: bool) -> int:
    """Run scenario files or folders; with no path, the built-in suite."""
    from latebrake.qa.report.files import REPORTS, summary, write_reports
    from latebrake.qa.report.receipt import receipt_for
    from latebrake.qa.runner import RunOptions
    from latebrake.qa.suite import read_suite
    from latebrake.qa.workers import run_all, serve

    run_options = RunOptions(out, window)
    if worker:
        serve(run_options)
        return 0
    cases = read_suite(paths)
    for name, kind in REPORTS.items():
        if out:
            require_replaceable(out / name, kind)
    running = run_all(cases, run_options, min(jobs or _cores(), MAX_JOBS))
    with click.progressbar(
        running, len(cases), "Scenarios", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        by_folder = {outcome.folder: outcome for outcome in bar}
    outcomes = [by_folder[case.folder] for case in cases]
    if out or as_json:
        receipt = receipt_for(cases, outcomes)
    if out:
        write_reports(out, cases, outcomes, receipt)
        click.echo(f"Report: {out / 'report.html'}", err=True)
    if as_json:
        click.echo(json.dumps(summary(outcomes, receipt)))
    else:
        _print(outcomes)
    return int(not all(outcome.passed for outcome in outcomes))


def _cores() -> int:
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))  # a container may be given only some
    return cores


def _print(outcomes: "list[Outcome]") -> None:
    for outcome in sorted(outcomes, key=lambda outcome: not outcome.passed):
        if outcome.passed:
            click.echo(f"{click.style('PASS', fg='green')}  {outcome.name}")
            continue
        click.echo(f"{click.style('FAIL', fg='red', bold=True)}  {outcome.name} ({outcome.file})")
        for failure in outcome.failures[:MAX_FAILURES_SHOWN]:
            click.echo(f"      {failure}")
        if outcome.failures[MAX_FAILURES_SHOWN:]:
            click.echo(f"      and {len(outcome.failures) - MAX_FAILURES_SHOWN} more")
    passed = sum(outcome.passed for outcome in outcomes)
    click.echo(f"{passed} of {len(outcomes)} scenarios passed")
