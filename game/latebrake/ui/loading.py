"""Getting a race ready, with a progress bar where that takes long enough to notice."""

from enum import Enum

from latebrake.loop import RaceLoop
from latebrake.race.options import RaceOptions
from latebrake.track.circuit import Circuit
from latebrake.ui.shell import Shell

LONG_CIRCUIT = 1000.0  # m; a shorter one is ready before a bar could be read


class Step(Enum):
    """What is being done, and how much of the whole load is over when it begins."""

    LINE = "Finding the racing line", 0.15
    SCENERY = "Building the scenery", 0.55


def show_loading(shell: Shell, circuit: Circuit, step: Step) -> None:
    if circuit.road.length > LONG_CIRCUIT and not shell.launch.offscreen:
        shell.show_progress(circuit.title, *step.value)


def line_up(shell: Shell, circuit: Circuit, options: RaceOptions) -> RaceLoop:
    show_loading(shell, circuit, Step.LINE)
    return RaceLoop.of(circuit, options)
