"""The scores, and the files in models/music."""

import numpy as np
import pytest
import soundfile

from latebrake.sound.music import Piece
from latebrake.storage.paths import shipped
from models.make_music import notes_of, pitch_of, render
from models.scores import CHORDS, SCORES

WHITE_KEYS = [0, 2, 4, 5, 7, 9, 11]


def samples_of(piece):
    return soundfile.read(shipped(f"models/music/{piece.value[0]}.ogg"))


@pytest.mark.parametrize("piece", Piece)
def test_a_piece_is_in_key_does_not_clip_and_joins_without_a_click(piece):
    samples, rate = samples_of(piece)
    score = SCORES[piece.value[0]]
    assert len(samples) == sum(len(section.chords.split()) for section in score.sections) * 240 * rate / score.tempo
    assert 0.5 < np.abs(samples).max() < 0.95

    hertz, power = np.fft.rfftfreq(len(samples), 1 / rate), np.abs(np.fft.rfft(samples.mean(axis=1))) ** 2
    tuned = (hertz > 130) & (hertz < 2000)
    keys = np.rint(69 + 12 * np.log2(hertz[tuned] / 440)) % 12
    assert power[tuned][np.isin(keys, WHITE_KEYS)].sum() > 0.95 * power[tuned].sum()

    roughness = np.abs(np.diff(np.roll(samples, 100, axis=0), 4, axis=0)).max(axis=1)
    assert roughness[94:102].max() < np.percentile(roughness, 98)  # the first beat falls there


def test_each_bar_of_a_tune_begins_on_a_note_of_its_chord():
    for section in (section for score in SCORES.values() for section in score.sections):
        chords = [{pitch_of(note) % 12 for note in CHORDS[chord].split()} for chord in section.chords.split()]
        for tune in {"keys", "lead"} & set(section.lines):
            firsts = [note for note in notes_of(section, tune) if note.bar.is_integer()]
            assert [note for note in firsts if note.pitch % 12 not in chords[int(note.bar)]] == []


def test_a_file_is_what_its_score_renders():
    written, rendered = samples_of(Piece.PODIUM)[0], render(SCORES["podium"])
    assert np.corrcoef(written.ravel(), rendered.ravel())[0, 1] > 0.97
