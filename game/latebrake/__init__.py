"""LateBrake, a 3D circuit racing game. docs/making/python.md describes these names, which are all of its public API."""

from typing import TYPE_CHECKING, Any

VERSION = "0.3.0"

__all__ = ["BadInput", "Controls", "Event", "Keys", "Race", "RaceResult", "SavedRace", "Telemetry"]

if TYPE_CHECKING:
    from latebrake.api import BadInput, Controls, Event, Keys, Race, RaceResult, SavedRace, Telemetry
else:

    def __getattr__(name: str) -> Any:
        """The engine is imported only when it is wanted, so that `latebrake --help` stays instant."""
        if name not in __all__:
            raise AttributeError(f"module 'latebrake' has no attribute {name!r}")
        from latebrake import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
