"""Packs a `Stateful` record into few bytes. All is derived from its fields' types, so new state travels unasked."""

import hashlib
import math
import struct
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from io import BytesIO
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from latebrake.state import Stateful, changing_fields

LARGEST = 1e9  # no quantity in a race comes near it
FLOAT, INT, COUNT = struct.Struct("<f"), struct.Struct("<i"), struct.Struct("<H")


class Codec(NamedTuple):
    pack: Callable[[Any], bytes]
    read: Callable[[BytesIO], Any]  # raises ValueError, LookupError or struct.error


def read_struct(form: struct.Struct, source: BytesIO) -> tuple[Any, ...]:
    return form.unpack(source.read(form.size))


def _pack_float(value: float) -> bytes:
    return FLOAT.pack(value if -LARGEST <= value <= LARGEST else math.copysign(LARGEST, value))


def _read_float(source: BytesIO) -> float:
    value: float = FLOAT.unpack(source.read(4))[0]
    if not -LARGEST <= value <= LARGEST:
        raise ValueError("a number is out of range")
    return value


def _read_text(source: BytesIO) -> str:
    if not (text := source.read(read_struct(COUNT, source)[0]).decode()).isprintable():
        raise ValueError("a name is not plain text")
    return text


ANY_FLOAT = Codec(FLOAT.pack, lambda source: read_struct(FLOAT, source)[0])
PLAIN: dict[Any, Codec] = {
    float: Codec(_pack_float, _read_float),
    int: Codec(INT.pack, lambda source: read_struct(INT, source)[0]),
    bool: Codec(lambda value: b"\1" if value else b"\0", lambda source: source.read(1)[0] > 0),
    str: Codec(lambda value: COUNT.pack(len(value.encode())) + value.encode(), _read_text),
}


@cache
def codec_for(kind: Any) -> Codec:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in PLAIN:
        return PLAIN[kind]
    if origin in (Union, UnionType) and len(parts) == 2 and parts[1] is NoneType:
        return _optional(codec_for(parts[0]))
    if origin is tuple:
        return _any_number_of(codec_for(parts[0])) if parts[-1] is ... else _row(parts, tuple, iter)
    if isinstance(kind, type) and issubclass(kind, Enum):
        members = list(kind)
        return Codec(lambda value: bytes([members.index(value)]), lambda source: members[source.read(1)[0]])
    if isinstance(kind, type) and (is_dataclass(kind) or hasattr(kind, "_fields")):
        return _named_row(kind)
    raise TypeError(f"a race's state cannot hold a {kind}")


def _optional(inner: Codec) -> Codec:
    return Codec(
        lambda value: b"\0" if value is None else b"\1" + inner.pack(value),
        lambda source: inner.read(source) if source.read(1)[0] else None,
    )


def _any_number_of(inner: Codec) -> Codec:
    return Codec(
        lambda values: COUNT.pack(len(values)) + b"".join(map(inner.pack, values)),
        lambda source: tuple([inner.read(source) for _ in range(read_struct(COUNT, source)[0])]),
    )


def _row(kinds: tuple[Any, ...], make: Callable[[list[Any]], Any], values_of: Callable[[Any], Any]) -> Codec:
    codecs = [codec_for(kind) for kind in kinds]
    return Codec(
        lambda row: b"".join([codec.pack(value) for codec, value in zip(codecs, values_of(row), strict=True)]),
        lambda source: make([codec.read(source) for codec in codecs]),
    )


def _named_row(kind: Any) -> Codec:
    names, hints = [each.name for each in fields(kind)] if is_dataclass(kind) else kind._fields, _hints(kind)
    kinds = tuple(hints[name] for name in names)
    return _row(kinds, lambda values: kind(*values), lambda row: [getattr(row, name) for name in names])


_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def _leaves(record: Stateful, leaving_out: Stateful, path: str = "") -> Iterator[tuple[str, Codec]]:
    defaults = {each.name: each.default for each in fields(record)}
    for name in changing_fields(record):
        if isinstance(part := getattr(record, name), Stateful):
            if part is not leaving_out:
                yield from _leaves(part, leaving_out, f"{path}{name}.")
        elif isinstance(default := defaults[name], float) and not math.isfinite(default):
            yield path + name, ANY_FLOAT  # it says "never" or "unknown" that way
        else:
            yield path + name, codec_for(_hints(type(record))[name])


class RecordCodec:
    """For one record, less one of its parts. A field that is still as it was when this was made costs one bit."""

    def __init__(self, record: Stateful, leaving_out: Stateful) -> None:
        paths, self._codecs = zip(*_leaves(record, leaving_out), strict=True)
        self.shape = hashlib.sha256(" ".join(paths).encode()).hexdigest()[:16]
        self._record, self._values = record, attrgetter(*paths)
        self._first, self._mask_bytes = self._values(record), math.ceil(len(paths) / 8)
        self._places = [
            (attrgetter(owner)(record) if owner else record, name)
            for owner, _, name in (path.rpartition(".") for path in paths)
        ]

    def pack(self) -> bytes:
        mask, packed = 0, []
        for bit, (codec, value, first) in enumerate(
            zip(self._codecs, self._values(self._record), self._first, strict=True)
        ):
            if value != first:
                mask |= 1 << bit
                packed.append(codec.pack(value))
        return mask.to_bytes(self._mask_bytes, "little") + b"".join(packed)

    def read(self, source: BytesIO) -> list[Any]:
        mask = int.from_bytes(source.read(self._mask_bytes), "little")
        pairs = enumerate(zip(self._codecs, self._first, strict=True))
        return [codec.read(source) if mask >> bit & 1 else first for bit, (codec, first) in pairs]

    def load(self, values: list[Any]) -> None:
        for (owner, name), value in zip(self._places, values, strict=True):
            setattr(owner, name, value)
        self._record.load(self._record.state())  # for the parts that derive something as they load
