"""Circuits that come from other people: dropped into the shared folder, or carried by a ghost or a replay."""

import re
from collections.abc import Collection
from pathlib import Path

from latebrake.storage.names import numbered
from latebrake.storage.shared_folder import Shared, shared_files
from latebrake.track.circuit_files import ENDINGS, stem_of

LONGEST_NAME = 48


def is_circuit_file(path: Path) -> bool:
    return path.name.lower().endswith(ENDINGS)


def dropped_files(taken: Collection[str]) -> dict[str, Path]:
    """By name. None of them hides a circuit whose name is `taken`, or another of them."""
    files: dict[str, Path] = {}
    names = set(taken)
    for path in filter(is_circuit_file, shared_files(Shared.OTHER)):
        names.add(name := free_name(stem_of(path), names))
        files[name] = path
    return files


def plain_name(wanted: str) -> str:
    """A name from someone else's file becomes part of file names here, so it can never be a path."""
    return re.sub(r"[^\w ()-]", "_", wanted.lower())[:LONGEST_NAME].strip() or "circuit"


def free_name(wanted: str, taken: Collection[str]) -> str:
    return next(name for name in numbered(plain_name(wanted)) if name not in taken)
