"""One more go: the run-up and the medals, by keys, pad and finger."""

from latebrake.race.options import Difficulty
from tests.career.hands import Hands
from tests.ui.joysticks import Pad, plug
from tests.ui.test_journeys import remember
from tests.ui.test_layout import SIZES, check_every_size


def start(game, **launch):
    remember(circuit="starter")
    game.launch(**launch)
    game.select("Time trial")
    game.play(1, until=lambda: game.sees("0:1"))
    game.select("Start")


def is_on_the_run_up(game):
    return game.screen == "OwnRace" and 0 <= game.race.time < 0.2 and game.car.motion.speed > 10 and game.sees("Run-up")


def test_a_medal_brings_on_the_next_ones_ghost_and_one_key_starts_again(game):
    start(game)
    assert is_on_the_run_up(game)
    assert game.sees("bronze")
    screen = game.shell.top
    hands = Hands(screen.loop, Difficulty.ROOKIE)
    hands.drive_until(lambda race: race.cars[0].route.gates == 7)
    game.play(0.1)
    assert screen.ghost_view()
    assert screen.hud.live_delta_s < 0
    game.play(6, until=lambda: game.sees("bronze medal"))
    game.play(0.1)
    assert game.sees("silver")
    assert game.sees("2/3")
    check_every_size(game, SIZES[:2])

    hands.finish()
    game.press("Escape")
    assert game.sees("To find for silver")
    assert not game.sees(f"{game.car.timing.laps_s[0]:.3f}"), "the run-up is listed as a lap"
    check_every_size(game, SIZES[:2])
    game.press("BackSpace")
    assert is_on_the_run_up(game)
    game.press("Escape")
    game.select("Leave race")
    assert game.sees("Won")
    check_every_size(game, SIZES[:2])


def test_a_pad_and_a_finger_retry_with_one_press(game):
    start(game, touch=True)
    game.play(1)
    game.tap("Retry")
    assert is_on_the_run_up(game)
    pad = plug(game, Pad)
    game.play(1)
    pad.press("back")
    assert is_on_the_run_up(game)
