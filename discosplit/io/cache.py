"""This user's cache folder, and locks between processes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs
import xxhash

from discosplit.errors import InputError


def cache_root() -> Path:
    return Path(os.environ.get("DISCOSPLIT_CACHE") or platformdirs.user_cache_dir("discosplit"))


def cache_folder(name: str) -> Path:
    folder = cache_root() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def exclusive(output: str, lock_file: str = "") -> Iterator[None]:
    """Keeps a second run out. The system frees the lock however this process ends.

    Without a `lock_file` in the output, it holds only among this user's runs on this machine.
    """
    path = lock_file or cache_folder("locks") / xxhash.xxh3_64_hexdigest(os.fsencode(output))
    try:
        lock = filelock.FileLock(path, blocking=False).acquire()
    except filelock.Timeout:
        raise InputError(f"{output}: another run is writing here. Wait for it to end.") from None
    with lock:
        yield
