"""Builds a circuit from a file of any kind that the game reads."""

import re
from dataclasses import replace
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.storage.files import printable, read_text, real_path
from latebrake.storage.typed_files import parse_toml
from latebrake.track.centre_line import build_road
from latebrake.track.circuit import Circuit, CircuitFile, Theme
from latebrake.track.csv_circuit import parse_csv
from latebrake.track.ribbon import build_ribbon
from latebrake.track.toml_circuit import TypedCircuit
from latebrake.track.waypoints import LayoutError

MAX_FILE_BYTES = 8_000_000
ENDINGS = (".toml", ".csv", ".toml.txt", ".csv.txt")
LOOKS_LIKE_TOML = re.compile(r"^[ \t]*(points[ \t]*=|\[\[[ \t]*points)", re.IGNORECASE | re.MULTILINE)


def stem_of(path: Path) -> str:
    """Notepad adds .txt to a name that already has its ending."""
    return printable(re.sub(r"(?i)\.(toml|csv)$", "", path.stem) if path.suffix.lower() == ".txt" else path.stem)


def files_in(folder: Path) -> dict[str, Path]:
    """The circuit files there, by name."""
    return {stem_of(path).lower(): path for path in sorted(folder.glob("*")) if path.name.lower().endswith(ENDINGS)}


def read_circuit(path: Path) -> Circuit:
    text = read_text(path, MAX_FILE_BYTES)
    is_toml = path.suffix.lower() == ".toml" or bool(LOOKS_LIKE_TOML.search(text))
    circuit = build_circuit(stem_of(path).lower(), CircuitFile(stem_of(path), is_toml, text), str(path))
    return replace(circuit, path=str(real_path(path)))


def build_circuit(name: str, file: CircuitFile, source: str) -> Circuit:
    """`source` begins any message."""
    try:
        if file.is_toml:
            typed = parse_toml(file.text, TypedCircuit, source)
            title, theme, waypoints = typed.title or file.title, typed.theme, typed.waypoints()
        else:
            title, theme, waypoints = file.title, Theme.MEADOW, parse_csv(file.text)
        return replace(build_ribbon(name, title, theme, build_road(waypoints)), file=file)
    except LayoutError as error:
        raise BadInput(f"{source}: {error}") from error
