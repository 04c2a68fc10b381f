"""How far a run has come, by its records: Beam's counters arrive only at the end."""

import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from discosplit.beam_pipelines.engine.reading import PROCESS
from discosplit.beam_pipelines.engine.run import Run
from discosplit.beam_pipelines.engine.tasks import STATUS
from discosplit.dataset.tally import INPUT
from discosplit.errors import DiscosplitError
from discosplit.io.ahead import in_threads

logger = logging.getLogger(__name__)

LOG_SECONDS = 30.0
_TERMINAL_SECONDS, _BUCKET_SECONDS = 0.5, 10.0
_CLEAR_LINE = "\r\x1b[K"


class _Watch:
    def __init__(self, run: Run) -> None:
        self._run, self._began = run, time.monotonic()
        self._read: dict[str, int] = {}  # by unit

    def line(self) -> str:
        work = self._run.work
        status = (work / STATUS).read_json()
        done = work.finished(status["stage"]) & set(status["left"])
        line = f"{status['step']}: {len(done):,} of {len(status['left']):,} tasks"
        if status["step"] != PROCESS:
            return line
        new = sorted(done - self._read.keys())
        records = in_threads(lambda key: work.read_record(status["stage"], key), new)
        for key, record in zip(new, records, strict=True):
            self._read[key] = record.ledgers.get(INPUT, {}).get("read", 0)
        read, counted = sum(self._read.values()), self._run.pipeline.counted
        rate = read / (time.monotonic() - self._began)
        return f"{line}, {read:,} {counted}, {rate:,.0f} {counted} a second"


@contextmanager
def shown(run: Run) -> Iterator[None]:
    if not logger.isEnabledFor(logging.INFO):
        yield
        return
    on_terminal, watch, stop = sys.stderr.isatty(), _Watch(run), threading.Event()
    seconds = _BUCKET_SECONDS if run.output.is_remote else _TERMINAL_SECONDS

    def show() -> None:
        while not stop.wait(seconds if on_terminal else LOG_SECONDS):
            with suppress(OSError, DiscosplitError):  # the files come and go
                line = watch.line()
                if stop.is_set():
                    return
                if on_terminal:
                    click.echo(f"{_CLEAR_LINE}{line}\r", nl=False, err=True)
                else:
                    logger.info(line)

    threading.Thread(target=show, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        if on_terminal:
            click.echo(_CLEAR_LINE, nl=False, err=True)
