"""The row that chooses the light and the weather."""

from collections.abc import Callable

from latebrake.driving.weather import Weather
from latebrake.race.conditions import ALL_CONDITIONS, Conditions
from latebrake.ui.kit.rows import Choice

ABOUT = {
    Weather.DRY: "Day, dusk or night, dry or in the rain.",
    Weather.RAIN: "Less grip, and records of its own.",
}


def conditions_row(
    chosen: Conditions, on_change: Callable[[Conditions], object], only: Weather | None = None
) -> Choice[Conditions]:
    names = {each: each.title for each in ALL_CONDITIONS if only in (None, each.weather)}
    return Choice("Conditions", names, chosen, on_change, about=ABOUT[chosen.weather])
