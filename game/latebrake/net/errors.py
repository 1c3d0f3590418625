"""What goes wrong between two machines, in words for a player."""

from collections.abc import Iterator
from contextlib import contextmanager

from latebrake.errors import BadInput
from latebrake.storage.names import one_line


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
    """A stranger's words as one short line."""
    return one_line(text[: 4 * most])[:most]
