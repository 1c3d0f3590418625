"""Finds and reads the scenarios of one run."""

import itertools
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.qa.scenario import Scenario
from latebrake.rival.roster import plan_for
from latebrake.storage.paths import shipped
from latebrake.storage.typed_files import read_toml
from latebrake.track.catalogue import load_circuit
from latebrake.track.circuit import Circuit
from latebrake.track.circuit_files import stem_of

ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second
RESERVED_FOLDERS = {".", "..", "report.json", "junit.xml", "report.html"}

circuit_named = cache(load_circuit)  # racing lines are remembered for each Circuit object


@dataclass(frozen=True, slots=True)
class Entry:
    path: Path
    folder: str  # under --out: the file's stem, numbered if another has it
    scenario: Scenario
    circuit: Circuit


def read_entry(path: Path) -> Entry:
    """A circuit file is looked for beside the scenario first."""
    scenario = read_toml(path, Scenario)
    race, beside = scenario.race, path.parent / scenario.race.circuit
    with suppress(OSError):
        if beside.suffix and beside.is_file():
            race = replace(race, circuit=os.path.realpath(beside))
    try:
        circuit = circuit_named(race.circuit)
        plan_for(race.options(), circuit)  # the grid may be too small
    except BadInput as error:
        raise BadInput(f"{path}: race.circuit: {error}") from error
    return Entry(path, stem_of(path), replace(scenario, name=scenario.name or stem_of(path), race=race), circuit)


def read_suite(paths: Sequence[Path]) -> list[Entry]:
    """The scenarios in these files and folders, or the built-in ones. One that is malformed stops them all."""
    entries: list[Entry] = []
    errors: dict[str, BadInput] = {}
    files = {os.path.realpath(file): file for file in _files(paths or [shipped("qa/scenarios")])}
    for real_path, path in files.items():
        try:
            entries.append(read_entry(path))
        except BadInput as error:
            errors[real_path] = error
    circuits = {entry.scenario.race.circuit for entry in entries}
    # A folder may hold the circuits that its scenarios use.
    if problems := [str(error) for real_path, error in errors.items() if real_path not in circuits]:
        raise BadInput("\n".join(problems[:2]))
    return list(_in_own_folders(entries))


def _in_own_folders(entries: list[Entry]) -> Iterator[Entry]:
    taken = set(RESERVED_FOLDERS)
    for entry in entries:
        names = itertools.chain([entry.folder], (f"{entry.folder}-{number}" for number in itertools.count(2)))
        folder = next(name for name in names if name.casefold() not in taken)
        taken.add(folder.casefold())
        yield replace(entry, folder=folder)


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(
            file for file in path.rglob("*") if file.name.lower().endswith(ENDINGS) and file.is_file()
        ):
            yield from found
        else:
            raise BadInput(f"{path}: this folder holds no scenario (.toml) files")
