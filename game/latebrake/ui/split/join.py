"""Where each player takes a seat with a button, and chooses a car."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from latebrake.driving.assists import ALL_ASSISTS, NO_ASSISTS
from latebrake.driving.catalogue import built_in, car_names
from latebrake.driving.design import Paint
from latebrake.driving.specs import Mode
from latebrake.input.bindings import Action, Device, Nav
from latebrake.input.devices import Press
from latebrake.input.grip import HALVES, Grip
from latebrake.race.options import MAX_PLAYERS, RaceOptions
from latebrake.rival.roster import FREE_PAINTS, PLAYER_PAINTS
from latebrake.sound.mixer import Cue
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Align, Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.menu import draw_row
from latebrake.ui.page import FOOTER_HEIGHT, Hint, Page
from latebrake.ui.shell import Shell
from latebrake.ui.split.party import Player

CARDS_TOP, CARD_HEADING = 76, 40
DRIVING = Action.THROTTLE, Action.LEFT, Action.BRAKE, Action.RIGHT


@dataclass
class Guest(Player):
    focus: int = 0
    is_ready: bool = False


class JoinPage(Page):
    """`start` is called once all are ready: exactly `options.players` of them, if that is more than one."""

    def __init__(self, shell: Shell, options: RaceOptions, start: Callable[[list[Player]], object]) -> None:
        super().__init__(shell)
        self._options, self._start = options, start
        self._least, self._most = (options.players,) * 2 if options.players > 1 else (2, MAX_PLAYERS)
        self.guests: list[Guest] = []

    def is_idle(self) -> bool:
        return True

    def press(self, press: Press) -> None:
        grip = Grip.of(press)
        guest = next((guest for guest in self.guests if guest.grip == grip), None)
        self.refresh()
        if guest and press.nav:
            self._navigate(guest, press.nav)
        elif press.nav is Nav.BACK:
            self._escape(press)
        elif grip and not (guest or press.repeat) and len(self.guests) < self._most:
            self._join(grip)

    def interrupt(self) -> None:
        self.guests = [guest for guest in self.guests if not guest.grip.is_unplugged(self.shell.devices.controllers)]
        self.refresh()

    def _escape(self, press: Press) -> None:
        """The halves of the keyboard share one Esc, so it lets them go, the last first, before it leaves."""
        typists = [guest for guest in self.guests if guest.grip.half]
        if typists and press.device is Device.KEYBOARD:
            self._navigate(typists[-1], Nav.BACK)
        elif press.device is Device.KEYBOARD or not self.guests:
            self.shell.pop()

    def _join(self, grip: Grip) -> None:
        paint = next(paint for paint in PLAYER_PAINTS if paint not in self._paints_taken())
        assists = self._options.assists or self.shell.settings.assists
        self.guests.append(Guest(grip, replace(self._options.car, paint=paint), assists))
        self.shell.mixer.play(Cue.CONFIRM)

    def _paints_taken(self) -> list[Paint]:
        return [guest.car.paint for guest in self.guests]

    def _navigate(self, guest: Guest, step: Nav) -> None:
        rows = self._rows(guest)
        self.shell.mixer.play({Nav.BACK: Cue.BACK, Nav.SELECT: Cue.CONFIRM}.get(step, Cue.MOVE))
        if step is Nav.BACK and not guest.is_ready:
            self.guests.remove(guest)
        elif step in (Nav.BACK, Nav.SELECT, Nav.PAUSE):
            guest.is_ready = not guest.is_ready
        elif guest.is_ready:
            return
        elif step in (Nav.UP, Nav.DOWN):
            guest.focus = (guest.focus + (1 if step is Nav.DOWN else -1)) % len(rows)
        else:
            rows[guest.focus].adjust(1 if step is Nav.RIGHT else -1)
        if len(self.guests) >= self._least and all(guest.is_ready for guest in self.guests):
            self._start(list(self.guests))

    def _rows(self, guest: Guest) -> list[Row]:
        car, assists, own = guest.car, guest.assists, self._options.car
        cars = {own.model: own.design.title} | {name: built_in(name).title for name in car_names()}
        free = [paint for paint in FREE_PAINTS if paint is car.paint or paint not in self._paints_taken()]
        paints = {paint: paint.title() for paint in free}

        def choose_car(model: str) -> None:
            guest.car = replace(car, model=model, own=own.own if model == own.model else None)

        def choose_paint(paint: Paint) -> None:
            guest.car = replace(car, paint=paint)

        def choose_assists(on: bool) -> None:
            guest.assists = replace(ALL_ASSISTS if on else NO_ASSISTS, automatic=assists.automatic)

        def choose_gearbox(automatic: bool) -> None:
            guest.assists = replace(assists, automatic=automatic)

        rows: list[Row] = [Choice("Car", cars, car.model, choose_car), Choice("Paint", paints, car.paint, choose_paint)]
        if self._options.mode is Mode.PRO:
            is_assisted = replace(assists, automatic=True) != NO_ASSISTS
            rows.append(Choice("Assists", {True: "On", False: "Off"}, is_assisted, choose_assists))
            rows.append(Choice("Gearbox", {True: "Automatic", False: "Manual"}, assists.automatic, choose_gearbox))
        return rows

    def draw(self, canvas: Canvas) -> None:
        area = canvas.area
        canvas.box(area.inset(-2), theme.faded(theme.INK, 0.7))
        canvas.text("Who is racing?", theme.XL + theme.M, theme.XL, theme.TITLE)
        width = (area.width - 2 * theme.XL - theme.M) / 2
        height = (area.height - CARDS_TOP - FOOTER_HEIGHT - theme.M) / 2
        for number in range(self._most):
            left, top = theme.XL + number % 2 * (width + theme.M), CARDS_TOP + number // 2 * (height + theme.M)
            inside = widgets.card(canvas, Box(left, top, width, height))
            colour = theme.WHITE if number < len(self.guests) else theme.DISABLED
            name = canvas.text(f"Player {number + 1}", inside.left + theme.M, top + theme.L, theme.HEADING, colour)
            room = Box(inside.left, top + CARD_HEADING + theme.XS, inside.width, height - CARD_HEADING - theme.M)
            if number < len(self.guests):
                self._draw_guest(canvas, self.guests[number], name, room)
            elif number == len(self.guests):
                self._draw_invitation(canvas, room)
            else:
                words = "Needed for a race" if number < self._least else "Room for one more"
                canvas.text(words, room.left + theme.M, room.top + theme.L, theme.VALUE, theme.DISABLED)
        self.draw_hints(canvas, [Hint(self.keys_for(Nav.BACK), "Back", self.shell.pop)])

    def _draw_guest(self, canvas: Canvas, guest: Guest, name: Box, room: Box) -> None:
        canvas.box(Box(room.left, name.y - 10, 7, 20), widgets.paint_colour(guest.car.paint), theme.SLANT)
        fit = room.right - name.right - theme.M
        canvas.text(guest.grip.title, room.right, name.y, theme.CAPTION, theme.MUTED, Align.RIGHT, fit)
        waits = "Waiting for another player" if len(self.guests) < self._least else "Ready"
        select = (guest.grip.select_label(self.shell.devices),)
        rows = [
            *self._rows(guest),
            Button(waits if guest.is_ready else "Ready?", self.refresh, keys=select, leads=guest.is_ready),
        ]
        height = room.height / max(len(rows), 4)
        for index, row in enumerate(rows):
            box = room._replace(top=room.top + index * height, height=height)
            draw_row(canvas, row, box, index == guest.focus and not guest.is_ready)

    def _draw_invitation(self, canvas: Canvas, room: Box) -> None:
        shell, left, y = self.shell, room.left + theme.M, room.top + theme.L
        grips = [Grip(Device.KEYBOARD, half=half) for half in HALVES]
        free = [grip for grip in grips if grip not in [guest.grip for guest in self.guests]]
        canvas.text(f"To join, press a pad's button{' or one of these' * bool(free)}.", left, y, theme.VALUE)
        for row, grip in enumerate(free, 1):
            keys = grip.labels(DRIVING, shell.devices, shell.settings.bindings)
            widgets.hint(canvas, keys, grip.title, left, y + row * theme.XL)
