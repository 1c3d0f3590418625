"""Makes the Windows installer. Standard library only.

Panda3D's own is 32-bit, links the console program, and uninstalls by deleting the whole folder.
"""

from pathlib import Path, PureWindowsPath

from toolbox import ROOT, run


def make(source: Path, version: str, icon: Path, output: Path) -> None:
    removals = source.with_name("removals.nsh")
    lines = [
        f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{PureWindowsPath(path.relative_to(source))}"\n'
        for path in sorted(source.rglob("*"), reverse=True)
    ]
    removals.write_text("".join(lines), encoding="utf-8")
    values = {"VERSION": version, "SOURCE": source / "*", "ICON": icon, "REMOVALS": removals, "OUTPUT": output}
    run("makensis", "-V2", *(f"-D{name}={value}" for name, value in values.items()), ROOT / "packaging/installer.nsi")
