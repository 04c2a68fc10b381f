"""Claiming an output folder, and swapping a new dataset in without risk to the old one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

from discosplit.dataset.folder import MANIFEST, Dataset
from discosplit.errors import InputError
from discosplit.io import storage

WORK = ".discosplit-work"  # hidden, so that `datasets` does not look inside
_LOCK = "lock"
_JOURNAL = "commit.json"


@contextmanager
def locked(output: str) -> Iterator[None]:
    """Keeps a second run out, and leaves no empty folder behind."""
    remote, existed = storage.is_remote(output), os.path.isdir(output)
    if os.path.exists(output) and not existed:
        raise InputError(f"{output}: this is a file. --output takes a folder.")
    with ExitStack() as stack:
        lock_file = "" if remote else storage.join(output, WORK, _LOCK)
        with storage.exclusive(output, lock_file):
            if not remote:
                stack.callback(_remove_if_unused, output, existed)
            yield


def _remove_if_unused(output: str, existed: bool) -> None:
    if not _work_files(output):
        storage.delete_folder(storage.join(output, WORK))
        if not existed:
            storage.delete_if_empty(output)


def _work_files(output: str) -> list[str]:
    return [name for name in storage.list_files(storage.join(output, WORK)) if name != _LOCK]


def claim(output: str, run: str, overwrite: bool) -> bool:
    """Check that `run` may write here. True if it had got so far that nothing is left to do."""
    if resume_commit(output) == run:
        return True
    names = [name for name in storage.list_files(output) if not name.startswith(f"{WORK}/")]
    if MANIFEST in names:
        try:
            old = Dataset.open(output)
        except InputError as error:
            raise InputError(
                f"{error}\nIt is never overwritten. Choose another --output."
            ) from None
        if not overwrite:
            raise InputError(
                f"{old.path} already holds a dataset.\n"
                "Add --overwrite to replace it, or choose another --output."
            )
    elif others := [name for name in names if name != ".DS_Store" and not name.endswith("/")]:
        raise InputError(
            f"{output} is not a discosplit dataset and is not empty (it holds {others[0]}).\n"
            "It is never overwritten. Choose another --output."
        )
    return False


def clear_work(output: str, keep: str = "") -> None:
    """Delete the work files of every run but `keep`."""
    names = _work_files(output)
    for folder in {name.partition("/")[0] for name in names if "/" in name} - {keep}:
        storage.delete_folder(storage.join(output, WORK, folder))
    for name in {name for name in names if "/" not in name} - {_JOURNAL}:
        storage.delete(storage.join(output, WORK, name))


def commit(output: str, run: str, new_files: Mapping[str, str]) -> None:
    """Move finished files, given by final name with the manifest last, into place.

    The moves are written down first, so that the next run completes them after a kill.
    """
    old = Dataset.open(output).files if storage.is_file(storage.join(output, MANIFEST)) else []
    old = [name for name in reversed(old) if storage.is_file(storage.join(output, name))]
    moves = [
        *((name, f"{WORK}/{run}/old/{name}") for name in old),
        *((path.removeprefix(storage.join(output, "")), name) for name, path in new_files.items()),
    ]
    storage.write_json(storage.join(output, WORK, _JOURNAL), {"run": run, "moves": moves})
    resume_commit(output)


def resume_commit(output: str) -> str | None:
    """Complete the commit that is under way, if any, and name its run."""
    journal_path = storage.join(output, WORK, _JOURNAL)
    if not storage.is_file(journal_path):
        return None
    journal = storage.read_json(journal_path)
    moves = [[storage.join(output, name) for name in move] for move in journal["moves"]]
    # The last move brings the manifest. Before it, an old file has moved if its backup exists.
    if storage.is_file(moves[-1][0]):
        try:
            for source, target in moves:
                if storage.is_file(source) and not (WORK in target and storage.is_file(target)):
                    storage.rename(source, target)
        except BaseException:
            for source, target in reversed(moves):
                if storage.is_file(target) and not storage.is_file(source):
                    storage.rename(target, source)
            storage.delete(journal_path)
            raise
    for source, _ in moves:
        storage.delete_if_empty(os.path.dirname(source))
    clear_work(output)
    storage.delete(journal_path)
    if not storage.is_remote(output):
        storage.delete_if_empty(storage.join(output, WORK))
    return str(journal["run"])
