"""What goes wrong between two machines, in words for a player."""

from collections.abc import Iterator
from contextlib import contextmanager

from latebrake.errors import BadInput


class NetError(BadInput):
    """The connection cannot go on."""


@contextmanager
def distrusting(what: str) -> Iterator[None]:
    """For work on a server's data. Values of the right types can still be impossible, like a tenth gear."""
    try:
        yield
    except NetError:
        raise
    except Exception as error:
        raise NetError(f"the server sent {what} that cannot be used: {plain(str(error), 200)}") from error


def plain(text: str, most: int) -> str:
    """A stranger's words as one short line, with nothing in it that a terminal would obey."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text[: 4 * most]).split())[:most]
