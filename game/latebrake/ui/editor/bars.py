"""What lies round the plan: the tool bar, the line of advice, and the zoom buttons."""

from collections.abc import Callable, Mapping
from functools import partial

from latebrake.track.centre_line import MIN_POINTS
from latebrake.ui.editor.board import Board
from latebrake.ui.editor.layout import Layout
from latebrake.ui.editor.plan import draw_plus, draw_scale, draw_warning
from latebrake.ui.editor.shortcuts import Command
from latebrake.ui.kit import theme, widgets, wording
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.buttons import BUTTON_HEIGHT, Action, Controls
from latebrake.ui.kit.canvas import Align

TOOL_BAR_HEIGHT, ADVICE_HEIGHT = 54, 50
ZOOM_SIZE = 42

Actions = Mapping[Command, Action | None]
Labels = Callable[[Command], tuple[str, ...]]


def draw_tool_bar(
    controls: Controls, board: Board, layout: Layout, actions: Actions, keys: Labels, open_menu: Action
) -> None:
    canvas, work = controls.canvas, board.work
    bar = Box(-2, -2, canvas.area.width + 4, TOOL_BAR_HEIGHT + 2)
    canvas.box(bar, theme.INK)
    controls.covered.append(bar)
    y, can_shape = TOOL_BAR_HEIGHT / 2, len(work.sketch.points) >= MIN_POINTS
    draw, shape = partial(board.set_drawing, True), partial(board.set_drawing, False)
    left = controls.button_at("Menu", theme.M - theme.XS, y, open_menu).right + theme.M
    left = controls.button_at("Draw", left, y, draw, is_lit=board.is_drawing).right + theme.XS
    left = controls.button_at("Shape", left, y, shape if can_shape else None, is_lit=not board.is_drawing).right
    right = canvas.area.right - theme.M + theme.XS
    for command, gap in ((Command.DRIVE, theme.S), (Command.SAVE, theme.M), (Command.REDO, 4), (Command.UNDO, 0)):
        leads = command is Command.DRIVE
        right = controls.button_at(command, right, y, actions[command], keys(command) * leads, leads, Align.RIGHT).left
        right -= gap
    facts = [wording.distance(layout.road.length)] if layout.road else []
    facts += [
        "not saved" if work.is_unsaved else "saved" if work.saved_as else "a copy" if work.sketch.points else "new"
    ]
    fit = right - left - 2 * theme.M
    canvas.text(work.sketch.title, (left + right) / 2, y - 9, theme.LABEL, theme.WHITE, Align.CENTRE, fit)
    canvas.text("  ·  ".join(facts), (left + right) / 2, y + 11, theme.CAPTION, theme.MUTED, Align.CENTRE, fit)


def draw_zoom(controls: Controls, board: Board, actions: Actions) -> None:
    canvas, room = controls.canvas, board.view.room
    for row, command in enumerate((Command.FIT, Command.ZOOM_OUT, Command.ZOOM_IN), 1):
        box = Box(room.left + 12, room.bottom - row * (BUTTON_HEIGHT + theme.XS) - theme.XS, ZOOM_SIZE, BUTTON_HEIGHT)
        colour = controls.plate(box, actions[command], repeats=command is not Command.FIT)
        if command is Command.FIT:
            canvas.text("Fit", box.x, box.y, theme.CAPTION, colour, Align.CENTRE)
        else:
            draw_plus(canvas, box.x, box.y, colour, 6, command is Command.ZOOM_OUT)
    controls.covered.append(draw_scale(canvas, board.view, room.right - theme.M, room.bottom - theme.M))


def draw_advice(
    controls: Controls, board: Board, layout: Layout, actions: Actions, keys: Labels, advice: str, news: str
) -> None:
    """Any `news`, or else the first problem, or else the `advice`."""
    canvas, room = controls.canvas, board.view.room
    bar = Box(-2, room.bottom, room.width + 2, ADVICE_HEIGHT + 2)
    canvas.box(bar, theme.INK)
    controls.covered.append(bar)
    left, right, y = float(theme.M), bar.right - theme.S, room.bottom + ADVICE_HEIGHT / 2
    problems, colour = layout.problems * (len(layout.sketch.points) >= MIN_POINTS), theme.MUTED
    if problems:
        first, colour = problems[0], theme.WHITE
        advice = wording.sentence(first.words)
        advice += f" {len(problems)} problems in all." * (len(problems) > 1)
        left = draw_warning(canvas, left + theme.S, y).right + theme.S
        if first.is_crossing:
            bridge = Command.BRIDGE
            right = controls.button_at(bridge, right, y, actions[bridge], keys(bridge), True, Align.RIGHT).left
        if (at := first.at) and not room.contains(*board.view.to_screen(at).tolist()):
            show = partial(board.view.hold, at, room.x, room.y)
            right = controls.button_at("Show", right - theme.XS, y, show, align=Align.RIGHT).left
    if news:
        advice, colour = news, theme.ACCENT
    width = right - left - theme.S
    height = min(len(widgets.wrap(canvas, advice, width)), 2) * theme.BODY.size * widgets.LINE_SPACING
    widgets.paragraph(canvas, advice, Box(left, y - height / 2, width, height + 1), colour=colour)
