"""Nothing overlaps or leaves the window, whatever its size."""

from dataclasses import replace
from itertools import combinations

import pytest

from latebrake.driving.assists import Assists
from latebrake.driving.specs import Mode
from latebrake.track.geometry import Pose
from latebrake.ui.kit import theme
from tests.ui.player import ALONE

SIZES = ((640, 360), (800, 600), (1280, 720), (2560, 1080), (3840, 2160))
SETTINGS_PAGES = ("Graphics", "Sound", "Keyboard", "Gamepad", "Wheel", "Assists")
SLACK = 0.5  # units


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    return across > SLACK and min(one.bottom, other.bottom) - max(one.top, other.top) > SLACK


def holds(outer, inner):
    room = outer.inset(-SLACK)
    return room.contains(inner.left, inner.top) and room.contains(inner.right, inner.bottom)


def check(game):
    game.shell.step(0.0)
    written, plates, area = game.written(), game.plates(), game.shell.plane.box
    where = f"{game.screen} at {game.shell.plane.size}"
    assert written, where
    for words, box in written:
        assert holds(area, box), f"{where}: {words!r} leaves the window"
        assert all(holds(plate, box) for plate in plates if overlap(plate, box)), f"{where}: {words!r} crosses an edge"
    for (words, box), (others, other_box) in combinations(written, 2):
        assert not overlap(box, other_box), f"{where}: {words!r} overlaps {others!r}"
    for one, other in combinations(plates, 2):
        assert not overlap(one, other) or holds(one, other) or holds(other, one), f"{where}: {one} overlaps {other}"
    assert all(holds(area, plate) for plate in plates), where


def check_every_size(game, sizes):
    for size in sizes:
        game.resize(*size)
        check(game)


@pytest.mark.parametrize("size", SIZES)
def test_menus_fit(game, size):
    game.launch(size=size)
    shell = game.shell
    shell.last_replay = object()  # for the library's longest list

    def visit(*labels):
        for label in labels:
            next(row for row in shell.top.rows() if row.label == label).select()
        for row in range(len(shell.top.rows())):
            shell.top.focus = row
            shell.top.refresh()
            check(game)

    for path in (
        ["Quick race"],
        ["Career"],
        ["Time trial"],
        ["Library"],
        ["Lessons"],
        ["Multiplayer"],
        ["Multiplayer", "Split screen"],
        ["Multiplayer", "Join a race"],
        ["Multiplayer", "Host a race"],
        *(["Settings", page] for page in SETTINGS_PAGES),
        ["Settings"],
        [],
    ):
        visit(*path)
        for _ in path:
            shell.pop()


@pytest.mark.parametrize("touch", [False, True])
def test_the_busiest_hud_and_the_screens_after_it_fit(game, touch):
    game.start_race(replace(ALONE, rivals=7, laps=2, countdown=1), touch=touch)
    game.play(0.1)
    check_every_size(game, SIZES)

    game.play(1)
    dynamics, hud = game.car.handling, game.shell.top.hud
    game.race.place(game.car, Pose(29, -24.5, 0, 0))
    game.play(0.1)
    dynamics.damage.amount = dynamics.tyres.wear = dynamics.engine_heat.level = dynamics.brake_heat.level = 0.6
    game.car.timing.penalty_s, hud.record_s, hud.live_delta_s = 500, 599.0, -88.8
    game.car.motion.forward_speed = 80
    check_every_size(game, SIZES)
    assert all(game.sees(words) for words in ("Missed gate", "Damage", "Tyres", "Ghost", "288"))

    game.press("r")
    game.play(0.1)
    game.press("Escape")
    check_every_size(game, SIZES)
    game.press("Escape")
    game.finish_on_autopilot()
    check_every_size(game, SIZES)
    game.select("Watch replay")
    check_every_size(game, SIZES)


def test_the_seats_of_split_screen_fit(game):
    game.launch(size=SIZES[0])
    game.select("Multiplayer", "Split screen", "Choose players")
    for key in ("w", "Up", "Escape"):
        check(game)
        game.press(key)


def test_a_notice_shows_all_of_a_long_path(game):
    game.launch()
    path = "/".join(["Documents"] * 14)
    game.shell.tell(f"There is no file manager to open {path}")
    game.shell.step(0.0)
    written = game.shell.notices._canvas.written
    assert path in "".join(words for words, _ in written)
    assert all(
        game.shell.top.canvas.width_of(words, theme.BODY) == pytest.approx(box.width) for words, box in written
    ), "a line is cut short"


def test_the_keys_of_a_manual_gearbox_fit(game):
    game.start_race(replace(ALONE, mode=Mode.PRO, countdown=1))
    game.shell.change_settings(assists=Assists(automatic=False))
    for key in ("BackSpace", "Escape"):
        game.press(key)
        check_every_size(game, SIZES[:2])
        assert game.sees("Gear down")


def test_every_lap_of_a_long_race_can_be_seen(game):
    game.start_race(replace(ALONE, rivals=1, laps=1))
    game.finish_on_autopilot()
    timing = game.car.timing
    timing.laps_s, timing.sectors_s = tuple(20.0 + lap for lap in range(30)), (5.0,) * 120
    game.press("Up")
    seen = set()
    for _ in range(5):
        check(game)
        seen |= {words for words, _ in game.written()}
        game.press("Right")
    assert {f"0:{20 + lap}.000" for lap in range(30)} <= seen


def test_the_picture_fills_the_window_again_after_absurd_sizes(game):
    game.start_race(replace(ALONE, rivals=1), size=(640, 360))
    before = game.picture()
    for size in ((1, 1), (800, 1), (1, 600)):
        game.resize(*size)
        assert game.picture().shape[:2] == size[::-1]
    # X refuses a side of 0, but Windows reports it.
    game.shell.plane.resize((800, 0))
    game.shell.top.refresh()
    game.shell.top.frame(0.0)
    game.resize(640, 360)
    after = game.picture()
    assert (after != before).mean() < 0.01
    assert after.any(axis=2).mean() > 0.99
    accent = [round(255 * part) for part in theme.ACCENT[:3]]
    assert (after[:60, :80] == accent).all(axis=2).sum() > 500
