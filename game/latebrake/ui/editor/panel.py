"""The panel beside the plan: the selected point's settings, or the whole circuit's."""

from functools import partial
from itertools import pairwise

import numpy as np

from latebrake.input.bindings import Nav
from latebrake.ui.editor.board import Board
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.plan import draw_plus
from latebrake.ui.editor.settings import Setting, circuit_settings, point_settings
from latebrake.ui.kit import theme, widgets
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.buttons import BUTTON_HEIGHT, Action, Controls
from latebrake.ui.kit.canvas import Align, Canvas

PANEL_WIDTH = 272
PITCH = BUTTON_HEIGHT + theme.XS
STEP_WIDTH, VALUE_WIDTH = 40, 78
PROFILE_HEIGHT, PROFILE_STROKES, LEAST_RELIEF = 64, 60, 12.0


class Panel:
    """`focus` is the row that keys or a pad are on, and None while they move things on the plan."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.focus: int | None = None
        self.run = object()  # renew it at each press, so that one undo takes back a held button
        self._last_used = ""

    def _settings(self, layout: Layout) -> list[Setting]:
        work = self._board.work
        return circuit_settings(layout) if work.selected is None else point_settings(work.sketch, work.selected)

    def _buttons(self) -> dict[str, Action | None]:
        board, selected = self._board, self._board.work.selected
        if selected is None:
            return {}
        return {"Start here": board.start_here if selected else None, "Delete": board.delete_point}

    def _step(self, row: int, step: int) -> None:
        work, setting = self._board.work, self._settings(self._board.layout)[row]
        self._last_used = setting.label
        work.change(setting.stepped(step), work.selected, self.run)

    def navigate(self, step: Nav) -> None:
        settings, buttons = len(self._settings(self._board.layout)), list(self._buttons().values())
        row = min(self.focus or 0, settings + len(buttons) - 1)
        if step in (Nav.UP, Nav.DOWN):
            self.focus = (row + (1 if step is Nav.DOWN else -1)) % (settings + len(buttons))
        elif step in (Nav.LEFT, Nav.RIGHT) and row < settings:
            self._step(row, 1 if step is Nav.RIGHT else -1)
        elif step in (Nav.SELECT, Nav.BACK):
            self.focus = None
            if step is Nav.SELECT and row >= settings and (action := buttons[row - settings]):
                action()

    def draw(self, controls: Controls, layout: Layout, box: Box) -> None:
        canvas, inside = controls.canvas, box.inset(theme.M - theme.XS, theme.S)
        canvas.box(box._replace(width=box.width + 2, height=box.height + 2), theme.INK)
        controls.covered.append(box)
        row = inside._replace(height=BUTTON_HEIGHT)
        self._draw_heading(controls, row)
        settings, buttons = self._settings(layout), self._buttons()
        focus = None if self.focus is None else min(self.focus, len(settings) + len(buttons) - 1)
        about = next((each.about for each in settings if each.label == self._last_used), "")
        for number, setting in enumerate(settings):
            row = row._replace(top=row.top + PITCH + theme.XS * (number == 0))
            self._draw_setting(controls, number, setting, row, number == focus)
            if number == focus or (focus is None and controls.is_hovered(row)):
                about = setting.about
        row = row._replace(top=row.top + PITCH + theme.XS)
        left, widths = row.left, (0.58 * row.width, 0.42 * row.width - theme.XS)
        for number, (label, action) in enumerate(buttons.items()):
            place = row._replace(left=left, width=widths[number])
            left = controls.button(label, place, action, is_lit=len(settings) + number == focus).right + theme.XS
        y = row.top + PITCH * bool(buttons) + theme.S + theme.XS
        canvas.text(about, row.left, y, theme.BODY, theme.MUTED, fit=row.width + theme.S)
        height = min(inside.bottom - y - theme.L, PROFILE_HEIGHT + theme.L * (not buttons))
        self._draw_profile(canvas, layout, Box(row.left, inside.bottom - height - theme.XS, row.width, height))

    def _draw_heading(self, controls: Controls, row: Box) -> None:
        board, canvas = self._board, controls.canvas
        selected, count = board.work.selected, len(board.work.sketch.points)
        words = "Circuit" if selected is None else f"Point {selected + 1}/{count}"
        canvas.text(words, row.left, row.y, theme.HEADING, fit=row.width - 2 * STEP_WIDTH - theme.S)
        for step, angle, left in ((-1, widgets.LEFT, -2 * STEP_WIDTH - theme.XS), (1, widgets.RIGHT, -STEP_WIDTH)):
            if selected is not None:
                box = row._replace(left=row.right + left, width=STEP_WIDTH)
                colour = controls.plate(box, partial(board.select_next, step), repeats=True)
                widgets.chevron(canvas, box.x, box.y, angle, colour)

    def _draw_setting(self, controls: Controls, number: int, setting: Setting, row: Box, is_focused: bool) -> None:
        canvas, x = controls.canvas, row.right - STEP_WIDTH - VALUE_WIDTH / 2
        canvas.text(setting.label, row.left, row.y, theme.LABEL, theme.ACCENT if is_focused else theme.MUTED)
        canvas.text(setting.value, x, row.y, theme.VALUE, theme.WHITE, Align.CENTRE, VALUE_WIDTH - theme.XS)
        for step, angle in ((-1, widgets.LEFT), (1, widgets.RIGHT)):
            box = Box.around(x + step * (VALUE_WIDTH + STEP_WIDTH) / 2, row.y, STEP_WIDTH, row.height)
            colour = controls.plate(box, partial(self._step, number, step), is_focused, setting.is_number)
            if setting.is_number:
                draw_plus(canvas, box.x, box.y, colour, is_minus=step < 0)
            else:
                widgets.chevron(canvas, box.x, box.y, angle, colour)

    def _draw_profile(self, canvas: Canvas, layout: Layout, box: Box) -> None:
        """The lap from the side, where it is not flat."""
        road, selected = layout.road, self._board.work.selected
        if not road or (climb := float(np.ptp(road.points[:, 2]))) < 0.5:
            return
        if box.height > PROFILE_HEIGHT:
            canvas.text(f"{climb:.0f} m of climb", box.left, box.top + theme.S, theme.CAPTION, theme.MUTED)
            box = box._replace(top=box.top + theme.L, height=box.height - theme.L)
        heights = road.points[:, 2] - road.points[:, 2].min()

        def place(station: int) -> tuple[float, float]:
            rise = float(heights[station]) / max(climb, LEAST_RELIEF)
            return box.left + box.width * station / road.count, box.bottom - box.height * rise

        stations = np.linspace(0, road.count - 1, PROFILE_STROKES).astype(int).tolist()
        canvas.box(box._replace(top=box.bottom, height=1), theme.FAINT)
        for start, end in pairwise(map(place, stations)):
            canvas.line(start, end, 2, theme.MUTED)
        if selected is not None and selected < len(layout.sketch.points):
            canvas.disc(*place(int(layout.stations[selected])), 4.5, theme.ACCENT)
