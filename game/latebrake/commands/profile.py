"""`latebrake profile`."""

import json
from typing import TYPE_CHECKING, Any

import click

from latebrake.commands.options import json_option

if TYPE_CHECKING:
    from latebrake.career.profile import Profile


@click.command()
@json_option
def profile(as_json: bool) -> None:
    """Show credits, cars, medals and best laps."""
    from latebrake.career.profile import open_profile

    store = open_profile()
    summary = {"file": str(store.path)} | _summarise(store.value)
    click.echo(json.dumps(summary) if as_json else "\n".join(_lines(summary)))


def _summarise(profile: "Profile") -> dict[str, Any]:
    from latebrake.career.cups import cups
    from latebrake.career.progress import is_unlocked, medals_won
    from latebrake.career.records import standing_drift_records, standing_records
    from latebrake.career.standings import cup_standings
    from latebrake.storage.typed_files import converter

    finishes = profile.finishes
    return {
        "credits": profile.credits,
        "driving": profile.driving,
        "cars": converter.unstructure(profile.cars),
        "medals": medals_won(profile),
        "cups": [
            {
                "id": cup.id,
                "title": cup.title,
                "open": is_unlocked(profile, cup),
                "trophy_place": profile.trophies.get(cup.id),
                "standings": dict(cup_standings(profile, cup)),
                "events": [
                    {"id": event.id, "title": event.title, "kind": event.kind}
                    | {"place": finishes[event.id].place if event.id in finishes else None}
                    for event in cup.event
                ],
            }
            for cup in cups()
        ],
        "best_laps": converter.unstructure(standing_records(profile)),
        "best_drifts": converter.unstructure(standing_drift_records(profile)),
    }


def _where(record: dict[str, Any]) -> str:
    return f"{record['circuit']}{', reversed' * record['reverse']}{', in rain' * (record['weather'] == 'rain')}"


def _lines(summary: dict[str, Any]) -> list[str]:
    lines = [f"Profile  {summary['file']}", f"Credits  {summary['credits']:,}", "", "Cars"]
    for car in summary["cars"]:
        tuning = f"power {car['power']}, brakes {car['brakes']}, tyres {car['tyres']}"
        chosen = "  (driving)" if car["model"] == summary["driving"] else ""
        lines.append(f"  {car['model']:<10}{car['paint']:<8}{tuning}{chosen}")
    for cup in summary["cups"]:
        lines += ["", *_cup_lines(cup, summary["medals"])]
    laps = [f"  {lap['lap_s']:>8.3f}  {lap['mode']:<12}{lap['car']:<8} {_where(lap)}" for lap in summary["best_laps"]]
    lines += ["", "Best laps", *(laps or ["  none yet"])]
    if drifts := summary["best_drifts"]:
        lines += ["", "Best drift scores"]
        lines += [f"  {one['score']:>8,}  {one['mode']:<12}{one['laps']:>3} laps {_where(one)}" for one in drifts]
    return lines


def _cup_lines(cup: dict[str, Any], medals: dict[str, str]) -> list[str]:
    from latebrake.rival.roster import SOLE_PLAYER

    if not cup["open"]:
        return [f"{cup['title']}: locked"]
    trophy = f", finished in place {cup['trophy_place']}" if cup["trophy_place"] else ""
    lines = [f"{cup['title']}: {cup['standings'][SOLE_PLAYER]} points{trophy}"]
    for event in cup["events"]:
        outcome = medals.get(event["id"], "no medal") if event["place"] else "-"
        place = f", place {event['place']}" if event["place"] and event["kind"].has_rivals else ""
        lines.append(f"  {event['title']:<20}{event['kind']:<11} {outcome}{place}")
    return lines
