"""Results of career events, with no driving."""

from latebrake.career.awards import with_finish
from latebrake.career.cups import Kind, all_events
from latebrake.career.profile import Finish, Profile
from latebrake.rival.roster import RIVALS, SOLE_PLAYER

EVENTS = {event.id: event for event in all_events()}


def finish_in(event, place):
    if event.kind is Kind.TRIAL:
        return Finish(min(place, 4), lap_s=20.0 + place)
    if event.kind is Kind.DRIFT:
        return Finish(min(place, 4), score=20_000 // place)
    order, place = [rival.name for rival in RIVALS[: event.rivals]], min(place, event.cars)
    order.insert(place - 1, SOLE_PLAYER)
    return Finish(place, tuple(order))


def after(events, place, profile=None):
    profile = profile or Profile()
    for event in events:
        profile = with_finish(profile, event, finish_in(event, place))
    return profile
