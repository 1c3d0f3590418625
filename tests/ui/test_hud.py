"""What the HUD tells the driver."""

import math
from dataclasses import replace

import pytest

from latebrake.scene.render.quality import Quality
from latebrake.track.geometry import Pose
from latebrake.ui.kit import theme
from latebrake.ui.settings import Units
from tests.pit_drivers import put
from tests.ui.player import ALONE, ON_THE_PAD


@pytest.mark.parametrize(("y", "side"), [(-24.5, -1), (-11.5, 1)])
def test_a_missed_gate_shows_at_once_with_the_way_back(game, y, side):
    game.start_race()
    game.race.place(game.car, Pose(22, y, 0, 0), 10)
    game.play(2, until=lambda: game.car.motion.x > 28)
    game.play(0.1, until=lambda: game.sees("Missed gate"))
    assert game.sees("Go back")
    assert game.sees("Recover")
    arrow = math.remainder(game.shell.top.hud.call.arrow, math.tau)
    assert math.pi / 2 < side * arrow < math.pi, "it points behind, to the gate's side"

    game.race.place(game.car, Pose(24, -18, 0, 0), 8)
    game.play(1, until=lambda: game.car.route.gates == 1)
    game.play(0.05)
    assert not game.sees("Missed gate")


@pytest.mark.parametrize("quality", [Quality.LOW, Quality.HIGH])
def test_the_hud_is_really_drawn_in_a_window(game, quality):
    game.start_race(replace(ALONE, rivals=1), size=(640, 360), quality=quality)
    for _ in range(3):  # a first frame can be right when the later ones are not
        position_plate = game.picture()[:60, :90].astype(int)
        is_accent = (abs(position_plate - [255 * part for part in theme.ACCENT[:3]]) < 3).all(axis=-1)
        assert is_accent.sum() > 500


def test_the_wrong_way_is_called_out(game):
    game.start_race()
    game.race.place(game.car, Pose(15, -18, 0, math.pi), 12)
    game.play(2, until=lambda: game.sees("Wrong way"))


def test_the_countdown_counts(game):
    game.start_race(replace(ALONE, countdown=3))
    for words in ("3", "2", "1", "Go"):
        game.play(1.1, until=lambda words=words: getattr(game.shell.top.hud.call, "words", "") == words)
    assert game.race.time == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize(("units", "shown"), [(Units.KMH, "108"), (Units.MPH, "67")])
def test_speed_is_in_the_chosen_units(game, units, shown):
    game.start_race(ON_THE_PAD)
    game.race.place(game.car, Pose(0, 0, 0, 0), 30)
    game.shell.change_settings(units=units)
    game.shell.step(0.0)
    assert game.sees(units.value)
    assert game.sees(shown)


def test_damage_shows_only_once_there_is_some(game):
    game.start_race()
    game.play(0.1)
    assert not game.sees("Damage")
    game.race.place(game.car, Pose(30, -18, 0, 0), 25)
    game.play(1, until=lambda: game.sees("Damage"))


def test_a_sector_is_compared_with_the_best_and_no_letter_is_drawn_mid_race(game):
    game.start_race(replace(ALONE, rivals=1, laps=2, autopilot=True, countdown=3), size=(1120, 630))
    game.play(3)
    uploads = game.shell.plane.glyphs.texture.get_image_modified().get_seq()
    game.play(30, until=lambda: game.sees("Sector 2"))
    sectors = game.car.timing.sectors_s
    assert game.sees(f"{abs(sectors[5] - sectors[1]):.2f}")
    game.play(20, until=lambda: game.sees("Finish"))
    assert game.shell.plane.glyphs.texture.get_image_modified().get_seq() == uploads


@pytest.mark.parametrize(
    ("width", "touch", "has_map"), [(1120, False, True), (1119, False, False), (1280, True, False)]
)
def test_only_a_wide_hud_has_the_map(game, width, touch, has_map):
    game.start_race(size=(width, 630), touch=touch)
    with_hud = game.picture()
    game.shell.top.hud.set_visible(False)
    differs = (game.picture() != with_hud).any(axis=2)
    assert differs[:100, :150].any()
    assert differs[-80:, :200].any() == has_map


def test_the_hud_talks_a_driver_through_a_pit_stop(game):
    game.start_race(replace(ALONE, circuit="mirage", laps=9), size=(1120, 630))
    lane = game.race.circuit.pit_lane
    game.play(1)
    assert game.sees("P")

    def says_at(along, shift, *words):
        put(game.race, game.car, lane.distance(along), lane.offset_at(lane.path, along) + shift)
        game.play(0.15)
        return all(map(game.sees, words))

    assert not says_at(-100, 0, "Pit entry")
    game.car.handling.tyres.wear = 0.7
    assert says_at(-100, 0, "Pit entry", "On the left in 100 m")
    assert says_at(lane.stops[0] - 60, 0, "Pit limiter 60", "Box 01", "On the left in 60 m")
    assert says_at(lane.stops[0] + 9, 0, "Missed box")
    says_at(lane.stops[0], 3.5)
    game.play(2, until=lambda: game.sees("Wait"))
    game.play(3, until=lambda: game.sees("Serviced"))
