"""Wall time and peak memory of a command, over all its processes."""

import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil


class Measurement(NamedTuple):
    seconds: float
    peak_mb: float  # resident memory, summed, so shared pages count once in each process


def measure(command: Sequence[object]) -> Measurement:
    start = time.perf_counter()
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    peak = 0
    while True:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.2):
                raise SystemExit(f"Failed: {command}")
            return Measurement(time.perf_counter() - start, peak / 1e6)
