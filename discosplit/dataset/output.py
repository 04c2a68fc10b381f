"""Claiming the folder that a dataset is written to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from discosplit.dataset.folder import MANIFEST, Dataset
from discosplit.errors import InputError
from discosplit.io.cache import exclusive
from discosplit.io.commit import WORK
from discosplit.io.storage import Location

_LOCK = "lock"


@contextmanager
def locked(output: Location) -> Iterator[None]:
    """Keeps a second run out, and leaves no empty folder behind."""
    if output.is_remote:
        with exclusive(output.url):
            yield
        return
    existed = os.path.isdir(output.url)
    if os.path.exists(output.url) and not existed:
        raise InputError(f"{output}: this is a file. --output takes a folder.")
    with exclusive(output.url, (output / WORK / _LOCK).url):
        try:
            yield
        finally:
            if set((output / WORK).list_files()) <= {_LOCK}:
                (output / WORK).delete_folder()
                if not existed:
                    output.delete_if_empty()


def require_free(output: Location, overwrite: bool) -> None:
    names = [name for name in output.list_files() if not name.startswith(f"{WORK}/")]
    if MANIFEST in names:
        try:
            Dataset.open(output)
        except InputError as error:
            raise InputError(
                f"{error}\nIt is never overwritten. Choose another --output."
            ) from None
        if not overwrite:
            raise InputError(
                f"{output} already holds a dataset.\n"
                "Add --overwrite to replace it, or choose another --output."
            )
    elif others := [name for name in names if name != ".DS_Store"]:
        raise InputError(
            f"{output} is not a discosplit dataset and is not empty (it holds {others[0]}).\n"
            "It is never overwritten. Choose another --output."
        )
