"""A race that nobody drives, with a view for each of its players."""

from typing import TYPE_CHECKING

from latebrake.loop import RaceLoop
from latebrake.replay import Recorder
from latebrake.ui.screens.race import RaceScreen
from latebrake.ui.shell import Shell

if TYPE_CHECKING:
    from latebrake.ui.split.race import SplitRace


def watch(
    shell: Shell, loop: RaceLoop, recorder: Recorder | None = None
) -> "tuple[RaceScreen | SplitRace, list[RaceScreen]]":
    """Show it, and return its screen and that screen's panes."""
    if len(loop.race.plan.people) > 1:
        from latebrake.ui.split.race import SplitRace

        shell.show(split := SplitRace(shell, loop, recorder))
        return split, list(split.panes)
    shell.show(screen := RaceScreen(shell, loop, recorder, hands_off=True))
    return screen, [screen]
