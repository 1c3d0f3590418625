"""Which assists a person's car has in a window."""

from dataclasses import replace

from latebrake.driving.assists import Assists
from latebrake.driving.specs import Mode
from latebrake.loop import RaceLoop
from latebrake.race.plan import RacePlan


def plan_with_assists(loop: RaceLoop, seat: int, chosen: Assists) -> RacePlan:
    """Those that the race was asked for win over the `chosen` settings, but never decide the gearbox.

    They are part of the plan, and so of the replay. That is why a change waits for a restart.
    """
    plan = loop.race.plan
    if plan.mode is not Mode.PRO:
        return plan
    entries = list(plan.entries)
    assists = replace(loop.asked_assists or chosen, automatic=chosen.automatic)
    entries[seat] = replace(entries[seat], assists=assists)
    return replace(plan, entries=tuple(entries))
