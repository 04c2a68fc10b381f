"""Claiming a model's folder, and moving the finished model into it."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from discosplit.dataset.trained import RECORD, UNFINISHED, read_record
from discosplit.errors import InputError
from discosplit.io.cache import exclusive
from discosplit.io.commit import commit, resume_commit
from discosplit.io.storage import Location

WORK = "checkpoints"
FINISHED = f"{WORK}/finished"
LOGS = "logs"


@contextmanager
def claimed(output: Path, plan: dict[str, Any], overwrite: bool) -> Iterator[None]:
    """Start in an empty folder, resume the same plan, or replace a model of ours if asked to."""
    with exclusive(str(output.resolve())):
        resume_commit(Location.of(output))
        unfinished = (output / UNFINISHED).is_file()
        changed = _changes(output, plan) if unfinished else []
        if changed or not unfinished:
            _require_free(output, changed, overwrite)
            for name in (WORK, LOGS):  # a finished model stays until the new one is ready
                shutil.rmtree(output / name, ignore_errors=True)
            Location.of(output / UNFINISHED).write_json(plan)
        yield


def _changes(output: Path, plan: dict[str, Any]) -> list[str]:
    try:
        before, after = _decisive(Location.of(output / UNFINISHED).read_json()), _decisive(plan)
    except (ValueError, KeyError, TypeError):
        return [f"its {UNFINISHED} is damaged"]
    if before["version"] != after["version"]:
        return [f"discosplit {before['version']} began it"]
    return [name for name in after if before.get(name) != after[name]]


def _decisive(plan: dict[str, Any]) -> dict[str, Any]:
    """What decides the weights."""
    data = {stage: [d["fingerprint"] for d in found] for stage, found in plan["data"].items()}
    return plan["recipe"] | {"accumulation": None, "version": plan["version"], "data": data}


def _require_free(output: Path, changed: list[str], overwrite: bool) -> None:
    """A run that failed before it saved anything does not stand in the corrected run's way."""
    finished = (output / RECORD).is_file()
    if not (changed or finished) and output.exists() and any(output.iterdir()):
        raise InputError(
            f"{output} is not a discosplit model and is not empty. Choose another --output."
        )
    if changed and Location.of(output / WORK).list_files() and not overwrite:
        raise InputError(
            f"{output} holds an unfinished run with other settings ({', '.join(changed)}).\n"
            "--overwrite replaces it."
        )
    if finished and not overwrite:
        raise InputError(
            f"{output} holds a finished model. --overwrite replaces it.\n"
            "To train it further, give it as --model with another --output."
        )


def commit_model(output: Path, record: dict[str, Any], given: Mapping[str, Path]) -> None:
    """`given` are stages that another run trained. Safe to repeat after a kill at any point."""
    folder, finished = Location.of(output), Location.of(output / FINISHED)
    resume_commit(folder)
    staged = folder / WORK / RECORD
    if not staged.is_file():
        for stage, source in given.items():
            shutil.copytree(source, output / FINISHED / stage, dirs_exist_ok=True)
        names = [name for name in finished.list_files() if name != RECORD]
        checksums = {name: (finished / name).sha256() for name in names}
        staged.write_json(record | {"files": checksums})
    new = {name: finished / name for name in staged.read_json()["files"]}
    if all(file.is_file() for file in new.values()):
        staged.copy(finished / RECORD)
        old = read_record(output)["files"] if (output / RECORD).is_file() else {}
        commit(folder, "model", [*old, RECORD], new | {RECORD: finished / RECORD})
    (output / UNFINISHED).unlink()
    shutil.rmtree(output / WORK, ignore_errors=True)
