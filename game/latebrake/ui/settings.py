"""What the player has chosen, and its file."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial, reduce
from typing import Any

from latebrake.driving.assists import ALL_ASSISTS, Assists
from latebrake.driving.specs import Mode
from latebrake.input.bindings import Bindings
from latebrake.input.wheel import WheelSetup
from latebrake.race.conditions import DRY_DAY, Conditions
from latebrake.race.options import Difficulty, Level, RaceOptions
from latebrake.race.plan import Contest
from latebrake.scene.cameras import DRIVING_VIEWS, CameraView
from latebrake.scene.line_marks import LineShown
from latebrake.scene.render.quality import Quality
from latebrake.storage.changes import redone
from latebrake.storage.formats import Format, only_adds
from latebrake.storage.paths import user_folder
from latebrake.storage.store import Store
from latebrake.ui.network_choices import NetworkChoices

MSAA_SAMPLES = (0, 2, 4, 8)
AUTO_SAMPLES = 4
LEAST_SCALE = 0.5


class Units(StrEnum):
    KMH = "km/h"
    MPH = "mph"

    def of(self, metres_a_second: float) -> float:
        return metres_a_second * 3600 / (1000 if self is Units.KMH else 1609.344)


class Start(StrEnum):
    FRONT = "front"
    MIDDLE = "middle"
    BACK = "back"

    def place_among(self, cars: int) -> int:
        return {Start.FRONT: 1, Start.MIDDLE: cars // 2 + 1, Start.BACK: cars}[self]


@dataclass(frozen=True, slots=True)
class QuickRace:
    circuit: str = "harbour"
    mode: Mode = Mode.ARCADE
    laps: int = 3
    rivals: int = 7
    difficulty: Level = Difficulty.ROOKIE
    start: Start = Start.MIDDLE
    event: Contest = Contest.RACE
    reverse: bool = False
    conditions: Conditions = DRY_DAY

    def __post_init__(self) -> None:
        self.options()  # checks the numbers

    def options(self) -> RaceOptions:
        options = RaceOptions(self.circuit, self.mode, self.laps, self.rivals, self.difficulty, event=self.event)
        return replace(
            options,
            reverse=self.reverse,
            start_place=self.start.place_among(1 + self.rivals),
            conditions=self.conditions,
        )


@dataclass(frozen=True, slots=True)
class Settings:
    quality: Quality = Quality.AUTO
    resolution_scale: float = 1.0
    msaa: int | None = None  # with none, it suits the graphics: see `samples`
    fullscreen: bool = False
    vsync: bool = True
    camera: CameraView = CameraView.CHASE
    calm_camera: bool = False
    driving_line: LineShown = LineShown.FULL
    units: Units = Units.KMH
    rumble: bool = True
    assists: Assists = ALL_ASSISTS
    master_volume: float = 0.8
    engine_volume: float = 1.0
    effects_volume: float = 1.0
    music_volume: float = 0.8
    bindings: Bindings = field(default_factory=Bindings)
    wheel: WheelSetup | None = None
    quick_race: QuickRace = field(default_factory=QuickRace)
    network: NetworkChoices = field(default_factory=NetworkChoices)

    def __post_init__(self) -> None:
        volumes = (self.master_volume, self.engine_volume, self.effects_volume, self.music_volume)
        if not all(0 <= volume <= 1 for volume in volumes):
            raise ValueError("a volume must be from 0 to 1")
        if not LEAST_SCALE <= self.resolution_scale <= 1:
            raise ValueError(f"resolution_scale must be from {LEAST_SCALE} to 1")
        if self.msaa not in (None, *MSAA_SAMPLES):
            raise ValueError(f"msaa must be null or one of {MSAA_SAMPLES}")
        if self.camera not in DRIVING_VIEWS:
            raise ValueError(f"camera must be one of {', '.join(DRIVING_VIEWS)}")

    def samples(self, tier: Quality, *, is_software: bool) -> int:
        """Unless the player has chosen, edges are smoothed where it costs little: on `high`, on a graphics card."""
        if self.msaa is not None:
            return self.msaa
        return AUTO_SAMPLES if tier is Quality.HIGH and not is_software else 0


SETTINGS = Format("settings", Settings, (only_adds,) * 2, max_bytes=100_000)


class Preferences:
    """The settings in force: the file's, under those of the command line, under what the player changes."""

    def __init__(self, **for_this_run: Any) -> None:
        self.store = Store(user_folder() / "settings.json", SETTINGS)
        self.settings = replace(self.store.load(), **for_this_run)
        self._unsaved: list[Callable[[Settings], Settings]] = []

    def change(self, **fields: Any) -> None:
        """At once, but on disk only at `save`: writing would stall a race."""
        before, self.settings = self.settings, replace(self.settings, **fields)
        self._unsaved.append(partial(redone, before, self.settings))

    def save(self) -> None:
        if changes := self._unsaved:
            self._unsaved = []
            self.store.update(lambda saved: reduce(lambda value, change: change(value), changes, saved))
