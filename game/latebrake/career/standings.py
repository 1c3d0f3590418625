"""A cup's points table."""

import math
from collections import Counter
from typing import NamedTuple

from latebrake.career.cups import Cup, Kind
from latebrake.career.profile import Profile
from latebrake.rival.roster import RIVALS, SOLE_PLAYER

POINTS, POINTS_ALONE = (10, 8, 6, 5, 4, 3, 2, 1), (5, 3, 2)  # by place, or by medal where no rival drives


class Standing(NamedTuple):
    name: str
    points: int


def points_for(kind: Kind, place: int) -> int:
    return sum((POINTS if kind.has_rivals else POINTS_ALONE)[place - 1 : place])


def cup_standings(profile: Profile, cup: Cup) -> list[Standing]:
    """From the player's best run of each event so far. The player wins a tie, but for one on no points."""
    points: Counter[str] = Counter()
    names = [SOLE_PLAYER, *(rival.name for rival in RIVALS[: max(event.cars for event in cup.event) - 1])]
    best_places = dict.fromkeys(names, math.inf)
    for event in cup.event:
        if finish := profile.finishes.get(event.id):
            places = {name: place for place, name in enumerate(finish.order, start=1)} | {SOLE_PLAYER: finish.place}
            points.update({name: points_for(event.kind, place) for name, place in places.items()})
            best_places = {name: min(best, places.get(name, best)) for name, best in best_places.items()}
    names.sort(key=lambda name: -points[name] or best_places[name])
    return [Standing(name, points[name]) for name in names]


def cup_place(profile: Profile, cup: Cup) -> int:
    return 1 + [standing.name for standing in cup_standings(profile, cup)].index(SOLE_PLAYER)
