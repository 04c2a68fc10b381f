"""Doing slow input and output in threads."""

import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_THREADS = 16


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """For many short requests, whose waiting then overlaps."""
    threads = ThreadPoolExecutor(_THREADS)
    try:
        return list(threads.map(function, items))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def ahead(fetch: Callable[[Item], Result], items: list[Item], held: int) -> Iterator[Result]:
    """Fetches the next items while the caller works, with at most `held` of them at hand.

    The thread is a daemon, so that no download delays an exit.
    """
    results: queue.SimpleQueue[tuple[Result] | Exception] = queue.SimpleQueue()
    room, abandoned = threading.Semaphore(held), threading.Event()

    def fetch_all() -> None:
        try:
            for item in items:
                room.acquire()
                if abandoned.is_set():
                    return
                results.put((fetch(item),))
        except Exception as error:
            results.put(error)

    threading.Thread(target=fetch_all, daemon=True).start()
    try:
        for _ in items:
            result = results.get()
            if isinstance(result, Exception):
                raise result
            yield result[0]
            room.release()
    finally:
        abandoned.set()
        room.release()
