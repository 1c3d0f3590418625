"""The settings, a page for each subject."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from latebrake.input.bindings import Device
from latebrake.scene.cameras import DRIVING_VIEWS
from latebrake.scene.line_marks import LineShown
from latebrake.scene.render.quality import Quality
from latebrake.ui.kit.rows import Choice, Link, Row, Slider
from latebrake.ui.menu import Menu
from latebrake.ui.screens.controls import ControlsMenu
from latebrake.ui.screens.wheel import WheelMenu
from latebrake.ui.settings import MSAA_SAMPLES, Units

ON_OFF = {False: "Off", True: "On"}
MOTIONS = {False: "Full", True: "Calm"}
LINES = {LineShown.FULL: "On", LineShown.BRAKING: "Braking only", LineShown.OFF: "Off"}
FULL_SCREEN_KEYS = "Option+Return" if sys.platform == "darwin" else "F11 or Alt+Enter"
SCALES = (0.5, 0.6, 0.75, 0.85, 1.0)


class SettingsPage(Menu):
    subtitle = "Settings"

    def choice(self, label: str, field: str, options: Mapping[Any, str], about: str = "") -> Row:
        chosen = getattr(self.shell.settings, field)
        return Choice(label, options, chosen, lambda value: self.shell.change_settings(**{field: value}), about=about)

    def slider(self, label: str, field: str) -> Row:
        share = getattr(self.shell.settings, field)
        return Slider(label, share, lambda value: self.shell.change_settings(**{field: value}))


class SettingsMenu(SettingsPage):
    title, subtitle = "Settings", ""

    def rows(self) -> list[Row]:
        shell = self.shell
        return [
            Link("Graphics", lambda: shell.push(Graphics(shell))),
            Link("Sound", lambda: shell.push(Sound(shell))),
            Link("Keyboard", lambda: shell.push(ControlsMenu(shell, Device.KEYBOARD))),
            Link("Gamepad", lambda: shell.push(ControlsMenu(shell, Device.PAD))),
            *([] if shell.launch.android else [Link("Wheel", lambda: shell.push(WheelMenu(shell)))]),
            Link("Assists", lambda: shell.push(ProAssists(shell))),
            self.choice("Camera", "camera", {view: view.capitalize() for view in DRIVING_VIEWS}),
            self.choice("Driving line", "driving_line", LINES, "Brake where it turns to red bars."),
            self.choice("Speed", "units", {units: units.value for units in Units}),
            self.choice("Rumble", "rumble", ON_OFF),
        ]


class Graphics(SettingsPage):
    title = "Graphics"

    def rows(self) -> list[Row]:
        scales = {scale: f"{scale:.0%}" for scale in sorted({*SCALES, self.shell.settings.resolution_scale})}
        samples = {None: "Auto"} | {count: f"{count}×" if count else "Off" for count in MSAA_SAMPLES}
        everywhere = [
            self.choice("Resolution", "resolution_scale", scales, "Less is faster. Text stays sharp."),
            self.choice("Anti-aliasing", "msaa", samples, "Smooths edges. Auto is 4× on High with a graphics card."),
            self.choice("Camera motion", "calm_camera", MOTIONS, "Calm has no shake, zoom or speed streaks."),
        ]
        if self.shell.launch.android:
            return everywhere
        tiers = {tier: tier.capitalize() for tier in Quality}
        return [
            self.choice("Quality", "quality", tiers, "High adds grass, leaves and gloss. Auto suits this computer."),
            *everywhere,
            self.choice("Full screen", "fullscreen", ON_OFF, f"{FULL_SCREEN_KEYS} switches this at any time."),
            self.choice(
                "Vsync", "vsync", ON_OFF, "Waits for the display, against tearing. Applies from the next start."
            ),
        ]


class ProAssists(SettingsPage):
    title, subtitle = "Assists", "In Pro, from the next start or restart"
    column_width = 420

    def rows(self) -> list[Row]:
        gearboxes = {True: "Automatic", False: "Manual"}
        return [
            self._row("Anti-lock brakes", "anti_lock", "Keeps the wheels turning, so you can steer while you brake."),
            self._row("Traction control", "traction", "Eases the throttle when the driven wheels spin."),
            self._row("Stability control", "stability", "Brakes one wheel to pull the car out of a slide."),
            self._row("Eased steering", "steering", "Less lock at speed, and help with a slide. Keys need it."),
            self._row("Gearbox", "automatic", "A car that is driven by touch always changes gear itself.", gearboxes),
        ]

    def _row(self, label: str, field: str, about: str, options: Mapping[bool, str] = ON_OFF) -> Row:
        assists = self.shell.settings.assists

        def change(value: bool) -> None:
            self.shell.change_settings(assists=replace(assists, **{field: value}))

        return Choice(label, options, getattr(assists, field), change, about=about)


class Sound(SettingsPage):
    title = "Sound"

    def rows(self) -> list[Row]:
        return [
            self.slider("Volume", "master_volume"),
            self.slider("Engines", "engine_volume"),
            self.slider("Effects", "effects_volume"),
            self.slider("Music", "music_volume"),
        ]
