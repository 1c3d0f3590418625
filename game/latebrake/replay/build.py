"""What must be the same for two programs to run a race bit for bit."""

import dis
import hashlib
import importlib.util
import math
import platform
import sys
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib.abc import InspectLoader
from types import CodeType
from typing import cast

import numpy as np
from panda3d.core import PandaSystem

from latebrake import VERSION
from latebrake.driving.catalogue import built_in, car_names

SIMULATION = "latebrake.replay.recorder"  # it imports all that decides a race and its recording
NOTES = ("__doc__", "__firstlineno__")


@cache
def this_build() -> dict[str, str]:
    return {
        "game": VERSION,
        "simulation": _digest([code_digest(SIMULATION), *map(built_in, car_names())]),
        "python": platform.python_version(),
        "panda3d": PandaSystem.get_version_string(),
        "numpy": np.__version__,
        "platform": PandaSystem.get_platform(),
        "arithmetic": _arithmetic_digest(),
    }


def code_digest(root: str) -> str:
    """A digest of a module's compiled code and of all of ours that it imports.

    A frozen program has no source but does have this. Comments, docstrings, layout and the install folder play no part.
    """
    codes: dict[str, CodeType] = {}
    waiting = [root]
    while waiting:
        name = waiting.pop()
        if name not in codes and (spec := importlib.util.find_spec(name)):
            codes[name] = code = cast(CodeType, cast(InspectLoader, spec.loader).get_code(name))
            waiting += _our_imports(code)
    return _digest([(name, _essence(codes[name])) for name in sorted(codes)])


def _our_imports(code: CodeType) -> Iterator[str]:
    for name in code.co_names:
        if name.startswith("latebrake."):
            yield name
            yield from (module for part in code.co_names if (module := f"{name}.{part}") in sys.modules)


def _essence(value: object) -> object:
    """What the code does: each instruction with its argument, but for those that only keep a docstring."""
    if isinstance(value, CodeType):
        steps = [step for step in dis.get_instructions(value) if step.opname not in ("EXTENDED_ARG", "NOP")]
        notes = {at + back for at, step in enumerate(steps) if step.argval in NOTES for back in (-1, 0)}
        steps = [step for at, step in enumerate(steps) if at not in notes]
        places = [step.offset for step in steps]
        return [
            (step.opname, bisect_left(places, step.argval) if step.opcode in dis.hasjrel else _argument(value, step))
            for step in steps
        ]
    return sorted(map(repr, value)) if isinstance(value, frozenset) else value


def _argument(code: CodeType, step: dis.Instruction) -> object:
    return _essence(code.co_consts[step.arg or 0] if step.opcode in dis.hasconst else step.argval)


def _arithmetic_digest() -> str:
    """Maths libraries pick their routines by processor, and the last bit of a result can differ."""
    x = np.linspace(0.01, 7.0, 400)
    arrays = [f(x) for f in (np.sin, np.cos, np.tan, np.exp, np.arctan)]
    arrays += [np.arctan2(x, 3 - x), np.hypot(x, 3 - x), x**0.3, np.convolve(x, x)]
    scalars = [f(value) for f in (math.sin, math.cos, math.tan, math.exp, math.atan) for value in x.tolist()]
    return _digest([np.concatenate(arrays).tolist(), scalars])


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
