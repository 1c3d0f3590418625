"""From the grid to the results, and on to a cup's next race."""

from collections.abc import Sequence
from dataclasses import replace

from latebrake.loop import RaceLoop
from latebrake.replay import Recorder
from latebrake.scene.cars.livery import liveries_of
from latebrake.ui.kit import theme, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.loading import line_up
from latebrake.ui.screens import tables
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.screens.results import Results
from latebrake.ui.shell import Shell
from latebrake.ui.split.party import Player, Series, seated
from latebrake.ui.split.race import SplitRace

STANDINGS_SHOWN = 12  # of which the players are always some


class Meeting:
    def __init__(self, shell: Shell, series: Series, players: Sequence[Player]) -> None:
        self.shell, self.series, self._players = shell, series, players

    def next_race(self) -> None:
        options = self.series.races[len(self.series.orders)]
        circuit, count = self.series.circuits[len(self.series.orders)], len(self._players)
        rivals = min(options.rivals or 0, *(len(each.grid) - count for each in self.series.circuits))
        loop = line_up(self.shell, circuit, replace(options, players=count, rivals=rivals, car=self._players[0].car))
        self.race(loop, Recorder(loop), fly_over=True)

    def race(self, loop: RaceLoop, recorder: Recorder, fly_over: bool = False) -> None:
        def finish() -> None:
            self.shell.show(finished := Finished(self, loop, recorder))
            self.shell.devices.release_all()
            self.shell.push(SplitResults(finished))

        loop.restart(seated(loop.race.plan, self._players))
        self.shell.show(
            SplitRace(self.shell, loop, recorder, [player.grip for player in self._players], finish, fly_over)
        )


class Finished(RaceScreen):
    """The whole window again, on the best of the players, while the rivals come home."""

    def __init__(self, meeting: Meeting, loop: RaceLoop, recorder: Recorder) -> None:
        self.meeting = meeting
        best = next(car.index for car in loop.race.order() if car.entry.is_person)
        super().__init__(meeting.shell, loop, recorder, hands_off=True, seat=best)

    def restart(self) -> None:
        self.meeting.race(self.loop, self._recorder)

    def leave(self) -> None:
        series = self.meeting.series
        if series.is_last:
            super().leave()
        else:
            series.orders.append(self.view.order())
            self.meeting.next_race()


class SplitResults(Results):
    def __init__(self, host: Finished) -> None:
        self._series = series = host.meeting.series
        number = f"Race {len(series.orders) + 1} of {len(series.races)}"
        super().__init__(host, number if series.is_cup else host.title)
        self._shows_cup = series.is_cup and series.is_last
        self.back_label = "Leave" if series.is_last else ""

    def rows(self) -> list[Row]:
        rows = super().rows()
        if not self._series.is_last:
            rows[0] = Button("Next race", self.back)
            rows.append(Button("Leave cup", self.shell.go_home))
        if self._series.is_cup:
            rows.insert(1, Choice("", {False: "This race", True: "The cup"}, self._shows_cup, self._show_cup))
        return rows

    def _show_cup(self, shown: bool) -> None:
        self._shows_cup = shown

    def draw_title(self, canvas: Canvas) -> float:
        race, left = self.race, theme.XL + theme.M
        order = [car for car, _ in self._series.standings(race)] if self._shows_cup else race.order()
        people = [(race.plan.entries[car], place) for place, car in enumerate(order, 1) if car in race.plan.people]
        canvas.text(self.subtitle, left, theme.XL - theme.XS, theme.CAPTION, theme.ACCENT, fit=self.column_width)
        top = canvas.text(people[0][0].name, left, theme.XL + theme.L, theme.TITLE).bottom + theme.M
        facts = [(entry.name, wording.ordinal(place)) for entry, place in people]
        return tables.draw_facts(canvas, facts, Box(left, top, self.column_width - 2 * theme.M, 0)) + theme.M

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        if not self._shows_cup:
            super().draw_side(canvas, room)
            return
        entries, table = self.race.plan.entries, list(enumerate(self._series.standings(self.race), 1))
        shown = sorted(sorted(table, key=lambda row: not entries[row[1][0]].is_person)[:STANDINGS_SHOWN])
        boxes = tables.draw_frame(canvas, room, len(shown), "The cup", ("Points",), 0)
        for (place, (car, points)), box in zip(shown, boxes, strict=True):
            entry = entries[car]
            colour = tables.draw_driver(canvas, box, place, entry.name, liveries_of(entries)[car], entry.is_person)
            canvas.text(str(points), box.right, box.y, theme.TIME, colour, Align.RIGHT)
