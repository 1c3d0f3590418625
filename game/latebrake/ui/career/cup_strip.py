"""The whole career at a glance: a tile for each cup, with its trophy and a pip for each event's medal."""

from latebrake.career.cups import Cup, cups
from latebrake.career.medals import medal_for
from latebrake.career.profile import Profile
from latebrake.career.progress import is_unlocked, medals_won
from latebrake.ui.career.emblems import MEDAL_COLOURS, draw_padlock, draw_trophy
from latebrake.ui.kit import theme
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas

HEIGHT = 46
NOT_WON = (0.3, 0.32, 0.39, 1.0)  # opaque, since a trophy's parts overlap


def draw_cup_strip(canvas: Canvas, profile: Profile, chosen: Cup, room: Box) -> list[tuple[Box, Cup]]:
    """Returns where each cup is."""
    width, medals = room.width / len(cups()), medals_won(profile)
    tiles = [(Box(room.left + number * width, room.top, width, HEIGHT), cup) for number, cup in enumerate(cups())]
    for tile, cup in tiles:
        canvas.box(tile.inset(1.5, 0), theme.faded(theme.WHITE, 0.06), radius=theme.XS)
        if cup is chosen:
            canvas.box(tile.inset(1.5, 0), theme.ACCENT, radius=theme.XS, outline=1.5)
        if not is_unlocked(profile, cup):
            draw_padlock(canvas, tile.x, tile.y, NOT_WON)
            continue
        trophy = medal_for(profile.trophies.get(cup.id, 0))
        draw_trophy(canvas, tile.x, tile.top + 19, MEDAL_COLOURS[trophy] if trophy else NOT_WON, height=21)
        pitch = min((width - 10) / len(cup.event), 7)
        for number, event in enumerate(cup.event):
            x = tile.x + (number - (len(cup.event) - 1) / 2) * pitch
            canvas.disc(x, tile.bottom - 9, 2.5, MEDAL_COLOURS[medals[event.id]] if event.id in medals else NOT_WON)
    return tiles
