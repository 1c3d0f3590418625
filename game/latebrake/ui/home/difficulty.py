"""The slider that sets the rivals' level."""

from collections.abc import Callable

from latebrake.race.options import TOP_LEVEL, Difficulty, Level, level_of
from latebrake.ui.kit import wording
from latebrake.ui.kit.rows import Slider

STEPS_A_LEVEL = len(wording.QUARTERS)
STEPS = round(TOP_LEVEL) * STEPS_A_LEVEL
ABOUT = {
    Difficulty.ROOKIE: "Rivals brake early and leave the door open.",
    Difficulty.STANDARD: "Rivals keep a good pace, and fight for their places.",
    Difficulty.EXPERT: "Rivals use all of the road, and seldom slip.",
    Difficulty.LEGEND: "Rivals leave no margin and waste no nitro. Their cars are no better.",
}


def difficulty_row(level: Level, on_change: Callable[[Level], object], enabled: bool = True) -> Slider:
    def slide(share: float) -> None:
        step = round(share * STEPS)
        whole, part = divmod(step, STEPS_A_LEVEL)
        on_change(step / STEPS_A_LEVEL if part else list(Difficulty)[whole])

    step = round(level_of(level) * STEPS_A_LEVEL)
    about = ABOUT[list(Difficulty)[step // STEPS_A_LEVEL]]
    return Slider("Difficulty", step / STEPS, slide, STEPS, wording.level(level), about=about, enabled=enabled)
