"""The figures of docs/making/protocol.md: `python -m tests.net.trials`. It takes a few minutes, all on loopback."""

import sys
import time
from contextlib import closing
from dataclasses import replace
from statistics import fmean

import numpy as np

import latebrake
from latebrake.api import Cars
from latebrake.driving.specs import Mode
from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from tests.keyboard_driver import KeyboardDriver, drive
from tests.net.meeting import AWFUL, POOR, Meeting

CLEAR = 6.0  # m between two cars' middles, within which they may touch


class Windscreen:
    """What the keyboard driver sees of a network race."""

    def __init__(self, loop, offline):
        self.cars, self.centre_line, self.racing_line = Cars(loop), offline.centre_line, offline.racing_line


def hand_over(guest, offline, seed):
    driver = KeyboardDriver(Windscreen(guest.loop, offline), seed, guest.loop.seat)
    guest.loop.sources[guest.loop.seat] = lambda _: driver.controls()


def by_keyboard(options, link, seed):
    """Returns the server's result, and each correction with whether another car was close in the last half second."""
    offline = latebrake.Race(options.circuit, mode=options.mode, rivals=0)
    with closing(Meeting(options, players=1)) as meeting:
        guest, corrections, close_at = meeting.join(link=link), [], -60
        meeting.run(5, lambda: guest.loop)
        hand_over(guest, offline, seed)
        while not (guest.client.finish or guest.error):
            meeting.step()
            me, race = guest.car.motion, guest.loop.race
            if any(np.hypot(car.motion.x - me.x, car.motion.y - me.y) < CLEAR for car in race.cars[1:]):
                close_at = race.ticks
            while guest.loop.corrections:
                tick, metres = guest.loop.corrections.popleft()
                if not guest.car.route.complete:
                    corrections.append((metres, tick - close_at < 60))
        assert guest.client.finish.result == meeting.server.result
        return meeting.server.result.cars[0], corrections


def spread(metres):
    middle, high = 100 * np.percentile(metres, (50, 99))
    return f"{len(metres)} corrections: median {middle:.2f} cm, 99th percentile {high:.1f} cm"


def laps(seeds=range(4)):
    for mode in Mode:
        options = RaceOptions("harbour", mode, laps=2, rivals=0)
        alone = [drive(latebrake.Race("harbour", mode=mode, laps=2, rivals=0), seed=seed).result for seed in seeds]
        for link in (POOR, AWFUL):
            results, corrections = zip(*(by_keyboard(options, link, seed) for seed in seeds), strict=True)
            ratio = fmean(each.total_s for each in results) / fmean(each.total_s for each in alone)
            print(mode, link, f"time {ratio - 1:+.1%},", spread([m for each in corrections for m, _ in each]))


def traffic(seeds=range(2)):
    for mode in Mode:
        options = RaceOptions("harbour", mode, laps=2, rivals=7, start_place=4)
        corrections = [each for seed in seeds for each in by_keyboard(replace(options, seed=seed), POOR, seed)[1]]
        print(mode, "clear:", spread([m for m, close in corrections if not close]))
        print(mode, "close:", spread([m for m, close in corrections if close]))


def offline_frame_s(race, frames):
    loop, began = RaceLoop(race.circuit, race.plan), time.thread_time()
    for _ in range(frames):
        loop.frame(1 / 60)
    return (time.thread_time() - began) / frames


def full_grid():
    for mode in (Mode.ARCADE, Mode.PRO):
        with closing(Meeting(RaceOptions("harbour", mode, rivals=8, countdown=0), players=12)) as meeting:
            guests, began = [meeting.join(f"P{number}", link=POOR) for number in range(12)], meeting.now
            meeting.run(20)
            seconds, relays = meeting.now - began, [guest.relay for guest in guests]
            assert not any(guest.error for guest in guests)
            down, up = max(each.bytes_down for each in relays), max(each.bytes_up for each in relays)
            costs = 1000 * np.array([cost for guest in guests for cost in guest.frame_costs[1:]])
            alone = 1000 * offline_frame_s(meeting.race, meeting.race.ticks // 2)
            print(
                f"{mode}: server {meeting.server_cost / seconds:.1%} of a core; "
                f"{down / seconds / 1000:.1f} kB/s down, {up / seconds / 1000:.1f} up, "
                f"largest datagram {max(each.largest for each in relays)} B; "
                f"a client's frame {costs.mean():.2f} ms, 99th percentile {np.percentile(costs, 99):.2f} ms, "
                f"offline {alone:.2f} ms"
            )


if __name__ == "__main__":
    for trial in (laps, traffic, full_grid):
        if trial.__name__ in (sys.argv[1:] or [trial.__name__]):
            trial()
