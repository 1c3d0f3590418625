"""A plan of a circuit: road, barriers, gates, pit and the racing line coloured by speed."""

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import PNMImage, StringStream, Texture

from latebrake.track.circuit import Circuit
from latebrake.track.geometry import Floats
from latebrake.ui.kit.glyphs import text_maker

WIDTH, HEIGHT, FOOTER, BORDER = 1400, 1000, 110, 30  # pixels
OVERSAMPLE = 2
PAPER, RUN_OFF, ASPHALT, DIRT = (0.07, 0.09, 0.12), (0.13, 0.22, 0.17), (0.27, 0.29, 0.33), (0.45, 0.35, 0.24)
GATE, SECTOR, PIT, INK = (0.5, 0.55, 0.6), (1.0, 1.0, 1.0), (0.25, 0.6, 1.0), (0.93, 0.94, 0.96, 1.0)
SLOW_TO_FAST = ((0.45, 0.25, 0.95), (0.95, 0.25, 0.55), (1.0, 0.6, 0.15), (1.0, 1.0, 0.55))  # dark to light


class Sheet:
    """Pixels with the world fitted north-up above the footer."""

    def __init__(self, outline: Floats) -> None:
        self.pixels = np.full((HEIGHT * OVERSAMPLE, WIDTH * OVERSAMPLE, 3), PAPER, dtype=np.float32)
        low, high = outline[:, :2].min(axis=0), outline[:, :2].max(axis=0)
        room = np.array([WIDTH, HEIGHT - FOOTER]) - 2 * BORDER
        self.scale = float((room / (high - low)).min())  # pixels to a metre
        self._origin = np.array([WIDTH, HEIGHT + FOOTER]) / 2 - (low + high) / 2 * self.scale

    def band(self, right: Floats, left: Floats, colours: ArrayLike) -> None:
        """Fill between two lines of points, with one colour or one for each point."""
        sides = (np.hstack([right[:, :2], left[:, :2]]) * self.scale + np.tile(self._origin, 2)) * OVERSAMPLE
        dabs = np.r_[0, (2 * np.abs(np.diff(sides, axis=0)).max(axis=1)).cumsum()]
        along = np.arange(0, dabs[-1] + 1)
        start, end = np.split(np.column_stack([np.interp(along, dabs, column) for column in sides.T]), 2, axis=1)
        paint = np.broadcast_to(colours, (len(sides), 3))[np.minimum(np.searchsorted(dabs, along), len(sides) - 1)]
        for share in np.linspace(0, 1, 2 + int(2 * np.abs(end - start).max())):
            columns, rows = (start + (end - start) * share).astype(int).T
            self.pixels[rows, columns] = paint

    def line(self, points: Floats, width_px: float, colours: ArrayLike) -> None:
        tangents = np.gradient(points[:, :2], axis=0)
        half = tangents[:, ::-1] * (-1, 1) / np.hypot(*tangents.T)[:, None] * width_px / 2 / self.scale
        self.band(points[:, :2] - half, points[:, :2] + half, colours)


def draw_circuit(circuit: Circuit, line: Floats, speeds: Floats, caption: str) -> bytes:
    """The picture as a PNG file's bytes."""
    road = circuit.road
    loop = np.arange(road.count + 1) % road.count
    right, left = road.beside(road.right_barrier)[loop], road.beside(road.left_barrier)[loop]
    sheet = Sheet(np.vstack([right, left]))
    sheet.band(right, left, RUN_OFF)
    surfaces = np.where(road.dirt[loop, None], DIRT, ASPHALT)
    sheet.band(road.beside(road.right_edge)[loop], road.beside(road.left_edge)[loop], surfaces)
    if lane := circuit.pit_lane:
        sheet.band(lane.points(lane.inner), lane.points(lane.outer), ASPHALT)
    for pit in circuit.pit_boxes:
        ends = np.array([pit.centre.shifted(end * pit.length / 2)[:2] for end in (-1, 1)])
        sheet.line(ends, max(pit.width * sheet.scale, 4), PIT)
    for number, gate in enumerate(circuit.gates):
        width, colour = (3, SECTOR) if number in circuit.course.sector_ends else (1, GATE)
        sheet.line(np.array(gate.posts()), 7 if gate is circuit.gates[-1] else width, colour)
    sheet.line(line[loop], 3.5, _ramp((speeds[loop] - speeds.min()) / max(float(np.ptp(speeds)), 1e-6)))
    bar = sheet.pixels[48 * OVERSAMPLE : 62 * OVERSAMPLE, (WIDTH - 330) * OVERSAMPLE : (WIDTH - 130) * OVERSAMPLE]
    bar[:] = _ramp(np.linspace(0, 1, bar.shape[1]))

    image = _to_image(sheet)
    _write(image, circuit.title[:60], BORDER, HEIGHT - 62, 36)
    _write(image, caption, BORDER, HEIGHT - 28, 22)
    _write(image, f"{speeds.min() * 3.6:3.0f}", WIDTH - 368, HEIGHT - 48, 22)
    _write(image, f"{speeds.max() * 3.6:.0f} km/h", WIDTH - 120, HEIGHT - 48, 22)
    stream = StringStream()
    image.write(stream, "circuit.png")
    return stream.data


def _ramp(shares: Floats) -> Floats:
    stops = np.linspace(0, 1, len(SLOW_TO_FAST))
    return np.column_stack([np.interp(shares, stops, channel) for channel in zip(*SLOW_TO_FAST, strict=True)])


def _to_image(sheet: Sheet) -> PNMImage:
    texture = Texture()
    texture.setup_2d_texture(WIDTH * OVERSAMPLE, HEIGHT * OVERSAMPLE, Texture.T_unsigned_byte, Texture.F_rgb)
    texture.set_ram_image_as((sheet.pixels * 255).astype(np.uint8).tobytes(), "RGB")
    large, image = PNMImage(), PNMImage(WIDTH, HEIGHT)
    texture.store(large)
    image.quick_filter_from(large)
    return image


def _write(image: PNMImage, text: str, x: int, y: int, size: int) -> None:
    maker = text_maker("SemiBold", size)
    maker.set_fg(INK)
    maker.generate_into(text, image, x, y)
