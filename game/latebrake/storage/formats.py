"""Dataclasses as readable JSON files that say what they are and which version wrote them."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from latebrake.errors import BadInput
from latebrake.storage.files import read_bytes
from latebrake.storage.typed_files import converter, structure

T = TypeVar("T")
Table = dict[str, Any]
Migration = Callable[[Table], Table]  # a file's plain values, from one version to the next


class NewerVersion(BadInput):
    """The file is sound, but a later LateBrake wrote it."""


def only_adds(table: Table) -> Table:
    """The migration to a version with only new values, and new keys that have defaults."""
    return table


def migrated(table: Table, version: int, migrations: tuple[Migration, ...], source: str) -> Table:
    """Bring a table of this version up to the newest."""
    if version < 1:
        raise BadInput(f"{source}: there is no version {version}")
    try:
        for migrate in migrations[version - 1 :]:
            table = migrate(table)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise BadInput(f"{source}: a part of it is missing or damaged ({error})") from error
    return table


@dataclass(frozen=True)
class Format(Generic[T]):
    name: str  # "profile"
    kind: type[T]
    migrations: tuple[Migration, ...] = ()  # the first leads from version 1 to 2
    max_bytes: int = 4_000_000
    sift: Migration | None = None  # sets apart what this game cannot use, so that the rest still opens

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def encode(self, value: T) -> bytes:
        table = {"format": f"latebrake-{self.name}", "version": self.version} | converter.unstructure(value)
        return (json.dumps(table, indent=2, allow_nan=False) + "\n").encode()

    def read(self, path: Path) -> T:
        data = read_bytes(path, self.max_bytes)
        try:
            table = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise BadInput(f"{path}: this is not a whole {self.name} file: {error}") from error
        if not isinstance(table, dict) or table.pop("format", None) != f"latebrake-{self.name}":
            raise BadInput(f"{path}: this is not a LateBrake {self.name} file")
        version = structure(table.pop("version", None), int, f"{path}: version")
        if version > self.version:
            raise NewerVersion(f"{path}: a newer LateBrake wrote this {self.name} file (version {version})")
        table = migrated(table, version, (*self.migrations, *filter(None, [self.sift])), str(path))
        return structure(table, self.kind, str(path))
