"""The figures in docs/making/tuning.md: `python -m tests.rival.survey --help`."""

from collections import Counter
from itertools import cycle, islice, product
from statistics import mean, stdev

import click

from latebrake import Race
from latebrake.api import core_of
from latebrake.driving.specs import Mode
from latebrake.track.catalogue import built_in_names
from tests.keyboard_driver import KeyboardDriver, drive
from tests.rival.observer import Observer
from tests.rival.traffic_drivers import BrakesEarly, SteersRound

FIRST_SEED = 1000


def watch(circuit, mode, seed, **options):
    """One race of the computer's drivers."""
    race = Race(circuit, mode=mode, seed=seed, autopilot=True, **options)
    observer = Observer(core_of(race))
    while not race.is_over:
        observer.note(race.tick())
        assert race.time < 1800, f"seed {seed} never ends"
    return observer


def figures_of(observers):
    """Means for a race, but for the shares."""
    races, counts = len(observers), sum((observer.counts for observer in observers), Counter())
    kinds = Counter(kind for observer in observers for *_, kind in observer.mistakes)
    return {
        "passes": counts["passes"] / races,
        "earned": counts["earned"] / races,
        "places": mean(observer.places_changed() for observer in observers),
        "with a mistake": mean(bool(observer.mistakes) for observer in observers),
        "mistakes": kinds.total() / races,
        "spins": kinds["spin"] / races,
        "penalties": counts["penalty"] / races,
        "recoveries a car-lap": counts["recovery"] / counts["lap"],
    }


@click.group()
def survey():
    """Three laps, eight cars, seeds from 1000."""


@survey.command()
@click.argument("circuits", nargs=-1)
@click.option("--seeds", default=6)
def races(circuits, seeds):
    """Standard rivals among themselves, in each mode."""
    for circuit, mode in product(circuits or built_in_names(), Mode):
        figures = figures_of([watch(circuit, mode, FIRST_SEED + seed) for seed in range(seeds)])
        click.echo(f"{circuit} {mode}: " + ", ".join(f"{name} {value:.3g}" for name, value in figures.items()))


@survey.command()
@click.argument("circuits", nargs=-1, required=True)
@click.option("--races", default=40)
@click.option("--level", default=0.5)
def keyboard(circuits, races, level):
    """The keyboard driver from the back of the grid, through the circuits and modes in turn."""
    meetings = list(enumerate(islice(cycle(product(circuits, Mode)), races), FIRST_SEED))
    for kind in (KeyboardDriver, SteersRound, BrakesEarly):
        results = [
            drive(Race(circuit, mode=mode, seed=seed, difficulty=level), kind, seed=seed).result
            for seed, (circuit, mode) in meetings
        ]
        places = [result.position for result in results]
        penalty_s = mean(sum(penalty.seconds for penalty in result.penalties) for result in results)
        error = stdev(places) / races**0.5
        click.echo(f"{kind.__name__}: place {mean(places):.2f} ± {error:.2f}, penalties {penalty_s:.1f} s, {places}")


if __name__ == "__main__":
    survey()
