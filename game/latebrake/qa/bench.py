"""Times a race that nothing draws."""

import math
import time
from dataclasses import replace
from typing import Any

from latebrake.loop import RaceLoop
from latebrake.qa import process
from latebrake.race.options import RaceOptions
from latebrake.race.plan import MAX_LAPS
from latebrake.track.circuit import Circuit

FASTEST_LAP_SPEED = 80.0  # m/s; no car goes faster

Figures = dict[str, Any]


def bench_loop(circuit: Circuit, options: RaceOptions, seconds: float) -> RaceLoop:
    """The cars race from the first tick, and have laps enough that nobody finishes."""
    laps = min(max(options.laps, math.ceil(seconds * FASTEST_LAP_SPEED / circuit.road.length) + 1), MAX_LAPS)
    return RaceLoop.of(circuit, replace(options, countdown=0, laps=laps))


def time_headless(loop: RaceLoop, seconds: float) -> Figures:
    startup_s, began = process.age_s(), time.perf_counter()
    while loop.race.time < seconds:
        loop.tick()
    wall_s = time.perf_counter() - began
    return {"realtime_factor": loop.race.time / wall_s} | common_figures(loop, startup_s, wall_s)


def common_figures(loop: RaceLoop, startup_s: float, wall_s: float) -> Figures:
    race = loop.race
    return {
        "startup_s": startup_s,
        "rss_mib": process.peak_bytes() / 2**20,
        "wall_s": wall_s,
        "race_s": race.time,
        "circuit": race.circuit.name,
        "cars": len(race.cars),
    }
