"""The light and the weather of a race. Only the weather changes the driving."""

from dataclasses import dataclass
from enum import StrEnum

from latebrake.driving.weather import Weather


class Light(StrEnum):
    DAY = "day"
    DUSK = "dusk"
    NIGHT = "night"


@dataclass(frozen=True, slots=True)
class Conditions:
    light: Light = Light.DAY
    weather: Weather = Weather.DRY

    @property
    def is_dark(self) -> bool:
        return self.light is not Light.DAY

    @property
    def is_wet(self) -> bool:
        return self.weather is Weather.RAIN

    @property
    def title(self) -> str:
        return self.light.title() + ", rain" * self.is_wet


DRY_DAY = Conditions()
ALL_CONDITIONS = tuple(Conditions(light, weather) for weather in Weather for light in Light)
