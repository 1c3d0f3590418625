"""The library, by keys, pad, mouse and finger."""

from unittest.mock import patch

from latebrake.storage.shared_folder import outgoing_folder, shared_folder
from tests.career.test_sharing import OLD_HOME, SMALL_MAP, drop
from tests.ui.joysticks import Pad, plug
from tests.ui.test_layout import SIZES, check_every_size


def test_a_map_that_is_dropped_while_the_list_is_open_is_raced_by_keys(game):
    game.launch()
    game.select("Library")
    assert str(shared_folder()) in "".join(words for words, _ in game.written())
    with patch("click.launch", return_value=1) as launch:
        game.select("Open the folder")
    assert (launch.call_args.args, game.sees("no file manager")) == ((str(shared_folder()),), True)
    game.shell.notices.frame(60)
    game.select("Circuits")
    drop("a long name " * 12 + ".kml", "<kml>")
    drop("Mine.gpx", SMALL_MAP)
    game.play(1.5, until=lambda: game.sees("Cannot be used"))
    assert game.shell.top.rows()[game.shell.top.focus].label == "starter"
    game.press("Up", "Up")
    assert game.sees("not whole XML")
    check_every_size(game, SIZES[:2])
    game.select("mine", "Quick race", "Start race")
    assert (game.screen, game.race.circuit.title) == ("OwnRace", "Süd")


def test_a_pad_turns_the_pages_and_races_a_ghost(game):
    for number in range(8):
        drop(f"{number}.ghost", (OLD_HOME / "ghosts/harbour-arcade-kestrel-b4f708ab.ghost").read_bytes())
    game.launch()
    game.choose("Library")
    pad = plug(game, Pad)
    pad.press("a", "dpdown", "a", "dpright")
    assert all(map(game.sees, ("2 of 2", "Kestrel")))
    check_every_size(game, SIZES[:1])
    pad.press("a", "a")
    assert (game.race.circuit.name, game.shell.top.friend.mode) == ("harbour", "arcade")
    game.shell.top.leave()
    game.play(0.1)
    assert (game.screen, game.sees("2 of 2")) == ("Browser", True)


def test_a_finger_watches_a_replay_keeps_its_circuit_and_shares_it(game):
    path = drop("final.replay", (OLD_HOME / "replays/hills.replay").read_bytes())
    game.launch(touch=True, size=(640, 360))
    for words in ("Library", "Replays", "final", "Watch"):
        game.tap(words)
    assert game.screen == "ReplayScreen"
    for words in ("Back", "final", "Keep the circuit"):
        game.tap(words)
    with patch("click.launch", return_value=0):
        game.tap("Share")
    assert (outgoing_folder() / "final.replay").read_bytes() == path.read_bytes()
    for words in ("Back", "Back", "Circuits"):
        game.tap(words)
    assert all(map(game.sees, ("hills", "Yours")))
