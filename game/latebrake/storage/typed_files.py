"""Reads files that people write into dataclasses, or says exactly what is wrong with them."""

import enum
import math
import re
import tomllib
import unicodedata
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args

import cattrs
from cattrs.v import format_exception

from latebrake.errors import NO_SUCH_NAME, BadInput
from latebrake.storage.files import read_text
from latebrake.storage.paths import shipped

T = TypeVar("T")


class UnknownName(BadInput):
    """The data has its right shape, but names a choice that there is not."""


def read_toml(path: Path, kind: type[T], max_bytes: int = 1_000_000) -> T:
    """Load a TOML file that a user wrote."""
    return parse_toml(read_text(path, max_bytes), kind, str(path))


def shipped_toml(name: str, kind: type[T]) -> T:
    """Load one of the game's own TOML files."""
    return parse_toml(shipped(name).read_text(encoding="utf-8"), kind, name)


def parse_toml(text: str, kind: type[T], source: str) -> T:
    return structure(toml_table(text, source), kind, source)


def toml_table(text: str, source: str) -> dict[str, Any]:
    """Keys may be in any letter case, and lines may end in any way."""
    text = re.sub(r"\r\n?", "\n", text)
    try:
        table: dict[str, Any] = _lower_keys(tomllib.loads(text))
    except ValueError as error:
        raise BadInput(f"{source}: {error}{_place_of(error, text)}") from error
    except RecursionError as error:
        raise BadInput(f"{source}: the values are nested too deeply") from error
    return table


def structure(data: object, kind: type[T], source: str) -> T:
    """Check plain data against `kind`. A ValueError from a `__post_init__` becomes the message."""
    try:
        return converter.structure(data, kind)
    except Exception as error:
        cause, _, place = cattrs.transform_error(error, format_exception=_explain)[0].rpartition(" @ $")
        kind_of_error = UnknownName if cause.startswith(NO_SUCH_NAME) else BadInput
        raise kind_of_error(": ".join(filter(None, (source, place.lstrip("."), cause)))) from error


def _place_of(error: ValueError, text: str) -> str:
    """The text there, and the name of a letter that only looks right, as one pasted from a web page may."""
    if not (found := re.search(r"\(at line (\d+), column (\d+)\)$", str(error))):
        return ""
    line, at = text.split("\n")[int(found[1]) - 1], int(found[2]) - 1
    shown, letter = line[max(at - 30, 0) : at + 20].strip(), line[at : at + 1]
    is_odd = letter and not letter.isascii()
    return f": {shown!r}" + (f" has a {unicodedata.name(letter, 'strange letter').lower()}" if is_odd else "")


def _lower_keys(value: object) -> Any:
    if isinstance(value, list):
        return [_lower_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    table = {key.lower(): _lower_keys(item) for key, item in value.items()}
    if len(table) < len(value):
        raise ValueError(f"two of the keys {', '.join(value)} differ only in letter case")
    return table


def _explain(error: BaseException, kind: type | None) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return f"unknown key {', '.join(sorted(error.extra_fields))}"
    if isinstance(error, AttributeError) or (isinstance(error, TypeError) and is_dataclass(kind)):
        return "expected named values, as in { x = 1, y = 2 }; a repeated section is headed [[like.this]]"
    return str(error) if isinstance(error, ValueError) else format_exception(error, kind)


def _number(value: Any, _: type) -> float:
    if type(value) not in (int, float) or not math.isfinite(value):
        raise ValueError(f"expected a number, found {value!r:.40}")
    return float(value)


def _exact(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        wanted = {int: "a whole number", bool: "true or false", str: "text in quotes"}[kind]
        raise ValueError(f"expected {wanted}, found {value!r:.40}")
    return value


def _choice(value: Any, kind: type[enum.StrEnum]) -> enum.StrEnum:
    try:
        return kind(str(value).strip().lower())
    except ValueError:
        raise ValueError(f"{NO_SUCH_NAME} {', '.join(kind)}, found {value!r:.40}") from None


def _is_name_or_number(kind: Any) -> bool:
    parts = get_args(kind) if isinstance(kind, UnionType) else ()
    return float in parts and isinstance(parts[0], enum.EnumType)


def _name_or_number(value: Any, kind: Any) -> Any:
    """For `Names | float`, which may be optional too."""
    names, *others = get_args(kind)
    if value is None and NoneType in others:
        return None
    if type(value) in (int, float):
        return _number(value, float)
    try:
        return _choice(value, names)
    except ValueError:
        raise ValueError(f"{NO_SUCH_NAME} {', '.join(names)}, or a number, found {value!r:.40}") from None


converter = cattrs.Converter(forbid_extra_keys=True)
converter.register_structure_hook(float, _number)
for plain in (int, bool, str):
    converter.register_structure_hook(plain, _exact)
converter.register_structure_hook(enum.StrEnum, _choice)
converter.register_structure_hook_func(_is_name_or_number, _name_or_number)
