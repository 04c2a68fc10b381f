"""Calling a function in a child process that is stopped if it takes too much time or memory.

HTML parsers are C code: no exception interrupts them, and a crash would take the worker along.
"""

import os
import pickle
import resource
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from discosplit.errors import DiscosplitError

MEMORY_BYTES = 768 << 20  # over what the child holds before its first call
_local = threading.local()


class Failed(Exception):
    """`kind` is `timeout`, `out_of_memory`, `crashed` or `failed`."""

    def __init__(self, kind: str, detail: str = "") -> None:
        super().__init__(detail or kind)
        self.kind = kind


def call(function: Callable[..., Any], cpu_seconds: float, *arguments: Any) -> Any:
    """The child keeps `function` between calls. CPU time makes the limit independent of load."""
    child = getattr(_local, "child", None)
    if child is None or child.function != function:
        if child:
            child.stop()
        child = _local.child = _Child(function)
    try:
        fault, result = child.ask((cpu_seconds, arguments))
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        _local.child = None
        code = child.stop()
        if code == -signal.SIGKILL:  # from outside, so no fault of the input
            raise DiscosplitError(
                "A worker process was killed. Run the same command to resume."
            ) from None
        raise Failed("timeout" if code == -signal.SIGPROF else "crashed") from None
    if fault == "out_of_memory":  # what it freed may still count against the limit
        _local.child = None
        child.stop()
    if fault:
        raise Failed(fault, result)
    return result


class _Child:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # out of Ctrl-C's reach: it ends when its pipe closes
        )
        try:
            self.ask(function)
        except (EOFError, BrokenPipeError):
            raise DiscosplitError(
                f"A helper process failed to start (exit {self.stop()})."
            ) from None

    def ask(self, message: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        _send(message, self._process.stdin)
        return pickle.load(self._process.stdout)

    def stop(self) -> int:
        with suppress(OSError):
            self._process.communicate()
        return self._process.wait()


def _send(message: Any, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _limit_memory() -> None:
    """Libraries reserve room by the core, so the limit is set over what is already in use."""
    with suppress(OSError, ValueError), open("/proc/self/statm") as sizes:
        limit = int(sizes.read().split()[5]) * resource.getpagesize() + MEMORY_BYTES
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _serve() -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not mix with the replies
    function = pickle.load(requests)
    _limit_memory()
    _send(None, replies)
    while True:
        cpu_seconds, arguments = pickle.load(requests)
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        try:
            reply = ("", function(*arguments))
        except MemoryError:
            reply = ("out_of_memory", "")
        except Exception as error:
            reply = ("failed", f"{type(error).__name__}: {error}")
        signal.setitimer(signal.ITIMER_PROF, 0)
        _send(reply, replies)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve()
