"""Cup standings, and what they have opened."""

from collections import Counter
from typing import NamedTuple

from latebrake.career.cups import CareerEvent, Cup, Kind, cup_of, cups
from latebrake.career.profile import Finish, Profile
from latebrake.driving.design import Paint
from latebrake.race.options import USUAL_CARS
from latebrake.rival.roster import RIVALS, SOLE_PLAYER

PLAYER = SOLE_PLAYER
PODIUM = 3
POINTS, POINTS_ALONE = (10, 8, 6, 5, 4, 3, 2, 1), (5, 3, 2)  # by place, or by medal where no rival drives


class Standing(NamedTuple):
    name: str
    points: int


def points_for(kind: Kind, place: int) -> int:
    return sum((POINTS if kind.has_rivals else POINTS_ALONE)[place - 1 : place])


def _points_from(event: CareerEvent, finish: Finish) -> dict[str, int]:
    places = {name: place for place, name in enumerate(finish.order, start=1)} | {PLAYER: finish.place}
    return {name: points_for(event.kind, place) for name, place in places.items()}


def cup_standings(profile: Profile, cup: Cup) -> list[Standing]:
    """From the player's best run of each event so far. The player wins a tie."""
    points: Counter[str] = Counter()
    for event in cup.event:
        if event.id in profile.finishes:
            points.update(_points_from(event, profile.finishes[event.id]))
    table = [Standing(name, points[name]) for name in (PLAYER, *(rival.name for rival in RIVALS[: USUAL_CARS - 1]))]
    return sorted(table, key=lambda standing: -standing.points)


def cup_place(profile: Profile, cup: Cup) -> int:
    return 1 + [standing.name for standing in cup_standings(profile, cup)].index(PLAYER)


def is_complete(profile: Profile, cup: Cup) -> bool:
    return all(event.id in profile.finishes for event in cup.event)


def is_on_podium(profile: Profile, cup: Cup) -> bool:
    return profile.trophies.get(cup.id, PODIUM + 1) <= PODIUM


def cup_needed_for(profile: Profile, wanted: Cup | str | Paint) -> Cup | None:
    """The cup whose podium would open `wanted`; None if it is open."""
    for cup, following in zip(cups(), (*cups()[1:], None), strict=True):
        if wanted in (following, *cup.unlocks_cars, cup.unlocks_paint) and not is_on_podium(profile, cup):
            return cup
    return None


def is_open(profile: Profile, event: CareerEvent) -> bool:
    """An event opens when the one before it has been finished, in any place."""
    cup = cup_of(event)
    earlier = cup.event[: cup.event.index(event)]
    return cup_needed_for(profile, cup) is None and all(before.id in profile.finishes for before in earlier)


def next_event(profile: Profile) -> CareerEvent | None:
    """The first that is open and has not been finished."""
    waiting = (event for cup in cups() for event in cup.event if event.id not in profile.finishes)
    return next((event for event in waiting if is_open(profile, event)), None)
