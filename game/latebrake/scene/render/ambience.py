"""How a landscape is lit at each time of day, dry or in rain. Lights multiply the palette's colours."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from latebrake.driving.weather import Weather
from latebrake.race.conditions import DRY_DAY, Conditions, Light
from latebrake.scene import palette
from latebrake.scene.palette import Colour, Landscape, rgb

FLOODLIGHT = (0.55, 0.47, 0.28)  # in the middle of a pool at night: once from all round, and once as the sun would
HEADLIGHT = (1.0, 0.96, 0.8)
THEME_SHARE = 0.16  # of a theme's own sky that still shows in other conditions


class Sky(NamedTuple):
    zenith: int
    midway: int
    horizon: int


@dataclass(frozen=True, slots=True)
class Mood:
    sky: Sky | None = None  # by default the theme's
    skylight: Colour = palette.SKYLIGHT
    sunlight: Colour = palette.SUNLIGHT  # or the afterglow's, or the moon's: all come from one side
    glow: Colour = palette.LAMP  # of the sky on that side
    cloud: Colour = palette.SUN
    cloud_size: float = 1.0
    disc: float = 110.0  # m of radius, for the sun or the moon
    stars: int = 0
    haze: float = 0.0013  # for each metre
    mist: float = 0.0  # the share of the mountains that is lost in it
    shadows: float = 1.0  # how dark the painted ones are
    lamps: float = 0.0  # how much floodlights and headlights add


MOODS = {
    DRY_DAY: Mood(),
    Conditions(Light.DUSK): Mood(
        Sky(0x232C6E, 0x8E5E9E, 0xF09A74), (0.43, 0.39, 0.56), (0.44, 0.21, 0.07),
        glow=rgb(0xFFB868), cloud=rgb(0xFFB0A0), disc=0, haze=0.0011, shadows=0.75, lamps=0.5,
    ),
    Conditions(Light.NIGHT): Mood(
        Sky(0x050818, 0x0E1638, 0x263460), (0.19, 0.24, 0.42), (0.08, 0.11, 0.15),
        glow=rgb(0x2C3C6C), cloud=rgb(0x34426E), disc=70, stars=420, haze=0.0016, shadows=0.6, lamps=1.0,
    ),
    Conditions(Light.DAY, Weather.RAIN): Mood(
        Sky(0x5A6678, 0x8490A0, 0xAEB8C2), (0.66, 0.71, 0.77), (0.15, 0.14, 0.11),
        glow=rgb(0xB8C0C8), cloud=rgb(0x5C6678), cloud_size=2.4, disc=0, haze=0.0034, mist=0.72, shadows=0.45,
    ),
    Conditions(Light.DUSK, Weather.RAIN): Mood(
        Sky(0x282C4A, 0x524C70, 0x94788A), (0.39, 0.39, 0.53), (0.17, 0.1, 0.06),
        glow=rgb(0xB08478), cloud=rgb(0x34344E), cloud_size=2.4, disc=0, haze=0.003, mist=0.6, shadows=0.5, lamps=0.65,
    ),
    Conditions(Light.NIGHT, Weather.RAIN): Mood(
        Sky(0x090C18, 0x161C32, 0x2E3854), (0.2, 0.25, 0.4), (0.03, 0.04, 0.06),
        glow=rgb(0x202842), cloud=rgb(0x0C1020), cloud_size=2.4, disc=0, haze=0.003, mist=0.55, shadows=0.45, lamps=1.0,
    ),
}  # fmt: skip


class Ambience:
    def __init__(self, landscape: Landscape, conditions: Conditions = DRY_DAY) -> None:
        self.conditions, self.mood = conditions, MOODS[conditions]
        self.landscape = landscape  # with this sky
        if sky := self.mood.sky:
            own = landscape.zenith, landscape.midway, landscape.horizon
            zenith, midway, horizon = map(_tinted, map(rgb, sky), own)
            self.landscape = replace(landscape, zenith=zenith, midway=midway, horizon=horizon)

    def shader_inputs(self) -> dict[str, object]:
        mood, landscape = self.mood, self.landscape
        return {
            "haze": (*landscape.horizon, mood.haze),
            "zenith": landscape.zenith,
            "sunlight": mood.sunlight,
            "skylight": mood.skylight,
            "floodlight": tuple(mood.lamps * channel for channel in FLOODLIGHT),
            "headlight": tuple(mood.lamps * channel for channel in HEADLIGHT),
        }


def _tinted(colour: Colour, own: Colour) -> Colour:
    """Towards the hue of a theme's own colour, and no brighter."""
    gain = sum(colour) / sum(own)
    red, green, blue = (
        channel + THEME_SHARE * (gain * tint - channel) for channel, tint in zip(colour, own, strict=True)
    )
    return red, green, blue
