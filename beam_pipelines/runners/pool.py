"""The worker processes of a local run.

Beam's own multi-process mode opens unauthenticated ports on every interface and hangs when a worker
dies. So the local runner keeps Beam in one process, and its steps hand their tasks to this pool.
"""

import gc
import logging
import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from importlib import import_module
from typing import TypeVar

from discosplit import lazy
from discosplit.commands.console import show_messages
from discosplit.errors import DiscosplitError

logger = logging.getLogger(__name__)

T = TypeVar("T")
_ENVIRONMENT = {
    # The workers already fill the cores.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # The allocators would return memory after each batch, only to fault it in again for the next.
    "MIMALLOC_PURGE_DELAY": "2000",
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
}


class Pool:
    active: "Pool | None" = None

    def __init__(self, workers: int, warm_up: Callable[[], object]) -> None:
        self.failure: BaseException | None = None
        self._others = set(multiprocessing.active_children())
        quiet = not logger.isEnabledFor(logging.INFO)
        self._executor = ProcessPoolExecutor(
            workers, multiprocessing.get_context("spawn"), _start_worker, (quiet,)
        )
        # Start them all now, so that they get ready while this process imports Beam.
        with _deaf_to_ctrl_c(), _worker_environment():
            for _ in range(workers):
                self._executor.submit(warm_up)

    def call_for_each(self, function: Callable[[T], object], items: Iterable[T]) -> None:
        """The first failure ends all the workers."""
        try:
            for call in as_completed([self._executor.submit(function, item) for item in items]):
                call.result()
            return
        except BrokenProcessPool:
            self.failure = self.failure or DiscosplitError(
                "A worker process was killed, perhaps for lack of memory.\n"
                "Run the same command to resume, with fewer --workers if memory is short."
            )
        except Exception as error:
            self.failure = self.failure or error
        self.kill()
        raise self.failure

    def kill(self) -> None:
        for process in set(multiprocessing.active_children()) - self._others:
            process.kill()

    def __enter__(self) -> "Pool":
        Pool.active = self
        return self

    def __exit__(self, *error: object) -> None:
        Pool.active = None
        self.kill()
        self._executor.shutdown(cancel_futures=True)


@contextmanager
def _worker_environment() -> Iterator[None]:
    """A process reads these as it starts, so it has to inherit them."""
    added = {name: value for name, value in _ENVIRONMENT.items() if name not in os.environ}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            del os.environ[name]


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Children inherit this, so that only the parent reports a Ctrl-C, even during start-up."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _start_worker(quiet: bool) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    lazy.own_process = True
    show_messages(quiet)
    import_module("discosplit.beam_pipelines.engine.tasks")
    gc.freeze()
    gc.set_threshold(100_000)  # batches make many short-lived objects, and hardly a cycle


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(1)
