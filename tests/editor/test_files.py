"""Opening copies, saving, and drafts."""

import math
from dataclasses import replace

import numpy as np
import pytest

from latebrake.errors import BadInput
from latebrake.track.catalogue import built_in_names, imported_names, load_circuit
from latebrake.ui.editor import files
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.work import Work, unsaved_works

CROSSED = "points = [{x=0,y=0}, {x=200,y=100}, {x=200,y=0}, {x=0,y=100}]"


def edited(name="harbour", z=1.0):
    work = files.open_work(name)
    work.change(work.sketch.with_point(1, z=z), 1)
    return work


@pytest.mark.parametrize("name", [*built_in_names(), "pad"])
def test_every_built_in_circuit_opens_and_a_typed_one_keeps_its_layout(name):
    circuit, copy = load_circuit(name), files.circuit_of(files.copy_of(name))
    assert (copy.title, copy.theme) == (circuit.title, circuit.theme)
    assert (copy.fingerprint == circuit.fingerprint) == bool(circuit.file)


@pytest.mark.parametrize("kind", ["csv", "toml"])
def test_a_dense_line_becomes_few_points_that_keep_its_shape(tmp_path, kind):
    angles = np.linspace(0, math.tau, 700, endpoint=False)
    reach = 300 + 70 * np.sin(3 * angles) + 25 * np.sin(7 * angles)
    rows = zip(
        5e5 + reach * np.cos(angles),
        reach * np.sin(angles),
        9 * np.sin(2 * angles),
        12 + 3 * np.sin(angles),
        strict=True,
    )
    line = {"csv": "{},{},{},{}\n", "toml": "[[points]]\nx={}\ny={}\nheight={}\nwidth={}\n"}[kind]
    path = tmp_path / f"dense.{kind}"
    path.write_text("x,y,z,width\n" * (kind == "csv") + "".join(line.format(*row) for row in rows))
    sketch, road = files.copy_of(str(path)), load_circuit(str(path)).road
    copy = files.circuit_of(sketch).road
    assert len(sketch.points) < 100
    for station in range(0, road.count, 5):
        near, _, offset = copy.find(*road.points[station])
        misses = offset, copy.points[near, 2] - road.points[station, 2], copy.left_edge[near] - road.left_edge[station]
        assert np.abs(misses).max() < 1.05


def test_a_refused_layout_opens_to_be_mended_and_an_unreadable_file_says_why(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(CROSSED)
    assert Layout(files.copy_of(str(path))).problems[0].is_crossing
    path.write_text(CROSSED.replace("x=200", "x='far'"))
    with pytest.raises(BadInput, match=r"mine.toml.*expected a number"):
        files.copy_of(str(path))


@pytest.mark.parametrize("title", ['Zoë\'s "best" \\ 2', "../up", "CON", "鈴鹿"])
def test_what_is_saved_is_listed_and_opens_the_same(home, title):
    work = edited()
    work.change(work.sketch.with_point(0, jump=0.5, dirt=True).with_point(3, bank=-4.0, right=7.5, left=7.5), None)
    work.change(work.sketch.with_point(6, tunnel=True).with_point(7, radius=8.0), None)
    files.save_work(work, title)
    assert [path.parent for path in home.rglob("*.toml")] == [home / "circuits"]
    (name,) = imported_names()
    assert files.copy_of(name) == work.sketch
    assert (work.sketch.title, work.is_unsaved) == (title, False)


def test_only_a_file_that_this_work_wrote_is_replaced_unasked(home):
    work = edited()
    assert files.free_title("Harbour") == "Harbour 2"
    assert files.free_title("Suzuka International Racing Course") == "Suzuka International Racing"
    assert [files.free_title(title) for title in ("---", "?" * 40 + "a")] == ["My circuit"] * 2
    with pytest.raises(BadInput, match="built-in"):
        files.save_work(work, "harbour")
    files.save_work(work, "Mine")
    work.undo()
    assert not files.would_replace(work, "Mine")
    assert files.would_replace(files.open_work("mine"), "MINE")
    assert files.free_title("Mine") == "Mine 2"
    path = home / "circuits" / "Mine.toml"
    path.write_text(path.read_text() + "# a note\n")
    assert files.would_replace(work, "Mine")


def test_unsaved_work_comes_back_until_it_is_saved(home):
    first, second = edited("harbour"), edited("maple")
    first.keep()
    second.keep()
    (home / "drafts" / "torn.json").write_text("{")
    again = files.open_work("harbour")
    assert again.sketch == first.sketch != files.copy_of("harbour")
    files.save_work(again, "Mine")
    again.keep()
    assert [work.sketch for work in unsaved_works()] == [second.sketch] == [files.open_work(None).sketch]
    assert (home / "drafts" / "torn.json").exists()


def test_two_games_with_the_same_draft_lose_nothing():
    edited().keep()
    both = [files.open_work(None), files.open_work(None)]
    for work, z in zip(both, (2.0, 3.0), strict=True):
        work.change(work.sketch.with_point(1, z=z), 1)
        work.keep()
    assert sorted(work.sketch.points[1].z for work in unsaved_works()) == [2, 3]


def test_a_save_that_fails_leaves_the_work_as_it_was(home):
    (home / "circuits").write_text("in the way")
    work = Work(replace(files.copy_of("harbour"), title="Before"))
    with pytest.raises(BadInput, match="circuits"):
        files.save_work(work, "Mine")
    assert (work.sketch.title, work.saved_as) == ("Before", None)


def test_a_copy_of_a_dense_circuit_keeps_its_run_off_and_landmarks(tmp_path):
    ring = ", ".join(f"{{x={100 * math.cos(at / 16):.2f}, y={100 * math.sin(at / 16):.2f}}}" for at in range(100))
    (path := tmp_path / "ring.toml").write_text(
        f"run_off = 4\nlandmarks = [{{kind='dome', x=0, y=0}}]\npoints = [{ring}]"
    )
    sketch = files.copy_of(str(path))
    copy = files.circuit_of(sketch)
    assert len(sketch.points) < 30
    assert (copy.run_off, [mark.kind for mark in copy.landmarks]) == (4, ["dome"])
