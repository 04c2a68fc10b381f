"""Calling a function in a child process that is killed if it runs too long.

HTML parsers are C code: no exception interrupts them, and a crash would take the worker along.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from discosplit.errors import DiscosplitError

_PIPE_BYTES = 1 << 20  # a page crosses in one write
_local = threading.local()


class Failed(Exception):
    """Its text is `timeout`, `crashed` or `failed`."""


def call(function: Callable[..., Any], cpu_seconds: float, *arguments: Any) -> Any:
    """The child keeps `function` between calls. CPU time makes the limit independent of load."""
    child = getattr(_local, "child", None)
    if child is None or child.function != function:
        if child:
            child.stop()
        child = _local.child = _Child(function)
    try:
        succeeded, result = child.ask((cpu_seconds, arguments))
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        _local.child = None
        code = child.stop()
        if code == -signal.SIGKILL:  # from outside, so no fault of the input
            raise DiscosplitError(
                "A worker process was killed. Run the same command to resume."
            ) from None
        raise Failed("timeout" if code == -signal.SIGPROF else "crashed") from None
    if isinstance(result, ImportError):
        raise DiscosplitError(f"The installation is incomplete: {result}")
    if not succeeded:
        raise Failed("failed")
    return result


class _Child:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pipesize=_PIPE_BYTES,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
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


def _serve() -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not mix with the replies
    function = pickle.load(requests)
    _send(None, replies)
    while True:
        cpu_seconds, arguments = pickle.load(requests)
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        try:
            reply = (True, function(*arguments))
        except Exception as error:
            reply = (False, error if isinstance(error, ImportError) else None)
        signal.setitimer(signal.ITIMER_PROF, 0)
        _send(reply, replies)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve()
