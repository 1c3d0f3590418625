"""Finds circuits by name or file: built in, imported, or anywhere on disk."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.storage.paths import shipped
from latebrake.track.circuit import Circuit, CircuitFile
from latebrake.track.circuit_files import build_circuit, files_in, read_circuit
from latebrake.track.imported import import_circuit, imported_files
from latebrake.track.pad import build_pad
from latebrake.track.shared_circuits import dropped_files, free_name, plain_name
from latebrake.track.starter import build_starter

CODED = {"starter": build_starter, "pad": build_pad}
FIRST_FOUR = ("harbour", "maple", "mirage", "summit")  # no imported circuit ever had these names


def _built_in_files() -> dict[str, Path]:
    files = files_in(shipped("track/circuits"))
    return {name: files[name] for name in sorted(files, key=lambda name: name not in FIRST_FOUR)}


def built_in_names() -> list[str]:
    """The circuits to race on; the pad is left out."""
    return ["starter", *_built_in_files()]


def own_files() -> dict[str, Path]:
    """The imported circuits and those in the shared folder, by name."""
    imported = imported_files()
    return imported | dropped_files({*CODED, *_built_in_files(), *imported})


def imported_names() -> list[str]:
    return list(own_files())


def unused_name(wanted: str) -> str:
    return free_name(wanted, {*CODED, *built_in_names(), *imported_names()})


def installed_name(carried: Circuit) -> str | None:
    """What a circuit that came in a ghost or a replay is called here, if it is here."""
    family = re.sub(r"-\d+$", "", plain_name(carried.name))
    for name in (*CODED, *built_in_names(), *imported_names()):
        with suppress(BadInput):
            if plain_name(name).startswith(family) and _text_of(load_circuit(name)) == _text_of(carried):
                return name
    return None


def _text_of(circuit: Circuit) -> str:
    return circuit.file.text if circuit.file else circuit.name


def keep_circuit(carried: Circuit) -> str:
    """Import it, under a name that replaces nothing. Returns that name."""
    name = unused_name(carried.name)
    import_circuit(replace(carried, name=name), name, replace=False)
    return name


def load_built_in(name: str, reverse: bool = False) -> Circuit:
    """Even where a circuit of the user's has the same name."""
    if name not in CODED:
        path = _built_in_files()[name]
        return build_circuit(name, CircuitFile(path.stem, True, path.read_text(encoding="utf-8")), name, reverse)
    if reverse:
        raise BadInput(f"the {name} cannot be raced in reverse; choose a circuit other than the starter and the pad")
    return CODED[name]()


def load_circuit(name_or_file: str, reverse: bool = False) -> Circuit:
    name = name_or_file.lower()
    # A circuit that was imported before the game had one of that name stays the user's, with its records.
    imported = None if name in (*CODED, *FIRST_FOUR) else imported_files().get(name)
    if not imported and name in (*CODED, *_built_in_files()):
        return load_built_in(name, reverse)
    if path := imported or own_files().get(name):
        return replace(read_circuit(path, reverse=reverse), name=name, path=None)
    if not Path(name_or_file).suffix and not os.path.lexists(name_or_file):
        known = ", ".join([*CODED, *_built_in_files(), *imported_names()])
        raise BadInput(f"there is no circuit named {name_or_file!r:.60}; choose from {known}")
    return read_circuit(Path(name_or_file), reverse=reverse)
