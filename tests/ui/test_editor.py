"""The editor, with a real pointer and real keys."""

import math

import pytest

from latebrake.track.catalogue import imported_names
from latebrake.ui.editor.files import copy_of, open_work
from latebrake.ui.editor.screen import Editor
from latebrake.ui.editor.work import unsaved_works
from tests.ui.joysticks import Pad, plug
from tests.ui.test_layout import SIZES, check_every_size

EIGHT = [(348 + 270 * math.sin(a), 270 + 130 * math.sin(2 * a)) for a in (0.4 + n * math.tau / 8 for n in range(8))]


def edit(game, name=None, **launch):
    game.start(size=(960, 540), **launch)
    game.show(editor := Editor(game.shell, open_work(name)))
    return editor


def tap_at(game, place):
    game.touch(*place)
    game.lift()


@pytest.mark.parametrize("touch", [False, True])
def test_a_circuit_with_a_bridge_is_drawn_driven_saved_and_raced(game, touch):
    edit(game, touch=touch)
    if touch:
        game.touch(*EIGHT[0])
        for place in EIGHT[1:]:
            game.move(*place)
        game.lift()
    else:
        for place in [*EIGHT, EIGHT[0]]:
            tap_at(game, place)
    game.tap("Drive")
    assert game.sees("crosses itself")
    game.tap("Make a bridge")
    game.tap("Drive")
    assert game.screen == "TrialDrive"
    assert game.race.circuit.road.points[:, 2].max() > 6
    driven = game.race.circuit.fingerprint
    game.tap("Editor")
    for label in ("Menu", "Save and race", "O", "K", "Save"):
        game.tap(label)
    assert (game.race.circuit.name, game.race.circuit.fingerprint, len(game.race.cars)) == ("ok", driven, 8)
    assert game.race.circuit.title == "Ok"
    assert not unsaved_works()


def test_a_problem_shows_during_the_drag_and_the_work_is_kept_without_a_quit(game):
    editor = edit(game, "harbour")
    before, view = editor.work.sketch, editor.board.view
    game.touch(*view.to_screen(before.places[0]))
    game.move(view.room.x, view.room.top + 20)
    game.press("Delete")  # not from under the hand
    game.play(0.2)
    assert game.sees("The road")
    game.lift()
    game.play(0.6)
    assert [work.sketch for work in unsaved_works()] == [editor.work.sketch]
    game.press("ctrl+z")
    assert editor.work.sketch == before
    scale = view.scale
    game.send("click", 4)
    assert view.scale > scale
    assert editor.work.sketch == before


def test_keys_alone_set_up_drive_and_save_and_replacing_is_asked(game, home):
    (mine := home / "circuits" / "was.toml").parent.mkdir()
    mine.write_text("# mine")
    editor = edit(game, "starter")
    game.press("e", "Return", "Down", "Right", "Right", "Escape", "t")
    assert game.race.circuit.road.points[:, 2].max() > 1
    game.press("Escape")
    assert game.shell.top is editor
    game.press("ctrl+s", "w", "a", "s", "x", "BackSpace", "Return")
    assert game.sees("Replace")
    assert mine.read_text() == "# mine"
    game.press("Return")
    assert "height = 2" in mine.read_text()


def test_a_pad_alone_makes_a_circuit_and_saves_it(game):
    editor, pad = edit(game), plug(game, Pad)
    pad.press(*"xxxxx", "dpup", "a", "dpright", "b", "start", "dpdown", "a", "a")
    assert [2 * point.right for point in editor.work.sketch.points] == [12, 12, 12, 12, 13]
    assert imported_names() == ["my circuit"]


def test_the_library_opens_a_copy_and_then_offers_the_unsaved_work(game):
    game.launch()
    game.select("Library", "Circuits", "harbour", "Edit a copy")
    game.press("e", "Up", "Escape", "Escape")
    sketch = game.shell.screens[0].work.sketch
    game.select("Leave", "Library", "Unsaved circuit")
    assert game.shell.top.work.sketch == sketch != copy_of("harbour")


def test_every_page_fits(game):
    editor = edit(game, "summit")
    editor.work.retitle("W" * 32)
    editor.work.change(editor.work.sketch.with_point(0, radius=500.0), 25)
    for keys in ((), ("ctrl+z", "Escape"), ("Escape", "ctrl+s")):
        game.press(*keys)
        check_every_size(game, SIZES[:3])
