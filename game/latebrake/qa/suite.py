"""Finds and reads the scenarios of one run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.qa.scenario import Scenario
from latebrake.rival.roster import plan_for
from latebrake.storage.files import is_shown, real_path, stamp_of
from latebrake.storage.names import numbered
from latebrake.storage.paths import shipped
from latebrake.storage.typed_files import read_toml
from latebrake.track.catalogue import load_circuit
from latebrake.track.circuit import Circuit
from latebrake.track.circuit_files import stem_of

ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second
RESERVED_FOLDERS = {".", "..", "report.json", "junit.xml", "report.html"}

circuit_named = cache(load_circuit)  # racing lines are remembered for each Circuit object


@dataclass(frozen=True, slots=True)
class Case:
    """A scenario that has been read, with its circuit."""

    path: Path
    folder: str  # under --out: the file's stem, numbered if another has it
    scenario: Scenario
    circuit: Circuit


def read_case(path: Path) -> Case:
    """A circuit's or a car's file is looked for beside the scenario first."""
    scenario = read_toml(path, Scenario)
    race = scenario.race
    race = replace(race, circuit=_beside(path, race.circuit), car=_beside(path, race.car))
    key = "car"
    try:
        options, key = race.options(), "circuit"
        circuit = circuit_named(race.circuit, race.reverse)
        plan_for(options, circuit)  # the grid may be too small
    except BadInput as error:
        raise BadInput(f"{path}: race.{key}: {error}") from error
    return Case(path, stem_of(path), replace(scenario, name=scenario.name or stem_of(path), race=race), circuit)


def _beside(scenario: Path, name: str) -> str:
    beside = scenario.parent / name
    return str(real_path(beside)) if beside.suffix and stamp_of(beside) else name


def read_suite(paths: Sequence[Path]) -> list[Case]:
    """The scenarios in these files and folders, or the built-in ones. One that is malformed stops them all."""
    cases: list[Case] = []
    errors: dict[str, BadInput] = {}
    files = {str(real_path(file)): file for file in _files(paths or [shipped("qa/scenarios")])}
    for target, path in files.items():
        try:
            cases.append(read_case(path))
        except BadInput as error:
            errors[target] = error
    used = {file for case in cases for file in (case.scenario.race.circuit, case.scenario.race.car)}
    # A folder may hold the circuits and cars that its scenarios use.
    if problems := [str(error) for target, error in errors.items() if target not in used]:
        raise BadInput("\n".join(problems[:2]))
    return list(_in_own_folders(cases))


def _in_own_folders(cases: list[Case]) -> Iterator[Case]:
    taken = set(RESERVED_FOLDERS)
    for case in cases:
        folder = next(name for name in numbered(case.folder) if name.casefold() not in taken)
        taken.add(folder.casefold())
        yield replace(case, folder=folder)


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(file for file in path.rglob("*") if _is_scenario(file, path)):
            yield from found
        else:
            raise BadInput(f"{path}: this folder holds no scenario (.toml) files")


def _is_scenario(file: Path, folder: Path) -> bool:
    return file.name.lower().endswith(ENDINGS) and all(map(is_shown, file.relative_to(folder).parts)) and file.is_file()
