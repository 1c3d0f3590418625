"""Before a race and after it: what is shown, and that skipping it changes nothing."""

from dataclasses import replace

import pytest

from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.scene.render.framing import on_screen
from latebrake.sound.music import Piece
from latebrake.track.catalogue import load_circuit
from latebrake.ui.career.own_race import OwnRace
from tests.ui.joysticks import Pad, plug

SHORT = RaceOptions("starter", laps=1, rivals=2)


def start(game, options=SHORT, **launch):
    game.start(**launch)
    game.show(screen := OwnRace(game.shell, RaceLoop.of(load_circuit(options.circuit), options)))
    return screen


def test_the_race_waits_for_the_fly_over_and_a_restart_has_none(game):
    start(game)
    game.play(2)
    assert all(game.sees(words) for words in ("Starter Circuit", "Day, dry", "1 lap", "any key to skip"))
    assert (game.race.ticks, game.sees("km/h")) == (0, False)
    game.play(6, until=lambda: game.race.ticks)
    game.press("BackSpace")
    game.play(0.2)
    assert game.race.ticks
    assert game.sees("km/h")


@pytest.mark.parametrize("device", ["keys", "pad", "mouse", "finger"])
def test_every_device_skips_both_and_the_race_is_the_same(game, device):
    screen = start(game, touch=device == "finger")
    pad = plug(game, Pad) if device == "pad" else None
    for prompt in ("Tap to skip" if device == "finger" else "or any key to skip", "Skip lights"):
        game.play(0.1)
        assert game.sees(prompt)
        pad.press("a") if pad else game.press("Return") if device == "keys" else game.tap(prompt)
    game.play(0.6)
    assert -0.6 <= game.race.time < 0
    unskipped = RaceLoop(game.race.circuit, game.race.plan)
    unskipped.sources[0] = lambda _car: game.car.controls._replace(throttle=float(device == "finger"))
    screen.loop.sources[0] = unskipped.sources[0]
    while game.race.time < 0.5:
        screen.loop.tick()
    while unskipped.race.ticks < game.race.ticks:
        unskipped.tick()
    assert [car.motion.state() for car in unskipped.race.cars] == [car.motion.state() for car in game.race.cars]


def test_the_driving_keys_never_hurry_the_lights(game):
    start(game)
    game.press("w", "w", "space", "Shift_L", "a")
    game.play(1)
    assert game.race.time == pytest.approx(-2, abs=0.1)


def test_the_flag_leads_to_a_podium_of_the_first_three_and_one_key_to_the_next_go(game):
    screen = start(game, replace(SHORT, rivals=3))
    game.press("w")
    screen.loop.sources.clear()
    while game.car.route.next_gate < 3:
        screen.loop.tick()
    game.play(5, until=lambda: game.car.route.complete)
    game.play(0.6)
    presenter = screen.presenter
    assert presenter.occasion.flag.is_waved
    assert on_screen(presenter.scene.camera, presenter.occasion.flag.pose[:3])
    assert game.sees(f"{game.car.timing.total_s:.3f}")
    game.press("Return")
    game.play(5, until=lambda: presenter.occasion.podium)
    game.play(0.1)
    table = game.place_of("Driver")
    names = sorted((box.x, words) for words, box in game.written() if box.left > table.left and box.bottom < table.top)
    first, second, third, _ = (car.entry.name for car in game.race.order())
    assert [words for _, words in names] == [second, first, third]
    assert game.shell.top.music() is Piece.PODIUM
    game.press("BackSpace")
    game.play(0.2)
    assert (game.screen, game.car.route.laps, presenter.occasion.podium) == ("OwnRace", 0, None)
    assert game.race.ticks
