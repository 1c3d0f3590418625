"""The first screen, with a race running behind it."""

from latebrake import VERSION
from latebrake.input.bindings import Nav
from latebrake.loop import RaceLoop
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.race.plan import MAX_LAPS
from latebrake.scene.cameras import CameraView
from latebrake.track.catalogue import load_circuit
from latebrake.ui.career.career_menu import CareerMenu
from latebrake.ui.career.garage_menu import open_garage
from latebrake.ui.home.quick_race import QuickRaceMenu
from latebrake.ui.home.split_menu import SplitMenu
from latebrake.ui.home.time_trial import TimeTrialMenu
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.lessons.lessons_menu import LessonsMenu
from latebrake.ui.menu import Menu
from latebrake.ui.presenter import Presenter
from latebrake.ui.screens.settings import SettingsMenu

SHOW_RACE = RaceOptions("harbour", laps=MAX_LAPS, difficulty=Difficulty.EXPERT, countdown=0)
BESIDE_THE_MENU = 0.7
SHOT_S = 9.0  # for which the cameras stay with one car


class Title(Menu):
    """Menus that are pushed on top of it keep its race behind them."""

    column_width = 300
    back_label = ""

    def open(self) -> None:
        super().open()
        self.focus = next((at for at, row in enumerate(self.rows()) if row.label == self.shell.home_row), 0)
        self._loop = RaceLoop.of(load_circuit(SHOW_RACE.circuit), SHOW_RACE)
        race = self._loop.race
        self._presenter = Presenter(self.shell, race.circuit, race.plan.entries, lambda: race.world, audible=False)
        self._presenter.aim_at(BESIDE_THE_MENU)

    def close(self) -> None:
        self.shell.home_row = self.rows()[self.focus].label
        self._presenter.destroy()
        super().close()

    def refresh(self) -> None:
        self._presenter.refresh()
        super().refresh()

    def frame(self, dt: float) -> None:
        loop, race = self._loop, self._loop.race
        events = loop.frame(dt)
        self._presenter.follow(3 * int(race.time / SHOT_S) % len(race.cars), CameraView.TRACKSIDE)
        self._presenter.update(loop.view(), events, dt)
        super().frame(dt)

    def rows(self) -> list[Row]:
        shell = self.shell
        rows: list[Row] = [
            Button("Quick race", lambda: shell.push(QuickRaceMenu(shell))),
            *[Button("Split screen", lambda: shell.push(SplitMenu(shell)))] * (not shell.touch),
            *[Button("Network race", self._go_online)] * (not shell.launch.android),  # whose app has no permissions
            Button("Career", lambda: shell.push(CareerMenu(shell))),
            Button("Time trial", lambda: shell.push(TimeTrialMenu(shell))),
            Button("Lessons", lambda: shell.push(LessonsMenu(shell))),
            Button("Garage", lambda: open_garage(shell)),
            Button("Library", self._open_library),
        ]
        if shell.last_replay:
            rows.append(Button("Last replay", self._watch))
        return [*rows, Button("Settings", lambda: shell.push(SettingsMenu(shell))), Button("Quit", shell.quit)]

    def navigate(self, step: Nav) -> None:
        if step is Nav.BACK and self.shell.launch.android:
            self.shell.quit()  # as a phone's back button does on any app's first screen
        super().navigate(step)

    def draw_title(self, canvas: Canvas) -> float:
        left = theme.XL + theme.M
        late = canvas.text("Late", left + 7, 2 * theme.XL, theme.HERO)
        return canvas.text("Brake", left - 3, late.y + 76, theme.HERO, theme.ACCENT).bottom + theme.L + theme.S

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        right = theme.XL + self.column_width - theme.M
        canvas.text(VERSION, right, room.bottom - theme.S, theme.CAPTION, theme.DISABLED, Align.RIGHT)

    def _open_library(self) -> None:
        from latebrake.ui.home.library.browser import LibraryMenu

        self.shell.push(LibraryMenu(self.shell))

    def _go_online(self) -> None:
        from latebrake.ui.home.network_menus import NetworkMenu

        self.shell.push(NetworkMenu(self.shell))

    def _watch(self) -> None:
        from latebrake.ui.screens.replay import ReplayScreen

        if replay := self.shell.last_replay:
            self.shell.show(ReplayScreen(self.shell, replay))
