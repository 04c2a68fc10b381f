"""Writing a file that a user named, whatever already stands at that path."""

import os
import stat
from collections.abc import Iterable

from discosplit.errors import InputError
from discosplit.io.storage import Location


def require_writable(path: str) -> None:
    """Asked before long work. The mode counts even for root, who could write in spite of it."""
    if os.path.exists(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(f"{path} is read-only. Change its mode, or write to another file.")


def write_output(path: str, blocks: Iterable[bytes]) -> None:
    """A plain file is replaced only by a whole one. Anything else is written through."""
    require_writable(path)
    if os.path.lexists(path) and not _can_be_replaced(path):
        with open(path, "wb") as file:
            file.writelines(blocks)
        return
    with Location(path).create() as draft:
        draft.writelines(blocks)


def _can_be_replaced(path: str) -> bool:
    """Not a pipe, a device or a link of either kind, nor another's, nor in a closed folder."""
    status = os.lstat(path)
    is_plain = stat.S_ISREG(status.st_mode) and status.st_nlink == 1
    is_own = not hasattr(os, "geteuid") or (status.st_uid, status.st_gid) == (
        os.geteuid(),
        os.getegid(),
    )
    return is_plain and is_own and os.access(os.path.dirname(path) or ".", os.W_OK)
