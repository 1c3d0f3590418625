"""The garage: a car on the turntable, and what can be bought for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from latebrake.career import garage
from latebrake.career.cups import CareerEvent
from latebrake.career.garage import Part
from latebrake.career.profile import Profile
from latebrake.career.progress import is_unlocked
from latebrake.driving.catalogue import built_in, car_names
from latebrake.driving.design import Paint
from latebrake.driving.setup import MAX_UPGRADE, CarSetup
from latebrake.driving.specs import Mode
from latebrake.ui.career import drawing, words
from latebrake.ui.career.figures_card import draw_car_tags, draw_figures
from latebrake.ui.career.showroom_menu import Look, ShowroomMenu
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Choice, Row
from latebrake.ui.kit.theme import Colour
from latebrake.ui.screen import Screen
from latebrake.ui.screens.modes import mode_row
from latebrake.ui.shell import Shell

FIRST_PART_ROW = 3
PARTS = {
    Part.POWER: "More force from the motor, out of every corner.",
    Part.BRAKES: "More stopping power, to brake later.",
    Part.TYRES: "More grip in every corner, and a set lasts longer.",
}
PARTS_IN_PRO = PARTS | {
    Part.POWER: "In Pro it pays only on long straights.",
    Part.BRAKES: "In Pro, stops are only 1 % shorter: buy tyres first.",
}


def open_garage(shell: Shell, event: CareerEvent | None = None) -> None:
    """From a briefing, it opens on the car that suits the event, with the figures for its mode."""
    model, mode = (event.car, event.mode) if event else (shell.profile.load().driving, shell.settings.quick_race.mode)
    shell.show(GarageMenu(shell, model, mode, way_back=shell.screens[1:]))


@dataclass
class PartRow(Button):
    level: int = 0

    def draw_value(self, canvas: Canvas, box: Box, colour: Colour) -> float:
        super().draw_value(canvas, box, colour)
        left = box.left + 112
        for pip in range(MAX_UPGRADE):
            fill = colour if pip < self.level else theme.faded(colour, 0.2)
            canvas.box(Box(left + pip * 22, box.y - 5, 18, 10), fill, theme.SLANT)
        return left


class GarageMenu(ShowroomMenu):
    """A purchase takes two presses, so that a finger sees what it changes before it pays."""

    title = "Garage"
    column_width = 340

    def __init__(self, shell: Shell, model: str, mode: Mode, way_back: Sequence[Screen]) -> None:
        super().__init__(shell, way_back)
        self._model, self._mode = model, mode
        self._offer: int | None = None  # the row that has had its first press

    @property
    def car(self) -> CarSetup:
        return garage.car_on_show(self.shell.profile.value, self._model)

    def look(self) -> Look:
        return self.car.design.body, self.car.paint

    def frame(self, dt: float) -> None:
        if self._offer != self.focus:
            self._offer = None
        super().frame(dt)

    def rows(self) -> list[Row]:
        profile, model, blurb = self.shell.profile.value, self._model, f"{self.car.design.about}."
        paints = {paint: paint.title() for paint in Paint if paint is self.car.paint or is_unlocked(profile, paint)}
        return [
            Choice("Car", {each: built_in(each).title for each in car_names()}, model, self._turn_to, about=blurb),
            self._ownership_row(profile, blurb),
            Choice("Paint", paints, self.car.paint, self._paint, about="Free.", enabled=bool(profile.owned(model))),
            *(self._part_row(profile, row, part) for row, part in enumerate(Part, FIRST_PART_ROW)),
            replace(mode_row(self._mode, self._set_mode), label="Figures", about="The mode that the figures are for."),
        ]

    def _ownership_row(self, profile: Profile, about: str) -> Row:
        model = self._model
        if profile.owned(model):
            choose = partial(self.shell.profile.update, partial(garage.choose_car, model=model))
            is_chosen = profile.driving == model
            return Button(
                "You drive this car" if is_chosen else "Drive this car", choose, about=about, enabled=not is_chosen
            )
        row = Button("Buy", partial(self._buy, partial(garage.buy_car, model=model)), about=about)
        self._put_price(row, 1, self.car.design.price)
        if not is_unlocked(profile, model):
            row.label, row.enabled, row.about = "Locked", False, f"For sale {words.when_on_sale(model)}."
        return row

    def _part_row(self, profile: Profile, number: int, part: Part) -> Row:
        buy = partial(self._buy, partial(garage.buy_upgrade, model=self._model, part=part))
        about = (PARTS_IN_PRO if self._mode is Mode.PRO else PARTS)[part]
        row = PartRow(part, buy, "Best", level=garage.level_of(self.car, part), about=about)
        if price := garage.upgrade_price(self.car, part):
            self._put_price(row, number, price)
        if not profile.owned(self._model):
            row.enabled, row.about = False, "Buy the car first."
        return row

    def _put_price(self, row: Button, number: int, price: int) -> None:
        row.value = words.money(price)
        if (short := price - self.shell.profile.value.credits) > 0:
            row.enabled, row.about = False, f"{row.about} You need {words.money(short)} more."
        elif self._offer == number == self.focus:
            row.value, row.about = f"Pay {row.value}?", "Press again to pay."

    def _buy(self, purchase: Callable[[Profile], Profile]) -> None:
        if self._offer == self.focus:
            self.shell.profile.update(purchase)
        self._offer = None if self._offer == self.focus else self.focus

    def _turn_to(self, model: str) -> None:
        self._model = model

    def _set_mode(self, mode: Mode) -> None:
        self._mode = mode

    def draw_title(self, canvas: Canvas) -> float:
        self.subtitle = f"Car {car_names().index(self._model) + 1} of {len(car_names())}"
        return super().draw_title(canvas)

    def _paint(self, paint: Paint) -> None:
        self.shell.profile.update(partial(garage.paint_car, model=self._model, paint=paint))

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        """The figures, against those before the upgrade in view, or else against those of the car being driven."""
        profile, car = self.shell.profile.value, self.car
        drawing.draw_wallet(canvas, profile.credits, room)
        if part := dict(enumerate(Part, FIRST_PART_ROW)).get(self.focus):
            heading = f"With the next level of {part}" if garage.upgrade_price(car, part) else words.car_name(car)
            before, after = car, garage.upgraded(car, part)
        else:
            against = f", against your {built_in(profile.driving).title}"
            heading = words.car_name(car) + against * (car.model != profile.driving)
            before, after = profile.car, car
        draw_car_tags(canvas, car, room)
        draw_figures(canvas, heading, before, after, self._mode, self.shell.settings.units, room)
