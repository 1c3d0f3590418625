"""Changing state as plain values, so that a race can be saved, put back and hashed with nothing left out."""

from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, TypeVar, dataclass_transform

T = TypeVar("T")
State = tuple[Any, ...]
# A field's metadata, if it is no part of the state: it never changes, follows from the rest, or is another record's.
FIXED = {"fixed": True}


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def record(kind: type[T]) -> type[T]:
    """For a `Stateful`. Making each one's `__eq__` and `__repr__` too would slow every start."""
    return dataclass(slots=True, eq=False, repr=False)(kind)


class Stateful:
    """A `record` whose fields hold numbers, text, tuples of them, or more of its own kind."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def state(self) -> State:
        values = [getattr(self, name) for name in changing_fields(self)]
        return tuple([value.state() if isinstance(value, Stateful) else value for value in values])

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.state()}"

    def load(self, state: State) -> None:
        """In place, so that whoever holds a part still holds it."""
        for name, value in zip(changing_fields(self), state, strict=True):
            if isinstance(part := getattr(self, name), Stateful):
                part.load(value)
            else:
                setattr(self, name, value)


_names: dict[type, list[str]] = {}


def changing_fields(part: Stateful) -> list[str]:
    if type(part) not in _names:
        _names[type(part)] = [each.name for each in fields(part) if not each.metadata.get("fixed")]
    return _names[type(part)]
