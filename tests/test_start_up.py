import os
import subprocess
import sys

THREADS_AS_NUMPY_LOADS = """
import os, sys
def note(event, given):
    if event == "import" and given[0] == "numpy":
        print(os.getenv("OPENBLAS_NUM_THREADS"))
sys.addaudithook(note)
sys.argv = ["latebrake", "circuit", "check", "starter"]
import latebrake.cli
latebrake.cli.main()
"""


def test_the_command_limits_the_maths_threads_before_numpy_starts_them():
    environment = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    run = subprocess.run(
        [sys.executable, "-c", THREADS_AS_NUMPY_LOADS], env=environment, capture_output=True, text=True
    )
    assert run.stdout.splitlines()[0] == "1"
