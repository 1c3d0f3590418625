"""The slider that sets the rivals' level."""

from collections.abc import Callable

from latebrake.race.options import TOP_LEVEL, Difficulty, Level, level_of
from latebrake.ui.kit.rows import Slider

FRACTIONS = ("", " +¼", " +½", " +¾")  # of the way to the next level
STEPS = round(TOP_LEVEL) * len(FRACTIONS)
ABOUT = {
    Difficulty.ROOKIE: "Rivals brake early and leave the door open.",
    Difficulty.STANDARD: "Rivals keep a good pace, and fight for their places.",
    Difficulty.EXPERT: "Rivals use all of the road, and seldom slip.",
    Difficulty.LEGEND: "Rivals leave no margin and waste no nitro. Their cars are no better.",
}


def difficulty_row(level: Level, on_change: Callable[[Level], object], enabled: bool = True) -> Slider:
    def slide(share: float) -> None:
        step = round(share * STEPS)
        name, fraction = _split(step)
        on_change(step / len(FRACTIONS) if fraction else name)

    step = round(level_of(level) * len(FRACTIONS))
    name, fraction = _split(step)
    return Slider("Difficulty", step / STEPS, slide, STEPS, name.title() + fraction, about=ABOUT[name], enabled=enabled)


def _split(step: int) -> tuple[Difficulty, str]:
    whole, part = divmod(step, len(FRACTIONS))
    return list(Difficulty)[whole], FRACTIONS[part]
