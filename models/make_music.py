"""Plays the scores into models/music. Run it as `python -m models.make_music`.

A piece is written round a circle, so what rings on past its end is heard at its start.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile  # type: ignore[import-untyped]

from models.make_sounds import RATE, Signal, clock, glide, noise, sine, struck
from models.scores import CHORDS, SCORES, Score, Section

PEAK = 0.8  # leaves room for what the encoding adds
COMPRESSION = 0.88  # from 0 to 1
SEMITONES = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))
ECHO_BEATS = 0.75


def pitch_of(note: str) -> int:
    """As MIDI counts: C4 is 60."""
    return SEMITONES[note[0]] + 12 * (int(note[1]) + 1)


def overtones(hertz: float, seconds: float, slope: float, dulling: float = 0.0) -> Signal:
    """The nth is 1 / n ** slope as loud, and dies away `dulling` * n times a second."""
    time = clock(seconds)
    numbers = range(1, min(int(0.3 * RATE / hertz), 12) + 1)
    return np.asarray(np.sum([sine(n * hertz, seconds) * np.exp(-dulling * n * time) / n**slope for n in numbers], 0))


def held(signal: Signal, attack_s: float, release_s: float) -> Signal:
    time = clock(len(signal) / RATE)
    return signal * np.minimum(time / attack_s, 1) * np.minimum(time[::-1] / release_s, 1)


def pad(hertz: float, seconds: float) -> Signal:
    return held(overtones(hertz * 0.998, seconds + 0.3, 1.7) + overtones(hertz * 1.002, seconds + 0.3, 1.7), 0.25, 0.45)


def bass(hertz: float, seconds: float) -> Signal:
    return held(overtones(hertz, seconds, 1.2, 1.6), 0.006, 0.04)


def pluck(hertz: float, _seconds: float) -> Signal:
    return struck(overtones(hertz, 0.6, 1.3, 5.0), 0.25)


def keys(hertz: float, seconds: float) -> Signal:
    """An electric piano: a tone that its own octave bends, less and less."""
    time = clock(seconds + 0.25)
    bend = 1.1 * np.exp(-5 * time) * sine(2 * hertz, seconds + 0.25)
    return held(np.sin(2 * np.pi * hertz * time + bend) * np.exp(-1.5 * time), 0.004, 0.25)


def lead(hertz: float, seconds: float) -> Signal:
    main, second = (overtones(hertz * tuning, seconds + 0.05, 1.5, 0.4) for tuning in (1, 1.004))
    return held(main + 0.4 * second, 0.015, 0.09)


class Instrument(NamedTuple):
    sound: Callable[[float, float], Signal]  # of so many hertz, for so many seconds
    level: float
    pan: float = 0.0  # from −1 on the left to 1
    echo: float = 0.0
    octave: int = 0  # of an accompaniment, from the chord as it is written
    voices: int = 1  # notes of the chord that sound together


INSTRUMENTS = {
    "pad": Instrument(pad, 0.055, -0.2, 0.5, octave=1, voices=3),
    "bass": Instrument(bass, 0.27, octave=-1),
    "pluck": Instrument(pluck, 0.15, 0.4, 0.35, octave=1),
    "keys": Instrument(keys, 0.3, -0.15, 0.25),
    "lead": Instrument(lead, 0.17, -0.15, 0.25),
    "kick": Instrument(lambda *_: struck(glide(110, 42, 0.16), 0.07), 0.6),
    "snare": Instrument(lambda *_: struck(0.45 * noise(0.2, 1200, 6000) + 0.6 * sine(196, 0.2), 0.045), 0.24, 0, 0.1),
    "hat": Instrument(lambda *_: struck(noise(0.07, 7000, 10000), 0.016), 0.05, -0.35),
}


class Note(NamedTuple):
    bar: float  # from the start of its section
    bars: float  # its length
    pitch: int  # 0 for a drum
    force: float = 1.0


def notes_of(section: Section, instrument: str) -> Iterator[Note]:
    chords, bars, player = section.chords.split(), section.lines[instrument].split("|"), INSTRUMENTS[instrument]
    for number, (chord, bar) in enumerate(zip(chords, bars if len(bars) > 1 else bars * len(chords), strict=True)):
        words, tones = bar.split(), [pitch_of(note) for note in CHORDS[chord].split()]
        for step, word in enumerate(words):
            steps = 1 + len(list(takewhile("-".__eq__, words[step + 1 :])))
            when = number + step / len(words), steps / len(words)
            if word in "xo":
                yield Note(*when, 0, 1.0 if word == "x" else 0.55)
            elif word.isdigit():
                for octave, tone in (divmod(int(word) + voice, len(tones)) for voice in range(player.voices)):
                    yield Note(*when, tones[tone] + 12 * (octave + player.octave))
            elif word not in "-.":
                yield Note(*when, pitch_of(word))


@cache
def sound_of(instrument: str, pitch: int, seconds: float) -> Signal:
    return INSTRUMENTS[instrument].sound(440 * 2 ** ((pitch - 69) / 12), seconds)


def render(score: Score) -> Signal:
    """Rows of left and right."""
    bar_s = 4 * 60 / score.tempo
    starts = np.cumsum([0, *(len(section.chords.split()) for section in score.sections)]).tolist()
    mix = np.zeros((round(starts[-1] * bar_s * RATE), 2))
    for name, player in INSTRUMENTS.items():
        part = np.zeros(len(mix))
        for start, section in zip(starts, score.sections, strict=False):
            for note in notes_of(section, name) if name in section.lines else ():
                sound = sound_of(name, note.pitch, note.bars * bar_s)
                part[(round((start + note.bar) * bar_s * RATE) + np.arange(len(sound))) % len(part)] += (
                    note.force * sound
                )
        for repeat in range(4):  # each echo comes from the other side
            pan, delay = player.pan * (-1) ** repeat, repeat * ECHO_BEATS / 4
            echo = np.roll(part, round(delay * bar_s * RATE)) * player.level * player.echo**repeat
            mix += echo[:, None] * np.sqrt([1 - pan, 1 + pan])
    return mix * (PEAK / float(np.abs(mix).max()))


if __name__ == "__main__":
    for title, piece in SCORES.items():
        path = Path(__file__).parent / "music" / f"{title}.ogg"
        with soundfile.SoundFile(path, "w", RATE, 2, compression_level=COMPRESSION) as file:
            for block in np.array_split(render(piece), 100):  # all at once, the encoder overflows its stack
                file.write(block)
