"""The shared folder, and ghosts that carry their circuits."""

import json
import os
import shutil
from pathlib import Path

import pytest

from latebrake.career.lap_keeper import LapKeeper
from latebrake.career.prize_giver import PrizeGiver
from latebrake.career.profile import open_profile
from latebrake.errors import BadInput
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.replay.ghost import read_ghost
from latebrake.storage.paths import shipped
from latebrake.storage.shared_folder import shared_folder
from latebrake.track.catalogue import imported_names, installed_name, keep_circuit, load_circuit
from latebrake.ui.home.library.shelves import Origin, Shelf, copy_to_send, items_on
from tests.career.hands import Hands
from tests.track.map_samples import LAP, closed, degrees, gpx_track

OLD_HOME = Path(__file__).parents[1] / "samples/home-0.1.0"
SMALL_MAP = gpx_track(degrees(closed(LAP) * 0.3))


def drop(name, content):
    (path := shared_folder() / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def shared(shelf):
    return {item.label: item.read() for item in items_on(shelf) if item.origin is Origin.SHARED}


def test_a_ghost_brings_its_circuit_to_a_friend_who_has_another_of_that_name(tmp_path, monkeypatch):
    drop("Mine.gpx", SMALL_MAP)
    loop, profile = RaceLoop.of(load_circuit("mine"), RaceOptions(laps=2, rivals=0, countdown=0)), open_profile()
    keeper = LapKeeper(loop, PrizeGiver(loop, 0, profile, None), profile)
    Hands(loop).finish()
    keeper.close()
    sent = keeper.ghost_store.path.read_text()

    monkeypatch.setenv("LATEBRAKE_HOME", str(tmp_path))
    drop("mine.toml", shipped("track/circuits/harbour.toml").read_bytes())
    ghost, circuit = read_ghost(path := drop("lap.ghost.txt", sent))
    assert (circuit.name, circuit.title, circuit.fingerprint) == ("mine-2", "Süd", loop.race.circuit.fingerprint)
    assert (ghost.lap_s, installed_name(circuit)) == (keeper.ghost.lap_s, None)
    assert keep_circuit(circuit) == installed_name(shared(Shelf.GHOSTS)["lap.ghost"].circuit) == "mine-2"
    assert load_circuit("mine").fingerprint == load_circuit("harbour").fingerprint

    def read_with(**changes):
        path.write_text(json.dumps(json.loads(sent) | {"ghost": json.loads(sent)["ghost"] | changes}))
        return read_ghost(path)[1]

    assert read_with(circuit="../../x.toml").name == "______x_toml"
    with pytest.raises(BadInput, match="its circuit: "):
        read_with(circuit="other", circuit_file={"title": "", "is_toml": True, "text": "points = 1"})
    with pytest.raises(BadInput, match="import that circuit first"):
        read_with(circuit="other", circuit_file=None)


def test_an_old_ghost_is_sent_with_its_circuit_and_nothing_is_replaced(home, tmp_path, monkeypatch):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    item = next(item for item in items_on(Shelf.GHOSTS) if item.label == "hills arcade kestrel")
    content, before = item.read(), everything_in(home)
    first = copy_to_send(item, content)
    assert copy_to_send(item, content) == first
    first.write_text("my notes")
    second = copy_to_send(item, content)
    assert (first.read_text(), shared(Shelf.GHOSTS)) == ("my notes", {})
    assert before.items() <= everything_in(home).items()
    monkeypatch.setenv("LATEBRAKE_HOME", str(tmp_path))
    assert read_ghost(second)[1].fingerprint == content.circuit.fingerprint


def test_own_ghosts_are_listed_with_their_weather_and_no_fingerprint(home):
    shutil.copytree(Path(__file__).parents[1] / "samples/home-0.2.0", home, dirs_exist_ok=True)
    assert [item.label for item in items_on(Shelf.GHOSTS)] == ["bean pro kestrel rain", "park arcade kestrel"]


def test_whatever_is_dropped_is_listed_or_has_its_cause_and_stays_as_it_is(home):
    replay = (OLD_HOME / "replays/hills.replay").read_bytes()
    files = {
        "harbour.gpx": SMALL_MAP,
        "unpacked/Harbour.gpx.xml": SMALL_MAP,
        "cut.gpx": SMALL_MAP[:300],
        "race.bin": replay,
        "cut.replay": replay[:999],
        "empty.ghost": "",
        "photo.jpg": b"\xff\xd8",
        ".DS_Store": "",
    }
    for name, content in files.items():
        drop(name, content)
    if hasattr(os, "mkfifo"):
        os.mkfifo(shared_folder() / "pipe.csv")
    before = everything_in(home)
    assert imported_names() == ["cut", "harbour-2", "harbour-3"]
    found = {
        (shelf.value, label): content.circuit.title if content.circuit else content.trouble[:23]
        for shelf in Shelf
        for label, content in shared(shelf).items()
    }
    assert found == {
        ("Circuits", "cut"): "this is not whole XML: ",
        ("Circuits", "harbour-2"): "Süd",
        ("Circuits", "harbour-3"): "Süd",
        ("Ghosts", "empty"): "this is not a whole gho",
        ("Replays", "race"): "hills",
        ("Replays", "cut"): "the replay is truncated",
        **{(shelf.value, "photo.jpg"): "this is no ghost or rep" for shelf in Shelf},
    }
    assert everything_in(home) == before


def test_another_look_opens_only_the_files_that_have_changed(home, monkeypatch):
    shutil.copytree(OLD_HOME, home, dirs_exist_ok=True)
    own = next(home.glob("ghosts/plain*.ghost"))
    (home / "ghosts/._plain.ghost").write_bytes(b"\0\5\26\7")
    drop("lap.bin", own.read_bytes())
    coming = drop("half.bin", "")
    assert [item.label for item in items_on(Shelf.GHOSTS)][:3] == ["lap", "half.bin", "harbour arcade kestrel"]

    coming.write_bytes(own.read_bytes())
    opened, usual = [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *how: opened.append(path) or usual(path, *how))
    labels = [item.label for item in items_on(Shelf.GHOSTS)]
    assert (labels[:2], len(labels), opened) == (["half", "lap"], 5, [coming])
