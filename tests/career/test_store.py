import errno
import json
import multiprocessing
import os
import random
import signal
import time
from dataclasses import replace

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from latebrake.career.awards import with_credits
from latebrake.career.profile import PROFILE, STARTING_CREDITS, Profile
from latebrake.storage import store as store_module
from latebrake.storage.store import Store

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Zoë 赛车" / "profile.json"


def earn(path, credits=1):
    store = Store(path, PROFILE)
    store.update(lambda profile: with_credits(profile, credits))
    return store


def earned(path):
    return PROFILE.read(path).credits - STARTING_CREDITS


def test_reading_a_new_profile_writes_nothing(path):
    store = Store(path, PROFILE)
    assert (store.load(), store.take_notices()) == (Profile(), [])
    assert not path.parent.exists()


def test_a_save_is_readable_and_says_its_version(path):
    earn(path, 50)
    saved = json.loads(path.read_text(encoding="utf-8"))
    assert (saved["format"], saved["version"], saved["credits"]) == ("latebrake-profile", 3, STARTING_CREDITS + 50)


DAMAGE = {
    "truncated": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "not text": lambda data: b"\xff\xfe" + data,
    "another kind": lambda data: data.replace(b"latebrake-profile", b"latebrake-settings"),
    "in debt": lambda data: data.replace(b'"credits": ', b'"credits": -'),
    "part of a credit": lambda data: data.replace(b'"credits": ', b'"credits": 1.'),
    "a car not owned": lambda data: data.replace(b'"driving": "kestrel"', b'"driving": "lance"'),
    "endless nesting": lambda data: b"[" * 200_000,
    "oversize": lambda data: data + b" " * PROFILE.max_bytes,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_set_aside_and_the_last_good_copy_restored(path, damage):
    earn(path, 50)
    damaged = DAMAGE[damage](path.read_bytes())
    path.write_bytes(damaged)
    store = Store(path, PROFILE)
    assert store.load().credits == STARTING_CREDITS + 50
    assert earned(path) == 50
    assert path.with_name("profile.json.damaged-1").read_bytes() == damaged
    [notice] = store.take_notices()
    assert "profile.json.damaged-1" in notice
    assert "restored" in notice


def test_a_later_damaged_file_does_not_replace_an_earlier_one(path):
    for text in ("first", "second"):
        earn(path)
        path.write_text(text)
    earn(path)
    assert [file.read_text() for file in sorted(path.parent.glob("*.damaged-*"))] == ["first", "second"]
    assert earned(path) == 3


def test_with_no_good_copy_both_files_are_kept_and_the_game_starts_afresh(path):
    store = earn(path)
    path.write_text("{")
    store.spare.write_text("}")
    assert store.load() == Profile()
    assert {file.read_text() for file in path.parent.glob("*.damaged-1")} == {"{", "}"}
    assert "afresh" in store.take_notices()[0]


def test_a_missing_file_is_restored(path):
    store = earn(path, 50)
    path.unlink()
    store.load()
    assert earned(path) == 50


@pytest.mark.parametrize("which", ["path", "spare"])
def test_a_file_from_a_newer_version_is_never_overwritten(path, which):
    newer = getattr(earn(path), which)
    path.unlink()
    newer.write_text(text := '{"format": "latebrake-profile", "version": 99, "coins": 9}')
    store = Store(path, PROFILE)
    assert store.load() == Profile()
    assert store.update(lambda profile: with_credits(profile, 5)).credits == STARTING_CREDITS + 5
    assert newer.read_text() == text
    [notice] = store.take_notices()
    assert "newer" in notice


def test_a_full_disk_leaves_the_old_file_whole_and_the_change_is_saved_later(path, monkeypatch):
    store = earn(path, 50)
    with monkeypatch.context() as patch:
        full_disk(patch)
        assert store.update(lambda profile: with_credits(profile, 7)).credits == STARTING_CREDITS + 57
    assert earned(path) == 50
    assert store.take_notices() == ["profile.json could not be saved: No space left on device."]
    assert not list(path.parent.glob("*.tmp"))
    store.update(lambda profile: with_credits(profile, 1))
    assert earned(path) == 58


def full_disk(monkeypatch):
    def no_space(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_space)


def test_a_flush_saves_what_could_not_be_saved(path, monkeypatch):
    with monkeypatch.context() as patch:
        full_disk(patch)
        store = earn(path, 50)
    store.flush()
    store.flush()
    assert earned(path) == 50


def test_a_damaged_file_that_cannot_be_mended_shows_the_last_good_copy(path, monkeypatch):
    earn(path, 50)
    path.write_text("{")
    full_disk(monkeypatch)
    store = Store(path, PROFILE)
    assert store.load().credits == STARTING_CREDITS + 50
    assert store.update(lambda profile: with_credits(profile, 1)).credits == STARTING_CREDITS + 51


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_linked_profile_stays_a_link_and_keeps_its_mode(path, tmp_path, is_damaged):
    earn(path, 50)
    target = path.rename(tmp_path / "synced.json")
    target.chmod(0o600)
    path.symlink_to(target)
    if is_damaged:
        target.write_text("{")
    earn(path, 1)
    assert (path.is_symlink(), earned(target)) == (True, 51)
    assert is_damaged or target.stat().st_mode & 0o777 == 0o600


def test_a_file_named_like_a_draft_is_left_alone(path):
    earn(path)
    (mine := path.with_name("profile.json.tmp")).write_text("mine")
    earn(path)
    assert mine.read_text() == "mine"


@pytest.mark.parametrize(("known", "unknown"), [("bison", "tractor"), ("blue", "tartan"), ("arcade", "hover")])
def test_an_unknown_car_paint_or_mode_costs_nothing_else_and_comes_back(samples, path, known, unknown):
    whole = PROFILE.read(samples / "profile-1.json")
    path.parent.mkdir()
    path.write_text((samples / "profile-1.json").read_text().replace(f'"{known}"', f'"{unknown}"'))
    profile = earn(path).value
    assert (profile.credits, profile.finishes, profile.cars[:2]) == (whole.credits + 1, whole.finishes, whole.cars[:2])
    path.write_text(path.read_text().replace(unknown, known))
    restored = PROFILE.read(path)
    assert (restored.cars, set(restored.records), restored.unknown) == (whole.cars, set(whole.records), {})
    assert not list(path.parent.glob("*.damaged-*"))


def test_a_file_that_cannot_be_opened_is_not_taken_for_damaged(path):
    path.mkdir(parents=True)
    store = earn(path)
    assert path.is_dir()
    assert "could not be saved" in store.take_notices()[0]


def test_a_lock_that_is_never_freed_does_not_hang_the_game(path, monkeypatch):
    earn(path)
    monkeypatch.setattr(store_module, "LOCK_WAIT_S", 0.02)
    with FileLock(path.with_name(".profile.json.lock")):
        assert "another LateBrake" in earn(path).take_notices()[0]
    assert earned(path) == 1


def test_a_game_that_loaded_earlier_keeps_what_another_has_saved_since(path):
    first = earn(path, 1)
    earn(path, 10)
    first.update(lambda profile: replace(profile, trophies={"club": 1}))
    assert (earned(path), PROFILE.read(path).trophies) == (11, {"club": 1})


@needs_fork
def test_games_that_save_at_once_lose_nothing(path):
    def play():
        for _ in range(30):
            earn(path)

    games = [multiprocessing.get_context("fork").Process(target=play) for _ in range(3)]
    for game in games:
        game.start()
    for game in games:
        game.join()
    assert earned(path) == 90


def save_until_killed(path, reports):
    """One byte in the pipe for each finished save."""
    try:
        while True:
            earn(path)
            os.write(reports, b".")
    finally:
        os._exit(1)


@needs_fork
def test_killed_at_200_moments_while_saving_the_profile_is_the_old_or_the_new(path):
    dice = random.Random(6)
    spare = earn(path).spare
    for _ in range(200):
        before = earned(path)
        listen, reports = os.pipe()
        if not (child := os.fork()):
            save_until_killed(path, reports)
        os.close(reports)
        with os.fdopen(listen, "rb") as saves:
            assert saves.read(1)
            time.sleep(dice.uniform(0, 0.004))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            old = before + 1 + len(saves.read())
        assert earned(path) in (old, old + 1)
        assert earned(spare) in (old, old + 1)
    assert not list(path.parent.glob("*.damaged-*"))


plain_data = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["kestrel", "club", "arcade", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["model", "place", "order", "lap_s", "club", "club-opener"]), inner, max_size=3
        )
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=80, suppress_health_check=list(HealthCheck))
@given(key=st.sampled_from([*json.loads(PROFILE.encode(Profile()))]), value=plain_data)
def test_any_edit_of_one_value_loads_as_a_profile_that_can_be_saved(tmp_path_factory, key, value):
    path = tmp_path_factory.mktemp("edit") / "profile.json"
    path.write_text(json.dumps(json.loads(PROFILE.encode(Profile())) | {key: value}))
    profile = Store(path, PROFILE).load()
    path.write_bytes(PROFILE.encode(profile))
    assert PROFILE.read(path) == profile
