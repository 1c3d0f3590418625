"""`latebrake medals`."""

from dataclasses import asdict

import click

HEADER = "# Seconds for one flying lap. Written by `latebrake medals --write` from laps that the autopilot drove.\n\n"


@click.command()
@click.option("--write", is_flag=True, help="Replace the game's medal times with ones from these laps.")
def medals(write: bool) -> int:
    """Drive the career's time trials with the autopilot, and check that each gold is possible."""
    import tomli_w

    from latebrake.career.cups import Kind, all_events
    from latebrake.career.medal_laps import autopilot_laps
    from latebrake.career.medals import MedalTimes, medal_times, medal_times_path
    from latebrake.storage.files import save

    times: dict[str, MedalTimes] = {}
    impossible = []
    click.echo(f"{'Trial':<16}{'Expert':>9}{'Standard':>9}{'Rookie':>9}{'Gold':>9}{'Silver':>9}{'Bronze':>9}")
    for trial in (event for event in all_events() if event.kind is Kind.TRIAL):
        laps = autopilot_laps(trial)
        times[trial.id] = MedalTimes.from_laps(laps) if write else medal_times()[trial.id]
        figures = (*laps.values(), *asdict(times[trial.id]).values())
        click.echo(f"{trial.id:<16}" + "".join(f"{figure:>9.3f}" for figure in figures))
        if min(laps.values()) > times[trial.id].gold:
            impossible.append(trial.id)
    if write:
        text = HEADER + tomli_w.dumps({trial: asdict(time) for trial, time in times.items()})
        save(medal_times_path(), text.encode())
    if impossible:
        click.echo(f"The autopilot did not reach gold in {', '.join(impossible)}; run this with --write.", err=True)
    return 1 if impossible else 0
