"""Changing state as plain values, so that a race can be saved, put back and hashed with nothing left out."""

from dataclasses import fields
from typing import Any, ClassVar

State = tuple[Any, ...]
FIXED = {
    "fixed": True
}  # a field's metadata, if it is no part of the state: it never changes, or another record owns it


class Stateful:
    """A slotted dataclass whose fields hold numbers, text, tuples of them, or more of its own kind."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def state(self) -> State:
        values = [getattr(self, name) for name in changing_fields(self)]
        return tuple([value.state() if isinstance(value, Stateful) else value for value in values])

    def load(self, state: State) -> None:
        """In place, so that whoever holds a part still holds it."""
        for name, value in zip(changing_fields(self), state, strict=True):
            if isinstance(part := getattr(self, name), Stateful):
                part.load(value)
            else:
                setattr(self, name, value)


_names: dict[type, list[str]] = {}


def changing_fields(record: Stateful) -> list[str]:
    if type(record) not in _names:
        _names[type(record)] = [each.name for each in fields(record) if not each.metadata.get("fixed")]
    return _names[type(record)]
