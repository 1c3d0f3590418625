"""Writes a package's THIRD-PARTY-NOTICES.txt. Standard library only.

A wheel brings its own licence. `licences/` holds the texts that no wheel brings, such as those of the libraries that
are linked into Panda3D.
"""

import re
import zipfile
from pathlib import Path

from toolbox import ROOT, stop

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
LICENCES = ROOT / "packaging/licences"
LICENCE_FILE = re.compile(r"(^|/)[^/]*(licen[cs]e|copying|notice)[^/.]*(\.txt|\.md|\.rst)?$", re.IGNORECASE)


def kept_texts(target: str) -> dict[str, str]:
    folders = ["all", target] if target == "android" else ["all", "desktop", target]
    paths = [path for folder in folders for path in (LICENCES / folder).glob("*.txt")]
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(paths, key=lambda path: path.stem.lower())}


def wheel_texts(wheel: Path) -> dict[str, str]:
    name, version = wheel.name.split("-")[:2]
    with zipfile.ZipFile(wheel) as archive:
        return {
            f"{name} {version}: {member.split('.dist-info/')[-1]}": archive.read(member).decode(errors="replace")
            for member in filter(LICENCE_FILE.search, archive.namelist())
        }


def compose(target: str, wheels: list[Path]) -> str:
    """Stops the build if a wheel has no licence."""
    kept = kept_texts(target)
    texts: dict[str, str] = {}
    for wheel in sorted(wheels):
        name, own = wheel.name.split("-")[0], wheel_texts(wheel)
        if not own and name not in kept:
            stop(f"{wheel.name} has no licence text. Put it in {LICENCES / 'all' / name}.txt", 1)
        for title, text in own.items():
            if text not in texts.values():
                texts[title] = text
    parts = [f"{'=' * 79}\n{title}\n\n{text}" for title, text in (texts | kept).items()]
    return "\n".join([(LICENCES / "preface.txt").read_text(encoding="utf-8"), *parts])
