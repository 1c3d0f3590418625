from dataclasses import replace

import pytest

from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import open_profile
from latebrake.driving.controls import Controls
from latebrake.race.rolling_start import RollingStart
from latebrake.replay import Recorder, load_replay, save_replay, verify
from latebrake.replay.playback import Playback
from latebrake.track.catalogue import built_in_names
from tests.career.hands import Hands
from tests.rig import Rig, kinds


@pytest.mark.parametrize("circuit", built_in_names())
def test_the_run_up_reaches_the_line_at_speed_in_a_few_seconds(circuit):
    rig = Rig(circuit, run_up=True, countdown=3)
    assert rig.race.time == 0
    assert rig.car.motion.speed > 10
    events = rig.run(until=lambda race: race.cars[0].route.laps, limit_s=5)
    assert rig.race.time > 1.5
    assert not {"impact", "missed_gate", "recovery"} & set(kinds(events))
    assert len(rig.car.timing.sectors_s) == len(rig.race.circuit.course.sector_ends)


def test_every_retry_is_the_same_whatever_went_before():
    rig = Rig("harbour", run_up=True)
    rig.drive(Controls(throttle=1), 3)
    first = rig.race.state_hash()
    assert "impact" in kinds(rig.drive(Controls(-0.5, 1, nitro=True), 4))
    rig.loop.restart()
    rig.drive(Controls(throttle=1), 3)
    assert rig.loop.race.state_hash() == first


def test_the_lap_after_it_is_a_record_that_pays_for_one_lap_and_replays(tmp_path):
    loop, store = Rig("harbour", run_up=True, laps=2).loop, open_profile()
    prizes, recorder = PrizeGiver(loop, 0, store), Recorder(loop)
    keeper = LapKeeper(loop, prizes, store)
    Hands(loop).finish()
    keeper.close()
    (record,) = open_profile().value.records
    assert record.lap_s == pytest.approx(loop.view().total_s(0), abs=0.001)
    assert record.lap_s == pytest.approx(sum(record.sectors_s), abs=0.005)
    assert prizes.award.credits == 8  # 766 m

    save_replay(recorder.replay(), tmp_path / "trial.replay")
    replay = load_replay(tmp_path / "trial.replay")
    assert verify(replay).verified
    assert Playback(replay).view_at(10).cars[0].timing.lap_time(10) == pytest.approx(
        10 - loop.race.cars[0].timing.laps_s[0], abs=0.001
    )


@pytest.mark.parametrize("field", ["distance", "offset", "turn", "speed"])
@pytest.mark.parametrize("value", [float("nan"), 1e30, -1e30])
def test_a_replay_cannot_start_a_car_out_of_range(field, value):
    with pytest.raises(ValueError, match="rolling start"):
        replace(RollingStart(10, 0, 0, 20), **{field: value})
