"""What the operating system knows of this process."""

import ctypes
import os
import re
import struct
import sys
import time
from pathlib import Path

if sys.platform == "win32":
    THIS_PROCESS = ctypes.c_void_p(-1)
    SECONDS_FROM_1601_TO_1970 = 11_644_473_600

    def age_s() -> float:
        times = [ctypes.c_uint64() for _ in range(4)]  # the first is its creation, in tenths of a microsecond
        ctypes.windll.kernel32.GetProcessTimes(THIS_PROCESS, *map(ctypes.byref, times))
        return time.time() + SECONDS_FROM_1601_TO_1970 - times[0].value / 1e7

    def peak_bytes() -> int:
        layout = struct.Struct("2I8N")  # PROCESS_MEMORY_COUNTERS
        counters = ctypes.create_string_buffer(layout.size)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(THIS_PROCESS, counters, layout.size)
        return int(layout.unpack(counters.raw)[2])

elif sys.platform == "darwin":
    import resource

    PROC_PIDTBSDINFO = 3

    def age_s() -> float:
        layout = struct.Struct("120x2Q")  # proc_bsdinfo ends with the time of the start
        info = ctypes.create_string_buffer(layout.size)
        ctypes.CDLL(None).proc_pidinfo(os.getpid(), PROC_PIDTBSDINFO, ctypes.c_uint64(0), info, layout.size)
        seconds, microseconds = layout.unpack(info.raw)
        return float(time.time() - seconds - microseconds / 1e6)

    def peak_bytes() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

else:

    def age_s() -> float:
        start_time = int(Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[19])
        return time.clock_gettime(time.CLOCK_BOOTTIME) - start_time / os.sysconf("SC_CLK_TCK")

    def peak_bytes() -> int:
        # Not getrusage: on Linux that also counts the program which started this one.
        return 1024 * int(re.findall(rb"VmHWM:\s*(\d+)", Path("/proc/self/status").read_bytes())[0])
