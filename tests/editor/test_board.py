"""The editor's document, problems and gestures, with no window."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from latebrake.errors import BadInput
from latebrake.ui.editor.board import Board
from latebrake.ui.editor.files import circuit_of, copy_of
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.settings import circuit_settings, point_settings
from latebrake.ui.editor.sketch import Sketch, point_at
from latebrake.ui.editor.work import Work
from latebrake.ui.kit.box import Box

ROOM = Box(0, 54, 696, 436)


def eight(count=12, size=200, phase=0.3):
    angles = np.linspace(0, math.tau, count, endpoint=False) + phase
    return Sketch(points=tuple(point_at(size * math.sin(a), size / 2 * math.sin(2 * a)) for a in angles))


def rectangle(radius=30.0):
    corners = ((0, 0), (300, 0), (300, 120), (0, 120))
    return Sketch(points=tuple(replace(point_at(*corner), radius=radius) for corner in corners))


def board_of(sketch):
    board = Board(Work(sketch))
    board.view.room = ROOM
    board.fit()
    return board


def stroke(board, *places):
    board.press(*places[0])
    for place in places[1:]:
        board.drag(*place)
    board.release()


def test_every_problem_is_marked_at_once_where_it_is():
    sketch = eight(16).with_point(3, z=40.0).with_point(11, radius=400.0)
    marks = {}
    for words, at in Layout(sketch).problems:
        marks.setdefault(next(kind for kind in ("crosses", "steeper", "radius of 400") if kind in words), []).append(at)
    assert len(marks["crosses"]) == 1
    assert math.hypot(*marks["crosses"][0]) < 5
    assert marks["radius of 400"] == [tuple(sketch.places[11])]
    assert len(marks["steeper"]) == 2  # up and down
    assert all(math.dist(at, sketch.places[3]) < 80 for at in marks["steeper"])


@pytest.mark.parametrize("seed", range(8))
def test_one_press_makes_a_bridge_that_the_game_accepts(seed):
    chance = random.Random(seed)
    board = board_of(eight(chance.randint(6, 24), chance.uniform(90, 400), chance.uniform(0, math.tau)))
    with pytest.raises(BadInput, match="crosses itself"):
        circuit_of(board.work.sketch)
    board.make_bridge()
    road = circuit_of(board.work.sketch).road
    assert 6 < np.ptp(road.points[np.hypot(*road.points[:, :2].T) < 15, 2]) < 9


def test_a_drag_is_one_undo_and_a_new_edit_ends_the_redo():
    board = board_of(before := copy_of("harbour"))
    x, y = board.view.to_screen(before.places[2])
    stroke(board, *[(x + 3 - 5 * step, y) for step in range(7)])
    after, work = board.work.sketch, board.work
    assert after.places[2] == pytest.approx(before.places[2] - (30 / board.view.scale, 0), abs=0.06)
    work.undo()
    assert (work.sketch, work.can_undo, work.is_unsaved) == (before, False, False)
    work.redo()
    assert (work.sketch, work.selected) == (after, 2)
    work.undo()
    board.select_next(1)
    board.delete_point()
    assert not work.can_redo


@pytest.mark.parametrize(("place", "index"), [((100, 0), 1), ((200, 0), 1), ((300, 60), 2), ((0, 60), 4)])
def test_a_tap_on_the_road_adds_a_point_to_that_leg(place, index):
    board = board_of(rectangle())
    length = board.layout.road.length
    stroke(board, board.view.to_screen(place))
    assert board.work.selected == index
    assert board.work.sketch.places[index] == pytest.approx(place, abs=1.5)
    assert board.layout.road.length == pytest.approx(length, abs=0.5)


def test_a_shaky_stroke_becomes_a_smooth_lap_that_starts_on_a_straight():
    board, angles = board_of(Sketch()), np.linspace(0, 1.06 * math.tau, 150)  # from a tight end, and past it
    oval = np.column_stack([ROOM.x + 280 * np.cos(angles), ROOM.y + 90 * np.sin(angles)])
    stroke(board, *(oval + np.random.default_rng(1).normal(0, 1.5, oval.shape)).tolist())
    road = circuit_of(board.work.sketch).road
    assert len(board.work.sketch.points) < 24
    assert np.hypot(*((board.view.to_screen(road.points) - (ROOM.x, ROOM.y)) / (280, 90)).T) == pytest.approx(
        1, abs=0.07
    )
    assert abs(road.points[0, 0]) < 100


def test_reversing_keeps_each_stretch_as_it_was():
    sketch = copy_of("harbour").with_point(2, dirt=True, bank=6.0).with_point(5, tunnel=True)
    road, back = (Layout(each).road for each in (sketch, sketch.reversed()))
    same = -np.arange(road.count)
    assert back.points == pytest.approx(road.points[same], abs=0.05)
    assert back.banks == pytest.approx(-road.banks[same], abs=0.002)
    assert road.dirt.any()
    assert (back.dirt != road.dirt[same]).sum() + (back.tunnels != road.tunnels[same]).sum() <= 4


def test_a_far_circuit_lies_under_its_points():
    far = replace(eight(), points=tuple(replace(point, x=point.x + 30_000) for point in eight().points))
    assert Layout(far).problems[0].at == pytest.approx((30_000, 0), abs=5)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_the_editor_and_the_game_agree_and_undo_leads_back(seed):
    chance = random.Random(seed)
    board = board_of(first := [Sketch(), rectangle(), copy_of("harbour")][seed % 3])
    work = board.work

    def anywhere():
        return chance.uniform(ROOM.left, ROOM.right), chance.uniform(ROOM.top, ROOM.bottom)

    def set_something():
        some = circuit_settings(board.layout) if work.selected is None else point_settings(work.sketch, work.selected)
        work.change(chance.choice(some).stepped(chance.choice((-1, 1))), work.selected)

    deeds = [
        lambda: stroke(board, *(anywhere() for _ in range(chance.randint(1, 4)))),
        lambda: board.select_next(chance.randint(-3, 3)),
        lambda: board.nudge(chance.randint(-9, 9), chance.randint(-9, 9), None),
        *(set_something, board.add_point) * 2,
        *(board.delete_point, board.start_here, board.make_bridge, work.undo, work.redo),
    ]
    for _ in range(30):
        chance.choice(deeds)()
        try:
            circuit_of(work.sketch)
        except BadInput:
            assert board.layout.problems
        else:
            assert not board.layout.problems
    while work.can_undo:
        work.undo()
    assert work.sketch == first
