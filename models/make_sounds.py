"""Synthesises every file in models/sounds. Run it as `python -m models.make_sounds`.

Loops are filtered round a circle, through the FFT, so their ends meet by construction.
"""

import wave
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 24000  # Hz
PEAK = 0.9
LOOP_S = 2.0
ENGINE_CYCLE_HZ = 40  # all cylinders fire once in a cycle: 4,800 rpm
C5, E5, G5, A5, C6, E6, G6 = 523.25, 659.26, 783.99, 880.0, 1046.5, 1318.51, 1567.98

random = np.random.default_rng(1)


@dataclass(frozen=True)
class Engine:
    cylinders: tuple[float, ...]  # how strongly each is heard; unevenness is the growl below the firing note
    pipes: tuple[float, ...]  # Hz at which the exhaust rings
    rasp: float  # the share of rushing air in each firing
    whine: tuple[float, float] = (0, 0)  # Hz, and how loud it is under load


ENGINES = {
    "kestrel": Engine((1.0, 0.45, 0.85, 0.4, 1.0, 0.6), (250, 720, 1650), 0.3),
    "wasp": Engine((1.0, 0.55, 0.85, 0.45), (330, 980, 2300), 0.45),
    "bison": Engine((1.0, 0.25, 0.9, 0.3, 0.35, 1.0, 0.85, 0.2), (120, 310, 900), 0.25),
    "lance": Engine((1.0, 0.6, 0.85, 0.55, 0.8) * 2, (420, 1250, 2500), 0.2),
    # A five with the warble of its odd firing order, and a turbo's whistle.
    "badger": Engine((1.0, 0.3, 0.9, 0.55, 0.25), (175, 540, 1300), 0.55, (2640, 0.13)),
    # A small, hard triple.
    "swift": Engine((1.0, 0.8, 0.9), (480, 1450, 3100), 0.35),
    # Twelve, nearly even: a smooth howl.
    "mantis": Engine((1.0, 0.8, 0.92, 0.75, 0.95, 0.85) * 2, (240, 960, 1900), 0.1),
    # A flat-plane eight, whose banks take turns, over the whine of straight-cut gears.
    "falcon": Engine((1.0, 0.35, 0.95, 0.4) * 2, (640, 1600, 3300), 0.4, (1160, 0.22)),
}


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def sine(hertz: float, seconds: float) -> Signal:
    return np.sin(2 * np.pi * hertz * clock(seconds))


def level(signal: Signal) -> Signal:
    return signal / float(np.std(signal))


def band(signal: Signal, low: float, high: float) -> Signal:
    """Keep what lies between two frequencies, with soft edges."""
    hertz = np.fft.rfftfreq(len(signal), 1 / RATE)
    gain = hertz**2 / np.hypot(hertz**2, low**2) / np.hypot(1, (hertz / high) ** 3)
    return level(np.fft.irfft(np.fft.rfft(signal) * gain, len(signal)))


def noise(seconds: float, low: float, high: float) -> Signal:
    return band(random.normal(size=round(seconds * RATE)), low, high)


def engine(design: Engine, load: float) -> Signal:
    """A train of firings, rung through the exhaust. Load makes them sharper, steadier and harder driven."""
    firings = round(LOOP_S * ENGINE_CYCLE_HZ) * len(design.cylinders)
    place = clock(LOOP_S) * firings / LOOP_S
    strengths = np.resize(design.cylinders, firings) * random.normal(1, 0.2 - 0.12 * load, firings)
    age = place % 1 * (5 + 5 * load)
    pulses = strengths[place.astype(int)] * age * np.exp(-age)
    exhaust = level(pulses - pulses.mean())
    rung = sum(band(exhaust, pipe * 0.85, pipe * 1.1) * (0.35 + 0.3 * load) ** n for n, pipe in enumerate(design.pipes))
    air = level(pulses * noise(LOOP_S, 700, 3000))
    driven = np.tanh((0.9 * exhaust + rung + design.rasp * air) * (0.25 + 0.35 * load))
    hertz, loudness = design.whine
    return band(driven, 35, 1400 + 2200 * load) + loudness * (0.5 + load) * sine(hertz, LOOP_S)


def skid() -> Signal:
    """Rubber sticks and slips: a wavering squeal with overtones, over a scrub."""
    waver = np.cumsum(noise(LOOP_S, 3, 30) * 28) / RATE
    turns = 820 * clock(LOOP_S) + waver
    squeal = sum(np.sin(2 * np.pi * n * turns) / n**1.6 for n in (1, 2, 3, 4))
    return squeal * (1 + 0.25 * noise(LOOP_S, 8, 60)) + 0.35 * noise(LOOP_S, 500, 1500)


def dirt() -> Signal:
    stones = (random.random(round(LOOP_S * RATE)) < 140 / RATE) * random.uniform(-1, 1, round(LOOP_S * RATE))
    return noise(LOOP_S, 50, 220) * (1 + 0.3 * noise(LOOP_S, 4, 14)) + 0.4 * band(stones, 700, 3200)


def kerb() -> Signal:
    """A tyre drumming over ribs."""
    seconds = LOOP_S / 4
    ribs = np.exp(-5 * (clock(seconds) * 44 % 1))
    return band(ribs * (1 + 0.5 * noise(seconds, 150, 900)), 60, 700)


def rain() -> Signal:
    """Fine drops and a few heavy ones, over the wash of those further off. It is long, so that no pattern is heard."""
    seconds = 2 * LOOP_S
    count = round(seconds * RATE)
    fine, heavy = ((random.random(count) < rate / RATE) * random.uniform(-1, 1, count) for rate in (900, 70))
    return np.tanh(0.3 * (noise(seconds, 500, 6000) + 0.8 * band(fine, 2000, 7000) + 0.5 * band(heavy, 500, 1800)))


def struck(signal: Signal, fade_s: float) -> Signal:
    """A quick attack and a dying tail, from silence to silence."""
    time = clock(len(signal) / RATE)
    return signal * np.exp(-time / fade_s) * np.minimum(time / 0.003, 1) * np.minimum(time[::-1] / 0.02, 1)


def glide(start: float, end: float, seconds: float) -> Signal:
    return np.sin(2 * np.pi * np.cumsum(np.geomspace(start, end, round(seconds * RATE))) / RATE)


def impact(seconds: float, wreckage: float) -> Signal:
    """A thud, then panels ringing and parts scattering."""
    thud = struck(glide(130, 38, seconds) + 0.5 * noise(seconds, 60, 400), seconds / 6)
    panels = sum(struck(sine(hertz, seconds), seconds / 9) for hertz in (310, 487, 733, 1190, 1910))
    parts = struck(noise(seconds, 900, 5500) * noise(seconds, 10, 45) ** 2, seconds / 4)
    return np.tanh(1.2 * thud + wreckage * (0.2 * panels + 0.22 * parts))


def tone(hertz: float, seconds: float, fade_s: float) -> Signal:
    return struck(sine(hertz, seconds) + 0.25 * sine(2 * hertz, seconds) + 0.1 * sine(3 * hertz, seconds), fade_s)


def tune(step_s: float, ring_s: float, *notes: float) -> Signal:
    """Notes in turn, each ringing on under the next."""
    step = round(step_s * RATE)
    placed = [
        np.pad(tone(note, 4 * ring_s, ring_s), (n * step, (len(notes) - 1 - n) * step)) for n, note in enumerate(notes)
    ]
    return np.asarray(np.sum(placed, axis=0))


def sounds() -> dict[str, Signal]:
    return {
        **{f"loop_{name}_load": engine(design, 1) for name, design in ENGINES.items()},
        **{f"loop_{name}_coast": engine(design, 0) for name, design in ENGINES.items()},
        "loop_skid": skid(),
        "loop_dirt": dirt(),
        "loop_kerb": kerb(),
        "loop_wind": noise(LOOP_S, 60, 350) + 0.3 * noise(LOOP_S, 400, 2200),
        "loop_nitro": noise(LOOP_S, 70, 300) * (1 + 0.3 * noise(LOOP_S, 15, 40)) + 0.8 * noise(LOOP_S, 1500, 5500),
        "bump": impact(0.25, 0.35),
        "crash": impact(0.8, 1.3),
        "shift": struck(glide(170, 70, 0.12) + 0.4 * noise(0.12, 900, 3500), 0.025),
        "count": tone(A5 / 2, 0.22, 0.5),
        "go": tone(A5, 0.65, 0.5),
        "gate": tone(G6, 0.08, 0.018),
        "sector": tune(0.06, 0.05, C6, G6),
        "lap": tune(0.08, 0.11, G5, C6, E6),
        "finish": tune(0.12, 0.3, C5, E5, G5, C6, G5, C6, E6),
        "missed_gate": tune(0.16, 0.08, 311.13, 220.0),
        "recovery": struck(glide(700, 160, 0.4) + 0.25 * noise(0.4, 400, 2000), 0.16),
        "pit": tune(0.07, 0.06, C5, G5, C5 * 2, G5 * 2),
        "move": tone(E6, 0.05, 0.01),
        "confirm": tune(0.05, 0.04, A5, E6),
        "back": tune(0.05, 0.035, A5, E5),
        "loop_rain": rain(),
        "loop_spray": noise(LOOP_S, 1200, 5000) * (1 + 0.12 * noise(LOOP_S, 5, 25)) + 0.4 * noise(LOOP_S, 250, 900),
    }


def write(path: Path, signal: Signal) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(signal / np.abs(signal).max() * PEAK * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    for name, signal in sounds().items():
        write(Path(__file__).parent / "sounds" / f"{name}.wav", signal)
