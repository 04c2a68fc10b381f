"""Claiming a model's folder, and moving the finished model into it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from discosplit.dataset.trained import RECORD, UNFINISHED, read_record
from discosplit.errors import InputError
from discosplit.io import storage
from discosplit.training.recipe import Recipe

WORK = "checkpoints"
FINISHED = f"{WORK}/finished"
LOGS = "logs"


@contextmanager
def claimed(output: Path, plan: dict[str, Any], overwrite: bool) -> Iterator[None]:
    """Start in an empty folder, resume the same plan, or replace a model of ours if asked to."""
    with storage.exclusive(str(output.resolve())):
        unfinished = (output / UNFINISHED).is_file()
        changed = _changes(output, plan) if unfinished else []
        if changed or not unfinished:
            _require_free(output, changed, overwrite)
            for name in (WORK, LOGS):  # a finished model stays until the new one is ready
                shutil.rmtree(output / name, ignore_errors=True)
            storage.write_json(str(output / UNFINISHED), plan)
        yield


def _changes(output: Path, plan: dict[str, Any]) -> list[str]:
    """A run that an earlier release began lacks the settings that came later."""
    try:
        before, after = (
            Recipe.model_validate(one["recipe"]).model_dump() | {"data": one["data"]}
            for one in (storage.read_json(str(output / UNFINISHED)), plan)
        )
    except (ValueError, KeyError, TypeError):
        return [f"its {UNFINISHED} is not this release's"]
    return [name for name in after if before[name] != after[name]]


def _require_free(output: Path, changed: list[str], overwrite: bool) -> None:
    """A run that failed before it saved anything does not stand in the corrected run's way."""
    finished = (output / RECORD).is_file()
    if not (changed or finished) and output.exists() and any(output.iterdir()):
        raise InputError(
            f"{output} is not a discosplit model and is not empty. Choose another --output."
        )
    if changed and storage.list_files(str(output / WORK)) and not overwrite:
        raise InputError(
            f"{output} holds an unfinished run with other settings ({', '.join(changed)}).\n"
            "--overwrite replaces it."
        )
    if finished and not overwrite:
        raise InputError(
            f"{output} holds a finished model. --overwrite replaces it.\n"
            "To train it further, give it as --model with another --output."
        )


def commit(output: Path, record: dict[str, Any]) -> None:
    """The moves are written down first, so that a resumed run completes them after a kill."""
    finished, journal = output / FINISHED, str(output / WORK / "commit.json")
    if not storage.is_file(journal):
        old = read_record(output)["files"] if (output / RECORD).is_file() else {}
        names = [name for name in storage.list_files(str(finished)) if name != RECORD]
        checksums = {name: storage.sha256(str(finished / name)) for name in names}
        storage.write_json(journal, [checksums, sorted(old.keys() - checksums.keys())])
    checksums, stale = storage.read_json(journal)
    for name in (RECORD, *stale):
        (output / name).unlink(missing_ok=True)
    for name in checksums:
        if (finished / name).is_file():
            storage.rename(str(finished / name), str(output / name))
    storage.write_json(str(output / RECORD), record | {"files": checksums})
    (output / UNFINISHED).unlink()
    shutil.rmtree(output / WORK)
