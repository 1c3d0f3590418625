"""Finds circuits by name or file: built in, imported, or anywhere on disk."""

from pathlib import Path

from latebrake.errors import BadInput
from latebrake.storage.files import read_text
from latebrake.storage.paths import shipped, user_folder
from latebrake.storage.typed_files import read_toml
from latebrake.track.centre_line import LayoutError, build_road
from latebrake.track.circuit import Circuit, Theme
from latebrake.track.csv_circuit import parse_csv
from latebrake.track.pad import build_pad
from latebrake.track.ribbon import build_ribbon
from latebrake.track.starter import build_starter
from latebrake.track.toml_circuit import TypedCircuit

MAX_FILE_BYTES = 8_000_000
CODED = {"starter": build_starter, "pad": build_pad}
SUFFIXES = (".toml", ".csv")


def imported_folder() -> Path:
    return user_folder() / "circuits"


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.stem.lower(): path for path in sorted(folder.glob("*")) if path.suffix.lower() in SUFFIXES}


def built_in_names() -> list[str]:
    """The circuits to race on; the pad is left out."""
    return ["starter", *_files_in(shipped("track/circuits"))]


def imported_files() -> dict[str, Path]:
    return _files_in(imported_folder())


def imported_names() -> list[str]:
    return list(imported_files())


def load_circuit(name_or_file: str) -> Circuit:
    path = circuit_path(name_or_file)
    return read_circuit(path) if path else CODED[name_or_file.lower()]()


def circuit_path(name_or_file: str) -> Path | None:
    """The file that a circuit is built from; None for one that is built by code."""
    name = name_or_file.lower()
    if name in CODED:
        return None
    known = imported_files() | _files_in(shipped("track/circuits"))
    path = known.get(name, Path(name_or_file))
    if name not in known and not path.suffix and not path.is_file():
        raise BadInput(f"there is no circuit named {name_or_file!r}; choose from {', '.join([*CODED, *known])}")
    return path


def read_circuit(path: Path) -> Circuit:
    """Build the circuit in a TOML file or, by any other name, a centre-line CSV."""
    try:
        if path.suffix.lower() == ".toml":
            typed = read_toml(path, TypedCircuit, MAX_FILE_BYTES)
            title, theme, waypoints = typed.title or path.stem, typed.theme, typed.waypoints()
        else:
            title, theme, waypoints = path.stem, Theme.MEADOW, parse_csv(read_text(path, MAX_FILE_BYTES))
        return build_ribbon(path.stem.lower(), title, theme, build_road(waypoints))
    except LayoutError as error:
        raise BadInput(f"{path}: {error}") from error
