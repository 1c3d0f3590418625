"""Opens a circuit as a copy, and saves one among the user's own."""

import re
import textwrap
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from latebrake.errors import BadInput
from latebrake.storage.files import read_text
from latebrake.storage.names import numbered
from latebrake.storage.typed_files import parse_toml
from latebrake.track import starter
from latebrake.track.catalogue import CODED, built_in_names, load_circuit, own_files
from latebrake.track.centre_line import FAR_FROM_ORIGIN
from latebrake.track.circuit import Circuit, CircuitFile
from latebrake.track.circuit_files import MAX_FILE_BYTES, build_circuit, stem_of
from latebrake.track.imported import import_circuit, imported_files
from latebrake.track.toml_circuit import TypedCircuit
from latebrake.track.waypoints import LayoutError, Waypoint
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.sketch import Sketch
from latebrake.ui.editor.tracing import trace_road
from latebrake.ui.editor.work import Work, unsaved_works

MOST_LETTERS = 32  # of a name
FEW_POINTS, DENSE = 60, 12.0  # more points than this, and fewer metres apart, are too many to handle
NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*.\x00-\x1f]')
DEVICE_NAME = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # on Windows


def open_work(name_or_file: str | None) -> Work:
    """With a circuit, a copy of it, or the unsaved work on an earlier copy. With none, the latest unsaved work."""
    if name_or_file is None:
        return next(iter(unsaved_works()), None) or Work(Sketch())
    sketch = copy_of(name_or_file)
    return next((work for work in unsaved_works() if work.original == sketch), None) or Work(sketch)


def copy_of(name_or_file: str) -> Sketch:
    """A TOML file opens even if its road is refused, so that it can be mended."""
    try:
        circuit = load_circuit(name_or_file)
    except BadInput:
        path = own_files().get(name_or_file.lower(), Path(name_or_file))
        with suppress(BadInput, LayoutError):
            sketch = _typed(read_text(path, MAX_FILE_BYTES), stem_of(path))
            if not _is_dense(sketch):
                return sketch
            if road := Layout(sketch).road:
                return replace(sketch, points=trace_road(road))
        raise
    if circuit.name == "starter" and not circuit.file:
        return Sketch(circuit.title, circuit.theme, _starter_corners())
    if circuit.file and circuit.file.is_toml:
        sketch = replace(_typed(circuit.file.text, circuit.title), title=circuit.title)
        return replace(sketch, points=trace_road(circuit.road)) if _is_dense(sketch) else sketch
    return Sketch(circuit.title, circuit.theme, trace_road(circuit.road))


def _starter_corners() -> tuple[Waypoint, ...]:
    """It has square corners and is shorter than a file's road may be, so its copy is rounded and enlarged."""
    x, y, half = 2 * starter.HALF_X, 2 * starter.HALF_Y, starter.HALF_ROAD
    corners = ((-x, -y), (x, -y), (x, y), (-x, y))
    return tuple(Waypoint(*corner, 0.0, half, half, radius=starter.GUIDE_RADIUS) for corner in corners)


def _typed(text: str, title: str) -> Sketch:
    typed = parse_toml(text, TypedCircuit, title)
    points = typed.waypoints()
    if points and max(abs(points[0].x), abs(points[0].y), abs(points[0].z)) > FAR_FROM_ORIGIN:
        first = points[0]
        points = [replace(point, x=point.x - first.x, y=point.y - first.y, z=point.z - first.z) for point in points]
    return Sketch(typed.title or title, typed.theme, tuple(points), typed.run_off, typed.landmarks)


def _is_dense(sketch: Sketch) -> bool:
    """Tracing would blunt a radius or a jump, and whoever typed one chose each point."""
    points = sketch.points
    if len(points) <= FEW_POINTS or any(point.radius or point.jump for point in points):
        return False
    return bool(np.hypot(*np.diff(sketch.places, axis=0).T).mean() < DENSE)


def file_stem(title: str) -> str:
    stem = " ".join(NOT_IN_A_FILE_NAME.sub(" ", title).split())
    return f"{stem} circuit" if DEVICE_NAME.fullmatch(stem) else stem


def refusal_of(title: str) -> str | None:
    """Why no circuit can be saved under this title."""
    name = file_stem(title).lower()
    if not name:
        return "Give it a name."
    return "A built-in circuit has that name." if name in (*built_in_names(), *CODED) else None


def is_taken(title: str) -> bool:
    return file_stem(title).lower() in own_files()


def free_title(title: str) -> str:
    title = "".join(textwrap.wrap(title, MOST_LETTERS - len(" 99"))[:1]).rstrip(" -")
    title = title if file_stem(title) else Sketch.title
    titles = numbered(title, re.sub(r" \d{1,2}$", "", title) + " ")
    return next(each for each in titles if not (refusal_of(each) or is_taken(each)))


def would_replace(work: Work, title: str) -> bool:
    """Whether saving would cost a file, other than one that this work wrote and that nobody has changed since."""
    name = file_stem(title).lower()
    if (path := imported_files().get(name)) is None:
        return False
    with suppress(BadInput):
        return name != work.saved_as or read_text(path, MAX_FILE_BYTES) != work.original.toml()
    return True


def circuit_of(sketch: Sketch) -> Circuit:
    """Built from the very text that would be saved."""
    stem = file_stem(sketch.title)
    return build_circuit(stem.lower(), CircuitFile(stem, True, sketch.toml()), sketch.title)


def save_work(work: Work, title: str) -> None:
    """Ask `would_replace` first. Raises BadInput, and the work is then as it was."""
    if refusal := refusal_of(title):
        raise BadInput(refusal)
    sketch = replace(work.sketch, title=title.strip())
    circuit = circuit_of(sketch)
    import_circuit(circuit, file_stem(title), replace=True)
    work.retitle(sketch.title)
    work.original, work.saved_as = sketch, circuit.name
