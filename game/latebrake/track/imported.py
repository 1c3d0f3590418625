"""The user's own circuits, in the `circuits` folder."""

import logging
from contextlib import suppress
from pathlib import Path

from latebrake.errors import BadInput
from latebrake.storage.files import read_text, save
from latebrake.storage.paths import user_folder
from latebrake.track.circuit import Circuit, CircuitFile
from latebrake.track.circuit_files import MAX_FILE_BYTES, build_circuit, files_in
from latebrake.track.csv_version_1 import migrate_csv

VERSION_MARK = ".version-2"  # a folder without it was filled by release 0.1.0

log = logging.getLogger(__name__)


def imported_folder() -> Path:
    return user_folder() / "circuits"


def imported_files() -> dict[str, Path]:
    folder = imported_folder()
    if folder.is_dir() and not (folder / VERSION_MARK).exists():
        with suppress(BadInput):  # a folder that cannot be written is read as it is
            _migrate(folder)
    return files_in(folder)


def import_circuit(circuit: Circuit, stem: str, replace: bool) -> None:
    """Keep the text that `circuit` was built from."""
    assert circuit.file
    earlier = imported_files().get(circuit.name)
    if earlier and not replace and read_text(earlier, MAX_FILE_BYTES) != circuit.file.text:
        raise BadInput(f"another circuit named {circuit.name} is imported already; rename the file, or add --replace")
    target = imported_folder() / (stem + (".toml" if circuit.file.is_toml else ".csv"))
    save(imported_folder() / VERSION_MARK, b"")
    save(target, circuit.file.text.encode())
    if earlier and not earlier.samefile(target):
        earlier.unlink()


def _migrate(folder: Path) -> None:
    """Records belong to a layout. So a file that 0.1.0 misread keeps the layout that was raced, beside the true one."""
    for path in files_in(folder).values():
        try:
            text = read_text(path, MAX_FILE_BYTES)
        except BadInput:
            continue
        as_raced = migrate_csv(text) if path.suffix.lower() == ".csv" else text
        raced, written = _layout(as_raced), _layout(text)
        if raced and raced != written:
            original = path.with_name(f"{path.stem}-corrected.csv" if written else f"{path.name}.original")
            if not original.exists():
                save(original, text.encode())
                save(path, as_raced.encode())
                log.warning("%s keeps the layout that you raced; the file as you wrote it is %s", path, original.name)
    save(folder / VERSION_MARK, b"")


def _layout(csv_text: str) -> str | None:
    try:
        return build_circuit("", CircuitFile("", False, csv_text), "").fingerprint
    except BadInput:
        return None
