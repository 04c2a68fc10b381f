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
    largest_process_mb: float
    worker_cpu_seconds: float  # of all but the first process


def measure(command: Sequence[object]) -> Measurement:
    start = time.perf_counter()
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    peak = largest = 0
    cpu_seconds = {}
    while True:
        with suppress(psutil.NoSuchProcess):
            workers = process.children(recursive=True)
            sizes = [member.memory_info().rss for member in (process, *workers)]
            peak, largest = max(peak, sum(sizes)), max(largest, *sizes)
            cpu_seconds |= {worker.pid: sum(worker.cpu_times()[:2]) for worker in workers}
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.2):
                raise SystemExit(f"Failed: {command}")
            seconds = time.perf_counter() - start
            return Measurement(seconds, peak / 1e6, largest / 1e6, sum(cpu_seconds.values()))


def median(results: Sequence[Measurement]) -> Measurement:
    return sorted(results)[len(results) // 2]
