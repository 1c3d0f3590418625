"""Names and titles that people chose."""

import unicodedata
from collections.abc import Iterator
from itertools import count


def one_line(text: str) -> str:
    """With nothing in it that a terminal would obey, and its accents joined to their letters, as a font has them."""
    letters = unicodedata.normalize("NFC", text)
    return " ".join("".join(letter if letter.isprintable() else " " for letter in letters).split())


def numbered(name: str, before_number: str | None = None) -> Iterator[str]:
    """What to try until one is free: `lap`, `lap-2`, `lap-3` and so on."""
    yield name
    for number in count(2):
        yield f"{before_number or name + '-'}{number}"
