import os

import numpy as np
import pytest

from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.storage import cache
from latebrake.track.catalogue import load_circuit


@pytest.fixture
def work(monkeypatch):
    """Squares an array through the cache, and lists the times that it really had to."""
    monkeypatch.setattr(cache, "_is_on", True)

    def square(values, *others):
        def work_out():
            square.done.append(values)
            return {"squares": values**2}

        return cache.cached("squares", [values, *others], work_out)["squares"]

    square.done = []
    return square


def test_work_is_done_once_for_each_input(work):
    values = np.linspace(0, 1, 6)
    inputs = [(values,), (values.reshape(2, 3),), (np.nextafter(values, 2),), (values, 1, 23), (values, 12, 3)]
    for each in 2 * inputs:
        assert np.array_equal(work(*each), each[0] ** 2)
    assert len(work.done) == len(inputs)


def test_another_build_does_not_use_it(work, monkeypatch):
    work(np.arange(3))
    monkeypatch.setattr(cache, "_this_program", lambda: "edited")
    work(np.arange(3))
    assert len(work.done) == 2


def test_a_damaged_file_is_made_again(work, home):
    values = np.arange(50.0)
    work(values)
    [path] = (home / "cache").iterdir()
    whole = path.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(0, len(whole), 37)]
    for damaged in (b"", bytes(4), bytes(len(whole)), whole[:-1], *flipped):
        path.write_bytes(damaged)
        assert np.array_equal(work(values), values**2)
        work.done.clear()
        work(values)
        assert not work.done


def test_a_folder_that_cannot_be_written_is_harmless(work, home):
    (home / "cache").write_text("mine")
    assert work(np.arange(3)).tolist() == [0, 1, 4]
    assert (home / "cache").read_text() == "mine"


def test_the_least_recently_used_go_when_it_is_full(work, home, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 20_000)
    first, second, third = (np.full(1000, float(number)) for number in range(3))
    work(first), work(second)
    for path in (home / "cache").iterdir():
        os.utime(path, (1, 1))
    work(first), work(third), work(first), work(second)
    assert [values[0] for values in work.done] == [0, 1, 2, 1]
    assert len(list((home / "cache").iterdir())) == 2


@pytest.mark.parametrize(("circuit", "reverse"), [("harbour", False), ("mirage", True)])
def test_a_race_is_the_same_with_a_cache_and_without(circuit, reverse, home, monkeypatch):
    def raced():
        loop = RaceLoop.of(load_circuit(circuit, reverse), RaceOptions(rivals=2, countdown=0, difficulty=3.0))
        for _ in range(240):
            loop.tick()
        return loop.race.circuit.exact_layout, loop.save()

    without = repr(raced())
    assert not list(home.iterdir())
    monkeypatch.setattr(cache, "_is_on", True)
    assert repr(raced()) == without
    monkeypatch.setattr(cache, "_write", lambda *_: pytest.fail("it was worked out again"))
    assert repr(raced()) == without
