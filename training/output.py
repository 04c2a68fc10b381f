"""Claiming a model's folder, and moving the finished model into it."""

import shutil
from pathlib import Path
from typing import Any

from discosplit import storage
from discosplit.errors import InputError
from discosplit.trained import RECORD, UNFINISHED, read_record
from discosplit.training.recipe import Recipe

WORK = "checkpoints"
LOGS = "logs"


def claim(output: Path, plan: dict[str, Any], overwrite: bool) -> None:
    """Start in an empty folder, resume the same plan, or replace a model of ours if asked to."""
    if (output / UNFINISHED).is_file():
        changed = _differences(storage.read_json(str(output / UNFINISHED)), plan)
        if not changed:
            return
        obstacle = f"an unfinished run with other settings ({', '.join(changed)})"
    elif (output / RECORD).is_file():
        obstacle = "a finished model. To train it further, give it as --model with another --output"
    elif output.exists() and any(output.iterdir()):
        raise InputError(
            f"{output} is not a discosplit model and is not empty. Choose another --output."
        )
    else:
        obstacle = ""
    if obstacle and not overwrite:
        raise InputError(f"{output} holds {obstacle}.\n--overwrite replaces it.")
    _clear_work(output)  # a finished model stays in place until the new one is ready
    storage.write_json(str(output / UNFINISHED), plan)


def _differences(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """A run that an earlier release began lacks the settings that came later."""
    before, after = (
        Recipe.model_validate(plan["recipe"]).model_dump() | {"data": plan["data"]}
        for plan in (old, new)
    )
    return [name for name in after if before[name] != after[name]]


def _clear_work(output: Path) -> None:
    for name in (WORK, LOGS):
        shutil.rmtree(output / name, ignore_errors=True)


def release_if_unused(output: Path) -> None:
    """A run that failed before it saved anything must not stand in the corrected run's way."""
    if not storage.list_files(str(output / WORK)):
        _clear_work(output)
        (output / UNFINISHED).unlink(missing_ok=True)
        storage.delete_if_empty(str(output))


def commit(output: Path, record: dict[str, Any]) -> None:
    """Move the finished models from the work folder into place."""
    old = read_record(output)["files"] if (output / RECORD).is_file() else []
    (output / RECORD).unlink(missing_ok=True)
    for name in old:
        (output / name).unlink(missing_ok=True)
    finished = output / WORK / "finished"
    names = [name for name in storage.list_files(str(finished)) if name != RECORD]
    checksums = {name: storage.sha256(str(finished / name)) for name in names}
    for name in names:
        storage.rename(str(finished / name), str(output / name))
    storage.write_json(str(output / RECORD), record | {"files": checksums})
    (output / UNFINISHED).unlink()
    shutil.rmtree(output / WORK)
