from dataclasses import replace

import pytest

from latebrake.career.awards import award_between, prize_for, race_money, with_finish
from latebrake.career.cups import cups
from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import STARTING_CREDITS, Profile, open_profile
from latebrake.career.progress import is_unlocked, next_event, open_events
from latebrake.career.standings import cup_place, cup_standings
from latebrake.driving.controls import RELEASED
from latebrake.loop import RaceLoop
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.rival.roster import SOLE_PLAYER
from latebrake.track.catalogue import load_circuit
from tests.career.finishes import after, finish_in
from tests.career.hands import Hands

CLUB, WEEKEND, NATIONAL = cups()[:3]
OPENER, TRIAL = CLUB.event[:2]
SPRINT = RaceOptions(laps=1, rivals=1, difficulty=Difficulty.ROOKIE, countdown=0)


def test_a_prize_is_paid_once_and_a_better_place_pays_the_difference():
    third = with_finish(Profile(), OPENER, finish_in(OPENER, 3))
    assert third.credits == STARTING_CREDITS + prize_for(OPENER.prize, 3)
    assert with_finish(third, OPENER, finish_in(OPENER, 3)) == third
    assert with_finish(third, OPENER, finish_in(OPENER, 7)) == third
    assert with_finish(third, OPENER, finish_in(OPENER, 1)).credits == STARTING_CREDITS + OPENER.prize


def test_two_cups_are_open_at_first_and_a_locked_event_earns_nothing():
    assert open_events(Profile()) == [*CLUB.event, *WEEKEND.event]
    assert after(NATIONAL.event, 1) == Profile()
    assert next_event(after([OPENER], 8)) == TRIAL


def test_medals_from_any_cup_open_the_next_and_the_cars_that_suit_it():
    three = after(WEEKEND.event[:3], 3)
    assert not is_unlocked(three, NATIONAL)
    assert award_between(three, after([TRIAL], 3, three), TRIAL, finish_in(TRIAL, 3)).unlocked == (
        NATIONAL,
        "bison",
        "swift",
    )


def test_points_come_from_the_finishing_orders_and_the_medal():
    assert cup_standings(after(CLUB.event, 2), CLUB)[:3] == [("Comet", 30), (SOLE_PLAYER, 27), ("Hornet", 18)]


def test_last_place_unlocks_nothing_and_a_better_run_makes_up_for_it():
    last = after(CLUB.event, 8)
    assert (cup_place(last, CLUB), is_unlocked(last, "bison")) == (8, False)
    won = after(CLUB.event, 1, last)
    assert is_unlocked(won, "bison")
    assert won.credits == STARTING_CREDITS + CLUB.prize + sum(event.prize for event in CLUB.event)


def test_a_trophy_is_never_taken_back():
    profile = replace(after(CLUB.event, 5), trophies={CLUB.id: 3})
    assert with_finish(profile, OPENER, finish_in(OPENER, 5)).trophies == {CLUB.id: 3}


@pytest.fixture
def start():
    def start(options=SPRINT):
        loop = RaceLoop.of(load_circuit("starter"), options)
        return loop, PrizeGiver(loop, 0, open_profile()), None if options.autopilot else Hands(loop)

    return start


def run_to_the_end(loop):
    while not loop.race.is_over:
        loop.tick()


def has_saved():
    return open_profile().path.exists()


def test_a_finish_pays_once_and_the_next_finish_again(start):
    loop, prize_giver, _ = start()
    run_to_the_end(loop)
    loop.frame(0.25)
    prize_giver.settle()
    paid = prize_giver.award.credits
    assert open_profile().value.credits == STARTING_CREDITS + paid > STARTING_CREDITS
    loop.restart()
    loop.tick()
    assert prize_giver.award is None
    run_to_the_end(loop)
    assert open_profile().value.credits == STARTING_CREDITS + 2 * paid


def test_restarting_and_quitting_before_the_line_earn_nothing(start):
    loop, prize_giver, player = start()
    player.drive_until(lambda race: race.cars[0].route.gates == 3)
    loop.restart()
    player.drive_until(lambda race: race.cars[0].route.gates == 3)
    prize_giver.settle()
    assert not has_saved()


def test_the_autopilot_earns_nothing(start):
    loop, _, _ = start(replace(SPRINT, autopilot=True))
    run_to_the_end(loop)
    assert not has_saved()


def test_handing_over_to_the_autopilot_halfway_earns_nothing(start):
    loop, _, player = start()
    player.drive_until(lambda race: race.cars[0].route.gates == 2)
    loop.sources.clear()
    run_to_the_end(loop)
    assert not has_saved()


def test_a_scripted_placement_earns_nothing(start):
    loop, _, player = start()
    player.drive_until(lambda race: race.cars[0].route.gates == 1)
    loop.race.place(loop.race.cars[0], loop.race.circuit.course.recovery_poses[0])
    run_to_the_end(loop)
    assert not has_saved()


def test_a_finish_with_a_penalty_waits_for_its_place_and_is_not_lost_by_leaving(start):
    loop, prize_giver, player = start(replace(SPRINT, laps=2))
    player.drive_until(lambda race: race.time > 0)
    for _ in range(3):
        loop.race.recover(loop.race.cars[0])
        loop.tick()
    loop.sources[1] = lambda car: RELEASED
    loop.race.place(loop.race.cars[1], loop.race.circuit.pit_boxes[0].centre)
    player.finish()
    assert not loop.view().is_place_final(0)
    assert not has_saved()
    prize_giver.settle()
    assert open_profile().value.credits == STARTING_CREDITS + prize_giver.award.credits


def test_a_larger_field_pays_more_but_not_in_proportion():
    def pay(place, cars):
        return race_money(10_000, [1.0] * (cars - place), cars)

    assert (pay(1, 8), pay(1, 2), pay(8, 8), pay(20, 20)) == (450, 150, 100, 100)
    assert pay(4, 8) < pay(10, 20) < pay(1, 8) < pay(1, 12) < pay(1, 20) < 1.6 * pay(1, 8)
