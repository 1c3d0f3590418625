"""The podium, the finishing order and the player's laps. The others race on behind it, so the table fills in."""

from collections.abc import Callable
from functools import partial

from latebrake.career.cups import PODIUM
from latebrake.career.drift_scores import place_of
from latebrake.career.medals import medal_for
from latebrake.input.bindings import Action
from latebrake.input.devices import Press
from latebrake.race.plan import Contest
from latebrake.race.view import CarView, RaceView
from latebrake.scene.render.framing import on_screen
from latebrake.scene.render.pane import WHOLE, Pane
from latebrake.sound.music import Piece
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.menu import Menu
from latebrake.ui.occasion.podium_names import draw_names
from latebrake.ui.page import PAGE_LAYER
from latebrake.ui.screens import tables
from latebrake.ui.screens.race_host import RaceHost

LAPS_A_PAGE = ROWS_UNDER_PODIUM = 8
UNDER_PICTURE = tables.least_height_of(ROWS_UNDER_PODIUM)
REASONS = 2  # for the last penalties; more would crowd out the buttons


class Results(Menu):
    column_width = 260
    back_label = "Leave"

    def __init__(self, host: RaceHost, subtitle: str) -> None:
        super().__init__(host.shell)
        self.host, self._seat = host, host.seat
        self.subtitle = subtitle
        self._page = 0
        self._state: object = None

    def open(self) -> None:
        super().open()
        self._names = Canvas(self.shell.plane, PAGE_LAYER - 1)
        self.host.finale.has_results = True

    def close(self) -> None:
        self.host.presenter.room = WHOLE
        self._names.destroy()
        super().close()

    def set_on_top(self, on_top: bool) -> None:
        super().set_on_top(on_top)
        self.host.presenter.room = WHOLE
        self._names.node.hide()

    @property
    def race(self) -> RaceView:
        return self.host.view

    @property
    def car(self) -> CarView:
        return self.race.cars[self._seat]

    @property
    def _laps(self) -> range:
        return range(self.race.plan.has_run_up, len(self.car.timing.laps_s))

    @property
    def _all_fits(self) -> bool:
        """The laps too, on the podium's page."""
        cars = len(self.race.cars)
        return cars > 1 and tables.height_of(cars) + theme.S + tables.height_of(len(self._laps)) <= UNDER_PICTURE

    def _pages(self) -> dict[str, Callable[[Canvas, Box], object]]:
        """Each page's name, and what draws it."""
        pages: dict[str, Callable[[Canvas, Box], object]] = {}
        if len(self.race.cars) > 1:
            pages["Podium"] = self._draw_under_podium
        if len(self.race.cars) > ROWS_UNDER_PODIUM:
            pages["Order"] = lambda canvas, room: tables.draw_order(canvas, self.race, room)
        for first in range(0, len(self._laps) * (not self._all_fits), LAPS_A_PAGE):
            laps = self._laps[first : first + LAPS_A_PAGE]
            name = "Laps" if len(laps) == len(self._laps) else f"Laps {first + 1}–{first + len(laps)}"
            pages[name] = partial(self._draw_page_of_laps, laps)
        return pages

    def rows(self) -> list[Row]:
        rows: list[Row] = [
            Button("Continue" if self.shell.home else "Quit", self.back),
            Button("Race again", self._again, keys=self._retry_keys()),
            Button("Watch replay", self._watch),
        ]
        if len(pages := self._pages()) > 1:
            rows.append(Choice("", dict(enumerate(pages)), min(self._page, len(pages) - 1), self._turn_to))
        return rows

    def _retry_keys(self) -> tuple[str, ...]:
        return self.shell.keys_for(Action.RESTART)

    def press(self, press: Press) -> None:
        if self._retry_keys() and not press.nav and self.shell.is_bound(press, Action.RESTART):
            self._again()
        else:
            super().press(press)

    def music(self) -> Piece:
        """The podium's also greets a person who is sure of a step, and a drift medal."""
        race = self.race
        if race.plan.event is Contest.DRIFT:
            has_won = bool(medal_for(place_of(self.car.score, race.circuit, race.plan.laps)))
        else:
            has_won = any(race.cars[car].place <= min(PODIUM, len(race.cars) - 1) for car in race.plan.people)
        return Piece.PODIUM if has_won or self.host.finale.winners else Piece.MENU

    def back(self) -> None:
        self.host.leave()

    def frame(self, dt: float) -> None:
        race = self.race
        state = ([(car.place, car.laps, car.finished, car.score) for car in race.cars], race.is_place_final(self._seat))
        if (state, self.host.earnings()) != self._state:
            self._state = (state, self.host.earnings())
            self.refresh()
        super().frame(dt)
        self._name_the_winners()

    def _name_the_winners(self) -> None:
        presenter, winners = self.host.presenter, self.host.finale.winners
        podium = presenter.occasion.podium
        feet = [on_screen(presenter.scene.camera, podium.name_place(place)) for place in range(len(winners)) if podium]
        if feet and all(feet) and presenter.room != WHOLE:
            with self._names.painting():
                draw_names(self._names, self.race, winners, list(filter(None, feet)))
            self._names.node.show()
        else:
            self._names.node.hide()

    def draw(self, canvas: Canvas) -> None:
        self.host.presenter.room = WHOLE  # unless the page leaves room for the picture
        super().draw(canvas)

    def draw_title(self, canvas: Canvas) -> float:
        race, left = self.race, theme.XL + theme.M
        canvas.text(self.subtitle, left, theme.XL - theme.XS, theme.CAPTION, theme.ACCENT, fit=self.column_width)
        if len(race.cars) > 1:
            place = wording.ordinal(self.car.place)
            colour = theme.WHITE if race.is_place_final(self._seat) else theme.MUTED
            y = canvas.text(place, left - theme.XS, 2 * theme.XL + theme.S, theme.HERO, colour).bottom + theme.L
        else:
            y = canvas.text(self._outcome(), left, theme.XL + theme.L, theme.TITLE).bottom + theme.L
        timing = self.car.timing
        facts = [("Out after" if self.car.is_out else "Time", wording.clock(race.total_s(self._seat)))]
        if race.plan.event is Contest.DRIFT:
            facts = [("Score", wording.points(self.car.score))]
        elif timing.penalty_s:
            facts.append(
                ("Of which penalties" if race.plan.event is Contest.RACE else "Penalties", f"{timing.penalty_s:.0f} s")
            )
            facts += [(penalty.reason, f"+{penalty.seconds:.0f} s") for penalty in timing.penalties[-REASONS:]]
        room = Box(left, y - theme.S, self.column_width - 2 * theme.M, 0)
        return tables.draw_facts(canvas, facts + self.host.earnings(), room) + theme.M

    def _outcome(self) -> str:
        race = self.race
        if race.plan.event is Contest.DRIFT:
            return medal_for(place_of(self.car.score, race.circuit, race.plan.laps)) or "No medal"
        return "Finished"

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        if pages := list(self._pages().values()):
            pages[min(self._page, len(pages) - 1)](canvas, room)

    def _draw_under_podium(self, canvas: Canvas, room: Box) -> None:
        """A long order is cut to the first three, the players, and those nearest to this one."""
        race, own = self.race, self.car.place
        wanted = {*range(1, PODIUM + 1), *(race.cars[car].place for car in race.plan.people)}
        by_interest = sorted(range(1, len(race.cars) + 1), key=lambda place: (place not in wanted, abs(place - own)))
        places = sorted(by_interest[:ROWS_UNDER_PODIUM])
        laps_height = (theme.S + tables.height_of(len(self._laps))) * self._all_fits
        room = self._under_picture(canvas, room, tables.height_of(len(places)) + laps_height)
        below = tables.draw_order(canvas, race, room, places) + theme.S
        if self._all_fits:
            self._draw_laps(self._laps, canvas, room._replace(top=below))

    def _draw_page_of_laps(self, laps: range, canvas: Canvas, room: Box) -> None:
        self._draw_laps(laps, canvas, self._under_picture(canvas, room, tables.height_of(len(laps))))

    def _draw_laps(self, laps: range, canvas: Canvas, room: Box) -> None:
        sectors = len(self.race.circuit.course.sector_ends)
        tables.draw_laps(canvas, self.car.timing, sectors, laps, room, self._laps.start)

    def _under_picture(self, canvas: Canvas, room: Box, height: float) -> Box:
        """The foot of the room, for tables. The picture is fitted into the rest."""
        area, height = canvas.area, min(height, UNDER_PICTURE)
        table = room._replace(top=area.bottom - theme.M - height, height=height)
        left = theme.XL + self.column_width + theme.M + theme.SLANT * theme.LEAST_HEIGHT
        self.host.presenter.room = Pane(left / area.width, 0.0, 1 - left / area.width, table.top / area.height)
        return table

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _again(self) -> None:
        self.shell.pop()
        self.host.restart()

    def _watch(self) -> None:
        from latebrake.ui.screens.replay import ReplayScreen

        screen = self.host
        self.shell.push(ReplayScreen(self.shell, screen.replay(), self.race.circuit, screen.presenter))
