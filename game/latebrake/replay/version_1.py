"""Migrates the replays and ghosts of release 0.1.0."""

import struct

import numpy as np

from latebrake.driving.assisted import scrub_of
from latebrake.driving.gearbox import IDLE
from latebrake.race.events import EventKind
from latebrake.race.view import ALL_WHEELS
from latebrake.replay.channels import CHANNELS, POSE, STEPS
from latebrake.replay.poses import SAMPLE_TICKS, PoseTrack
from latebrake.replay.reel import CHECK, CONTROLS, PackedReel, Reel, split_reel, ticks_in_reel
from latebrake.storage.formats import Table
from latebrake.track.csv_version_1 import migrate_csv

OLD_CHANNELS = [
    *POSE, "forward_speed", "side_speed", "wheel_angle", "throttle", "brake",
    *(f"wheel_lifts.{wheel}" for wheel in range(4)), "handbrake", "nitro", "on_dirt", "on_ground", "teleports",
]  # fmt: skip
OLD_CONTROLS = struct.Struct("<ddd??")
OLD_PROGRESS = np.dtype([("place", "u1"), ("laps", "<u2"), ("next_gate", "<u2")])
OLD_GEARS = (13.0, 21.0, 30.0, 40.0, 51.0, 68.0)  # m/s at the red line
LEVELS = ("rookie", "standard", "expert")


def migrate_ghost(table: Table) -> Table:
    return table | {"ghost": table["ghost"] | {"channels": OLD_CHANNELS}} if table.get("ghost") else table


def migrate_replay(table: Table) -> Table:
    """It had one player, and options in place of entries. Its grid is in its poses, so the slots are only numbered."""
    old, options = table["summary"], table["summary"]["options"]
    entries = [
        {
            "name": entrant["name"],
            "car": (options["rival_car"] if index and options["rival_car"] else options["car"])
            | {"paint": entrant["paint"]},
            "body": entrant["body"],
            "kind": "rival" if index else "person",
            "slot": index,
            "level": LEVELS.index(options["skill"] if options["skill"] and not index else options["difficulty"]),
        }
        for index, entrant in enumerate(old["entrants"])
    ]
    file = old["circuit_file"]
    summary = {key: options[key] for key in ("circuit", "mode", "laps", "countdown", "seed")} | {
        "circuit_file": file | {"text": migrate_csv(file["text"])} if file and not file["is_toml"] else file,
        "entries": entries,
        "ticks": old["ticks"],
        "result": old["result"],
    }
    penalties = np.zeros(len(entries))
    reels = [
        _reel(packed, ticks_in_reel(at, old["ticks"]), penalties).pack() for at, packed in enumerate(table["reels"])
    ]
    return {"build": table["build"], "summary": summary, "channels": list(CHANNELS), "reels": reels}


def _reel(packed: PackedReel, ticks: int, penalties: np.typing.NDArray[np.float64]) -> Reel:
    """Progress was kept beside the poses, and penalties only as events. `penalties` runs on from reel to reel."""
    samples, cars = ticks // SAMPLE_TICKS + 1, len(penalties)
    sizes = [ticks * OLD_CONTROLS.size, ticks * CHECK.size, samples * cars * OLD_PROGRESS.itemsize]
    (controls, checks, progress), events = split_reel(packed.rest, sizes, cars)
    poses = PoseTrack.from_bytes(packed.poses, samples, cars, OLD_CHANNELS)
    for name in OLD_PROGRESS.names or ():
        poses.steps[..., CHANNELS.index(name)] = np.frombuffer(progress, OLD_PROGRESS)[name].reshape(samples, cars)
    _add_sounds(poses)
    served = np.tile(penalties, (samples, 1))
    for tick, (kind, car, seconds) in events:
        if kind is EventKind.RECOVERY:
            served[tick // SAMPLE_TICKS + 1 :, car] += seconds
            penalties[car] += seconds
    channel = CHANNELS.index("penalty_s")
    poses.steps[..., channel] = served * STEPS[channel]
    commands = b"".join(CONTROLS.pack(*each, False, 0) for each in OLD_CONTROLS.iter_unpack(controls))
    return Reel(commands, checks, poses, events)


def _add_sounds(poses: PoseTrack) -> None:
    """Gears, revs and tyre noise were worked out as a replay played, from its speeds."""
    old = {name: poses.steps[..., at] / STEPS[at] for at, name in enumerate(CHANNELS)}
    speed, tops = np.abs(old["forward_speed"]), np.array(OLD_GEARS)
    gear = np.searchsorted(tops[:-1], speed)
    scrub = np.vectorize(scrub_of)(speed, old["side_speed"], old["on_dirt"] + old["handbrake"], old["brake"])
    new = {
        "gear": gear + 1,
        "revs": np.clip(speed / tops[gear], IDLE, 1),
        "wheels_off_road": ALL_WHEELS * old["on_dirt"],
    }
    for name, values in (new | dict.fromkeys(("wheel_scrubs.2", "wheel_scrubs.3"), scrub * old["on_ground"])).items():
        poses.steps[..., CHANNELS.index(name)] = np.rint(values * STEPS[CHANNELS.index(name)])
