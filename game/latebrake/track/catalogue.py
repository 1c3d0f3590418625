"""Finds circuits by name or file: built in, imported, or anywhere on disk."""

import os
from dataclasses import replace
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.storage.paths import shipped
from latebrake.track.circuit import Circuit, CircuitFile
from latebrake.track.circuit_files import build_circuit, files_in, read_circuit
from latebrake.track.imported import imported_files
from latebrake.track.pad import build_pad
from latebrake.track.starter import build_starter

CODED = {"starter": build_starter, "pad": build_pad}


def _built_in_files() -> dict[str, Path]:
    return files_in(shipped("track/circuits"))


def built_in_names() -> list[str]:
    """The circuits to race on; the pad is left out."""
    return ["starter", *_built_in_files()]


def imported_names() -> list[str]:
    return list(imported_files())


def load_circuit(name_or_file: str) -> Circuit:
    name = name_or_file.lower()
    if name in CODED:
        return CODED[name]()
    if path := _built_in_files().get(name):
        return build_circuit(name, CircuitFile(path.stem, True, path.read_text(encoding="utf-8")), name)
    if path := imported_files().get(name):
        return replace(read_circuit(path), name=name, path=None)
    if not Path(name_or_file).suffix and not os.path.lexists(name_or_file):
        known = ", ".join([*CODED, *_built_in_files(), *imported_names()])
        raise BadInput(f"there is no circuit named {name_or_file!r:.60}; choose from {known}")
    return read_circuit(Path(name_or_file))
