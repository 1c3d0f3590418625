"""A pose track: evenly sampled views of some cars, small enough to store. Replays and ghosts are made of it."""

import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from panda3d.core import LPoint3f, LQuaternionf

from latebrake.arithmetic import clamp
from latebrake.driving.motion import TICK
from latebrake.race.view import CarView, blend_rotation

SAMPLE_TICKS = 6  # a straight line between samples then strays at most 4 mm from the hardest corner
SAMPLE_S = SAMPLE_TICKS * TICK

Sample = tuple[float, ...]
# Whole steps to the unit for each number of a sample, in the order of `sample_of`.
STEPS = np.array([500] * 3 + [2000] * 4 + [10, 5, 200, 10, 10] + [200] * 4 + [1] * 5)
SMOOTH = 7  # position and rotation come first, and the change of their change is the smallest to store
LARGEST = 2**28


def sample_of(view: CarView) -> Sample:
    p, r = view.position, view.rotation
    return (
        *(p[0], p[1], p[2], r[0], r[1], r[2], r[3]),
        *(view.forward_speed, view.side_speed, view.wheel_angle, view.throttle, view.brake),
        *view.wheel_lifts,
        *(view.handbrake, view.nitro, view.on_dirt, view.on_ground, view.teleports),
    )


class PoseTrack:
    def __init__(self, steps: NDArray[np.int32]) -> None:
        self.steps = steps  # (samples, cars, numbers)

    @classmethod
    def of(cls, samples: Sequence[Sequence[Sample]]) -> Self:
        """From `sample_of` each car, every SAMPLE_TICKS."""
        return cls(np.rint(np.nan_to_num(np.array(samples) * STEPS).clip(-LARGEST, LARGEST)).astype(np.int32))

    def __len__(self) -> int:
        return len(self.steps)

    def views_at(self, seconds: float) -> list[CarView]:
        """Every car at this time after the first sample, held at the ends."""
        index, share = divmod(clamp(seconds / SAMPLE_S, 0.0, len(self) - 1), 1.0)
        pair = (self.steps[int(index) : int(index) + 2] / STEPS).tolist()
        return [_view_between(start, end, share) for start, end in zip(pair[0], pair[-1], strict=True)]

    def to_bytes(self) -> bytes:
        changes = np.diff(self.steps, axis=0, prepend=0)
        changes[..., :SMOOTH] = np.diff(changes[..., :SMOOTH], axis=0, prepend=0)
        # Small unsigned numbers, grouped by byte and by meaning, leave long runs for zlib.
        folded = ((changes << 1) ^ (changes >> 31)).astype("<u4")
        packer = zlib.compressobj(strategy=zlib.Z_RLE)
        return packer.compress(folded[..., None].view(np.uint8).T.tobytes()) + packer.flush()

    @classmethod
    def from_bytes(cls, data: bytes, samples: int, cars: int) -> Self:
        """Raises ValueError unless `data` holds exactly that many."""
        shape = (4, len(STEPS), cars, samples)
        planes = np.frombuffer(inflate(data, 4 * len(STEPS) * cars * samples), np.uint8).reshape(shape)
        folded = planes.T.copy().view("<u4")[..., 0].astype(np.int64)
        changes = (folded >> 1) ^ -(folded & 1)
        changes[..., :SMOOTH] = changes[..., :SMOOTH].cumsum(axis=0)
        return cls(changes.cumsum(axis=0).astype(np.int32))


def inflate(data: bytes, most: int) -> bytes:
    """Decompress, but never to more than `most` bytes. Raises ValueError."""
    unpacker = zlib.decompressobj()
    try:
        plain = unpacker.decompress(data, most + 1)
    except zlib.error as error:
        raise ValueError("the compressed data is damaged") from error
    if len(plain) > most or not unpacker.eof:
        raise ValueError("the compressed data is not of its stated size")
    return plain


def _view_between(start: list[float], end: list[float], share: float) -> CarView:
    handbrake, nitro, on_dirt, on_ground, teleports = start[-5:]
    if teleports != end[-1]:
        share = 0.0
    blended = [a + (b - a) * share for a, b in zip(start, end, strict=True)]
    forward_speed, side_speed, wheel_angle, throttle, brake, *wheel_lifts = blended[SMOOTH:-5]
    return CarView(
        position=LPoint3f(*blended[:3]),
        rotation=blend_rotation(LQuaternionf(*start[3:SMOOTH]), LQuaternionf(*end[3:SMOOTH]), share),
        forward_speed=forward_speed,
        side_speed=side_speed,
        wheel_angle=wheel_angle,
        throttle=throttle,
        brake=brake,
        handbrake=bool(handbrake),
        nitro=bool(nitro),
        on_dirt=bool(on_dirt),
        on_ground=bool(on_ground),
        wheel_lifts=tuple(wheel_lifts),
        teleports=int(teleports),
    )
