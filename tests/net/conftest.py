from contextlib import ExitStack, closing

import pytest

from tests.net.meeting import Meeting


@pytest.fixture
def meet():
    """Makes meetings, and closes their sockets afterwards."""
    with ExitStack() as stack:
        yield lambda *options, **rules: stack.enter_context(closing(Meeting(*options, **rules)))
