"""Wall time and peak memory of a command, over all its processes."""

import compileall
import io
import shutil
import subprocess
import sys
import tarfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parent.parent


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


def released(commit: str, scratch: Path) -> list[object]:
    """The start of a command that runs an earlier commit, with today's libraries."""
    site = scratch.absolute() / f"release-{commit}"
    shutil.rmtree(site, ignore_errors=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    tarfile.open(fileobj=io.BytesIO(archive)).extractall(site, filter="data")  # noqa: SIM115
    for folder in ("beam_pipelines", "training", "rules"):
        (site / folder).rename(site / "discosplit" / folder)
    for folder in (site, ROOT / "discosplit", ROOT / "beam_pipelines"):  # as an install would
        compileall.compile_dir(folder, quiet=1)
    return ["env", f"PYTHONPATH={site}", sys.executable, "-P", "-m", "discosplit"]
