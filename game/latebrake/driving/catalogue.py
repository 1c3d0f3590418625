"""Finds cars by name or file. A key that a file leaves out has the Kestrel's value."""

from functools import cache
from pathlib import Path
from typing import Any

from latebrake.driving.design import CarDesign, League
from latebrake.storage.names import one_line
from latebrake.storage.paths import shipped

STANDARD_CAR = "kestrel"
MAX_FILE_BYTES = 100_000


@cache
def _files() -> dict[str, Path]:
    return {path.stem.lower(): path for path in sorted(shipped("driving/cars").glob("*.toml"))}


def is_built_in(name: str) -> bool:
    return name in _files()


@cache
def built_in(name: str) -> CarDesign:
    return _design(_files()[name].read_text(encoding="utf-8"), name, name)


@cache
def car_names() -> tuple[str, ...]:
    """The built-in cars, the cheapest first."""
    return tuple(sorted(_files(), key=lambda name: built_in(name).price))


def cars_in(league: League) -> list[str]:
    return [name for name in car_names() if built_in(name).league is league]


def read_design(path: Path) -> CarDesign:
    from latebrake.storage.files import printable, read_text

    return _design(read_text(path, MAX_FILE_BYTES), printable(path.stem), str(path))


@cache
def _standard_table() -> dict[str, Any]:
    from latebrake.storage.typed_files import toml_table

    return toml_table(_files()[STANDARD_CAR].read_text(encoding="utf-8"), STANDARD_CAR)


def _design(text: str, name: str, source: str) -> CarDesign:
    from latebrake.storage.typed_files import structure, toml_table

    table = _over(_standard_table() | {"title": name.title(), "about": ""}, toml_table(text, source))
    if isinstance(table["title"], str):
        table["title"] = one_line(table["title"]) or name
    if isinstance(table["body"], str):
        table["body"] = table["body"].strip().lower()
    return structure(table, CarDesign, source)


def _over(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    tables = {key: under[key] | value for key, value in over.items() if type(value) is type(under.get(key)) is dict}
    return under | over | tables
