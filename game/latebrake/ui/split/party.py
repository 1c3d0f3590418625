"""The people at one screen, and the points that they have won."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from latebrake.career.cups import Kind
from latebrake.career.standings import points_for
from latebrake.driving.assists import Assists
from latebrake.driving.setup import CarSetup
from latebrake.input.grip import Grip
from latebrake.race.options import RaceOptions
from latebrake.race.plan import RacePlan
from latebrake.race.view import RaceView
from latebrake.track.catalogue import load_circuit
from latebrake.track.circuit import Circuit


@dataclass
class Player:
    grip: Grip
    car: CarSetup
    assists: Assists


def seated(plan: RacePlan, players: Sequence[Player]) -> RacePlan:
    """With each player's own choices."""
    people = (
        replace(entry, car=player.car, body=player.car.design.body, assists=player.assists)
        for entry, player in zip(plan.entries, players, strict=False)
    )
    return replace(plan, entries=(*people, *plan.entries[len(players) :]))


@dataclass
class Series:
    """One race, or a cup of several."""

    races: Sequence[RaceOptions]
    orders: list[list[int]] = field(default_factory=list)  # the cars, winner first, of each race before this one

    @cached_property
    def circuits(self) -> list[Circuit]:
        """All at once, since the smallest grid limits the field of every race."""
        return [load_circuit(race.circuit, race.reverse) for race in self.races]

    @property
    def is_cup(self) -> bool:
        return len(self.races) > 1

    @property
    def is_last(self) -> bool:
        return len(self.orders) == len(self.races) - 1

    def standings(self, race: RaceView) -> list[tuple[int, int]]:
        """Each car and its points, the leader first, with this race as it stands. That race decides a tie."""
        points = Counter(dict.fromkeys(race.order(), 0))
        for order in (*self.orders, race.order()):
            points.update({car: points_for(Kind.RACE, place) for place, car in enumerate(order, 1)})
        return points.most_common()
