"""What running a scenario showed."""

from dataclasses import dataclass, field

from latebrake.qa.checks import Check


@dataclass(frozen=True, slots=True)
class Run:
    fps: float
    ticks: int  # since the last restart
    state_hash: str


@dataclass(slots=True)
class Outcome:
    """An entry of report.json, but for `figures`."""

    name: str
    file: str
    folder: str
    passed: bool = False
    failures: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    wall_s: float = 0.0
    screenshots: list[str] = field(default_factory=list)  # relative to the report
    renderer: str | None = None
    log: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)  # SVG: the map, then a plot for each column that is checked
