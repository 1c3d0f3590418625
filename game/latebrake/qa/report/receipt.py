"""Says exactly what was tested, so that a report can be tied to a build."""

import hashlib
import platform
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from panda3d.bullet import get_bullet_version

from latebrake.qa.outcome import Outcome
from latebrake.qa.suite import Case
from latebrake.replay.build import this_build
from latebrake.storage.paths import shipped

ASSETS = ("models", "shaders")  # beside the package in a checkout, inside it in a wheel


@dataclass(frozen=True, slots=True)
class Receipt:
    date: str
    game: str
    python: str
    panda3d: str
    bullet: str
    numpy: str
    platform: str
    frozen: bool
    renderer: str
    source_hash: str  # of the code: the Python files, or the program that they are frozen into
    package_hash: str  # of the code and all that ships with it
    simulation_hash: str  # as in a replay
    circuit_hashes: dict[str, str]
    startup_log: list[str]


def receipt_for(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Receipt:
    build, frozen = this_build(), getattr(sys, "frozen", False)
    if frozen:
        program = Path(sys.executable)
        package = _files_in(program.parent)
        source = {program.name: program}
    else:
        package = _files_in(Path(__file__).parents[2])
        source = {name: path for name, path in package.items() if path.suffix == ".py" and not _is_asset(name)}
        for assets in ASSETS:
            package |= {f"{assets}/{name}": path for name, path in _files_in(shipped(assets)).items()}
    circuits = {case.scenario.race.circuit + ", reversed" * case.circuit.is_reversed: case.circuit for case in cases}
    renderer = next((outcome.renderer for outcome in outcomes if outcome.renderer), "none (headless)")
    return Receipt(
        date=datetime.now(UTC).isoformat(timespec="seconds"),
        game=build["game"],
        python=build["python"],
        panda3d=build["panda3d"],
        bullet=str(get_bullet_version() / 100),
        numpy=build["numpy"],
        platform=f"{platform.system()} {platform.release()} {platform.machine()}",
        frozen=bool(frozen),
        renderer=renderer,
        source_hash=_digest(source.items()),
        package_hash=_digest(package.items()),
        simulation_hash=build["simulation"],
        circuit_hashes={name: circuit.fingerprint for name, circuit in circuits.items()},
        startup_log=list(dict.fromkeys(line for outcome in outcomes for line in outcome.log)),
    )


def _is_asset(name: str) -> bool:
    return name.partition("/")[0] in ASSETS


def _files_in(folder: Path) -> dict[str, Path]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__")
    return {path.relative_to(folder).as_posix(): path for path in files}


def _digest(files: Iterable[tuple[str, Path]]) -> str:
    digest = hashlib.sha256()
    for name, path in sorted(files):
        with path.open("rb") as file:
            digest.update(ascii(name).encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
