import pytest

from latebrake import Race
from tests.keyboard_driver import drive
from tests.line_follower import LineFollower, first_race


def test_a_newcomer_who_follows_the_line_finishes_the_first_race_in_the_front_half():
    result = drive(first_race(seed=1), LineFollower).result
    assert result.finished
    assert result.position <= 4


@pytest.mark.parametrize(("circuit", "mode"), [("harbour", "simulation"), ("summit", "arcade")])
def test_the_line_alone_leads_round_without_a_touch(circuit, mode):
    lap = drive(Race(circuit, mode=mode, laps=1, rivals=0), LineFollower)
    assert (lap.result.finished, lap.result.recoveries, lap.impacts, lap.spins) == (True, 0, 0, 0)
