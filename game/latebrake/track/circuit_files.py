"""Builds a circuit from a file of any kind that the game reads."""

import re
from dataclasses import replace
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.storage.cache import Arrays, cached
from latebrake.storage.files import as_text, printable, read_bytes, real_path
from latebrake.storage.names import one_line
from latebrake.storage.typed_files import parse_toml, toml_table
from latebrake.track.centre_line import OUTER_RUN_OFF, build_road
from latebrake.track.circuit import Circuit, CircuitFile
from latebrake.track.csv_circuit import parse_csv
from latebrake.track.landmarks import with_room
from latebrake.track.ribbon import build_ribbon
from latebrake.track.road import Road
from latebrake.track.toml_circuit import TypedCircuit
from latebrake.track.waypoints import LayoutError

MAX_FILE_BYTES = 8_000_000
MAP_KINDS = ("geojson", "json", "gpx", "kml", "kmz")
KINDS = ("toml", "csv", *MAP_KINDS)
ADDED = (".txt", ".xml", ".json")  # by Notepad or a browser, to a name that already has its ending
ENDINGS = tuple(f".{kind}{added}" for kind in KINDS for added in ("", *ADDED))
LOOKS_LIKE_A_MAP = re.compile(r"""\s*(<(\?xml|!--|!DOCTYPE|[\w:]+\s+[\w:]+\s*=|(gpx|kml)\b)|(\[\s*)?\{\s*")""")
LOOKS_LIKE_TOML = re.compile(r"^[ \t]*(points[ \t]*=|\[\[[ \t]*points)", re.IGNORECASE | re.MULTILINE)


def stem_of(path: Path) -> str:
    is_doubled = path.suffix.lower() in ADDED and Path(path.stem).suffix[1:].lower() in KINDS
    return printable(Path(path.stem).stem if is_doubled else path.stem)


def files_in(folder: Path) -> dict[str, Path]:
    """The circuit files there, by name."""
    return {stem_of(path).lower(): path for path in sorted(folder.glob("*")) if path.name.lower().endswith(ENDINGS)}


def read_circuit(path: Path, width: float | None = None, scale: float = 1.0, reverse: bool = False) -> Circuit:
    """`scale` multiplies every size that the file gives, and `width` replaces the road's."""
    try:
        return replace(_circuit_in(_text_of(path), path, width, scale, reverse), path=str(real_path(path)))
    except LayoutError as error:
        raise BadInput(f"{path}: {error}") from error


def _text_of(path: Path) -> str:
    data = read_bytes(path, MAX_FILE_BYTES)
    if path.suffix.lower() == ".kmz" and data.startswith(b"PK"):
        from latebrake.track.maps.xml_maps import kml_in

        data = kml_in(data, MAX_FILE_BYTES)
    return as_text(data, path)


def _circuit_in(text: str, path: Path, width: float | None, scale: float, reverse: bool) -> Circuit:
    """A file that makes a road as it stands is never changed. Any other but TOML is converted and mended."""
    stem, is_resized = stem_of(path), width is not None or scale != 1
    is_map = bool(LOOKS_LIKE_A_MAP.match(text))
    is_toml = not is_map and (path.suffix.lower() == ".toml" or bool(LOOKS_LIKE_TOML.search(text)))
    if not (is_map or is_resized):
        try:
            return build_circuit(stem.lower(), CircuitFile(stem, is_toml, text), str(path), reverse)
        except BadInput:
            if is_toml:
                raise

    from latebrake.track.maps.conversion import converted, resized  # slow to import, and most files need none of it

    if not is_map and path.suffix[1:].lower() in MAP_KINDS:
        found = f"it begins {text.strip()[:20]!r}" if text.strip() else "it is empty"
        raise LayoutError(f"this is not a {path.suffix[1:].upper()} file: {found}")
    changes: tuple[str, ...] = ()
    if is_toml:
        parse_toml(text, TypedCircuit, str(path))
        text = resized(toml_table(text, str(path)), width, scale)
    else:
        text, changes = converted(text, stem, not is_map, width, scale)
    circuit = build_circuit(stem.lower(), CircuitFile(stem, True, text), str(path), reverse)
    return replace(circuit, changes=changes + circuit.changes)


def build_circuit(name: str, file: CircuitFile, source: str, reverse: bool = False) -> Circuit:
    """`source` begins any message."""
    try:
        typed = parse_toml(file.text, TypedCircuit, source) if file.is_toml else TypedCircuit([])

        def lay_out() -> Arrays:
            waypoints = typed.waypoints() if file.is_toml else parse_csv(file.text)
            return build_road(waypoints, run_off=typed.run_off).arrays()

        road = Road(**cached("road", [file.is_toml, file.text], lay_out))
        circuit = build_ribbon(name, one_line(typed.title or "") or one_line(file.title), typed.theme, road, reverse)
        landmarks, left_out = with_room(typed.landmarks, circuit.road)
        own_run_off = None if typed.run_off == OUTER_RUN_OFF else typed.run_off
        return replace(circuit, file=file, run_off=own_run_off, landmarks=landmarks, changes=left_out)
    except LayoutError as error:
        raise BadInput(f"{source}: {error}") from error
