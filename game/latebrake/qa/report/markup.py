"""Builds HTML and SVG in which text stays text."""

from collections.abc import Iterable
from html import escape

import numpy as np

from latebrake.track.geometry import Floats


class Markup(str):
    """Text that is already HTML."""


Content = str | Iterable["Content"]


def tag(name: str, *content: Content, **attributes: str | float | None) -> Markup:
    """`name` may end in classes, as in CSS: "div.card.failed". Underscores in attributes become hyphens."""
    name, *classes = name.split(".")
    attributes["class"] = " ".join(classes) or None
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else f"{round(value, 1):g}"}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{pairs}>" + ("" if name in ("img", "meta") else f"{_join(content)}</{name}>"))


def _join(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(content)
    return "".join(map(_join, content))


def svg(name: str, width: int, height: int, label: str, *content: Content) -> Markup:
    return tag(f"svg.{name}", content, viewBox=f"0 0 {width} {height}", role="img", aria_label=label)


def line(classes: str, *strokes: Floats, closed: bool = False) -> Markup:
    """A path through each array of pixel positions, without the points that add nothing."""
    parts = []
    for stroke in strokes:
        points = np.round(stroke[np.isfinite(stroke).all(axis=1)].clip(-9999, 9999), 1)
        level = np.diff(points[:, 1]) == 0
        if len(points) > 2:
            onwards = np.diff(points[:, 0]) >= 0
            points = points[np.r_[True, ~(level[:-1] & level[1:] & onwards[:-1] & onwards[1:]), True]]
        if len(points):
            parts.append("M" + " ".join(f"{x:g},{y:g}" for x, y in points.tolist()) + "z" * closed)
    return tag(f"path.{classes}", d="".join(parts))


def round_step(span: float, count: int) -> float:
    """1, 2 or 5 times a power of ten, that cuts `span` into at most `count` parts."""
    power = 10.0 ** np.floor(np.log10(span / count))
    return float(next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= count * 1.000001))
