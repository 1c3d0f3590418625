"""The row that chooses a mode."""

from collections.abc import Callable, Iterable

from latebrake.driving.specs import Mode
from latebrake.ui.kit.rows import Choice

ABOUT = {
    Mode.ARCADE: "The most grip and power. Flick the handbrake to drift, and earn nitro.",
    Mode.SIMULATION: "Less grip and longer stops. Brake before you turn.",
    Mode.PRO: "Four real tyres that lock, spin and slide. Assists and gearbox are in the settings.",
}


def mode_row(
    chosen: Mode, on_change: Callable[[Mode], object], enabled: bool = True, modes: Iterable[Mode] = Mode
) -> Choice[Mode]:
    names = {mode: mode.title() for mode in modes}
    return Choice("Mode", names, chosen, on_change, about=ABOUT[chosen], enabled=enabled)
