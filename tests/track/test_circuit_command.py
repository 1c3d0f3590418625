import json

import pytest
from click.testing import CliRunner
from panda3d.core import Filename, PNMImage

from latebrake.cli import latebrake
from latebrake.errors import BadInput


def run(*arguments):
    return CliRunner().invoke(latebrake, ["circuit", *map(str, arguments)], catch_exceptions=False).stdout


def write_loop(path, size):
    path.write_text(f"0,0,6,6\n{size},0,6,6\n{size},{size},6,6\n0,{size},6,6\n")
    return path


def test_check_prints_the_figures_and_draws_the_line_by_speed(tmp_path):
    facts = json.loads(run("check", "harbour", "--json", "--picture", tmp_path / "plan.png"))
    assert facts["length_m"] == pytest.approx(766, abs=5)
    assert facts["gates"] >= 8
    image = PNMImage(Filename.from_os_specific(str(tmp_path / "plan.png")))
    plan = [image.get_xel(x, y) for x in range(0, 1400, 3) for y in range(0, 880, 3)]
    assert any(red > 0.9 and green > 0.9 and blue < 0.65 for red, green, blue in plan)  # flat out
    assert any(blue > 0.8 and green < 0.35 for _, green, blue in plan)  # the hairpin


def test_an_import_is_known_by_name_and_is_not_overwritten_by_accident(tmp_path):
    def length():
        return {row["name"]: row["length_m"] for row in json.loads(run("list", "--json"))}["zoë"]

    run("import", write_loop(tmp_path / "Zoë.csv", 100))
    small = length()
    with pytest.raises(BadInput, match="--replace"):
        run("import", write_loop(tmp_path / "Zoë.csv", 200))
    assert length() == small
    run("import", tmp_path / "Zoë.csv", "--replace")
    assert length() == pytest.approx(2 * small, rel=0.01)


def test_the_picture_cannot_replace_the_circuit(tmp_path):
    path = write_loop(tmp_path / "keep.csv", 100)
    with pytest.raises(BadInput, match=r"must end in \.png"):
        run("check", path, "--picture", path)


def test_an_import_cannot_hide_a_built_in_circuit(tmp_path):
    with pytest.raises(BadInput, match="built-in"):
        run("import", write_loop(tmp_path / "Starter.csv", 100))


def test_an_import_in_another_encoding_and_under_notepads_name_is_listed(tmp_path):
    text = 'title = "Süd"\npoints = [{x=0,y=0}, {x=100,y=0}, {x=100,y=100}, {x=0,y=100}]'
    (path := tmp_path / "mine.toml.txt").write_text(text, encoding="utf-16")
    run("import", path)
    run("import", path)
    assert {row["name"]: row["title"] for row in json.loads(run("list", "--json"))}["mine"] == "Süd"


def test_a_picture_replaces_only_a_picture(tmp_path):
    (path := tmp_path / "plan.png").write_text("my notes")
    with pytest.raises(BadInput, match="not a picture"):
        run("check", "starter", "--picture", path)
    assert path.read_text() == "my notes"
