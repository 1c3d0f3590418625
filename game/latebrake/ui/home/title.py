"""The first screen, with a race running behind it."""

from itertools import product

from latebrake import VERSION
from latebrake.input.bindings import Nav
from latebrake.loop import RaceLoop
from latebrake.race.options import Difficulty, RaceOptions
from latebrake.race.plan import MAX_LAPS
from latebrake.scene.cameras import CameraView
from latebrake.track.catalogue import load_circuit
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.menu import Menu
from latebrake.ui.presenter import Presenter

SHOW_RACE = RaceOptions("harbour", laps=MAX_LAPS, difficulty=Difficulty.EXPERT, countdown=0)
BESIDE_THE_MENU = 0.7
SHOT_S = 9.0  # for which the cameras stay with one car
MINOR_ROWS, MINOR_HEIGHT = 4, 32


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
        return [
            Button("Quick race", self._open_quick_race),
            Button("Career", self._open_career),
            Button("Time trial", self._open_time_trial),
            *[Button("Multiplayer", self._open_multiplayer)] * (not shell.launch.android),  # its app has no permissions
            Button("Lessons", self._open_lessons),
            Button("Garage", self._open_garage, is_minor=True),
            Button("Library", self._open_library, is_minor=True),
            Button("Settings", self._open_settings, is_minor=True),
            Button("Quit", shell.quit, is_minor=True),
        ]

    def lay_out(self, rows: list[Row], room: Box) -> list[Box]:
        """The ways to drive, and under them the rest in two columns of two."""
        ways = super().lay_out(rows[:-MINOR_ROWS], room._replace(height=room.height - 2 * MINOR_HEIGHT - theme.M))
        top, width = ways[-1].bottom + theme.M, room.width / 2
        return ways + [
            Box(room.left + across * width, top + down * MINOR_HEIGHT, width, MINOR_HEIGHT)
            for across, down in product(range(2), repeat=2)
        ]

    def navigate(self, step: Nav) -> None:
        first_minor = len(self.rows()) - MINOR_ROWS
        if step is Nav.BACK and self.shell.launch.android:
            self.shell.quit()  # as a phone's back button does on any app's first screen
        elif step in (Nav.LEFT, Nav.RIGHT) and self.focus >= first_minor:
            self.focus_on(first_minor + (self.focus - first_minor + 2) % MINOR_ROWS)
        super().navigate(step)

    def draw_title(self, canvas: Canvas) -> float:
        left = theme.XL + theme.M
        late = canvas.text("Late", left + 7, 2 * theme.XL, theme.HERO)
        return canvas.text("Brake", left - 3, late.y + 76, theme.HERO, theme.ACCENT).bottom + theme.L + theme.S

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        right = theme.XL + self.column_width - theme.M
        canvas.text(VERSION, right, room.bottom - theme.S, theme.CAPTION, theme.DISABLED, Align.RIGHT)

    # Each menu is imported when it is chosen, so that the title comes up sooner.

    def _open_quick_race(self) -> None:
        from latebrake.ui.home.quick_race import QuickRaceMenu

        self.shell.push(QuickRaceMenu(self.shell))

    def _open_career(self) -> None:
        from latebrake.ui.career.career_menu import CareerMenu

        self.shell.push(CareerMenu(self.shell))

    def _open_time_trial(self) -> None:
        from latebrake.ui.home.time_trial import TimeTrialMenu

        self.shell.push(TimeTrialMenu(self.shell))

    def _open_multiplayer(self) -> None:
        from latebrake.ui.home.multiplayer import MultiplayerMenu

        self.shell.push(MultiplayerMenu(self.shell))

    def _open_lessons(self) -> None:
        from latebrake.ui.lessons.lessons_menu import LessonsMenu

        self.shell.push(LessonsMenu(self.shell))

    def _open_garage(self) -> None:
        from latebrake.ui.career.garage_menu import open_garage

        open_garage(self.shell)

    def _open_library(self) -> None:
        from latebrake.ui.home.library.browser import LibraryMenu

        self.shell.push(LibraryMenu(self.shell))

    def _open_settings(self) -> None:
        from latebrake.ui.screens.settings import SettingsMenu

        self.shell.push(SettingsMenu(self.shell))
