"""What contact costs: a bent nose for the car that runs into another, and time if it is plainly the aggressor.

Any doubt is a racing incident.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from latebrake.race.car import Car
from latebrake.race.conduct import NOBODY
from latebrake.race.contact import Contact, Party
from latebrake.race.events import Event, EventKind
from latebrake.race.marshal import is_wrong_way
from latebrake.race.penalty import Foul, Penalty
from latebrake.track.geometry import Floats
from latebrake.track.ground import Material

RUBBING, CRASHING = 5.0, 10.0  # m/s of closing speed: up to which it is racing, and from which it costs more
PENALTY_S, CRASH_PENALTY_S = 3.0, 5.0
UPSET_S = 2.0  # after being struck, for which a car is not its driver's
ONE_INCIDENT_S = 6.0  # a scramble through one corner is penalised once
START_S = 8.0  # for which a packed field makes only a crash a foul
ROOKIES_BELOW = 0.25  # their level. They brake so early that a beginner on the driving line runs into them
SWERVING = 2.5  # m/s across the road
HOLDING_LINE = 1.0
SPUN = math.radians(50)  # from the road's direction
BEND = 1 / 150  # 1/m, from which the road is not straight
TURN_IN_M = 40.0
NEEDLESS = 0.75  # of the speed that the next corner allows, below which braking is not for that corner


def review(contacts: Iterable[Contact], now: float, events: list[Event]) -> None:
    """Judge one tick's contacts."""
    blows, struck = [], []
    for contact in contacts:
        for one, other in (contact, contact[::-1]):
            if _runs_into(one, other):
                one.car.handling.damage.bend_nose(contact.closing)
                if not _gave_no_warning(other, one.car, now):
                    blows.append((one.car, other.car, Foul.RAMMING, contact.closing))
            elif _turns_into(one, other):
                blows.append((one.car, other.car, Foul.SWIPING, contact.closing))
            else:
                struck.append((one.car, other.car))
    for car, by in struck:
        car.conduct.upset_at, car.conduct.upset_by = now, by.index
    for striker, victim, foul, closing in blows:
        is_leaving_grid = now < START_S and not victim.teleports and victim.where.pace > HOLDING_LINE
        is_in_the_way = not victim.entry.is_person and victim.entry.level < ROOKIES_BELOW
        if _is_upset(striker, now) or ((is_leaving_grid or is_in_the_way) and closing < CRASHING):
            continue
        if closing > RUBBING:
            _penalise(striker, foul, victim, CRASH_PENALTY_S if closing >= CRASHING else PENALTY_S, now, events)
        elif foul is Foul.RAMMING and not _is_off(victim):
            victim.conduct.shoved_by = striker.index


def watch_shoved(car: Car, cars: Sequence[Car], now: float, events: list[Event]) -> None:
    """A tap from behind is a foul if the car then spins or leaves the road."""
    conduct = car.conduct
    if not _is_upset(car, now) or conduct.upset_by != conduct.shoved_by:
        conduct.shoved_by = NOBODY
    elif _is_off(car):
        _penalise(cars[conduct.shoved_by], Foul.FORCING_OFF, car, PENALTY_S, now, events)
        conduct.shoved_by = NOBODY


def _penalise(car: Car, foul: Foul, victim: Car, seconds: float, now: float, events: list[Event]) -> None:
    timing = car.timing
    if car.route.complete or (timing.penalties and now - timing.penalties[-1].at_s < ONE_INCIDENT_S):
        return
    timing.penalty_s += seconds
    timing.penalties += (Penalty(round(now, 3), seconds, foul, victim.entry.name),)
    events.append(Event(EventKind.PENALTY, car.index, seconds))


def _is_upset(car: Car, now: float) -> bool:
    return now - car.conduct.upset_at < UPSET_S


def _runs_into(one: Party, other: Party) -> bool:
    """With its nose, and by its own speed rather than by the other's coming across it."""
    motion = one.car.motion
    pressing = one.east * motion.nose_x + one.north * motion.nose_y
    overtaking = (one.vx - other.vx) * motion.nose_x + (one.vy - other.vy) * motion.nose_y
    is_head_on = other.is_on_nose and other.approach > HOLDING_LINE and not is_wrong_way(one.car)
    is_own_speed = one.approach > 0.0 and pressing * overtaking > 0.5 * (one.approach + other.approach)
    return one.is_on_nose and is_own_speed and not is_head_on


def _turns_into(one: Party, other: Party) -> bool:
    """Across the road, at a car that holds its line. Turning in for a corner is no such thing."""
    east, north = one.car.where.direction()
    towards = one.north * east - one.east * north  # positive if the other is to its left
    side = math.copysign(1.0, towards)
    is_aimed = abs(towards) > 0.7 and side * _across(one) > SWERVING and -side * _across(other) < HOLDING_LINE
    return is_aimed and not _is_off(one.car) and float((side * _bends(one.car, TURN_IN_M)).max()) < BEND


def _gave_no_warning(party: Party, striker: Car, now: float) -> bool:
    """It had just been struck, or was spinning, reversing, swerving, rejoining or braking for nothing."""
    if is_wrong_way(striker):
        return False
    victim = party.car
    bend = float(np.abs(_bends(victim, TURN_IN_M + 3.0 * victim.motion.speed)).max())
    corner_speed = math.sqrt(victim.handling.limits.cornering(20.0, Material.ASPHALT) / max(bend, 1e-6))
    return (
        (_is_upset(victim, now) and victim.conduct.upset_by != striker.index)
        or _is_off(victim)
        or victim.where.pace < -HOLDING_LINE
        or (bend < BEND and abs(_across(party)) > SWERVING)
        or (victim.controls.brake > 0.3 and SWERVING < victim.where.pace < NEEDLESS * corner_speed)
    )


def _is_off(car: Car) -> bool:
    """Off the road, or spun."""
    return not car.where.is_on_road() or car.alignment() < math.cos(SPUN)


def _across(party: Party) -> float:
    """m/s to the left of the road's direction."""
    east, north = party.car.where.direction()
    return party.vy * east - party.vx * north


def _bends(car: Car, metres: float) -> Floats:
    """The road's curvature from a car onwards."""
    road, station = car.where.road, car.where.station
    return road.curvature.take(range(station, station + 1 + round(metres / road.spacing)), mode="wrap")
