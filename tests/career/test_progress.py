"""The shape of the career, and the ways through it."""

from dataclasses import replace
from itertools import pairwise
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latebrake.career import garage
from latebrake.career.cups import CarRule, Kind, all_events, cups, rewards_of
from latebrake.career.event_races import car_for, event_circuit, event_plan
from latebrake.career.medals import medal_times
from latebrake.career.profile import Profile
from latebrake.career.progress import is_champion, is_unlocked, medals_won, next_event, open_events
from latebrake.career.standings import cup_place, cup_standings
from latebrake.driving.catalogue import car_names, cars_in
from latebrake.driving.design import League, Paint
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.driving.weather import Weather
from latebrake.race.conditions import Light
from latebrake.race.options import level_of
from latebrake.race.plan import MAX_CARS
from latebrake.track.catalogue import built_in_names, load_circuit
from latebrake.track.imported import import_circuit
from tests.career.entrants import follow_advice
from tests.career.finishes import EVENTS, after
from tests.pit_drivers import ring
from tests.rig import circuit_named

CUPS = {cup.id: cup for cup in cups()}
FINAL = cups()[-1]
RELEASED = {  # each cup of 0.1.0: its events, and what its podium has ever unlocked
    "club": ("opener trial stadium final", [CUPS["national"], "bison", "swift", Paint.RED]),
    "national": ("opener trial harbour final", [CUPS["masters"], "mantis", "lance", Paint.BLACK]),
    "masters": ("opener trial maple final", ["falcon"]),
}


def test_it_uses_every_circuit_class_mode_condition_and_kind():
    events = all_events()
    assert (
        len(EVENTS) == len({event.title for event in events}) == len({event.about for event in events}) == len(events)
    )
    assert len(events) >= 36
    for key, everything in {
        "circuit": built_in_names(),
        "league": League,
        "mode": Mode,
        "light": Light,
        "weather": Weather,
        "reverse": (False, True),
        "kind": Kind,
        "car": car_names(),
    }.items():
        assert {getattr(event, key) for event in events} >= set(everything), key
    assert FINAL.event[-1].cars == MAX_CARS
    assert set(medal_times()) == {event.id for event in events if event.kind is Kind.TRIAL}


def test_no_cup_has_weaker_rivals_or_opens_sooner_than_the_one_before():
    levels = [mean(level_of(event.difficulty) for event in cup.event if event.kind.has_rivals) for cup in cups()]
    assert levels == sorted(levels)
    assert all(one.medals <= other.medals for one, other in pairwise(cups()))
    assert all(rewards_of(cup)[0].id == cup.unlocks_cup for cup in cups() if cup.unlocks_cup)


def test_every_event_lines_up_as_its_briefing_says():
    for event in all_events():
        circuit = circuit_named(event.circuit)
        assert circuit.pit_lane or not event.needs_stop
        if event.kind.has_rivals:
            plan = event_plan(event, circuit, CarSetup())
            player, *rivals = plan.entries
            assert (player.slot + 1, len(plan.entries)) == (min(event.start_place, event.cars), event.cars)
            assert (plan.mode, plan.conditions) == (event.mode, event.conditions)
            assert {rival.car.model for rival in rivals} == set(
                [event.car] if event.is_loaned else cars_in(event.league)
            )
            assert {(rival.car.tyres, rival.body == rival.car.model) for rival in rivals} == {(event.parts, True)}


def test_a_users_circuit_of_the_same_name_does_not_stand_in():
    event, own = EVENTS["storm-rally"], ring(60)
    import_circuit(replace(own, name=event.circuit), event.circuit, replace=False)
    assert load_circuit(event.circuit).fingerprint == own.fingerprint
    assert event_circuit(event).title == "Monsoon Rally, reversed"


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=True), st.sampled_from([1, 3, 5, 20]))
def test_there_is_always_a_choice_of_medals_to_win_and_nothing_ever_closes(dice, worst_place):
    profile = Profile()
    for _ in range(60):
        opened, medals = open_events(profile), medals_won(profile)
        offered = [event for event in opened if event.id not in medals]
        assert len(offered) >= min(4, len(EVENTS) - len(medals))
        assert all(is_unlocked(profile, car) for car in {event.car for event in opened if not event.is_loaned})
        assert next_event(profile) in (offered or [None])
        profile = after([dice.choice(dice.choice([opened, offered or opened]))], dice.randint(1, worst_place), profile)
        assert {event.id for event in opened} <= {event.id for event in open_events(profile)}
        assert set(medals) <= set(medals_won(profile))


def test_the_prizes_for_third_places_buy_every_car_and_part_that_is_advised():
    profile = Profile()
    for event in all_events():
        profile = follow_advice(event, profile)
        car = car_for(profile, event)
        assert (car.model, garage.parts_to_buy(car, event)) == (event.car, []), event.id
        profile = after([event], 3, profile)
    assert len(medals_won(profile)) == len(EVENTS)


@pytest.mark.parametrize("cup", RELEASED)
def test_a_released_cup_keeps_its_events_and_all_that_its_podium_opened(cup):
    events, rewards = RELEASED[cup]
    assert [event.id for event in CUPS[cup].event] == [f"{cup}-{name}" for name in events.split()]
    assert all(event.entry is CarRule.ANY and event.cars in (1, 8) for event in CUPS[cup].event)
    assert all(is_unlocked(Profile(trophies={cup: 3}), reward) for reward in rewards)
    assert not any(is_unlocked(Profile(trophies={cup: 4}), reward) for reward in rewards)


def test_only_a_win_in_the_final_makes_a_champion():
    second = after(all_events(), 2)
    assert not is_champion(second)
    assert not is_unlocked(second, Paint.GOLD)
    won = after(FINAL.event, 1, second)
    assert is_champion(won)
    assert garage.paint_car(won, "kestrel", Paint.GOLD).car.paint is Paint.GOLD


def test_a_big_fields_standings_hold_everyone_and_go_by_place_below_the_points():
    profile = after(FINAL.event, 15, after(all_events()[:-1], 1))
    assert (cup_place(profile, FINAL), len(cup_standings(profile, FINAL))) == (15, MAX_CARS)


def test_a_car_above_the_class_stays_in_the_garage():
    cars = (CarSetup(), CarSetup("badger"), CarSetup("lance", Paint.TEAL))
    profile = Profile(cars=cars, driving="lance")
    entered = [car_for(profile, EVENTS[event]) for event in ("club-opener", "weekend-chop", "weekend-oval", "pro-chop")]
    assert [car.model for car in entered] == ["lance", "badger", "kestrel", "mantis"]
    assert entered[-1] == replace(EVENTS["pro-chop"].setup, paint=Paint.TEAL)
    assert car_for(replace(profile, cars=cars[2:]), EVENTS["weekend-chop"]).model == "wasp"
