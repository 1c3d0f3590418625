"""What `sysconfig` knows of Android's Python. Importing this puts it in place of the real module.

`ctypes` cannot be imported on Android without it, and the freezer does not look for the real one.
"""

import os
import sys

build_time_vars = {"LDLIBRARY": "libpython{}.{}.so".format(*sys.version_info)}
os.environ["_PYTHON_SYSCONFIGDATA_NAME"] = __name__
