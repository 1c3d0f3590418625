"""The files in models/sounds."""

import wave

import numpy as np
import pytest

from latebrake.driving.design import body_names
from latebrake.sound.mixer import Cue
from latebrake.storage.paths import shipped

LOOPS = [f"{model}_{layer}" for model in body_names() for layer in ("load", "coast")] + [
    "skid",
    "dirt",
    "kerb",
    "wind",
    "nitro",
]


def samples_of(name):
    with wave.open(str(shipped(f"models/sounds/{name}.wav"))) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_joins_without_a_click(name):
    samples = samples_of(f"loop_{name}")
    # A click is energy at the top of the spectrum, which a high difference picks out.
    roughness = np.abs(np.diff(np.tile(samples, 2), 4))
    at_the_join = roughness[len(samples) - 4 : len(samples)]
    assert at_the_join.max() <= roughness[: len(samples) - 4].max()


def test_no_two_engines_have_the_same_voice():
    """Each spectrum is taken by engine order, the multiples of 40 Hz."""
    spectra = [np.abs(np.fft.rfft(samples_of(f"loop_{body}_load")))[80:8000:80] for body in body_names()]
    assert np.triu(np.corrcoef(spectra), 1).max() < 0.9


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_runs_from_silence_to_silence(cue):
    samples = np.abs(samples_of(cue.value[0]))
    assert max(samples[0], samples[-1]) < 0.001
    assert 0.5 < samples.max() < 0.95
