"""`latebrake circuit`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake.commands.options import json_option, reverse_option, window_options
from latebrake.driving.specs import Mode
from latebrake.errors import BadInput
from latebrake.scene.render.quality import Quality
from latebrake.storage.files import PICTURE, save

if TYPE_CHECKING:
    from latebrake.track.circuit import Circuit


def _number_from(least: float, most: float, prefix: str = "") -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= (value := float(str(text).removeprefix(prefix))) <= most:
            raise ValueError(f"it must be from {least:g} to {most:g}")
        return value

    return number


width_option = click.option(
    "--width", type=_number_from(6, 40), metavar="METRES", help="The road's width, in place of the file's or 12."
)
scale_option = click.option(
    "--scale",
    type=_number_from(0.001, 1000, prefix="1:"),
    default=1.0,
    metavar="FACTOR",
    help="Multiply the file's sizes: 10 for a 1:10 model track.",
)


@click.group()
def circuit() -> None:
    """List, check, import and edit circuits."""


@circuit.command("list")
@json_option
def list_circuits(as_json: bool) -> None:
    """Show the built-in and imported circuits."""
    from latebrake.track.catalogue import built_in_names, imported_names, load_circuit

    rows = []
    for name in dict.fromkeys([*built_in_names(), "pad", *imported_names()]):
        try:
            rows.append(_facts(load_circuit(name)))
        except BadInput as error:
            click.echo(f"latebrake: {error}", err=True)
    if as_json:
        click.echo(json.dumps(rows))
        return
    for row in rows:
        click.echo(f"{row['name']:<14}{row['length_m']:>7.0f} m  {row['title']}")


@circuit.command()
@click.argument("file")
@reverse_option
@json_option
@click.option("--picture", type=click.Path(dir_okay=False, path_type=Path), metavar="PNG", help="Draw it to this file.")
@width_option
@scale_option
def check(file: str, reverse: bool, as_json: bool, picture: Path | None, width: float | None, scale: float) -> None:
    """Validate a circuit, by file or name, and print its figures and what was changed to make a road of it."""
    from latebrake.driving.models import limits_of
    from latebrake.driving.setup import CarSetup
    from latebrake.rival.racing_line import racing_line
    from latebrake.rival.speed_profile import SpeedProfile
    from latebrake.track.catalogue import load_circuit
    from latebrake.track.circuit_files import read_circuit

    if picture and picture.suffix.lower() != ".png":
        raise BadInput(f"{picture}: the picture's name must end in .png")
    is_resized = width is not None or scale != 1
    checked = read_circuit(Path(file), width, scale, reverse) if is_resized else load_circuit(file, reverse)
    line = checked.road.beside(racing_line(checked))
    profiles = {mode: SpeedProfile(line, limits_of(CarSetup(), mode), checked.road) for mode in Mode}
    laps = {mode.value: round(profile.lap_time(), 2) for mode, profile in profiles.items()}
    facts = _facts(checked)
    summary = (
        f"{facts['length_m']:,.0f} m, {facts['gates']} gates, {facts['climb_m']:.0f} m of climb; "
        f"ideal lap {laps[Mode.ARCADE]:.1f} s in Arcade, {laps[Mode.SIMULATION]:.1f} s in Simulation, "
        f"{laps[Mode.PRO]:.1f} s in Pro"
    )
    if picture:
        from latebrake.qa.circuit_picture import draw_circuit

        save(picture, draw_circuit(checked, line, profiles[Mode.ARCADE].speeds(), summary), PICTURE)
    report = facts | {"ideal_lap_s": laps, "changes": checked.changes}
    click.echo(json.dumps(report) if as_json else _with_changes(f"{checked.title}: {summary}", checked))


@circuit.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite an imported circuit of the same name.")
@width_option
@scale_option
def import_circuit(file: Path, replace: bool, width: float | None, scale: float) -> None:
    """Check a circuit file and install it, so that the menu and --circuit know it by name."""
    from latebrake.track import imported
    from latebrake.track.catalogue import CODED, built_in_names
    from latebrake.track.circuit_files import read_circuit, stem_of

    read = read_circuit(file, width, scale)
    if read.name in (*built_in_names(), *CODED):
        raise BadInput(f"{file}: {read.name} is the name of a built-in circuit; rename the file")
    imported.import_circuit(read, stem_of(file), replace)
    click.echo(_with_changes(f"Imported {read.name}. Race it from the menu, or with --circuit.", read))


def _with_changes(heading: str, read: "Circuit") -> str:
    return "\n  ".join([heading, *read.changes])


@circuit.command()
@click.argument("file", required=False)
@window_options
def edit(file: str | None, quality: Quality | None, size: tuple[int, int] | None, touch: bool) -> None:
    """Open the editor on a copy of a circuit, by file or name; with none, on your unsaved work or a blank plan."""
    from latebrake import app

    app.edit_circuit(app.Launch(size, quality, touch=touch), file)


def _facts(described: "Circuit") -> dict[str, object]:
    heights = described.road.points[:, 2]
    return {
        "name": described.name,
        "title": described.title,
        "length_m": round(described.length, 1),
        "gates": len(described.gates),
        "climb_m": round(float(heights.max() - heights.min()), 1),
    }
