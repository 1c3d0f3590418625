"""The finishing order, and the player's laps. The others race on behind it, so the table fills in."""

from latebrake.career.cups import PODIUM
from latebrake.career.drift_scores import place_of
from latebrake.career.medals import medal_for
from latebrake.input.bindings import Action
from latebrake.input.devices import Press
from latebrake.race.plan import Contest
from latebrake.race.view import CarView, RaceView
from latebrake.sound.music import Piece
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.menu import Menu
from latebrake.ui.screens import tables
from latebrake.ui.screens.race_host import RaceHost

LAPS_A_PAGE = 8
REASONS = 2  # for the last penalties; more would crowd out the buttons


class Results(Menu):
    column_width = 260
    back_label = "Leave"

    def __init__(self, host: RaceHost, subtitle: str) -> None:
        super().__init__(host.shell)
        self.host, self._seat = host, host.seat
        self.subtitle = subtitle
        self._page = 0  # the order, and then pages of laps
        self._state: object = None

    @property
    def race(self) -> RaceView:
        return self.host.view

    @property
    def car(self) -> CarView:
        return self.race.cars[self._seat]

    @property
    def _laps(self) -> range:
        return range(self.race.plan.has_run_up, len(self.car.timing.laps_s))

    def rows(self) -> list[Row]:
        laps = len(self._laps)
        pages = ["Order"] + [
            f"Laps {first + 1}–{min(first + LAPS_A_PAGE, laps)}" for first in range(0, laps, LAPS_A_PAGE)
        ]
        rows: list[Row] = [
            Button("Continue" if self.shell.home else "Quit", self.back),
            Button("Race again", self._again, keys=self._retry_keys()),
            Button("Watch replay", self._watch),
        ]
        if not self._all_fits():
            rows.append(Choice("", dict(enumerate(pages)), self._page, self._turn_to))
        return rows

    def _retry_keys(self) -> tuple[str, ...]:
        return self.shell.keys_for(Action.RESTART) if self.race.plan.has_run_up else ()

    def press(self, press: Press) -> None:
        if self._retry_keys() and not press.nav and self.shell.is_bound(press, Action.RESTART):
            self._again()
        else:
            super().press(press)

    def music(self) -> Piece:
        """The podium's is for a person in the first three with somebody behind, or with a drift medal."""
        race = self.race
        if race.plan.event is Contest.DRIFT:
            has_won = bool(medal_for(place_of(self.car.score, race.circuit, race.plan.laps)))
        else:
            has_won = any(race.cars[car].place <= min(PODIUM, len(race.cars) - 1) for car in race.plan.people)
        return Piece.PODIUM if has_won else Piece.MENU

    def back(self) -> None:
        self.host.leave()

    def frame(self, dt: float) -> None:
        race = self.race
        state = ([(car.place, car.laps, car.finished, car.score) for car in race.cars], race.is_place_final(self._seat))
        if (state, self.host.earnings()) != self._state:
            self._state = (state, self.host.earnings())
            self.refresh()
        super().frame(dt)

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
        timing, sectors = self.car.timing, len(self.race.circuit.course.sector_ends)
        if self._all_fits():
            if len(self.race.cars) > 1:
                room = room._replace(top=tables.draw_order(canvas, self.race, room) + theme.S)
            tables.draw_laps(canvas, timing, sectors, self._laps, room, self._laps.start)
        elif self._page == 0:
            tables.draw_order(canvas, self.race, room)
        else:
            laps = self._laps[(self._page - 1) * LAPS_A_PAGE :][:LAPS_A_PAGE]
            tables.draw_laps(canvas, timing, sectors, laps, room, self._laps.start)

    def _all_fits(self) -> bool:
        cars, laps = len(self.race.cars), len(self._laps)
        needed = tables.height_of(cars) * (cars > 1) + theme.S + tables.height_of(laps)
        return needed <= self.shell.plane.box.height - 2 * theme.L

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _again(self) -> None:
        self.shell.pop()
        self.host.restart()

    def _watch(self) -> None:
        from latebrake.ui.screens.replay import ReplayScreen

        screen = self.host
        self.shell.push(ReplayScreen(self.shell, screen.replay(), self.race.circuit, screen.presenter))
