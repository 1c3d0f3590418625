"""What the library lists, what each thing turns out to be, and a copy of it to send."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.replay import Replay, load_replay
from latebrake.replay.file import MAX_BYTES, replays_folder
from latebrake.replay.ghost import GHOST, Ghost, GhostFile, read_ghost
from latebrake.replay.ghost_folder import SUFFIX, friends_ghost_files, ghosts_folder
from latebrake.storage.files import printable, read_bytes
from latebrake.storage.shared_folder import Shared, put_out, shared_files, shared_folder
from latebrake.track.catalogue import built_in_names, load_circuit, own_files
from latebrake.track.circuit import Circuit
from latebrake.track.circuit_files import KINDS
from latebrake.track.shared_circuits import is_circuit_file, plain_name


class Shelf(StrEnum):
    CIRCUITS = "Circuits"
    GHOSTS = "Ghosts"
    REPLAYS = "Replays"


class Origin(StrEnum):
    SHARED = "Shared"
    YOURS = "Yours"
    BUILT_IN = "Built in"


@dataclass(frozen=True, slots=True)
class Content:
    """A circuit alone, or the one that a ghost or a replay was driven on; or else why there is none."""

    circuit: Circuit | None = None
    ghost: Ghost | None = None
    replay: Replay | None = None
    trouble: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    """Equal to an earlier one for as long as its file is the same."""

    label: str
    origin: Origin
    path: Path | None
    stamp: tuple[int, int]  # when the file was written, and its size
    reader: Callable[[], Content] = field(compare=False)

    def read(self) -> Content:
        try:
            return self.reader()
        except BadInput as error:
            return Content(trouble=printable(str(error).removeprefix(f"{self.path}: ")))


def items_on(shelf: Shelf) -> list[Item]:
    """Other people's first. A file of no known kind is on every shelf, so whoever dropped it learns why."""
    items = {Shelf.CIRCUITS: _circuits, Shelf.GHOSTS: _ghosts, Shelf.REPLAYS: _replays}[shelf]()
    strays = [path for path in shared_files(Shared.OTHER) if not is_circuit_file(path)]
    items += [_item(path.name, Origin.SHARED, path, partial(_stray, path)) for path in strays]
    return sorted(items, key=lambda item: list(Origin).index(item.origin))


def copy_to_send(item: Item, content: Content) -> Path:
    circuit = content.circuit
    assert circuit
    if content.ghost:
        ghost = content.ghost.carrying(circuit)  # an older one does not yet
        stem = f"{plain_name(circuit.name)}-{ghost.mode}-{ghost.lap_s:.3f}"
        return put_out(stem, SUFFIX, GHOST.encode(GhostFile(ghost)))
    if content.replay and item.path:
        return put_out(item.path.stem, ".replay", read_bytes(item.path, MAX_BYTES))
    assert circuit.file
    return put_out(plain_name(circuit.name), ".toml" if circuit.file.is_toml else ".csv", circuit.file.text.encode())


def _item(label: str, origin: Origin, path: Path | None, reader: Callable[[], Content]) -> Item:
    stamp = 0, 0
    with suppress(OSError):  # reading it will say why
        if path:
            stamp = (status := path.stat()).st_mtime_ns, status.st_size
    return Item(printable(label), origin, path, stamp, reader)


def _circuits() -> list[Item]:
    def read(name: str) -> Content:
        return Content(load_circuit(name))

    files = own_files()
    origins = {name: Origin.SHARED if shared_folder() in path.parents else Origin.YOURS for name, path in files.items()}
    origins |= {name: Origin.BUILT_IN for name in built_in_names() if name not in files}
    return [_item(name, origin, files.get(name), partial(read, name)) for name, origin in origins.items()]


def _ghosts() -> list[Item]:
    def read(path: Path) -> Content:
        ghost, circuit = read_ghost(path)
        return Content(circuit, ghost)

    friends = friends_ghost_files()
    own = sorted({*ghosts_folder().glob(f"[!.]*{SUFFIX}")} - {*friends}, key=str)
    return [
        *(_item(path.stem, Origin.SHARED, path, partial(read, path)) for path in friends),
        *(_item(_own_ghost_label(path), Origin.YOURS, path, partial(read, path)) for path in own),
    ]


def _own_ghost_label(path: Path) -> str:
    """The file's name without the layout's fingerprint, which only the weather may follow."""
    return re.sub(r"-[0-9a-f]{8}(?=(-[a-z]+)?$)", "", path.stem).replace("-", " ")


def _replays() -> list[Item]:
    def read(path: Path) -> Content:
        replay = load_replay(path)
        return Content(replay.load_circuit(), replay=replay)

    own = [_item(path.stem, Origin.YOURS, path, partial(read, path)) for path in replays_folder().glob("*.replay")]
    shared = [_item(path.stem, Origin.SHARED, path, partial(read, path)) for path in shared_files(Shared.REPLAY)]
    return shared + sorted(own, key=lambda item: item.stamp, reverse=True)


def _stray(path: Path) -> Content:
    if path.suffix.lower() in (".zip", ".7z", ".rar", ".gz"):
        raise BadInput("this is an archive; unpack it into the folder")
    endings = ", ".join(f".{kind}" for kind in KINDS)
    raise BadInput(f"this is no ghost or replay, and a circuit's name ends in one of {endings}")
