"""The real mix, as OpenAL hands it to a device."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from latebrake.sound.mixer import HEADROOM
from latebrake.sound.music import Piece
from models.make_music import PEAK

RATE = 44100
# With the limiter off, only our own headroom stands between the mix and clipping.
CONFIG = (
    "drivers = wave\nfrequency = 44100\nchannels = stereo\nsample-type = int16\noutput-limiter = false\ndither = false"
)

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="the capture needs OpenAL Soft")


@pytest.fixture(scope="module")
def takes(tmp_path_factory, pytestconfig):
    """The mixer plays in real time, so two play at once."""
    folders, parts = [tmp_path_factory.mktemp("mix") for _ in range(2)], (["accelerate"], ["race", "music"])
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(partial(recorded, pytestconfig.rootpath), folders, parts)
    return first | second


def recorded(root, folder, parts):
    capture, config = folder / "mix.wav", folder / "alsoft.conf"
    config.write_text(f"{CONFIG}\n[wave]\nfile = {capture}\n")
    env = os.environ | {"ALSOFT_CONF": str(config), "ALSOFT_DRIVERS": "wave", "PYTHONPATH": str(root)}
    command = [sys.executable, Path(__file__).with_name("studio.py"), capture, *parts]
    spans = json.loads(subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True, timeout=120).stdout)
    samples = np.frombuffer(capture.read_bytes().partition(b"data")[2][4:], "<i2").reshape(-1, 2) / 32768
    return {name: samples[int(start * RATE) : int(end * RATE)] for name, (start, end) in spans.items()}


def loudness(take):
    return np.sqrt(np.mean(take**2))


def pitch(take):
    spectrum = np.abs(np.fft.rfft(take.mean(axis=1) * np.hanning(len(take)), RATE))
    return spectrum.argmax()  # one bin a hertz


def test_pitch_rises_in_step_with_revs(takes):
    low, middle, high = (pitch(takes[f"{speed} m/s"]) for speed in (10, 12, 15))
    assert middle / low == pytest.approx(12 / 10, rel=0.07)
    assert high / low == pytest.approx(15 / 10, rel=0.07)


def test_pitch_drops_at_a_gear_change(takes):
    assert pitch(takes["18 m/s"]) < 0.85 * pitch(takes["15 m/s"])


def test_a_race_is_loud_enough_and_nothing_clips(takes):
    assert loudness(takes["race"]) > 0.04
    assert loudness(takes["everything at once"]) > loudness(takes["race"])
    assert max(np.abs(take).max() for take in takes.values()) < 0.98


def test_at_its_loudest_the_music_of_a_race_is_under_the_engines_and_leaves_room_for_a_crash(takes):
    assert 0.01 < loudness(takes["music"]) < 0.5 * loudness(takes["race"])
    assert np.abs(takes["everything at once"]).max() + HEADROOM * Piece.RACE.value[1] * PEAK < 1


def test_rivals_are_heard_on_their_side(takes):
    left, right = takes["rivals on the left"].T
    assert loudness(left) > 1.1 * loudness(right)
    left, right = takes["rivals on the right"].T
    assert loudness(right) > 1.1 * loudness(left)


@pytest.mark.parametrize("name", ["paused", "muted", "no music"])
def test_silence(takes, name):
    assert np.abs(takes[name]).max() < 0.001


def test_rain_is_heard_under_the_engine(takes):
    assert 3 * loudness(takes["no engines"]) < loudness(takes["rain"]) < 0.7 * loudness(takes["18 m/s"])


def test_engines_have_their_own_volume(takes):
    assert 0 < loudness(takes["no engines"]) < 0.1 * loudness(takes["18 m/s"])
