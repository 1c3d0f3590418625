"""What a player's medals and trophies have opened."""

from latebrake.career.cups import CareerEvent, Cup, Reward, all_events, cups, rewards_of
from latebrake.career.medals import Medal, medal_for
from latebrake.career.profile import Profile


def medals_won(profile: Profile) -> dict[str, Medal]:
    """By event id."""
    finishes = ((event.id, profile.finishes.get(event.id)) for event in all_events())
    return {event: medal for event, finish in finishes if finish and (medal := medal_for(finish.place))}


def is_complete(profile: Profile, cup: Cup) -> bool:
    return all(event.id in profile.finishes for event in cup.event)


def has_rewards(profile: Profile, cup: Cup) -> bool:
    return cup.id in profile.trophies and profile.trophies[cup.id] <= cup.unlocking_place


def is_champion(profile: Profile) -> bool:
    return profile.trophies.get(cups()[-1].id) == 1


def cup_that_unlocks(reward: Reward) -> Cup | None:
    return next((cup for cup in cups() if reward in rewards_of(cup)), None)


def is_unlocked(profile: Profile, reward: Reward) -> bool:
    """Every event of an unlocked cup can be entered, and the car that suits it can be bought."""
    giver = cup_that_unlocks(reward)
    if giver and has_rewards(profile, giver):
        return True
    if isinstance(reward, Cup):
        return len(medals_won(profile)) >= reward.medals
    return giver is None or any(reward in cup.cars_that_suit and is_unlocked(profile, cup) for cup in cups())


def open_events(profile: Profile) -> list[CareerEvent]:
    return [event for cup in cups() if is_unlocked(profile, cup) for event in cup.event]


def next_event(profile: Profile) -> CareerEvent | None:
    """The first open one that has not been finished, or else the first with no medal."""
    medals = medals_won(profile)
    waiting = (event for event in open_events(profile) if event.id not in medals)
    return min(waiting, key=lambda event: event.id in profile.finishes, default=None)
