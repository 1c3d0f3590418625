"""Carries a change over to a value that another game may have changed too."""

from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Any


def redone(before: Any, after: Any, other: Any) -> Any:
    """`other`, changed as `before` was changed into `after`, and in nothing else.

    Dictionaries and groups of settings change entry by entry, at any depth. A dictionary's changed entries come last.
    """
    if before == after:
        return other
    if not type(before) is type(after) is type(other):
        return after
    if isinstance(after, dict):
        changed = [key for key in after | before if before.get(key, MISSING) != after.get(key, MISSING)]
        kept = {key: value for key, value in other.items() if key not in changed}
        return kept | {key: redone(before.get(key), after[key], other.get(key)) for key in changed if key in after}
    if _is_group(after):
        names = [part.name for part in fields(after)]
        return replace(
            other, **{name: redone(*(getattr(one, name) for one in (before, after, other))) for name in names}
        )
    return after


def _is_group(value: Any) -> bool:
    """A record with a field that has no default is one value: half of a wheel's set-up means nothing."""
    return is_dataclass(value) and all(
        (part.default, part.default_factory) != (MISSING, MISSING) for part in fields(value)
    )
