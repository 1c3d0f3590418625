"""A process holds only one Panda3D window, so the tests that take `game` all run in one worker process."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.ui.player import run_test, start_as_the_game_does


@pytest.fixture(scope="package")
def window_process(xvfb, tmp_path_factory):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("DISPLAY", xvfb)  # Panda3D sees only the environment that its process began with
            worker.submit(start_as_the_game_does, tmp_path_factory.mktemp("cache")).result()
        yield worker


@pytest.fixture
def game(window_process, home):
    """The test itself receives a `Player`."""
    return lambda test, arguments: window_process.submit(run_test, test, arguments, home).result()


def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.function
    names = test.__code__.co_varnames[: test.__code__.co_argcount]
    if "game" not in names:
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in names}
    arguments.pop("game")(test, arguments)
    return True
