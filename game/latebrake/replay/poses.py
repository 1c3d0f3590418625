"""A pose track: evenly sampled views of some cars, small enough to store. Replays and ghosts are made of it."""

import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from latebrake.arithmetic import clamp
from latebrake.driving.motion import TICK
from latebrake.race.view import CarView
from latebrake.replay.channels import BLANK, CHANNELS, POSE, STEPS, view_between

SAMPLE_TICKS = 6  # a straight line between samples then strays at most 4 mm from the hardest corner
SAMPLE_S = SAMPLE_TICKS * TICK
SMOOTH = len(POSE)  # it comes first, and the change of its change is the smallest to store
LARGEST = 2**28
MAX_CHANNELS = 200


class PoseTrack:
    def __init__(self, steps: NDArray[np.int32]) -> None:
        self.steps = steps  # (samples, cars, numbers)

    @classmethod
    def of(cls, samples: Sequence[float], cars: int) -> Self:
        """From `sample_of` each car, every SAMPLE_TICKS, end to end."""
        numbers = np.reshape(samples, (-1, cars, len(STEPS))) * STEPS
        return cls(np.rint(np.nan_to_num(numbers).clip(-LARGEST, LARGEST)).astype(np.int32))

    def __len__(self) -> int:
        return len(self.steps)

    def views_at(self, seconds: float) -> list[CarView]:
        """Every car at this time after the first sample, held at the ends."""
        index, share = divmod(clamp(seconds / SAMPLE_S, 0.0, len(self) - 1), 1.0)
        pair = (self.steps[int(index) : int(index) + 2] / STEPS).tolist()
        return [view_between(start, end, share) for start, end in zip(pair[0], pair[-1], strict=True)]

    def to_bytes(self) -> bytes:
        changes = np.diff(self.steps, axis=0, prepend=0)
        changes[..., :SMOOTH] = np.diff(changes[..., :SMOOTH], axis=0, prepend=0)
        # Small unsigned numbers, grouped by byte and by meaning, leave long runs for zlib.
        folded = ((changes << 1) ^ (changes >> 31)).astype("<u4")
        packer = zlib.compressobj(strategy=zlib.Z_RLE)
        return packer.compress(folded[..., None].view(np.uint8).T.tobytes()) + packer.flush()

    @classmethod
    def from_bytes(cls, data: bytes, samples: int, cars: int, channels: Sequence[str] = CHANNELS) -> Self:
        """Raises ValueError unless `data` holds exactly that many."""
        if tuple(channels[:SMOOTH]) != tuple(POSE) or len(channels) > MAX_CHANNELS:
            raise ValueError("its channels are not those of a car")
        shape = (4, len(channels), cars, samples)
        planes = np.frombuffer(inflate(data, 4 * len(channels) * cars * samples), np.uint8).reshape(shape)
        folded = planes.T.copy().view("<u4")[..., 0].astype(np.int64)
        changes = (folded >> 1) ^ -(folded & 1)
        changes[..., :SMOOTH] = changes[..., :SMOOTH].cumsum(axis=0)
        steps = np.tile(np.rint(BLANK * STEPS).astype(np.int32), (samples, cars, 1))
        for name, values in zip(channels, np.moveaxis(changes.cumsum(axis=0), -1, 0), strict=True):
            if name in CHANNELS:
                steps[..., CHANNELS.index(name)] = values
        return cls(steps)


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
