"""The replay file: a line with the format and length, a compressed JSON header, the reels and a SHA-256 of it all."""

import hashlib
import io
import json
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.replay.build import this_build
from latebrake.replay.poses import inflate
from latebrake.replay.recording import MAX_REEL_BYTES, Replay, Summary
from latebrake.replay.reel import REEL_TICKS, PackedReel
from latebrake.replay.version_1 import migrate_replay
from latebrake.storage.files import OutputKind, read_bytes, save
from latebrake.storage.formats import migrated
from latebrake.storage.paths import user_folder
from latebrake.storage.typed_files import converter, structure
from latebrake.track.circuit_files import MAX_FILE_BYTES

MIGRATIONS = (migrate_replay,)
FORMAT = len(MIGRATIONS) + 1
REPLAY = OutputKind("a replay", rb"LATEBRAKE REPLAY ")
MAX_BYTES = MAX_REEL_BYTES + MAX_FILE_BYTES  # the header has the circuit's file, compressed
MAX_HEADER_BYTES = 16_000_000
FIRST_LINE = re.compile(rb"LATEBRAKE REPLAY (\d{1,9}) ")
SIZES = re.compile(rb"(\d{1,9}) (\d{1,9})\n")  # of the header and of the reels
DIGEST_BYTES = 32


@dataclass(frozen=True, slots=True)
class Header:
    build: dict[str, str]
    summary: Summary
    channels: tuple[str, ...]


def replays_folder() -> Path:
    return user_folder() / "replays"


def save_replay(replay: Replay, path: Path) -> None:
    sizes = [(len(reel.poses), len(reel.rest)) for reel in replay.reels]
    fields = converter.unstructure(Header(replay.build or this_build(), replay.summary, replay.channels))
    header = zlib.compress(json.dumps(fields | {"reel_bytes": sizes}).encode())
    reels = b"".join(part for reel in replay.reels for part in reel)
    content = b"LATEBRAKE REPLAY %d %d %d\n" % (FORMAT, len(header), len(reels)) + header + reels
    save(path, content + hashlib.sha256(content).digest(), REPLAY)


def load_replay(path: Path) -> Replay:
    data = read_bytes(path, MAX_BYTES)
    try:
        version, packed_header, reels = _split(data)
        fields = json.loads(inflate(packed_header, MAX_HEADER_BYTES))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: {error}") from error
    if not isinstance(fields, dict):
        raise BadInput(f"{path}: its header is damaged")
    sizes = structure(fields.pop("reel_bytes", None), list[tuple[int, int]], f"{path}: reel_bytes")
    if not all(0 <= size <= len(reels) for pair in sizes for size in pair):
        raise BadInput(f"{path}: a reel is not of its stated size")
    read = io.BytesIO(reels).read
    fields["reels"] = [PackedReel(read(poses), read(rest)) for poses, rest in sizes]
    fields = migrated(fields, version, MIGRATIONS, str(path))
    packed, header = tuple(fields.pop("reels")), structure(fields, Header, str(path))
    if len(packed) != header.summary.ticks // REEL_TICKS + 1:
        raise BadInput(f"{path}: the number of reels does not fit the number of ticks")
    return Replay(header.summary, packed, header.build, str(path), header.channels)


def _split(data: bytes) -> tuple[int, bytes, bytes]:
    if not (first := FIRST_LINE.match(data)):
        raise ValueError("this is not a LateBrake replay")
    if int(first[1]) > FORMAT:
        raise ValueError(f"this replay has format {int(first[1])}, and this version of LateBrake reads up to {FORMAT}")
    if not (sizes := SIZES.match(data, first.end())):
        raise ValueError("the replay is cut short or damaged in its first line")
    reels_at = sizes.end() + int(sizes[1])
    digest_at = reels_at + int(sizes[2])
    if len(data) < digest_at + DIGEST_BYTES:
        raise ValueError(f"the replay is truncated: it has {len(data)} of its {digest_at + DIGEST_BYTES} bytes")
    if hashlib.sha256(data[:digest_at]).digest() != data[digest_at:]:
        raise ValueError("the replay has been edited or damaged: its checksum is wrong")
    return int(first[1]), data[sizes.end() : reels_at], data[reels_at:digest_at]
