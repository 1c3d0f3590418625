from pathlib import Path

import pytest


@pytest.fixture
def samples():
    """Files that earlier versions wrote. They are never rewritten: a new version of a format adds one."""
    return Path(__file__).parent / "samples"
