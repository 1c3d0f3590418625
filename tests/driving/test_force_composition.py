import math
import random
from dataclasses import replace

import pytest

from latebrake.driving.assisted_spec import MODE_SPECS, assisted_spec
from latebrake.driving.boost import draft
from latebrake.driving.catalogue import car_names
from latebrake.driving.controls import RELEASED, Controls
from latebrake.driving.force_composition import share_boost, taper
from latebrake.driving.models import handling_of
from latebrake.driving.motion import Motion
from latebrake.driving.setup import CarSetup
from latebrake.driving.specs import Mode
from latebrake.track.ground import Material

SPEC = MODE_SPECS[Mode.ARCADE]
GROUND = {True: Material.ASPHALT, False: Material.DIRT, None: None}
FLAT_OUT, BOOSTING, BRAKING = Controls(throttle=1), Controls(throttle=1, nitro=True), Controls(brake=1)


def moving(speed=20.0, **others):
    return Motion(**{"speed": abs(speed), "forward_speed": speed, "vx": speed} | others)


def hold(car, controls, seconds=0.05, motion=None, paved=True):
    """Drive on the spot, and return the share of the base force that the motor gives at the end."""
    motion = motion or moving()
    for _ in range(round(seconds / 0.05)):
        car.age(motion, GROUND[paved], 0.05)
        for _ in range(6):
            car.step(motion, controls)
    return car.motor_force / car.base_force


def crash(car, speed=60.0):
    car.damage.observe(speed, 0)
    return car.damage.observe(0, 0)


@pytest.fixture
def car():
    return handling_of(CarSetup(), Mode.ARCADE, by_hand=True)


def test_a_healthy_car_on_the_road_gets_its_base_force(car):
    assert hold(car, FLAT_OUT) == 1
    assert hold(car, Controls(throttle=0.5)) == 0.5


def test_nitro_is_served_first_and_the_draft_gets_what_is_left(car):
    car.wake = 0.06
    assert hold(car, BOOSTING) == pytest.approx(1.40)
    assert (car.nitro_boost, car.draft_boost) == pytest.approx((0.38, 0.02))
    assert share_boost(0.9, 0.1) == (0.40, 0)


def test_nitro_runs_out_and_refills_only_when_let_go(car):
    car.wake = 0.06
    assert hold(car, BOOSTING, 5) == pytest.approx(1.06)
    assert car.nitro.charge == 0
    hold(car, FLAT_OUT, 2)
    assert car.nitro.charge == pytest.approx(0.17)


def test_boost_adds_no_throttle(car):
    car.wake = 0.06
    assert hold(car, Controls(nitro=True), 1) == 0
    assert car.nitro.charge == 1


@pytest.mark.parametrize(
    ("other", "drafts"),
    [
        (moving(x=7), True),
        (moving(x=38, y=3.8), True),
        (moving(x=6.9), False),
        (moving(x=38.1), False),
        (moving(x=20, y=-3.9), False),
        (moving(x=-10), False),
        (moving(x=20, z=7), False),
        (moving(0.0, x=20), False),
        (moving(-20.0, x=20), False),
    ],
)
def test_a_draft_needs_a_real_car_ahead(other, drafts):
    boost = draft(moving(), [moving(), other])
    assert (boost > 0) == drafts
    assert boost <= 0.06


def test_dirt_is_confirmed_then_cleared(car):
    assert hold(car, FLAT_OUT, 0.1, paved=False) == hold(car, FLAT_OUT) == hold(car, FLAT_OUT, 0.1, paved=False) == 1
    assert hold(car, FLAT_OUT, 0.05, paved=False) == hold(car, FLAT_OUT, 0.15) == 0.78
    assert hold(car, FLAT_OUT) == 1


def test_only_hard_hits_damage_and_never_below_0_79(car):
    assert crash(car, 10.9) == 10.9
    assert hold(car, FLAT_OUT) == 1
    car.damage.suspend()
    crash(car, 11)
    assert 0.9 < hold(car, FLAT_OUT) < 1
    for _ in range(20):
        crash(car)
    assert hold(car, FLAT_OUT) == pytest.approx(0.79)


def test_no_impact_reaches_across_a_pause_or_a_bad_sample(car):
    car.damage.observe(50, 0)
    car.damage.suspend()
    assert car.damage.observe(0, 0) == car.damage.observe(math.nan, 0) == car.damage.observe(50, 0) == 0
    assert car.damage.amount == 0


def test_engine_heat_fades_all_of_the_motor_and_recovers_when_coasting(car):
    assert hold(car, FLAT_OUT, 14) == 1
    assert hold(car, FLAT_OUT, 40) == pytest.approx(0.82)
    assert hold(car, BOOSTING) == pytest.approx(0.82 * 1.38)
    hold(car, RELEASED, 8)
    assert hold(car, FLAT_OUT) == 1


@pytest.mark.parametrize("motion", [moving(0.0), moving(wheels_down=0), moving(70.0)], ids=["held", "air", "capped"])
def test_only_real_propulsion_heats_the_engine(car, motion):
    hold(car, FLAT_OUT, 25, motion)
    assert car.heat_factor == 1


@pytest.mark.parametrize(("load", "dt"), [(math.nan, 0.05), (2, 0.05), (1, math.inf), (1, -1), (1, 0)])
def test_invalid_thermal_input_changes_nothing(car, load, dt):
    car.engine_heat.update(load, dt)
    assert (car.engine_heat.level, car.engine_heat.factor) == (0, 1)


def test_the_taper_halves_all_of_the_motor_half_way_to_the_cap(car):
    assert hold(car, BOOSTING, motion=moving(0.91 * SPEC.speed_cap)) == pytest.approx(0.5 * 1.38)
    assert (taper(82, 100), taper(100, 100), taper(150, 100)) == (1, 0, 0)
    assert taper(82.1, 100) > 0.999
    assert taper(99.9, 100) < 0.001


def test_grip_is_tyres_times_surface_times_damage(car):
    car.tyres.wear = 0.8
    crash(car)
    hold(car, RELEASED, 0.3, moving(side_speed=8.0), paved=False)
    assert car.tyres.condition < 0.81
    assert car.grip_factor == pytest.approx(car.tyres.condition * 0.72 * (1 - 0.24 * 0.6))
    assert car.side_force == pytest.approx(-SPEC.mass * SPEC.side_grip * car.grip_factor)


def test_brake_heat_weakens_only_the_service_brake(car):
    def forces():
        measured = []
        for controls in (BRAKING, Controls(handbrake=True), FLAT_OUT):
            car.step(moving(), controls)
            measured.append(car.forward_force)
        return measured

    cold_brake, *cold_others = forces()
    hold(car, BRAKING, 15, moving(40.0))
    hot_brake, *hot_others = forces()
    assert car.brake_factor == pytest.approx(0.74)
    assert cold_brake < hot_brake < hot_others[0]
    assert hot_others == cold_others


@pytest.mark.parametrize(
    ("motion", "paved"),
    [(moving(wheels_down=1), True), (moving(math.nan), True), (moving(x=math.inf), True), (moving(), None)],
    ids=["one wheel", "velocity", "position", "surface"],
)
def test_an_invalid_sample_gets_no_drive(car, motion, paved):
    hold(car, BOOSTING)
    assert hold(car, Controls(1, 1, nitro=True), motion=motion, paved=paved) == 0
    assert (car.forward_force, car.side_force, car.yaw_torque) == (0, 0, 0)
    assert hold(car, FLAT_OUT) == 1


@pytest.mark.parametrize("controls", [Controls(math.nan, 1), Controls(0, 7), Controls(0, 1, -1)])
def test_invalid_controls_count_as_released(car, controls):
    assert hold(car, controls) == car.yaw_torque == 0


@pytest.mark.parametrize("model", car_names())
@pytest.mark.parametrize("mode", MODE_SPECS)
def test_power_changes_only_the_base_force_and_how_the_tail_takes_it(model, mode):
    stock, tuned = (assisted_spec(CarSetup(model, power=level).tuned(), mode) for level in (0, 3))
    assert tuned.base_force > stock.base_force
    assert replace(tuned, base_force=stock.base_force, power_slide=stock.power_slide) == stock


def test_200_000_combined_samples_keep_every_bound():
    dice = random.Random(7)
    lowest = [1.0] * 3
    for _ in range(100):
        car = handling_of(
            CarSetup(dice.choice(list(car_names())), power=dice.randrange(4)), dice.choice(list(Mode)), True
        )
        for sample in range(2000):
            if sample % 20 == 0:
                pedal, paved = dice.choice([1.0, 1.0, 1.0, dice.random()]), dice.random() < 0.7
                car.wake = dice.uniform(0, 0.06)
                car.damage.observe(dice.uniform(0, 14), 0)
            motion = moving(dice.uniform(0, 70), side_speed=dice.uniform(-4, 4))
            car.age(motion, GROUND[paved], 0.05)
            car.step(motion, Controls(dice.uniform(-1, 1) ** 3, pedal, nitro=dice.random() < 0.5))
            boost = car.nitro_boost + car.draft_boost
            factors = (car.surface_factor, car.damage_factor, car.heat_factor)
            expected = car.base_force * car.qualified_throttle * math.prod(factors) * car.taper * (1 + boost)
            assert math.isclose(car.motor_force, expected, abs_tol=1e-6)
            assert 0 <= car.qualified_throttle <= pedal
            assert 0 <= boost <= 0.40 + 1e-12
            assert 0 <= car.taper <= 1
            assert 0 < car.grip_factor <= 1
            assert max(factors) <= 1
            lowest = list(map(min, lowest, factors))
    assert lowest == pytest.approx([0.78, 0.79, 0.82])
