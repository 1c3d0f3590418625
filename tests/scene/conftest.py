"""A process holds only one Panda3D window, so the tests that use `renderer` all run in one worker."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest


@pytest.fixture(scope="package")
def renderer(opengl):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        yield worker


def pytest_pyfunc_call(pyfuncitem):
    if worker := pyfuncitem.funcargs.get("renderer"):
        parameters = pyfuncitem.callspec.params if hasattr(pyfuncitem, "callspec") else {}
        worker.submit(pyfuncitem.function, **parameters).result()
        return True
    return None
