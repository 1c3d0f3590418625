"""Dataclasses as readable JSON files that say what they are and which version wrote them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from latebrake.errors import BadInput
from latebrake.storage.files import read_text
from latebrake.storage.typed_files import converter, structure

T = TypeVar("T")


class NewerVersion(BadInput):
    """The file is sound, but a later LateBrake wrote it."""


@dataclass(frozen=True)
class Format(Generic[T]):
    name: str  # "profile"
    version: int
    kind: type[T]
    max_bytes: int = 4_000_000

    def encode(self, value: T) -> bytes:
        table = {"format": f"latebrake-{self.name}", "version": self.version} | converter.unstructure(value)
        return (json.dumps(table, indent=2, allow_nan=False) + "\n").encode()

    def read(self, path: Path) -> T:
        try:
            table = json.loads(read_text(path, self.max_bytes))
        except (ValueError, RecursionError) as error:
            raise BadInput(f"{path}: this is not a whole {self.name} file: {error}") from error
        if not isinstance(table, dict) or table.pop("format", None) != f"latebrake-{self.name}":
            raise BadInput(f"{path}: this is not a LateBrake {self.name} file")
        version = structure(table.pop("version", None), int, f"{path}: version")
        if version > self.version:
            raise NewerVersion(f"{path}: a newer LateBrake wrote this {self.name} file (version {version})")
        return structure(table, self.kind, str(path))
