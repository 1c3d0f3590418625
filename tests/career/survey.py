"""How hard the career is, and what it pays: `python -m tests.career.survey --help`."""

from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click

from latebrake.career.cups import PODIUM, all_events, cup_of
from latebrake.career.profile import PROFILE
from latebrake.career.progress import open_events
from latebrake.rival.pit_strategy import Strategy
from latebrake.storage.store import Store
from tests.career import entrants

seed_option = click.option("--seed", default=8000)


@click.group()
@click.pass_context
def survey(context):
    """Drive the career from a new profile, in order, shopping before each event."""
    context.obj = Store(Path(context.with_resource(TemporaryDirectory())) / "profile.json", PROFILE)
    context.obj.load()


def report(event, store, place, car, note):
    setup = car.entry.car
    click.echo(
        f"{event.id:<17} place {place:>2} of {event.cars:<2} {car.timing.total_s:>4.0f} s  {setup.model:<8}"
        f"{setup.power}{setup.brakes}{setup.tyres} {store.value.credits:>7,} cr  {note}"
    )


@survey.command()
@seed_option
@click.pass_obj
def keyboard(store, seed):
    """One try at each event. One that is still locked is driven too, for no prize."""
    podiums, seconds = {}, 0.0
    for event in all_events():
        note = "" if event in open_events(store.value) else "locked"
        award, car = entrants.enter(event, store, entrants.keyboard, seed)
        report(event, store, award.finish.place, car, note)
        podiums[event], seconds = award.finish.place <= PODIUM, seconds + car.timing.total_s
    events, third = all_events(), len(podiums) // 3
    for part in (events[:third], events[third:-third], events[-third:]):
        click.echo(f"{part[0].id} to {part[-1].id}: {sum(map(podiums.get, part))} podiums of {len(part)}")
    click.echo(f"{seconds / 60:.0f} minutes")


@survey.command()
@seed_option
@click.option("--tries", default=20)
@click.pass_obj
def expert(store, seed, tries):
    """Each event until it is won. A try that fails is wiped, so it earns nothing."""
    lost, seconds = [], 0.0
    for event in all_events():
        before = store.value
        assert event in open_events(before), f"the {cup_of(event).title} is locked"
        for each in islice(count(seed), tries):
            store.update(lambda _, before=before: before)
            award, car = entrants.enter(event, store, entrants.expert, each)
            if award.finish.place == 1:
                break
        else:
            lost.append(event.id)
        report(event, store, award.finish.place, car, f"try {each - seed + 1}")
        seconds += car.timing.total_s
    click.echo(f"{seconds / 60:.0f} minutes; not won: {', '.join(lost) or 'none'}")


@survey.command()
@seed_option
@click.pass_obj
def stop(store, seed):
    """The expert in each race that needs a pit stop, with one and kept out."""
    calls_in = Strategy.calls_in

    def only_rivals_stop(strategy, car, lanes):
        return not car.entry.is_person and calls_in(strategy, car, lanes)

    for event in (event for event in all_events() if event.needs_stop):
        for note, strategy in (("stopping", calls_in), ("staying out", only_rivals_stop)):
            with patch.object(Strategy, "calls_in", strategy):
                award, car = entrants.enter(event, store, entrants.expert, seed)
            report(event, store, award.finish.place, car, note)


if __name__ == "__main__":
    survey()
