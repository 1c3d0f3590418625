"""`latebrake circuit`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from latebrake.commands.race_options import json_option
from latebrake.driving.specs import Mode
from latebrake.errors import BadInput
from latebrake.storage.files import PICTURE, save

if TYPE_CHECKING:
    from latebrake.track.circuit import Circuit


@click.group()
def circuit() -> None:
    """List, check and import circuits."""


@circuit.command("list")
@json_option
def list_circuits(as_json: bool) -> None:
    """Show the built-in and imported circuits."""
    from latebrake.track.catalogue import built_in_names, imported_names, load_circuit

    rows = []
    for name in [*built_in_names(), "pad", *imported_names()]:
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
@json_option
@click.option("--picture", type=click.Path(dir_okay=False, path_type=Path), metavar="PNG", help="Draw it to this file.")
def check(file: str, as_json: bool, picture: Path | None) -> None:
    """Validate a circuit, by file or name, and print its figures."""
    from latebrake.driving.models import limits_of
    from latebrake.driving.setup import CarSetup
    from latebrake.rival.racing_line import racing_line
    from latebrake.rival.speed_profile import SpeedProfile
    from latebrake.track.catalogue import load_circuit

    if picture and picture.suffix.lower() != ".png":
        raise BadInput(f"{picture}: the picture's name must end in .png")
    checked = load_circuit(file)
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
    click.echo(json.dumps(facts | {"ideal_lap_s": laps}) if as_json else f"{checked.title}: {summary}")


@circuit.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite an imported circuit of the same name.")
def import_circuit(file: Path, replace: bool) -> None:
    """Check a circuit file and install it, so that the menu and --circuit know it by name."""
    from latebrake.track import imported
    from latebrake.track.catalogue import CODED, built_in_names
    from latebrake.track.circuit_files import read_circuit, stem_of

    read = read_circuit(file)
    if read.name in (*built_in_names(), *CODED):
        raise BadInput(f"{file}: {read.name} is the name of a built-in circuit; rename the file")
    imported.import_circuit(read, stem_of(file), replace)
    click.echo(f"Imported {read.name}. Race it from the menu, or with --circuit.")


def _facts(described: "Circuit") -> dict[str, object]:
    heights = described.road.points[:, 2]
    return {
        "name": described.name,
        "title": described.title,
        "length_m": round(described.length, 1),
        "gates": len(described.gates),
        "climb_m": round(float(heights.max() - heights.min()), 1),
    }
